# cmake --install, then find_package(knack).
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

# The package is moved after it is installed, as a packager would move it.
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/staging)
file(RENAME ${scratch}/staging ${scratch}/prefix)
list(APPEND configure -D CMAKE_PREFIX_PATH=${scratch}/prefix -D box2d_DIR=${ENGINE_PACKAGE})

# The examples on their own. Knack finds Box2D.
run(${configure} -S examples -B alone)
build_and_run(alone ${example})

if(SERIES VERSION_GREATER_EQUAL 3)
  run(${configure} -S examples/c -B c)
  build_and_run(c example_c_tour)

  # A C compiler alone, with the flags of knack.pc. A sanitizer's runtime would need more.
  if(NOT FLAGS MATCHES sanitize)
    file(GLOB_RECURSE pc_file ${scratch}/prefix/knack.pc)
    execute_process(COMMAND pkg-config --cflags --libs ${pc_file} OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(flags UNIX_COMMAND "${flags}")
    cmake_path(GET ENGINE_LIBRARY PARENT_PATH engine_folder)
    run(cc examples/c/tour.c ${flags} -I${ENGINE_HEADERS} ${ENGINE_LIBRARY} -lm -Wl,-rpath,${engine_folder} -o tour)
    run(${scratch}/tour)
  endif()
endif()

# A game that has a Box2D target already, and reads levels.
set(game ${configure} -S game -B own -D WAY=installed -D ENGINE_HEADERS=${ENGINE_HEADERS}
  -D ENGINE_LIBRARY=${ENGINE_LIBRARY})
run(${game} -D COMPONENTS=levels)
build_and_run(own reads_levels)

expect_refusal("has no component sound" ${game} -D COMPONENTS=sound)
expect_refusal("built for Box2D [23]\\.[124], but the game uses Box2D 3\\.0" ${game} -D COMPONENTS= -D ENGINE_VERSION=3.0.0)
expect_refusal("Knack needs Box2D" ${configure} -S examples -B alone -D CMAKE_DISABLE_FIND_PACKAGE_box2d=ON)

file(REMOVE_RECURSE ${scratch})
