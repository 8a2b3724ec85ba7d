# What was written for the last release must still work. The release's examples and level files are taken from git's
# history into the build folder, and are built, run and opened there, unedited, with today's library.
set(release c6c861745630998a3933206d71112157a70ec79e)
set(release_folders examples testbed/scenes/playground tests/levels/data tests/testbed/data)

# Adds a test that CTest lists as skipped. CTest hides such a test's output, so its name should hint at the reason.
function(knack_skip_compatibility name reason)
  message(STATUS "Knack: compatibility.${name} will be skipped. ${reason}")
  add_test(NAME compatibility.${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped. ${reason}")
  set_tests_properties(compatibility.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endfunction()

find_package(Git QUIET)
if(NOT Git_FOUND)
  knack_skip_compatibility(needs_git "The release's files come from git's history. Install git, and configure again.")
  return()
endif()

set(released ${CMAKE_CURRENT_BINARY_DIR}/${release})
execute_process(COMMAND ${GIT_EXECUTABLE} archive --output=${released}.tar ${release} ${release_folders}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  RESULT_VARIABLE git_failed ERROR_VARIABLE git_error ERROR_STRIP_TRAILING_WHITESPACE)
if(git_failed)
  knack_skip_compatibility(needs_git_history "Git can't read the released commit, which a source archive or a shallow \
clone lacks. Use a full clone, or run `git fetch --unshallow`, and configure again. Git said: ${git_error}")
  return()
endif()
# The files keep the commit's date, so extracting them again rebuilds nothing.
file(ARCHIVE_EXTRACT INPUT ${released}.tar DESTINATION ${released})

file(GLOB examples ${released}/examples/*.cpp)
# Tilesets and templates are read through the maps that use them.
file(GLOB_RECURSE level_files RELATIVE ${released} ${released}/*.tmx ${released}/*.tmj ${released}/*.json)
if(NOT examples OR NOT level_files)
  message(FATAL_ERROR "The release's examples or level files are missing from ${released}.")
endif()

# As in a game, an example gets only the settings that Knack's targets pass on. Nobody can edit it, so it is kept from
# this project's warning flags, and from the compile commands that clang-tidy reads.
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  set(target released_example_${name})
  add_executable(${target} ${source})
  knack_unoptimised(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  file(STRINGS ${source} reads_levels REGEX "#include <knack/levels")
  target_link_libraries(${target} PRIVATE knack::knack)
  if(reads_levels)
    target_link_libraries(${target} PRIVATE knack::levels)
  endif()
  add_test(NAME compatibility.example.${name} COMMAND ${target} WORKING_DIRECTORY ${released}/examples)
endforeach()
# On Box2D 3 the released rollback example does nothing but exit with 0 if save() is refused, and with 1 if it works.
if(KNACK_BOX2D_SERIES VERSION_GREATER_EQUAL 3)
  set_tests_properties(compatibility.example.rollback PROPERTIES WILL_FAIL ON)
endif()

if(NOT TARGET knack_testbed)
  knack_skip_compatibility(levels_need_testbed "`knack check` opens the level files. Turn on KNACK_BUILD_TESTBED.")
  return()
endif()
foreach(level_file IN LISTS level_files)
  cmake_path(GET level_file FILENAME name)
  add_test(NAME compatibility.level.${name} COMMAND knack_testbed check ${level_file} WORKING_DIRECTORY ${released})
endforeach()
