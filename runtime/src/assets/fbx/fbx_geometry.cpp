#include "assets/fbx/fbx_geometry.hpp"

#include <algorithm>

#include "assets/source_model.hpp"
#include "assets/triangulate.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Values by corner, by control point, by polygon or for all; listed directly or through indices.
class LayerElement {
 public:
  LayerElement(const FbxRecord& record, std::string_view values, std::string_view indices)
      : mapping_(record["MappingInformationType"].value().text), values_(record[values].numbers) {
    if (!indices.empty() && record["ReferenceInformationType"].value().text != "Direct") {
      indices_ = record[indices].numbers;
    }
  }

  [[nodiscard]] bool empty() const { return values_.empty(); }

  /// `fallback` stands in where an index leads nowhere, as -1 does for a corner with no UV.
  template <int Width>
  [[nodiscard]] glm::vec<Width, float> at(const FbxGeometry::Corner& corner, float fallback) const {
    const std::size_t count = values_.size() / Width;
    std::size_t index = place_of(corner);
    if (!indices_.empty()) {
      index = index < indices_.size() ? to_index(indices_[index]) : no_index;
    }
    glm::vec<Width, float> value(fallback);
    for (int part = 0; part < Width && index < count; ++part) {
      value[part] = static_cast<float>(values_[Width * index + part]);
    }
    return value;
  }

  template <int Width>
  [[nodiscard]] std::vector<glm::vec<Width, float>> of(const FbxGeometry::Part& part,
                                                       float fallback) const {
    std::vector<glm::vec<Width, float>> values(empty() ? 0 : part.corners.size());
    for (std::size_t corner = 0; corner < values.size(); ++corner) {
      values[corner] = at<Width>(part.corners[corner], fallback);
    }
    return values;
  }

 private:
  [[nodiscard]] std::size_t place_of(const FbxGeometry::Corner& corner) const {
    if (mapping_ == "ByPolygonVertex") {
      return corner.index;
    }
    if (mapping_ == "ByPolygon") {
      return corner.polygon;
    }
    return mapping_ == "AllSame" ? 0 : corner.point;
  }

  std::string_view mapping_;
  std::span<const double> values_;
  std::span<const double> indices_;
};

const FbxRecord& uv_layer(const FbxRecord& geometry, std::string_view name) {
  const auto named = std::ranges::find_if(geometry.records, [&](const FbxRecord& record) {
    return record.name == "LayerElementUV" && record["Name"].value().text == name;
  });
  return named != geometry.records.end() && !name.empty() ? *named : geometry["LayerElementUV"];
}

}  // namespace

// A polygon's last corner is written as -1 - point.
FbxGeometry::FbxGeometry(const FbxObject& object) : record_(object.record) {
  const std::vector<double>& points = record_["PolygonVertexIndex"].numbers;
  const std::size_t count = point_count();
  const LayerElement materials(record_["LayerElementMaterial"], "Materials", "");
  std::map<std::size_t, Index> part_by_material;
  std::vector<Corner> corners;
  for (Index index = 0, polygon = 0; index < points.size(); ++index) {
    const Index point = to_index(points[index] < 0.0 ? -1.0 - points[index] : points[index], count);
    if (point == no_index) {
      throw BadFile("a face of the mesh " + in_quotes(object.name) +
                    " names a vertex that does not exist");
    }
    corners.push_back({index, point, polygon});
    if (points[index] < 0.0) {
      const std::size_t material = to_index(materials.at<1>(corners[0], 0.0F).x);
      Part& part =
          parts_[index_or_add(part_by_material, material, parts_, [&] { return Part{material}; })];
      part.corners.insert(part.corners.end(), corners.begin(), corners.end());
      corners.clear();
      ++polygon;
    }
  }
}

Mesh FbxGeometry::mesh_of(const Part& part, std::string_view uv_set) const {
  Mesh mesh{
      .positions = LayerElement(record_, "Vertices", "").of<3>(part, 0.0F),
      .normals =
          LayerElement(record_["LayerElementNormal"], "Normals", "NormalsIndex").of<3>(part, 0.0F),
      .uvs = LayerElement(uv_layer(record_, uv_set), "UV", "UVIndex").of<2>(part, 0.0F),
      .colors =
          LayerElement(record_["LayerElementColor"], "Colors", "ColorIndex").of<4>(part, 1.0F)};
  for (glm::vec2& uv : mesh.uvs) {
    uv.y = 1.0F - uv.y;  // FBX counts from the bottom.
  }
  std::vector<Index> polygon;
  for (Index corner = 0; corner < part.corners.size(); ++corner) {
    polygon.push_back(corner);
    if (corner + 1 == part.corners.size() ||
        part.corners[corner + 1].polygon != part.corners[corner].polygon) {
      triangulate(polygon, mesh.positions, mesh.triangles);
      polygon.clear();
    }
  }
  return mesh;
}

}  // namespace flounce
