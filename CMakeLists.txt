cmake_minimum_required(VERSION 3.22)
project(knack VERSION 0.1.0 DESCRIPTION "Gameplay mechanics for Box2D" LANGUAGES CXX)

option(KNACK_BUILD_LEVELS "Build knack::levels, the R.U.B.E and Tiled readers" ${PROJECT_IS_TOP_LEVEL})
option(KNACK_BUILD_TESTBED "Build the knack and knack-trials programs" ${PROJECT_IS_TOP_LEVEL})
option(KNACK_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(KNACK_BUILD_BENCH "Build the benchmarks" OFF)
option(KNACK_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/FindEngine.cmake)
include(cmake/Targets.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  enable_testing()
endif()

add_subdirectory(src)
