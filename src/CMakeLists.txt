if(KNACK_SHARED)
  get_target_property(engine_type ${KNACK_BOX2D_TARGET} TYPE)
  if(engine_type STREQUAL STATIC_LIBRARY)
    message(FATAL_ERROR "KNACK_SHARED needs a shared Box2D, or Knack and the game would each have an engine of their own.")
  endif()
  add_library(knack SHARED)
  target_compile_definitions(knack PUBLIC KNACK_SHARED)
  # Structs may gain members in a minor version, so that is part of the library's name.
  set_target_properties(knack PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(knack PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
else()
  add_library(knack STATIC)
endif()
add_library(knack::knack ALIAS knack)
knack_configure(knack)
knack_sources(knack .)
set_target_properties(knack PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(knack
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(knack PUBLIC $<BUILD_INTERFACE:${KNACK_BOX2D_TARGET}>)
# Emscripten has two models of exceptions, which can't be mixed, so there the game's own flags decide.
if(NOT MSVC AND NOT EMSCRIPTEN)
  target_compile_options(knack PRIVATE -fno-exceptions)
  # One file catches what the game's callbacks throw. A game that is built without exceptions has no need of that.
  get_directory_property(game_options COMPILE_OPTIONS)
  if(NOT "${CMAKE_CXX_FLAGS};${game_options}" MATCHES "-fno-exceptions")
    set_source_files_properties(base/exception_trap.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
  endif()
endif()
if(NOT MSVC)
  target_compile_options(knack PRIVATE -fno-rtti -fno-math-errno
    $<$<STREQUAL:${CMAKE_EXECUTABLE_FORMAT},ELF>:-fno-semantic-interposition> -Wconversion -Wno-sign-conversion)
endif()
