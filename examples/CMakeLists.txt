# Each .cpp file here is a program that uses only Box2D and Knack's public API, and exits with 0 when all is well.
# The folder also builds on its own, against an installed Knack:
#
#   cmake -S examples -B build/examples -D CMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.22)
project(knack_examples LANGUAGES CXX)

if(NOT TARGET knack::knack)
  find_package(knack CONFIG REQUIRED OPTIONAL_COMPONENTS levels)
endif()
enable_testing()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} reads_levels REGEX "#include <knack/levels")
  if(reads_levels AND NOT TARGET knack::levels)
    continue()
  endif()

  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE knack::knack)
  if(reads_levels)
    target_link_libraries(example_${name} PRIVATE knack::levels)
  endif()
  if(COMMAND knack_configure)
    knack_configure(example_${name})
  endif()
  add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
