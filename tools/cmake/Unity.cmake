# Makes a unity build (CMAKE_UNITY_BUILD) compile each folder of each target as one unit, so that file-local names
# only have to be unique within their folder.
function(knack_unite_by_folder directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(type ${target} TYPE)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
      # GCC takes an included .cpp file for a header, and warns of its file-local types.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} folder)
      # Clang's analyzer looks into included .cpp files only when the unit's name contains "UnifiedSource".
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
    endforeach()
  endforeach()

  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    knack_unite_by_folder(${subdirectory})
  endforeach()
endfunction()
