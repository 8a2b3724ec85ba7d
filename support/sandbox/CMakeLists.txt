# A thin engine-neutral world for the tests, trials, benchmarks and testbed. It is not installed.
find_package(Threads REQUIRED)

add_library(sandbox STATIC)
knack_configure(sandbox)
knack_sources(sandbox src)
target_include_directories(sandbox PUBLIC include)
target_link_libraries(sandbox PUBLIC knack::knack knack_levels PRIVATE Threads::Threads)
