#pragma once

#include "assets/gltf/gltf_document.hpp"
#include "flounce/bake.hpp"

namespace flounce {

/// The role of the character to bake; no_index after an error.
[[nodiscard]] Index role_to_bake(const LoadedScene& scene, std::optional<Index> character,
                                 Diagnostics& diagnostics);

/// Checks the options, and gives the role of the character to bake; no_index after an error.
[[nodiscard]] Index check_request(const LoadedScene& scene, const BakeOptions& options,
                                  Diagnostics& diagnostics);

/// An error for each file outside the allowed folders that the role's clip or its wearer reads, or
/// its model if that is written anew.
void check_sources(const LoadedScene& scene, Index role, const BakeOptions& options,
                   Diagnostics& diagnostics);

/// A name that none of the file's animations has. `wanted` may be empty.
[[nodiscard]] std::string name_animation(const GltfJson& root, const Role& role,
                                         const std::string& wanted, Diagnostics& diagnostics);

}  // namespace flounce
