target_sources(flounce_stage PRIVATE
  carriers.cpp destination.cpp export.cpp expressions.cpp hierarchy.cpp meta.cpp new_vrm.cpp
  plain_meshes.cpp roles.cpp stance.cpp toon.cpp)
target_include_directories(flounce_stage SYSTEM PRIVATE ${FLOUNCE_XXHASH_INCLUDE_DIR})
