#include "export/lock_skinning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "flounce/skinning.hpp"

namespace flounce::exporting {
namespace {

constexpr std::size_t bones_in_a_blend = 4;  // As many as apps read.

/// Such as "Hair2_", with which no bone's name begins.
std::string unused_stem(const Model& model, const std::string& name) {
  for (int number = 1;; ++number) {
    std::string stem = fmt::format("{}{}_", name, number);
    if (std::ranges::none_of(model.bones,
                             [&](const Bone& bone) { return bone.name.starts_with(stem); })) {
      return stem;
    }
  }
}

std::vector<glm::mat4> matrices_at_rest(const Model& model) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  return matrices;
}

void add_joints(Model& model, const RigidLock& lock) {
  const glm::mat4 to_holder = glm::inverse(matrices_at_rest(model)[lock.bone]);
  const std::string stem = unused_stem(model, lock.name);
  Index parent = lock.bone;
  glm::vec3 last(0.0F);
  for (std::size_t joint = 0; joint < lock.joints.size(); ++joint) {
    const glm::vec3 place(to_holder * glm::vec4(lock.joints[joint], 1.0F));
    model.bones.push_back({stem + std::to_string(joint + 1), parent, {.position = place - last}});
    parent = static_cast<Index>(model.bones.size() - 1);
    last = place;
  }
}

void widen_blends(Mesh& mesh) {
  std::vector<Influence> wider;
  const std::size_t width = std::max(mesh.influences_per_vertex, bones_in_a_blend);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    std::ranges::copy(mesh.influences_of(vertex), std::back_inserter(wider));
    wider.resize((vertex + 1) * width);
  }
  mesh.influences = std::move(wider);
  mesh.influences_per_vertex = width;
}

/// Each bone has all the weight at its middle, and shares it with the next at their joint. The
/// vertex's old bones stand for the one before the first.
void blend_in(std::span<Influence> influences, float along, Index first_slot, Index links) {
  const float place = std::clamp(along + 0.5F, 0.0F, static_cast<float>(links));
  const auto weight_of = [&](Index link) {
    return std::max(1.0F - std::abs(place - static_cast<float>(link)), 0.0F);
  };
  std::vector<Influence> blend(influences.begin(), influences.end());
  for (Influence& old : blend) {
    old.weight *= weight_of(0);
  }
  for (Index link = 0; link < links; ++link) {
    blend.push_back({first_slot + link, weight_of(link + 1)});
  }
  std::ranges::stable_sort(blend, std::greater(), &Influence::weight);
  blend.resize(bones_in_a_blend);
  const float sum = blend[0].weight + blend[1].weight + blend[2].weight + blend[3].weight;
  blend.resize(influences.size());
  std::ranges::transform(blend, influences.begin(), [&](const Influence& each) {
    return Influence{each.skin_bone, each.weight / sum};
  });
}

}  // namespace

Model with_chain(Model model, const RigidLock& lock) {
  const auto first_bone = static_cast<Index>(model.bones.size());
  const auto count = static_cast<Index>(lock.joints.size());
  add_joints(model, lock);
  const std::vector<glm::mat4> rest = matrices_at_rest(model);
  const auto bound_to = [&](Index bone, const SkinBone& like) {
    return SkinBone{bone, glm::inverse(rest[bone]) * rest[like.bone] * like.inverse_bind};
  };
  std::map<Index, Index> first_slots;  // By mesh.
  std::set<Index> nodes;
  for (const auto& [index, vertex, along] : lock.vertices) {
    Mesh& mesh = model.meshes[index];
    const auto [first_slot, is_new] = first_slots.try_emplace(index, mesh.skin.size());
    if (is_new) {
      const SkinBone holder =
          mesh.skin[std::ranges::max(mesh.influences_of(vertex), {}, &Influence::weight).skin_bone];
      for (Index joint = 0; joint < count; ++joint) {
        mesh.skin.push_back(bound_to(first_bone + joint, holder));
      }
      widen_blends(mesh);
      nodes.insert(mesh.node);
    }
    blend_in(std::span(mesh.influences)
                 .subspan(vertex * mesh.influences_per_vertex, mesh.influences_per_vertex),
             along, first_slot->second, count - 1);
  }
  // Tools take a joint for a bone and nothing else, so a mesh that was rigid on its own node goes
  // over to the bone above.
  for (Mesh& mesh : model.meshes) {
    const Index above = nodes.contains(mesh.node) && mesh.node != no_index
                            ? model.bones[mesh.node].parent
                            : no_index;
    if (above != no_index && mesh.skin.front().bone == mesh.node) {
      mesh.skin.front() = bound_to(above, mesh.skin.front());
    }
  }
  return model;
}

}  // namespace flounce::exporting
