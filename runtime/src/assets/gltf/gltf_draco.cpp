#include "assets/gltf/gltf_draco.hpp"

#include <draco/compression/decode.h>
#include <fmt/core.h>

namespace flounce {

const GltfJson& draco_of(const GltfJson& primitive) {
  return extension_in(primitive, "KHR_draco_mesh_compression");
}

DracoMesh::DracoMesh(const GltfDocument& document, const GltfJson& primitive)
    : document_(document), primitive_(primitive) {
  const std::string_view bytes = document.view_bytes(draco_of(primitive).at("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw BadFile("its Draco data is damaged: " + decoded.status().error_msg_string());
  }
  mesh_ = std::move(decoded).value();
  // The accessor says which integers are normalised, and encoders do not all repeat it here.
  for (int index = 0; index < mesh_->num_attributes(); ++index) {
    mesh_->attribute(index)->set_normalized(false);
  }
}

bool DracoMesh::holds(const std::string& attribute) const {
  return object_in(draco_of(primitive_), "attributes").contains(attribute);
}

std::vector<double> DracoMesh::numbers(const std::string& attribute, std::size_t width) const {
  const GltfJson& accessor = primitive_.at("attributes").at(attribute);
  const std::size_t id = whole_in(draco_of(primitive_).at("attributes"), attribute.c_str());
  const draco::PointAttribute* values =
      id <= UINT32_MAX ? mesh_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id)) : nullptr;
  if (values == nullptr || static_cast<std::size_t>(values->num_components()) != width) {
    throw BadFile(fmt::format("its Draco data has no {} of {} numbers", attribute, width));
  }
  if (document_.count_of(accessor, width) != mesh_->num_points()) {
    throw BadFile(fmt::format("its Draco data and its {} differ in length", attribute));
  }
  std::vector<double> numbers(mesh_->num_points() * width);
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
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

std::vector<double> DracoMesh::corners() const {
  std::vector<double> corners;
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face)) {
      corners.push_back(point.value());
    }
  }
  return corners;
}

}  // namespace flounce
