find_package(assimp 5.2 REQUIRED)

flounce_add_library(assets)
target_link_libraries(flounce_assets
  PUBLIC flounce::core
  PRIVATE assimp::assimp $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> spdlog::spdlog)
target_sources(flounce_assets PRIVATE
  assimp_file.cpp assimp_import.cpp assimp_materials.cpp assimp_meshes.cpp byte_reader.cpp clip.cpp
  clip_binding.cpp collada_links.cpp fbx_links.cpp fresh_names.cpp hierarchy.cpp
  model_file.cpp units.cpp)
# glTF.
target_sources(flounce_assets PRIVATE
  gltf_clips.cpp gltf_document.cpp gltf_draco.cpp gltf_file.cpp gltf_materials.cpp gltf_meshes.cpp
  gltf_size.cpp)
# VRM.
target_sources(flounce_assets PRIVATE
  vrm_colliders.cpp vrm_entry.cpp vrm_humanoid.cpp vrm_springs.cpp vrm_strands.cpp)
# Clips from one skeleton to another.
target_sources(flounce_assets PRIVATE
  clip_target.cpp followers.cpp foot_planting.cpp humanoid.cpp humanoid_names.cpp humanoid_shape.cpp
  name_parts.cpp rest_match.cpp retarget.cpp retarget_face.cpp sample_times.cpp source_motion.cpp
  t_pose.cpp)

# MikuMikuDance's formats.
find_package(Iconv REQUIRED)
target_link_libraries(flounce_assets PRIVATE Iconv::Iconv)
target_sources(flounce_assets PRIVATE
  mmd_skeleton.cpp pmx_bones.cpp pmx_document.cpp pmx_file.cpp pmx_joints.cpp pmx_masses.cpp
  pmx_meshes.cpp pmx_rig.cpp transcoder.cpp vmd_clip.cpp vmd_file.cpp)
