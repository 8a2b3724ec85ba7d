if(NOT TARGET knack_testbed)
  return()
endif()
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)

# These tests choose their own worker counts, so they run only once.
add_executable(test_testbed)
knack_configure(test_testbed)
knack_unoptimised(test_testbed)
knack_sources(test_testbed .)
target_link_libraries(test_testbed PRIVATE test_support testbed_scenes nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(test_testbed PRIVATE
  KNACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KNACK_PROGRAM="$<TARGET_FILE:knack_testbed>")
add_dependencies(test_testbed knack_testbed)
add_test(NAME testbed COMMAND test_testbed --gtest_brief=1)

add_test(NAME testbed.window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:knack_testbed>)
set_tests_properties(testbed.window PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 180)
