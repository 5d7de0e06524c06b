#pragma once

#include "assets/gltf_document.hpp"
#include "flounce/bake.hpp"

namespace flounce {

/// Checks the options, and gives the role of the character to bake; no_index after an error.
[[nodiscard]] Index check_request(const LoadedScene& scene, const BakeOptions& options,
                                  Diagnostics& diagnostics);

/// A name that none of the file's animations has. `wanted` may be empty.
[[nodiscard]] std::string name_animation(const GltfJson& root, const Role& role,
                                         const std::string& wanted, Diagnostics& diagnostics);

}  // namespace flounce
