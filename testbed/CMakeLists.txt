# The `knack` program. Scenes register themselves, so their library is one of objects: nothing else refers to them.
add_library(testbed_scenes OBJECT)
knack_configure(testbed_scenes)
knack_sources(testbed_scenes canvas draw scene components game scenes)
target_include_directories(testbed_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(testbed_scenes PUBLIC recipes sandbox fmt::fmt)
if(NOT KNACK_BUILD_LEVELS)
  get_target_property(sources testbed_scenes SOURCES)
  list(FILTER sources EXCLUDE REGEX "game/|playground|file_scene")
  set_target_properties(testbed_scenes PROPERTIES SOURCES "${sources}")
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scenes/playground/playground.tmx)
file(READ scenes/playground/playground.tmx playground_map)
configure_file(scenes/playground/map.hpp.in embedded/playground_map.hpp @ONLY)
target_include_directories(testbed_scenes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)

# The tests need only the scenes.
if(NOT KNACK_BUILD_TESTBED)
  return()
endif()
find_package(SDL2 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(testbed_files REQUIRED IMPORTED_TARGET cairo cgif)
pkg_check_modules(testbed_window REQUIRED IMPORTED_TARGET imgui fontconfig)

add_library(testbed_main OBJECT main.cpp)
knack_configure(testbed_main)
knack_unoptimised(testbed_main)
target_compile_definitions(testbed_main PRIVATE KNACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(testbed_main PRIVATE testbed_scenes)

add_executable(knack_testbed)
knack_configure(knack_testbed)
knack_sources(knack_testbed cli files window)
set_target_properties(knack_testbed PROPERTIES OUTPUT_NAME knack)
target_compile_definitions(knack_testbed PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(knack_testbed PRIVATE
  testbed_main testbed_scenes all_families
  PkgConfig::testbed_files PkgConfig::testbed_window SDL2::SDL2 OpenGL::GL ${CMAKE_DL_LIBS})
