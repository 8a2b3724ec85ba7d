# The settings that every target of this project shares.
function(knack_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # A fused multiply-add rounds differently, so results would depend on the compiler and the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off
      -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wold-style-cast -Wnon-virtual-dtor
      $<$<BOOL:${KNACK_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Removes from a list of relative paths those that are for another engine: a path with box2d2 or box2d3 in it is for
# that one alone. If the engine states no version, all stay, so the two libraries guard such files with #if too.
function(knack_drop_other_engines paths)
  if(KNACK_BOX2D_SERIES MATCHES "^[0-9]")
    list(FILTER ${paths} EXCLUDE REGEX "box2d[^${CMAKE_MATCH_0}]")
    set(${paths} ${${paths}} PARENT_SCOPE)
  endif()
endfunction()

# Adds this engine's .cpp files under the given folders to a target.
function(knack_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    knack_drop_other_engines(sources)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()

# Sets `result` to the names of the current folder's subfolders that hold C++ sources or a CMakeLists.txt.
function(knack_subfolders result)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp */CMakeLists.txt)
  list(TRANSFORM files REPLACE "/.*" "")
  list(REMOVE_DUPLICATES files)
  list(SORT files)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Turns optimisation off, for code that is slow to compile and whose own speed doesn't matter.
function(knack_unoptimised target)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
endfunction()

# Marks Box2D's headers as system headers where the game builds Box2D itself, as they already are when it is
# installed, so that warnings about them can't stop the build.
function(knack_quieten_engine target)
  get_target_property(installed ${KNACK_BOX2D_TARGET} IMPORTED)
  if(NOT installed)
    target_include_directories(${target} SYSTEM
      PUBLIC "$<BUILD_INTERFACE:$<TARGET_PROPERTY:${KNACK_BOX2D_TARGET},INTERFACE_INCLUDE_DIRECTORIES>>")
  endif()
endfunction()
