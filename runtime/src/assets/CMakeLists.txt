find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)

flounce_add_library(assets)
target_link_libraries(flounce_assets
  PUBLIC flounce::core
  PRIVATE draco::draco fmt::fmt meshoptimizer::meshoptimizer ZLIB::ZLIB
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
flounce_add_platform(flounce_assets transcoder)  # MikuMikuDance's formats hold Shift-JIS.
target_sources(flounce_assets PRIVATE
  byte_reader.cpp fresh_names.cpp model_file.cpp side_files.cpp source_model.cpp triangulate.cpp
  units.cpp
  clips/arm_spacing.cpp clips/body_outline.cpp
  clips/clip.cpp clips/clip_binding.cpp clips/clip_checks.cpp clips/clip_target.cpp
  clips/expressions.cpp clips/follower_pose.cpp
  clips/followers.cpp clips/foot_planting.cpp clips/humanoid.cpp clips/humanoid_names.cpp
  clips/humanoid_shape.cpp clips/name_parts.cpp clips/rest_match.cpp clips/retarget.cpp
  clips/retarget_face.cpp clips/sample_times.cpp clips/source_motion.cpp clips/t_pose.cpp
  fbx/fbx_clips.cpp fbx/fbx_curve.cpp fbx/fbx_document.cpp fbx/fbx_file.cpp fbx/fbx_geometry.cpp
  fbx/fbx_materials.cpp fbx/fbx_meshes.cpp fbx/fbx_nodes.cpp fbx/fbx_records.cpp fbx/fbx_shapes.cpp
  fbx/fbx_take.cpp
  gltf/gltf_accessors.cpp gltf/gltf_clips.cpp gltf/gltf_document.cpp gltf/gltf_file.cpp
  gltf/gltf_materials.cpp gltf/gltf_meshes.cpp gltf/gltf_meshopt.cpp gltf/gltf_primitive.cpp
  gltf/gltf_repairs.cpp gltf/gltf_size.cpp gltf/gltf_textures.cpp
  mmd/mmd_skeleton.cpp mmd/pmd_document.cpp mmd/pmx_bones.cpp mmd/pmx_compliance.cpp
  mmd/pmx_document.cpp mmd/pmx_file.cpp mmd/pmx_joints.cpp mmd/pmx_masses.cpp mmd/pmx_meshes.cpp
  mmd/pmx_rig.cpp mmd/vmd_clip.cpp mmd/vmd_file.cpp
  motions/dance.cpp motions/gaits.cpp motions/gestures.cpp motions/motions.cpp
  motions/performer.cpp motions/timeline.cpp
  vrm/vrm_colliders.cpp vrm/vrm_constraints.cpp vrm/vrm_entry.cpp vrm/vrm_humanoid.cpp
  vrm/vrm_licence.cpp vrm/vrm_materials.cpp vrm/vrm_springs.cpp vrm/vrm_strands.cpp)

if(FLOUNCE_WITH_ASSIMP)
  find_package(assimp REQUIRED)
  find_package(pugixml REQUIRED)
  # Its package refuses a request for an older major version, so none is made.
  if(assimp_VERSION VERSION_LESS 5.2)
    message(FATAL_ERROR "Flounce needs Assimp 5.2 or later, or FLOUNCE_WITH_ASSIMP=OFF")
  endif()
  target_link_libraries(flounce_assets PRIVATE assimp::assimp pugixml::pugixml)
  target_sources(flounce_assets PRIVATE
    assimp/assimp_file.cpp assimp/assimp_import.cpp assimp/assimp_materials.cpp
    assimp/assimp_meshes.cpp assimp/collada_links.cpp assimp/hierarchy.cpp)
  if(PROJECT_IS_TOP_LEVEL)  # Only listed, for the linter.
    add_library(flounce_without_assimp OBJECT EXCLUDE_FROM_ALL assimp/without_assimp.cpp)
    flounce_configure_target(flounce_without_assimp)
    target_include_directories(flounce_without_assimp PRIVATE ..)
    target_link_libraries(flounce_without_assimp PRIVATE flounce::core)
  endif()
else()
  target_sources(flounce_assets PRIVATE assimp/without_assimp.cpp)
endif()
