#pragma once

#include <memory>

#include "assets/gltf/gltf_document.hpp"

namespace draco {
class Mesh;
}

namespace flounce {

/// A primitive's KHR_draco_mesh_compression extension, which is empty if it has none.
[[nodiscard]] const GltfJson& draco_of(const GltfJson& primitive);

/// What a primitive's Draco data decodes to. Faults throw BadFile.
class DracoMesh {
 public:
  DracoMesh(const GltfDocument& document, const GltfJson& primitive);

  [[nodiscard]] bool holds(const std::string& attribute) const;

  /// An attribute that it holds, as GltfDocument::numbers would give the attribute's accessor.
  [[nodiscard]] std::vector<double> numbers(const std::string& attribute, std::size_t width) const;

  /// Three vertices for each triangle.
  [[nodiscard]] std::vector<double> corners() const;

 private:
  const GltfDocument& document_;
  const GltfJson& primitive_;
  std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace flounce
