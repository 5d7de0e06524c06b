#include "assets/gltf/gltf_primitive.hpp"

#include <draco/compression/decode.h>
#include <fmt/core.h>

#include <numeric>

namespace flounce {
namespace {

constexpr std::size_t triangle_list_mode = 4;
constexpr std::size_t triangle_strip_mode = 5;
constexpr std::size_t triangle_fan_mode = 6;

}  // namespace

std::vector<Index> to_indices(const std::vector<double>& numbers, std::size_t limit) {
  std::vector<Index> indices(numbers.size());
  std::ranges::transform(numbers, indices.begin(),
                         [limit](double number) { return to_index(number, limit); });
  return indices;
}

bool has_triangles(const GltfDocument& document, const GltfJson& primitive) {
  const GltfJson& attributes = object_in(primitive, "attributes");
  const std::size_t mode = whole_in(primitive, "mode", triangle_list_mode);
  return mode >= triangle_list_mode && mode <= triangle_fan_mode &&
         attributes.contains("POSITION") &&
         whole_in(document.entry("accessors", primitive.value("indices", attributes["POSITION"])),
                  "count") >= 3;
}

const GltfJson& draco_of(const GltfJson& primitive) {
  return extension_in(primitive, "KHR_draco_mesh_compression");
}

GltfPrimitive::GltfPrimitive(const GltfDocument& document, const GltfJson& primitive)
    : document_(document),
      primitive_(primitive),
      vertex_count_(document.count_of(primitive.at("attributes").at("POSITION"), 3)) {
  if (object_in(draco_of(primitive), "attributes").empty()) {
    return;
  }
  const std::string_view bytes = document.view_bytes(draco_of(primitive).at("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw BadFile("its Draco data is damaged: " + decoded.status().error_msg_string());
  }
  draco_ = std::move(decoded).value();
  // The accessor says which integers are normalised, and encoders do not all repeat it here.
  for (int index = 0; index < draco_->num_attributes(); ++index) {
    draco_->attribute(index)->set_normalized(false);
  }
}

std::vector<double> GltfPrimitive::numbers(const std::string& attribute, std::size_t width) const {
  const GltfJson& accessor = primitive_.at("attributes").at(attribute);
  if (document_.count_of(accessor, width) != vertex_count_) {
    throw BadFile(fmt::format("its {} and POSITION differ in length", attribute));
  }
  return draco_ && object_in(draco_of(primitive_), "attributes").contains(attribute)
             ? draco_numbers(attribute, width)
             : document_.numbers<double>(accessor, width);
}

std::vector<double> GltfPrimitive::draco_numbers(const std::string& attribute,
                                                 std::size_t width) const {
  const GltfJson& accessor = primitive_.at("attributes").at(attribute);
  const std::size_t id = whole_in(draco_of(primitive_).at("attributes"), attribute.c_str());
  const draco::PointAttribute* values =
      id <= UINT32_MAX ? draco_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id)) : nullptr;
  if (values == nullptr || static_cast<std::size_t>(values->num_components()) != width) {
    throw BadFile(fmt::format("its Draco data has no {} of {} numbers", attribute, width));
  }
  if (vertex_count_ != draco_->num_points()) {
    throw BadFile(fmt::format("its Draco data and its {} differ in length", attribute));
  }
  std::vector<double> numbers(draco_->num_points() * width);
  for (draco::PointIndex point(0); point < draco_->num_points(); ++point) {
    const draco::AttributeValueIndex place = values->mapped_index(point);
    if (place.value() >= values->size() ||
        !values->ConvertValue(place, &numbers[point.value() * width])) {
      throw BadFile(fmt::format("its Draco data has a damaged {}", attribute));
    }
  }
  const Normalisation normalise(document_.entry("accessors", accessor));
  std::ranges::transform(numbers, numbers.begin(), normalise);
  return numbers;
}

std::vector<double> GltfPrimitive::corners() const {
  if (!draco_ && is_indexed()) {
    return document_.numbers<double>(primitive_["indices"], 1);
  }
  std::vector<double> corners(draco_ ? 0 : vertex_count_);
  std::iota(corners.begin(), corners.end(), 0.0);
  for (draco::FaceIndex face(0); draco_ && face < draco_->num_faces(); ++face) {
    for (const draco::PointIndex& point : draco_->face(face)) {
      corners.push_back(point.value());
    }
  }
  return corners;
}

std::vector<glm::uvec3> GltfPrimitive::triangles() const {
  const std::vector<Index> listed = to_indices(corners(), vertex_count_);
  if (std::ranges::count(listed, no_index) > 0) {
    throw BadFile("a triangle names a vertex that does not exist");
  }
  const std::size_t mode =
      draco_ ? triangle_list_mode : whole_in(primitive_, "mode", triangle_list_mode);
  std::vector<glm::uvec3> triangles;
  for (std::size_t at = 0; at + 2 < listed.size(); at += mode == triangle_list_mode ? 3 : 1) {
    glm::uvec3& triangle = triangles.emplace_back(listed[mode == triangle_fan_mode ? 0 : at],
                                                  listed[at + 1], listed[at + 2]);
    if (mode == triangle_strip_mode && at % 2 == 1) {
      std::swap(triangle.x, triangle.y);
    }
  }
  return triangles;
}

}  // namespace flounce
