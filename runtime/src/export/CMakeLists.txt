target_sources(flounce_stage PRIVATE
  added_bones.cpp carriers.cpp destination.cpp export.cpp expressions.cpp frozen_pose.cpp
  hierarchy.cpp lock_skinning.cpp meta.cpp mmd_with_bones.cpp new_vrm.cpp plain_meshes.cpp roles.cpp
  toon.cpp)
target_include_directories(flounce_stage SYSTEM PRIVATE
  ${FLOUNCE_UTFCPP_INCLUDE_DIR} ${FLOUNCE_XXHASH_INCLUDE_DIR})
