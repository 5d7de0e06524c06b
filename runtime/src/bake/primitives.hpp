#pragma once

#include <span>

#include "bake/glb.hpp"

namespace flounce {

/// A mesh's vertices and triangles, with no material and no targets. `joints` gives the joint of
/// each of Mesh::skin, or is empty for a mesh that is not skinned.
[[nodiscard]] GltfJson write_primitive(Glb& glb, const Mesh& mesh, std::span<const Index> joints,
                                       float metres_per_unit);

/// Of that, the joints and weights alone.
void write_influences(Glb& glb, const Mesh& mesh, std::span<const Index> joints,
                      GltfJson& attributes);

/// Takes every set of joints and weights out of a primitive's attributes.
void drop_weights(GltfJson& attributes);

/// The numbers in each element of an attribute's accessor.
[[nodiscard]] std::size_t width_of(const GltfDocument& document, const GltfJson& accessor);

/// A morph target. `normals` may be empty.
[[nodiscard]] GltfJson write_target(Glb& glb, const std::vector<glm::vec3>& positions,
                                    const std::vector<glm::vec3>& normals, float metres_per_unit);

/// A target that moves none of so many vertices.
[[nodiscard]] GltfJson write_still_target(Glb& glb, std::size_t vertex_count);

/// A material that is not metal, which is what other formats and cloth mean.
[[nodiscard]] GltfJson describe_material(const Material& material);

}  // namespace flounce
