#pragma once

#include "assets/gltf/gltf_textures.hpp"

namespace flounce {

/// Adds what either version of VRM says of one of the file's materials.
void read_vrm_shading(const GltfJson& root, Index index, GltfTextures& textures,
                      Material& material);

}  // namespace flounce
