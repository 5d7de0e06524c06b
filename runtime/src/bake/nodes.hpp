#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/glb.hpp"
#include "flounce/transform.hpp"

namespace flounce {

inline constexpr std::size_t no_node = SIZE_MAX;

/// For each node, its parent or no_node.
[[nodiscard]] std::vector<std::size_t> parents_of_nodes(const GltfJson& root);

/// Whether the node is `top`, or below it. Every node is below no_node.
[[nodiscard]] bool is_node_within(std::span<const std::size_t> parents, std::size_t node,
                                  std::size_t top);

/// Gives a node its translation, rotation and scale, in place of any matrix.
void set_transform(GltfJson& node, const Transform& transform, float metres_per_unit);

/// Adds a node that no other is named like, under a parent or else at the top of the scene.
std::size_t add_node(Glb& glb, const std::string& name, std::optional<std::size_t> parent);

/// Puts new nodes over all the topmost ones, and gives them. There is one, unless the file's scenes
/// differ in what they show.
std::vector<std::size_t> add_roots(Glb& glb, const std::string& name);

}  // namespace flounce
