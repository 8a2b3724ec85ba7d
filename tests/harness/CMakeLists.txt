# Tests of the test tools themselves.
knack_add_tests(harness .)
target_link_libraries(test_harness PRIVATE trials_harness)

add_test(NAME harness.snippets COMMAND ${CMAKE_COMMAND} -D ROOT=${CMAKE_CURRENT_BINARY_DIR}/snippets
  -D TOOL=${PROJECT_SOURCE_DIR}/tools/cmake/Snippets.cmake -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test.cmake)
