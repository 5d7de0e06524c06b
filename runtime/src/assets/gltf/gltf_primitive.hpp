#pragma once

#include <memory>

#include "assets/gltf/gltf_document.hpp"

namespace draco {
class Mesh;
}

namespace flounce {

/// A primitive's KHR_draco_mesh_compression extension, which is empty if it has none.
[[nodiscard]] const GltfJson& draco_of(const GltfJson& primitive);

/// A primitive's attributes and indices, from its accessors or its Draco data. Faults throw
/// BadFile.
class GltfPrimitive {
 public:
  /// Both must outlive it.
  GltfPrimitive(const GltfDocument& document, const GltfJson& primitive);

  [[nodiscard]] bool has(const std::string& attribute) const {
    return primitive_.at("attributes").contains(attribute);
  }
  [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
  [[nodiscard]] bool is_indexed() const { return draco_ || primitive_.contains("indices"); }

  /// An attribute that it has, with `width` numbers for each vertex.
  [[nodiscard]] std::vector<double> numbers(const std::string& attribute, std::size_t width) const;

  [[nodiscard]] std::vector<glm::uvec3> triangles() const;

 private:
  [[nodiscard]] std::vector<double> draco_numbers(const std::string& attribute,
                                                  std::size_t width) const;
  [[nodiscard]] std::vector<double> corners() const;

  const GltfDocument& document_;
  const GltfJson& primitive_;
  std::size_t vertex_count_;
  std::shared_ptr<draco::Mesh> draco_;
};

/// Stored numbers that count something of which there are `limit`. Any other becomes no_index.
[[nodiscard]] std::vector<Index> to_indices(const std::vector<double>& numbers, std::size_t limit);

}  // namespace flounce
