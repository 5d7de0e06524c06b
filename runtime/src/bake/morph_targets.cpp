#include "bake/morph_targets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bake/primitives.hpp"

namespace flounce {
namespace {

/// The targets of one soft mesh, whose vertices are `first` and on in its group.
GltfJson write_basis(FigureFile& file, const SoftRecording& recording, const MorphBasis& basis,
                     const PrimitivePlace& place, Index first, std::size_t count) {
  const bool has_normals = file.primitive(place).at("attributes").contains("NORMAL");
  std::vector<Index> slots(count, no_index);
  for (Index slot = 0; slot < recording.moved.size(); ++slot) {
    if (recording.moved[slot] >= first && recording.moved[slot] < first + count) {
      slots[recording.moved[slot] - first] = slot;
    }
  }
  GltfJson targets;
  for (const Shifts& target : basis.targets) {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    for (std::size_t vertex = 0; vertex < std::max(place.mesh_vertices.size(), count); ++vertex) {
      const std::size_t own = place.mesh_vertices.empty() ? vertex : place.mesh_vertices[vertex];
      const Index slot = own < count ? slots[own] : no_index;
      const Shift shift = slot == no_index ? Shift() : target[slot];
      positions.push_back(shift.position);
      if (has_normals) {
        normals.push_back(shift.normal);
      }
    }
    targets.push_back(write_target(file.glb, positions, normals, file.metres_per_unit));
  }
  return targets;
}

/// Every primitive of a mesh must have as many targets as the others.
void fill_with_still_targets(Glb& glb, GltfJson& primitive, std::size_t total) {
  const GltfJson& attributes = object_in(primitive, "attributes");
  if (list_in(primitive, "targets").size() >= total || !attributes.contains("POSITION")) {
    return;
  }
  const std::size_t accessor = attributes.at("POSITION");
  const GltfJson still = write_still_target(glb, glb.root["accessors"].at(accessor).at("count"));
  while (primitive["targets"].size() < total) {
    primitive["targets"].push_back(still);
  }
}

void name_targets(GltfJson& mesh, const GltfJson& names) {
  if (!mesh.contains("extras") || mesh["extras"].is_object()) {
    mesh["extras"]["targetNames"] = names;
  }
  for (GltfJson& primitive : mesh["primitives"]) {
    if (object_in(primitive, "extras").contains("targetNames")) {
      primitive["extras"]["targetNames"] = names;
    }
  }
}

bool animates_weights(const GltfJson& channel, std::size_t node) {
  const GltfJson& target = channel.at("target");
  const GltfJson& pointer = extension_in(target, "KHR_animation_pointer");
  return target.contains("node")
             ? target.at("node") == node && target.at("path") == "weights"
             : pointer.value("pointer", "") == fmt::format("/nodes/{}/weights", node);
}

/// A key holds a weight for each target, so the older animations need longer keys.
void lengthen_keys(Glb& glb, const GltfDocument& original, std::size_t node, std::size_t own,
                   std::size_t total) {
  for (std::size_t index = 0; index < list_in(original.root(), "animations").size(); ++index) {
    GltfJson& animation = glb.root["animations"][index];
    for (GltfJson& channel : animation["channels"]) {
      if (!animates_weights(channel, node)) {
        continue;
      }
      GltfJson sampler = animation["samplers"].at(channel.at("sampler").get<std::size_t>());
      const std::vector<float> weights = original.numbers(sampler.at("output"), 1);
      std::vector<float> longer(weights.size() / own * total);
      for (std::size_t key = 0; key < weights.size() / own; ++key) {
        std::copy_n(&weights[key * own], own, &longer[key * total]);
      }
      sampler["output"] = glb.add_elements(longer, AccessorUse::other);
      const auto shares = [&](const GltfJson& other) {
        return &other != &channel && other.at("sampler") == channel.at("sampler");
      };
      if (std::any_of(animation["channels"].begin(), animation["channels"].end(), shares)) {
        channel["sampler"] = animation["samplers"].size();
      }
      animation["samplers"][channel.at("sampler").get<std::size_t>()] = std::move(sampler);
    }
  }
}

}  // namespace

void add_morph_targets(FigureFile& file, const Model& model, const SoftRecording& recording,
                       std::span<const PrimitivePlace> places, const MorphBasis& basis,
                       const std::string& animation_name) {
  const std::size_t node = places.front().node;
  const std::vector<Index>& own = file.node_morphs[node];
  const std::size_t total = own.size() + basis.targets.size();
  Index first = 0;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const std::size_t count = recording.meshes[index].shape.positions.size();
    GltfJson& primitive = file.primitive(places[index]);
    fill_with_still_targets(file.glb, primitive, own.size());
    for (GltfJson& target : write_basis(file, recording, basis, places[index], first, count)) {
      primitive["targets"].push_back(std::move(target));
    }
    first += static_cast<Index>(count);
  }
  GltfJson& mesh = file.mesh_of(node);
  for (GltfJson& primitive : mesh["primitives"]) {
    fill_with_still_targets(file.glb, primitive, total);
  }

  GltfJson names;
  for (const Index morph : own) {
    names.push_back(model.morphs[morph].name);
  }
  for (std::size_t target = 0; target < basis.targets.size(); ++target) {
    names.push_back(fmt::format("{}.{}", animation_name, target));
  }
  name_targets(mesh, names);
  for (GltfJson* holder : {&mesh, &file.node(node)}) {
    while (holder->contains("weights") && holder->at("weights").size() < total) {
      holder->at("weights").push_back(0);
    }
  }
  if (file.original && !own.empty()) {
    lengthen_keys(file.glb, *file.original, node, own.size(), total);
  }
}

}  // namespace flounce
