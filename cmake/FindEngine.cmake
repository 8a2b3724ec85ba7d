# Sets KNACK_BOX2D_TARGET to the game's Box2D target, or else to an installed one.
# Which version that is, include/knack/engine.hpp works out from the headers.
if(NOT TARGET box2d::box2d AND NOT TARGET box2d)
  find_package(box2d CONFIG QUIET)
endif()

if(TARGET box2d::box2d)
  set(KNACK_BOX2D_TARGET box2d::box2d)
elseif(TARGET box2d)
  set(KNACK_BOX2D_TARGET box2d)
else()
  message(FATAL_ERROR
    "Knack needs Box2D 2.4 or 3.1, and found neither a box2d target nor an installed package. "
    "Add Box2D before Knack, or put its install prefix in CMAKE_PREFIX_PATH.")
endif()

# Sets `result` to whether the engine can step on several threads, which Box2D 3 can.
function(knack_has_workers result)
  set(version "${box2d_VERSION}")
  if(NOT version)
    get_target_property(version ${KNACK_BOX2D_TARGET} VERSION)
  endif()
  if(version VERSION_GREATER_EQUAL 3)
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
