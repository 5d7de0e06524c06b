flounce_add_library(c SHARED)
target_sources(flounce_c PRIVATE
  blueprint.cpp call.cpp character.cpp controls.cpp export.cpp frames.cpp model.cpp model_files.cpp
  outfits.cpp output.cpp parameters.cpp readings.cpp touch.cpp tracking.cpp world.cpp)
target_link_libraries(flounce_c PRIVATE flounce::core fmt::fmt $<TARGET_NAME_IF_EXISTS:flounce::stage>)
target_compile_definitions(flounce_c PRIVATE
  FLOUNCE_VERSION="${PROJECT_VERSION}" FLOUNCE_HAS_ASSETS=$<TARGET_EXISTS:flounce::stage>)
# It only passes calls on, so more would be build time for nothing.
target_compile_options(flounce_c PRIVATE $<$<CONFIG:Release>:-O1>)
# The ABI only ever grows, so its number stays. Its users need no C++.
set_target_properties(flounce_c PROPERTIES
  OUTPUT_NAME flounce SOVERSION 1 INTERFACE_COMPILE_FEATURES "")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(flounce_c PRIVATE LINKER:--version-script=${exports})
  set_target_properties(flounce_c PROPERTIES LINK_DEPENDS ${exports})
endif()
