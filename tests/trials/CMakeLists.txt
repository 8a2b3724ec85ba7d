# Each folder here but harness/ holds one mechanic's families. knack-trials has them all; trials_FOLDER has only one
# folder's, and is built on request.
add_library(trials_harness STATIC harness/course.cpp harness/family.cpp harness/geometry.cpp harness/play.cpp
  harness/report.cpp harness/run.cpp)
knack_configure(trials_harness)
target_include_directories(trials_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(trials_harness PUBLIC recipes sandbox PRIVATE fmt::fmt)

add_library(trials_main OBJECT harness/main.cpp)
knack_configure(trials_main)
knack_unoptimised(trials_main)
target_link_libraries(trials_main PUBLIC trials_harness PRIVATE fmt::fmt)

# Families register themselves, so whatever links this gets all their objects.
add_library(all_families INTERFACE)
target_link_libraries(all_families INTERFACE trials_harness)

add_executable(knack-trials)
target_link_libraries(knack-trials PRIVATE trials_main all_families)

set(other_coordinates --y-down)
if(KNACK_BOX2D_SERIES VERSION_GREATER_EQUAL 3)
  list(APPEND other_coordinates --units 32)
endif()
add_test(NAME trials_in_other_coordinates COMMAND knack-trials --trials 20 ${other_coordinates})

knack_subfolders(mechanics)
list(REMOVE_ITEM mechanics harness)
foreach(mechanic IN LISTS mechanics)
  add_library(families_${mechanic} OBJECT)
  knack_configure(families_${mechanic})
  knack_sources(families_${mechanic} ${mechanic})
  target_link_libraries(families_${mechanic} PUBLIC trials_harness)
  target_sources(all_families INTERFACE $<TARGET_OBJECTS:families_${mechanic}>)

  add_executable(trials_${mechanic} EXCLUDE_FROM_ALL)
  target_link_libraries(trials_${mechanic} PRIVATE families_${mechanic} trials_main)
  add_test(NAME trials_${mechanic} COMMAND knack-trials ${mechanic} --quick)
endforeach()
target_compile_definitions(families_lookahead PRIVATE KNACK_READS_LEVELS=$<BOOL:${KNACK_BUILD_LEVELS}>)
