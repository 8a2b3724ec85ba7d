# Finds the libraries that the testbed and the tests need. For a platform that has no packages of them, GoogleTest is built
# from its source, and the others are used as headers alone.
set(KNACK_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, in place of its package")
set(KNACK_HEADER_FOLDERS "" CACHE STRING "The folders fmt and CLI, in place of their packages")

if(KNACK_HEADER_FOLDERS)
  # They are copied, as the folder that they are in also has the build machine's C library.
  file(COPY ${KNACK_HEADER_FOLDERS} DESTINATION ${PROJECT_BINARY_DIR}/headers)
  add_library(fmt::fmt INTERFACE IMPORTED)
  target_include_directories(fmt::fmt INTERFACE ${PROJECT_BINARY_DIR}/headers)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
else()
  find_package(fmt CONFIG REQUIRED)
endif()

if(KNACK_BUILD_TESTS AND KNACK_GOOGLETEST_SOURCE)
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(${KNACK_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  foreach(target gtest gtest_main gmock)
    knack_unoptimised(${target})
  endforeach()
elseif(KNACK_BUILD_TESTS)
  find_package(GTest CONFIG REQUIRED)
endif()
