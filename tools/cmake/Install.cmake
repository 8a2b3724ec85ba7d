# What `cmake --install` installs: the libraries, their headers, and the package for find_package(knack).
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/knack)

install(TARGETS knack EXPORT knackTargets)
install(EXPORT knackTargets NAMESPACE knack:: DESTINATION ${package_folder})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

if(KNACK_BUILD_LEVELS)
  install(TARGETS knack_levels EXPORT knackLevelsTargets)
  install(EXPORT knackLevelsTargets NAMESPACE knack:: DESTINATION ${package_folder})
  install(DIRECTORY levels/include/ TYPE INCLUDE)
  install(FILES levels/tiled-types.json DESTINATION ${CMAKE_INSTALL_DATADIR}/knack)
  install(FILES tools/cmake/LevelsDependencies.cmake DESTINATION ${package_folder})
endif()

configure_file(tools/cmake/knackConfig.cmake.in knackConfig.cmake @ONLY)
write_basic_package_version_file(knackConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/FindEngine.cmake ${PROJECT_BINARY_DIR}/knackConfig.cmake
  ${PROJECT_BINARY_DIR}/knackConfigVersion.cmake DESTINATION ${package_folder})

# A C program that links the static library needs the C++ runtime too.
set(pc_flags "")
set(pc_runtime "")
if(KNACK_SHARED)
  set(pc_flags " -DKNACK_SHARED")
else()
  set(pc_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER pc_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(TRANSFORM pc_runtime PREPEND " -l")
  list(JOIN pc_runtime "" pc_runtime)
endif()
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(tools/cmake/knack.pc.in knack.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/knack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
