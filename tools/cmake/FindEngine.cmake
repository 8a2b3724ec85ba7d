# Sets KNACK_BOX2D_TARGET to the game's Box2D target, or else to an installed one, and KNACK_BOX2D_SERIES to its
# version without the patch, such as 2.4. Both are empty if there is no Box2D, and the second if it states no version.
# The installed package includes this file too. The last word on the version is with include/knack/engine.hpp.
if(NOT TARGET box2d::box2d AND NOT TARGET box2d)
  find_package(box2d CONFIG QUIET)
endif()

set(KNACK_BOX2D_TARGET "")
set(KNACK_BOX2D_SERIES "")
if(TARGET box2d::box2d)
  set(KNACK_BOX2D_TARGET box2d::box2d)
elseif(TARGET box2d)
  set(KNACK_BOX2D_TARGET box2d)
endif()

if(KNACK_BOX2D_TARGET)
  get_target_property(KNACK_BOX2D_SERIES ${KNACK_BOX2D_TARGET} VERSION)
  if(NOT KNACK_BOX2D_SERIES)
    set(KNACK_BOX2D_SERIES "${box2d_VERSION}")
  endif()
  if(KNACK_BOX2D_SERIES MATCHES "^[0-9]+\\.[0-9]+")
    set(KNACK_BOX2D_SERIES ${CMAKE_MATCH_0})
  else()
    set(KNACK_BOX2D_SERIES "")
  endif()
endif()

string(CONCAT KNACK_BOX2D_MISSING
  "Knack needs Box2D 2.4, 3.1 or 3.2, and found neither a box2d target nor an installed package. "
  "Add Box2D before Knack, or put its install prefix in CMAKE_PREFIX_PATH.")
