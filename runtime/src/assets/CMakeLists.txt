find_package(assimp 5.2 REQUIRED)
find_package(draco REQUIRED)
find_package(pugixml REQUIRED)

flounce_add_library(assets)
target_link_libraries(flounce_assets
  PUBLIC flounce::core
  PRIVATE assimp::assimp draco::draco fmt::fmt pugixml::pugixml
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_sources(flounce_assets PRIVATE
  byte_reader.cpp fresh_names.cpp hierarchy.cpp model_file.cpp units.cpp
  assimp/assimp_file.cpp assimp/assimp_import.cpp assimp/assimp_materials.cpp
  assimp/assimp_meshes.cpp assimp/collada_links.cpp assimp/fbx_links.cpp
  clips/clip.cpp clips/clip_binding.cpp clips/clip_target.cpp clips/followers.cpp
  clips/foot_planting.cpp clips/humanoid.cpp clips/humanoid_names.cpp clips/humanoid_shape.cpp
  clips/name_parts.cpp clips/rest_match.cpp clips/retarget.cpp clips/retarget_face.cpp
  clips/sample_times.cpp clips/source_motion.cpp clips/t_pose.cpp
  gltf/gltf_clips.cpp gltf/gltf_document.cpp gltf/gltf_draco.cpp gltf/gltf_file.cpp
  gltf/gltf_materials.cpp gltf/gltf_meshes.cpp gltf/gltf_size.cpp
  mmd/mmd_skeleton.cpp mmd/pmx_bones.cpp mmd/pmx_compliance.cpp mmd/pmx_document.cpp mmd/pmx_file.cpp mmd/pmx_joints.cpp
  mmd/pmx_masses.cpp mmd/pmx_meshes.cpp mmd/pmx_rig.cpp mmd/vmd_clip.cpp mmd/vmd_file.cpp
  vrm/vrm_colliders.cpp vrm/vrm_entry.cpp vrm/vrm_humanoid.cpp vrm/vrm_springs.cpp
  vrm/vrm_strands.cpp)

# MikuMikuDance's formats hold Shift-JIS and UTF-16.
find_package(Iconv REQUIRED)
target_link_libraries(flounce_assets PRIVATE Iconv::Iconv)
target_sources(flounce_assets PRIVATE ../io/transcoder.cpp)
