# Each folder here becomes one GoogleTest program, test_FOLDER. A folder with a CMakeLists.txt describes itself.
add_library(test_support STATIC)
knack_configure(test_support)
knack_sources(test_support helpers)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
knack_unoptimised(test_support)
target_link_libraries(test_support PUBLIC recipes sandbox GTest::gmock GTest::gtest_main)

# Makes test_NAME from the .cpp files under `folder`. Where the engine has workers, it runs with 1, 2 and 4.
function(knack_add_tests name folder)
  add_executable(test_${name})
  knack_configure(test_${name})
  knack_unoptimised(test_${name})
  knack_sources(test_${name} ${folder})
  target_link_libraries(test_${name} PRIVATE test_support)
  target_compile_definitions(test_${name} PRIVATE KNACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "KNACK_WORKERS=1")
  if(KNACK_BOX2D_SERIES VERSION_GREATER_EQUAL 3)
    foreach(workers 2 4)
      add_test(NAME ${name}.${workers}_workers COMMAND test_${name} --gtest_brief=1)
      set_tests_properties(${name}.${workers}_workers PROPERTIES
        ENVIRONMENT "KNACK_WORKERS=${workers}" PROCESSORS ${workers})
    endforeach()
  endif()
endfunction()

knack_subfolders(folders)
# The trials, benchmarks and fuzzers have options of their own, so the top-level file adds them.
list(REMOVE_ITEM folders helpers trials bench fuzz)
if(NOT KNACK_BUILD_LEVELS)
  list(REMOVE_ITEM folders compatibility levels packaging testbed)
endif()
if(KNACK_BOX2D_SERIES VERSION_LESS 3)
  list(REMOVE_ITEM folders c_interface determinism)
endif()
foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  else()
    knack_add_tests(${folder} ${folder})
  endif()
endforeach()

if(KNACK_BOX2D_SERIES VERSION_GREATER_EQUAL 3)
  add_test(NAME lookahead.without_probe
    COMMAND test_lookahead --gtest_also_run_disabled_tests --gtest_filter=NativeSnapshots.DISABLED_*)
  set_tests_properties(lookahead.without_probe PROPERTIES PASS_REGULAR_EXPRESSION "PASSED  . 1 test")
endif()

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -D SOURCE=${PROJECT_SOURCE_DIR}/src
  -P ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.cmake)
add_test(NAME snippets COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/tools/cmake/Snippets.cmake)
