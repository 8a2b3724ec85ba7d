# One libFuzzer program for each reader. Run them with ./dev fuzz, which starts from the files in tests/levels/data.
add_library(fuzz_harness OBJECT harness.cpp)
knack_configure(fuzz_harness)
target_link_libraries(fuzz_harness PUBLIC knack::levels sandbox)

foreach(reader rube tiled ldtk)
  add_executable(fuzz_${reader} ${reader}.cpp)
  knack_configure(fuzz_${reader})
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_harness)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(fuzz_${reader} PRIVATE KNACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
