# What the packaging scripts share: a scratch folder outside the checkout, with copies of the game and the examples.
set(temporary /tmp)
if(DEFINED ENV{TMPDIR})
  set(temporary $ENV{TMPDIR})
endif()
string(RANDOM LENGTH 12 suffix)
set(scratch ${temporary}/knack-packaging-${suffix})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/game ${SOURCE}/examples DESTINATION ${scratch})

set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -D CMAKE_CXX_COMPILER=${COMPILER} -D CMAKE_BUILD_TYPE=None
  "-DCMAKE_CXX_FLAGS=${FLAGS} -O0")

# One example that needs only the core stands for them all.
file(GLOB examples ${SOURCE}/examples/*.cpp)
foreach(file IN LISTS examples)
  file(STRINGS ${file} reads_levels REGEX "#include <knack/levels")
  if(NOT reads_levels)
    cmake_path(GET file STEM name)
    set(example example_${name})
    break()
  endif()
endforeach()

function(give_up why)
  file(REMOVE_RECURSE ${scratch})
  message(FATAL_ERROR "${why}")
endfunction()

if(NOT example)
  give_up("There is no example that needs only the core")
endif()

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    give_up("${ARGN}\n${log}")
  endif()
endfunction()

# Runs a command that has to fail, and to say why.
function(expect_refusal pattern)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  string(REGEX REPLACE "[ \n]+" " " words "${log}")
  if(NOT failed OR NOT words MATCHES "${pattern}")
    give_up("Expected a failure that says \"${pattern}\": ${ARGN}\n${log}")
  endif()
endfunction()

function(build_and_run folder target)
  run(${CMAKE_COMMAND} --build ${folder} --target ${target})
  run(${CMAKE_CTEST_COMMAND} --test-dir ${folder} --tests-regex ^${target}$ --no-tests=error --output-on-failure)
endfunction()
