#include "bake/primitives.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flounce {
namespace {

struct JointWeight {
  Index joint = 0;
  float weight = 0.0F;
};

/// glTF allows a joint once to a vertex, and wants joint 0 where there is no weight.
std::vector<JointWeight> joint_weights(std::span<const Influence> influences,
                                       std::span<const Index> joints) {
  std::vector<JointWeight> weights;
  float total = 0.0F;
  for (const Influence& influence : influences) {
    if (influence.weight > 0.0F) {
      const Index joint = joints[influence.skin_bone];
      const auto same = std::ranges::find(weights, joint, &JointWeight::joint);
      (same != weights.end() ? *same : weights.emplace_back(JointWeight{joint})).weight +=
          influence.weight;
      total += influence.weight;
    }
  }
  for (JointWeight& each : weights) {
    each.weight /= total;
  }
  return weights;
}

}  // namespace

void write_influences(Glb& glb, const Mesh& mesh, std::span<const Index> joints,
                      GltfJson& attributes) {
  const std::size_t sets = (mesh.influences_per_vertex + 3) / 4;
  std::vector<std::vector<std::uint16_t>> indices(sets);
  std::vector<std::vector<float>> weights(sets);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    std::vector<JointWeight> own = joint_weights(mesh.influences_of(vertex), joints);
    own.resize(4 * sets);
    for (std::size_t slot = 0; slot < own.size(); ++slot) {
      indices[slot / 4].push_back(static_cast<std::uint16_t>(own[slot].joint));
      weights[slot / 4].push_back(own[slot].weight);
    }
  }
  for (std::size_t set = 0; set < sets; ++set) {
    attributes[fmt::format("JOINTS_{}", set)] = glb.add_joints(indices[set]);
    attributes[fmt::format("WEIGHTS_{}", set)] =
        glb.add_floats(weights[set], 4, AccessorUse::attribute);
  }
}

void drop_weights(GltfJson& attributes) {
  for (int set = 0; attributes.erase(fmt::format("JOINTS_{}", set)) > 0; ++set) {
    attributes.erase(fmt::format("WEIGHTS_{}", set));
  }
}

std::size_t width_of(const GltfDocument& document, const GltfJson& accessor) {
  const std::string type = document.entry("accessors", accessor).at("type");
  return type.starts_with("VEC") ? std::clamp(type.back() - '0', 2, 4) : 1;
}

GltfJson write_primitive(Glb& glb, const Mesh& mesh, std::span<const Index> joints,
                         float metres_per_unit) {
  GltfJson primitive;
  primitive["indices"] = glb.add_triangles(mesh.triangles, mesh.positions.size());
  GltfJson& attributes = primitive["attributes"];
  attributes["POSITION"] =
      glb.add_elements(in_units(mesh.positions, metres_per_unit), AccessorUse::positions);
  attributes["NORMAL"] = glb.add_elements(mesh.normals, AccessorUse::attribute);
  if (!mesh.uvs.empty()) {
    attributes["TEXCOORD_0"] = glb.add_elements(mesh.uvs, AccessorUse::attribute);
  }
  if (!mesh.colors.empty()) {
    std::vector<glm::vec4> colors = mesh.colors;
    for (glm::vec4& color : colors) {
      color = glm::clamp(color, 0.0F, 1.0F);
    }
    attributes["COLOR_0"] = glb.add_elements(colors, AccessorUse::attribute);
  }
  if (!joints.empty()) {
    write_influences(glb, mesh, joints, attributes);
  }
  return primitive;
}

GltfJson write_target(Glb& glb, const std::vector<glm::vec3>& positions,
                      const std::vector<glm::vec3>& normals, float metres_per_unit) {
  GltfJson target;
  target["POSITION"] =
      glb.add_offsets(in_units(positions, metres_per_unit), AccessorUse::positions);
  if (!normals.empty()) {
    target["NORMAL"] = glb.add_offsets(normals, AccessorUse::attribute);
  }
  return target;
}

GltfJson write_still_target(Glb& glb, std::size_t vertex_count) {
  return write_target(glb, std::vector(vertex_count, glm::vec3(0.0F)), {}, 1.0F);
}

GltfJson describe_material(const Material& material) {
  const glm::vec4 color = glm::clamp(material.base_color, 0.0F, 1.0F);
  GltfJson entry = {{"name", material.name}, {"doubleSided", material.double_sided}};
  entry["pbrMetallicRoughness"] = {
      {"baseColorFactor", {widen(color.r), widen(color.g), widen(color.b), widen(color.a)}},
      {"metallicFactor", 0}};
  if (material.blended) {
    entry["alphaMode"] = "BLEND";
  } else if (material.alpha_cutoff > 0.0F) {
    entry["alphaMode"] = "MASK";
    entry["alphaCutoff"] = widen(material.alpha_cutoff);
  }
  return entry;
}

}  // namespace flounce
