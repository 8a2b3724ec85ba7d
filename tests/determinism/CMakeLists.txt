# Box2D 3.1.1 can itself depend on its workers, so this runs only with one.
add_executable(test_determinism)
knack_configure(test_determinism)
knack_unoptimised(test_determinism)
knack_sources(test_determinism .)
target_link_libraries(test_determinism PRIVATE test_support testbed_scenes all_families)
add_test(NAME determinism COMMAND test_determinism --gtest_brief=1)
set_tests_properties(determinism PROPERTIES ENVIRONMENT KNACK_WORKERS=1)
