# Finds the libraries that knack::levels links. The installed package includes this file too.
find_package(pugixml CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)

# Clipper installs no CMake package.
if(NOT TARGET polyclipping::polyclipping)
  find_path(POLYCLIPPING_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
  find_library(POLYCLIPPING_LIBRARY polyclipping REQUIRED)
  add_library(polyclipping::polyclipping UNKNOWN IMPORTED)
  set_target_properties(polyclipping::polyclipping PROPERTIES
    IMPORTED_LOCATION ${POLYCLIPPING_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${POLYCLIPPING_INCLUDE_DIR})
endif()
