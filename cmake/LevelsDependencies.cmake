# Finds the libraries that knack::levels links. The installed package includes this file too.
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
