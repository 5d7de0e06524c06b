#pragma once

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

/// Throws BadFile if the file needs a version of glTF or an extension that is not read here.
void check_requirements(const GltfJson& root, Diagnostics& warnings);

/// Unity's exporters write -1 where glTF leaves a member out.
void remove_unset_indices(GltfJson& root, Diagnostics& warnings);

}  // namespace flounce
