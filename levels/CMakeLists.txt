add_library(knack_levels STATIC)
knack_configure(knack_levels)
set_target_properties(knack_levels PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME levels)
target_include_directories(knack_levels
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(knack_levels PUBLIC knack::knack)

# The core's tests make their worlds with the builder, which has no dependencies.
if(NOT KNACK_BUILD_LEVELS)
  knack_sources(knack_levels src/build src/geometry src/mechanics)
  target_sources(knack_levels PRIVATE src/known_properties.cpp src/level.cpp src/properties.cpp src/text.cpp)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/tools/cmake/LevelsDependencies.cmake)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)
add_library(knack::levels ALIAS knack_levels)
knack_sources(knack_levels src)

# The Tiled reader knows the defaults of the classes that Knack ships.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tiled-types.json)
file(READ tiled-types.json tiled_types)
file(CONFIGURE OUTPUT embedded/tiled_types.inc CONTENT "R\"json(@tiled_types@)json\"\n" @ONLY)

target_link_libraries(knack_levels
  PRIVATE pugixml::pugixml polyclipping::polyclipping Iconv::Iconv ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
