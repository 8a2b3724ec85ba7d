# Uses Knack as a game does: from a folder outside the checkout, by each way that the docs offer.
get_target_property(engine_headers ${KNACK_BOX2D_TARGET} INTERFACE_INCLUDE_DIRECTORIES)
list(GET engine_headers 0 engine_headers)

foreach(way installed from_source)
  add_test(NAME packaging.${way} COMMAND ${CMAKE_COMMAND}
    -D SOURCE=${PROJECT_SOURCE_DIR}
    -D BUILD=${PROJECT_BINARY_DIR}
    -D GENERATOR=${CMAKE_GENERATOR}
    -D COMPILER=${CMAKE_CXX_COMPILER}
    -D FLAGS=${CMAKE_CXX_FLAGS}
    -D SERIES=${KNACK_BOX2D_SERIES}
    -D ENGINE_PACKAGE=${box2d_DIR}
    -D ENGINE_HEADERS=${engine_headers}
    -D ENGINE_LIBRARY=$<TARGET_FILE:${KNACK_BOX2D_TARGET}>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${way}.cmake)
endforeach()
# It compiles the library again, so it starts first, while there are other tests to run beside it.
set_tests_properties(packaging.from_source PROPERTIES COST 1000)

# The mocks of 3.1.1 and 3.2 must compile, which shows that the others fail only for their version.
foreach(version 240 300 310 311 320)
  add_test(NAME packaging.box2d_${version} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -x c++
    -DMOCK_VERSION=${version} -I${CMAKE_CURRENT_SOURCE_DIR}/mock ${PROJECT_SOURCE_DIR}/include/knack/engine.hpp)
  if(version LESS 311)
    set_tests_properties(packaging.box2d_${version} PROPERTIES PASS_REGULAR_EXPRESSION
      "error[^\n]*Knack supports Box2D 2\\.4 \\(from 2\\.4\\.1\\), 3\\.1 \\(from 3\\.1\\.1\\) and 3\\.2")
  endif()
endforeach()
add_test(NAME packaging.box2d_double_precision COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -x c++
  -DMOCK_VERSION=320 -DBOX2D_DOUBLE_PRECISION -I${CMAKE_CURRENT_SOURCE_DIR}/mock
  ${PROJECT_SOURCE_DIR}/include/knack/engine.hpp)
set_tests_properties(packaging.box2d_double_precision PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*double precision")
