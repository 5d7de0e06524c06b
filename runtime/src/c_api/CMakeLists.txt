if(EMSCRIPTEN)
  flounce_add_library(c)  # bindings/web makes modules of it.
else()
  flounce_add_library(c SHARED)
endif()
target_sources(flounce_c PRIVATE
  blueprint.cpp call.cpp character.cpp clipping.cpp controls.cpp export.cpp frames.cpp model.cpp
  model_files.cpp outfits.cpp output.cpp parameters.cpp readings.cpp touch.cpp tracking.cpp world.cpp)
target_link_libraries(flounce_c PRIVATE flounce::core fmt::fmt $<TARGET_NAME_IF_EXISTS:flounce::stage>)
target_compile_definitions(flounce_c PRIVATE
  FLOUNCE_VERSION="${PROJECT_VERSION}" FLOUNCE_HAS_ASSETS=$<TARGET_EXISTS:flounce::stage>)
target_compile_options(flounce_c PRIVATE ${light_optimisation})  # It only passes calls on.
# The ABI only ever grows, so its number stays. Its users need no C++.
set_target_properties(flounce_c PROPERTIES
  OUTPUT_NAME flounce SOVERSION 1 DEFINE_SYMBOL FLOUNCE_BUILDING_DLL INTERFACE_COMPILE_FEATURES "")

# It exports nothing but the C API.
if(WIN32)
  set_target_properties(flounce_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
elseif(APPLE)
  target_link_options(flounce_c PRIVATE LINKER:-exported_symbol,_flounce_*)
elseif(NOT EMSCRIPTEN)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(flounce_c PRIVATE LINKER:--version-script=${exports}
                      $<$<PLATFORM_ID:Android>:LINKER:-z,max-page-size=16384>)
  set_target_properties(flounce_c PROPERTIES LINK_DEPENDS ${exports})
endif()
