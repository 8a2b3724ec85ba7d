# Each .cpp file here registers some benchmarks. knack-bench has them all; bench_FILE has only one file's, and is
# built on request.
find_package(benchmark CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_library(bench_harness STATIC harness/comparison.cpp)
knack_configure(bench_harness)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_harness PUBLIC recipes sandbox benchmark::benchmark)

add_library(bench_main OBJECT harness/main.cpp)
knack_configure(bench_main)
knack_unoptimised(bench_main)
target_link_libraries(bench_main PUBLIC bench_harness fmt::fmt)

add_executable(knack-bench)
target_link_libraries(knack-bench PRIVATE bench_main)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
knack_drop_other_engines(sources)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_library(benchmarks_${name} OBJECT ${source})
  knack_configure(benchmarks_${name})
  target_link_libraries(benchmarks_${name} PUBLIC bench_harness)
  target_link_libraries(knack-bench PRIVATE benchmarks_${name})

  add_executable(bench_${name} EXCLUDE_FROM_ALL)
  target_link_libraries(bench_${name} PRIVATE benchmarks_${name} bench_main)
endforeach()
