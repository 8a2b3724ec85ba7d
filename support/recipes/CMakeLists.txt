# The recipes that games use today, which the trials, benchmarks and testbed set beside Knack.
# Programs include them as "recipes/NAME.hpp".
add_library(recipes STATIC)
knack_configure(recipes)
knack_sources(recipes .)
set(engine_folder box2d2 box2d3)
knack_drop_other_engines(engine_folder)
target_include_directories(recipes PUBLIC ${PROJECT_SOURCE_DIR}/support PRIVATE ${engine_folder})
target_link_libraries(recipes PUBLIC sandbox)
