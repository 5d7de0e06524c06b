# The npm package's two modules: `simulation`, which a page waits for, and `everything`. Code is
# built for size, and the less so the more it runs.
foreach(target flounce_core flounce_assets flounce_c from_fmtlib)
  target_compile_options(${target} PRIVATE -Oz -fno-rtti -flto)
endforeach()
target_compile_definitions(from_fmtlib PUBLIC FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)
target_compile_options(from_draco PRIVATE -Oz)
target_compile_options(from_bullet PRIVATE -fignore-exceptions -fno-rtti -flto)

string(JOIN | in_every_step
  "/bodies/(body_layer_output|displacement)\\." "/bodies/(contacts|solver)/"
  "/character/(clock|clock_jumps|input_sample|jump_detector|output|scaled_skeleton)\\." /cloth/self_contacts
  "/collision/(collider_set|manifold|triangle_tree)" /strands/strand_placing /layer/poser
  /base/transform /compile/kinematic_skeleton "/model/(bone_frame|bone_rules|skin_blending|skinning)")
get_target_property(sources flounce_core SOURCES)
foreach(source IN LISTS sources)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/runtime OUTPUT_VARIABLE name)
  set(property FLOUNCE_UNIT_OPTIONS)
  set(options)
  if(name MATCHES "_kernels\\.cpp$")
    set(property COMPILE_OPTIONS)
    set(options -Os -fno-lto)
  elseif(name MATCHES ${in_every_step})
    set(options -Os)
  endif()
  # Only what reads a file throws, but for want of memory. The rest can do without unwinding.
  if(NOT name MATCHES "/io/|/fields/document|/platform/")
    list(APPEND options -fignore-exceptions)
  endif()
  set_property(SOURCE ${source} TARGET_DIRECTORY flounce_core PROPERTY ${property} ${options})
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
list(FILTER simulation EXCLUDE REGEX "_clip|_debug_|_extend|_pose_track")

file(CONFIGURE OUTPUT empty.cpp CONTENT "")  # CMake wants a source.
foreach(module simulation everything)
  file(GENERATE OUTPUT ${module}.exports CONTENT "_malloc\n_free\n$<JOIN:${${module}},\n>\n")
  add_executable(${module} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  flounce_configure_target(${module})
  target_link_libraries(${module} PRIVATE flounce::c)
  target_link_options(${module} PRIVATE -Os --no-entry -Wno-version-check
    -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/${module}.exports
    -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,HEAPU8
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    -sFILESYSTEM=0 --js-library=${CMAKE_CURRENT_SOURCE_DIR}/no_files.js
    -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=1MB)
  set_target_properties(${module} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${module}.exports)
endforeach()
target_sources(simulation PRIVATE gltf_only.cpp)
target_include_directories(simulation PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
target_compile_options(simulation PRIVATE -Oz -fno-rtti -flto)
target_link_libraries(simulation PRIVATE flounce::core draco::draco)
target_link_options(simulation PRIVATE LINKER:--allow-multiple-definition --profiling-funcs
  -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=-ocimfs=40,--gufa,-Oz)
# In the order of their names, like functions lie together, and so compress better. The names go.
set(wasm ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/simulation.wasm)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
             reference-types sign-ext simd)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET simulation POST_BUILD
  COMMAND $ENV{FLOUNCE_DOWNLOADS}/binaryen/bin/wasm-opt ${features} --reorder-functions-by-name
          ${wasm} -o ${wasm})
