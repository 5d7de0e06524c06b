find_package(Eigen3 REQUIRED NO_MODULE)  # Eigen 5 refuses a request for 3.4.
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Flounce needs Eigen 3.4 or later")
endif()
find_path(FLOUNCE_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

target_sources(flounce_stage PRIVATE
  allowed_folders.cpp animation.cpp bake.cpp closed_clip.cpp cloth_parts.cpp destination.cpp glb.cpp
  gltf_uses.cpp images.cpp morph_basis.cpp morph_targets.cpp new_file.cpp new_materials.cpp
  nodes.cpp original_buffers.cpp original_file.cpp original_images.cpp primitives.cpp
  request.cpp recording.cpp schedule.cpp soft_meshes.cpp spring_source.cpp spring_writer.cpp
  springs_version_0.cpp springs_version_1.cpp terms.cpp)
# Eigen and stb are only headers here, so a host needs neither.
target_link_libraries(flounce_stage PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Eigen3::Eigen>)
target_include_directories(flounce_stage SYSTEM PRIVATE ${FLOUNCE_STB_INCLUDE_DIR})
set_source_files_properties(images.cpp morph_basis.cpp TARGET_DIRECTORY flounce_stage
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
