# The recipes that games use today, which the trials, benchmarks and testbed set beside Knack.
# Programs include them as "recipes/NAME.hpp".
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_library(recipes STATIC ${sources})
  knack_configure(recipes)
  target_include_directories(recipes PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(recipes PUBLIC sandbox)
else()
  add_library(recipes INTERFACE)
  target_include_directories(recipes INTERFACE ${PROJECT_SOURCE_DIR})
  target_link_libraries(recipes INTERFACE sandbox)
endif()
