add_library(knack STATIC)
add_library(knack::knack ALIAS knack)
knack_configure(knack)
knack_sources(knack .)
set_target_properties(knack PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(knack
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(knack PUBLIC $<BUILD_INTERFACE:${KNACK_BOX2D_TARGET}>)
if(NOT MSVC)
  target_compile_options(knack PRIVATE -fno-exceptions -fno-rtti -fno-math-errno -fno-semantic-interposition
    -Wconversion -Wno-sign-conversion)
  # One file catches what the game's callbacks throw. A game that is built without exceptions has no need of that.
  get_directory_property(game_options COMPILE_OPTIONS)
  if(NOT "${CMAKE_CXX_FLAGS};${game_options}" MATCHES "-fno-exceptions")
    set_source_files_properties(base/exception_trap.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
  endif()
endif()
