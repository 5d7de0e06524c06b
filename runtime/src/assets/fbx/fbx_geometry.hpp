#pragma once

#include <span>

#include "assets/fbx/fbx_document.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// Polygons over control points, and the layers that give values to their corners.
class FbxGeometry {
 public:
  struct Corner {
    Index index = 0;  ///< Among all the geometry's corners.
    Index point = 0;
    Index polygon = 0;
  };

  /// The polygons of one material.
  struct Part {
    std::size_t material = 0;  ///< Into the materials of the node that shows it.
    std::vector<Corner> corners;
  };

  /// Throws BadFile.
  explicit FbxGeometry(const FbxObject& object);

  [[nodiscard]] std::size_t point_count() const { return record_["Vertices"].numbers.size() / 3; }
  /// In the order that their materials first appear.
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }

  /// A vertex for each corner, and the triangles. With no UV set of that name it takes the first.
  [[nodiscard]] Mesh mesh_of(const Part& part, std::string_view uv_set) const;

 private:
  const FbxRecord& record_;
  std::vector<Part> parts_;
};

}  // namespace flounce
