# The npm package's two modules: `simulation`, which a page waits for, and `everything`. Code is
# built for size, and the less so the more it runs.
foreach(target flounce_assets flounce_c from_fmtlib)
  target_compile_options(${target} PRIVATE -Oz -fno-rtti)
endforeach()
target_compile_options(from_draco PRIVATE -Oz)
target_compile_options(from_bullet PRIVATE -fignore-exceptions -fno-rtti)
target_compile_options(flounce_core PRIVATE -fno-rtti)

string(JOIN | outside_a_frame
  "/(compile|fields|io|outfits|rig)/" compile_ _layout _names debug_ snapshot
  "/base/(diagnostics|log|text)" "/collision/(facets|hull)" "/character/live_parameters"
  "/cloth/(backstops|cloth_surface|fans|garment|hinges|layering|proxy|rods)\\."
  "/cloth/(shared_meshes|surface_graph|welded_surface)" "/strands/(skirts|underlays)"
  "/tissue/(cover|region|spread)"
  "/model/(bone_chains|bone_words|branches|humanoid|loose|mesh_|skin_binder|validate)")
get_target_property(sources flounce_core SOURCES)
foreach(source IN LISTS sources)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/runtime OUTPUT_VARIABLE name)
  set(options)
  if(name MATCHES ${outside_a_frame})
    set(options -Oz)
  endif()
  # Only what reads a file throws, but for want of memory. The rest can do without unwinding.
  if(NOT name MATCHES "/io/|/fields/document|/platform/")
    list(APPEND options -fignore-exceptions)
  endif()
  if(name MATCHES "_kernels\\.cpp$")
    set_property(SOURCE ${source} TARGET_DIRECTORY flounce_core PROPERTY COMPILE_OPTIONS ${options} -O2)
  else()
    set_property(SOURCE ${source} TARGET_DIRECTORY flounce_core PROPERTY FLOUNCE_UNIT_OPTIONS ${options})
  endif()
endforeach()

# declared_in(<variable> <headers>...) lists the C API's functions, as the linker names them.
function(declared_in variable)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/runtime/include/flounce/c/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(names)
  foreach(header IN LISTS ARGN)
    file(READ ${header} text)
    string(REGEX MATCHALL "FLOUNCE_API [^(\n]+ flounce_[a-z_]+" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".* " _)
    list(APPEND names ${declarations})
  endforeach()
  # A page has no files, sockets or Assimp.
  list(FILTER names EXCLUDE REGEX "(model|blueprint|outfit)_load$|_file$|_write$|listener|assimp")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

declared_in(simulation base.h blueprint.h character.h controls.h model.h readings.h touch.h world.h)
declared_in(everything clipping.h export.h outfits.h tracking.h)
list(APPEND everything ${simulation})
list(FILTER simulation EXCLUDE REGEX "_clip")

foreach(module simulation everything)
  file(GENERATE OUTPUT ${module}.exports CONTENT "_malloc\n_free\n$<JOIN:${${module}},\n>\n")
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")  # CMake wants a source.
  add_executable(${module} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  flounce_configure_target(${module})
  target_link_libraries(${module} PRIVATE flounce::c)
  target_link_options(${module} PRIVATE -Oz --no-entry -Wno-version-check
    -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/${module}.exports
    -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,HEAPU8
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=1MB)
  set_target_properties(${module} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${module}.exports)
endforeach()
target_sources(simulation PRIVATE gltf_only.cpp)
target_include_directories(simulation PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_link_libraries(simulation PRIVATE flounce::core draco::draco)
target_link_options(simulation PRIVATE LINKER:--allow-multiple-definition)
