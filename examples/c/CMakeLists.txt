# The tour in C, and through LuaJIT where Knack is a shared library. The folder also builds on its own, against an
# installed Knack. CXX is for the linker: the static library needs the C++ runtime.
cmake_minimum_required(VERSION 3.22)
project(knack_c_examples LANGUAGES C CXX)

if(NOT TARGET knack::knack)
  find_package(knack 0.2 CONFIG REQUIRED)
endif()
enable_testing()

add_executable(example_c_tour tour.c)
set_target_properties(example_c_tour PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_link_libraries(example_c_tour PRIVATE knack::knack)
if(KNACK_WARNINGS_AS_ERRORS AND NOT MSVC)
  target_compile_options(example_c_tour PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror)
endif()
add_test(NAME example_c_tour COMMAND example_c_tour)

get_target_property(type knack::knack TYPE)
find_program(LUAJIT luajit)
if(type STREQUAL SHARED_LIBRARY AND LUAJIT AND NOT CMAKE_CROSSCOMPILING)
  set(includes "$<TARGET_PROPERTY:example_c_tour,INCLUDE_DIRECTORIES>")
  add_test(NAME example_lua_tour COMMAND ${LUAJIT} ${CMAKE_CURRENT_SOURCE_DIR}/tour.lua $<TARGET_FILE:knack::knack>
    "${CMAKE_C_COMPILER} -I'$<JOIN:${includes},' -I'>'")
endif()
