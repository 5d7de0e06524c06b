# Most of a file's compile time goes to headers and templates that its neighbours need too. This
# compiles the sources that share a target and a folder as one. A source's FLOUNCE_UNIT_OPTIONS are
# compiler options, and it joins only those that have the same.
function(flounce_unite_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, whose private types could differ between files.
  target_compile_options(${target} PRIVATE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  get_target_property(target_folder ${target} SOURCE_DIR)
  get_target_property(units ${target} BINARY_DIR)
  set(units ${units}/CMakeFiles/${target}.dir/Unity)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  # A vector kernel includes itself once for each CPU, so it stands alone.
  list(FILTER sources EXCLUDE REGEX "_kernels\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${target_folder} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    get_source_file_property(options ${source} TARGET_DIRECTORY ${target} FLOUNCE_UNIT_OPTIONS)
    if(options)
      string(MAKE_C_IDENTIFIER "${folder}${options}" folder)
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
    if(options)
      set_source_files_properties(${units}/unity_${folder}_cxx.cxx
                                  TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS "${options}")
    endif()
  endforeach()
endfunction()

get_property(flounce_targets GLOBAL PROPERTY FLOUNCE_TARGETS)
foreach(target IN LISTS flounce_targets)
  flounce_unite_sources(${target})
endforeach()
