find_package(assimp 5.2 REQUIRED)

flounce_add_library(assets)
target_link_libraries(flounce_assets
  PUBLIC flounce::core
  PRIVATE assimp::assimp $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_sources(flounce_assets PRIVATE
  assimp_file.cpp assimp_import.cpp assimp_materials.cpp assimp_meshes.cpp byte_reader.cpp clip.cpp
  clip_binding.cpp collada_links.cpp fbx_links.cpp fresh_names.cpp hierarchy.cpp
  model_file.cpp units.cpp)
# glTF.
target_sources(flounce_assets PRIVATE
  gltf_clips.cpp gltf_document.cpp gltf_draco.cpp gltf_file.cpp gltf_materials.cpp gltf_meshes.cpp
  gltf_size.cpp)
# VRM, and clips from one humanoid to another.
target_sources(flounce_assets PRIVATE
  humanoid_names.cpp retarget.cpp retarget_face.cpp sample_times.cpp t_pose.cpp vrm_colliders.cpp
  vrm_entry.cpp vrm_humanoid.cpp vrm_springs.cpp vrm_strands.cpp)

# MikuMikuDance's formats.
find_package(Iconv REQUIRED)
target_link_libraries(flounce_assets PRIVATE Iconv::Iconv)
target_sources(flounce_assets PRIVATE
  pmx_bones.cpp pmx_document.cpp pmx_file.cpp pmx_joints.cpp pmx_masses.cpp
  pmx_meshes.cpp pmx_rig.cpp transcoder.cpp vmd_file.cpp)
