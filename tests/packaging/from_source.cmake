# FetchContent from a git URL, and add_subdirectory.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

# A repository of the work tree's core, so that changes not yet committed are tested too.
file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/tools ${SOURCE}/include ${SOURCE}/src DESTINATION ${scratch}/knack)
find_package(Git REQUIRED)
set(git ${GIT_EXECUTABLE} -C knack -c user.name=Knack -c user.email=knack@example.invalid -c commit.gpgSign=false)
run(${git} init --initial-branch=main)
run(${git} add .)
run(${git} commit --no-verify --message "The core")

# A game that builds Box2D itself has headers that aren't system headers. This copy warns with any compiler.
file(COPY ${ENGINE_HEADERS}/box2d DESTINATION ${scratch}/engine NO_SOURCE_PERMISSIONS)
file(APPEND ${scratch}/engine/box2d/box2d.h "\n#pragma once\ninline int hasUnusedParameter(int unused) { return 0; }\n")
set(game ${configure} -S game -B own -D ENGINE_HEADERS=${scratch}/engine -D ENGINE_LIBRARY=${ENGINE_LIBRARY}
  -D KNACK_WARNINGS_AS_ERRORS=ON)

run(${game} -D WAY=fetched -D URL=file://${scratch}/knack -D SERIES=${SERIES})
build_and_run(own ${example})
if(SERIES VERSION_GREATER_EQUAL 3)
  build_and_run(own example_c_tour)
endif()

# The same folders, so the library's objects are used again.
run(${game} -D WAY=subdirectory -D FOLDER=${scratch}/own/_deps/knack-src)
build_and_run(own ${example})

expect_refusal("Knack supports Box2D 2\\.4 .* This is 3\\.0" ${game} -D ENGINE_VERSION=3.0.0)

# Without a Box2D target of the game's, Knack finds an installed one.
set(game ${configure} -S game -B found -D WAY=subdirectory -D FOLDER=${scratch}/knack)
run(${game} -D box2d_DIR=${ENGINE_PACKAGE})
expect_refusal("Knack needs Box2D" ${game} -D CMAKE_DISABLE_FIND_PACKAGE_box2d=ON)

file(REMOVE_RECURSE ${scratch})
