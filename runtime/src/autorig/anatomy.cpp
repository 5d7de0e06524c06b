#include "autorig/anatomy.hpp"

#include <algorithm>

#include "base/bounding_box.hpp"
#include "model/branches.hpp"
#include "model/mesh_subset.hpp"

namespace flounce::rigging {
namespace {

void note_mesh(const Mesh& mesh, std::vector<BoneFacts>& bones) {
  constexpr float least_weight = 0.05F;
  for (const Influence& influence : mesh.influences) {
    bones[mesh.skin[influence.skin_bone].bone].weighted |= influence.weight > least_weight;
  }
  if (mesh.node != no_index) {
    bones[mesh.node].holds_mesh = true;
  }
}

void measure_branches(const Branches& branches, std::vector<BoneFacts>& bones) {
  for (auto index = static_cast<Index>(bones.size()); index-- > 0;) {
    BoneFacts& bone = bones[index];
    BoneFacts::Branch& branch = bone.branch;
    branch = {bone.weighted, bone.area, bone.frame.position.y, branches.reach_of(index), index};
    for (const SkinPatch& patch : bone.skin) {
      branch.lowest = std::min(branch.lowest, patch.point.y);
    }
    for (const Index child : bone.children) {
      const BoneFacts::Branch& below = bones[child].branch;
      branch.weighted |= below.weighted;
      branch.area += below.area;
      branch.lowest = std::min(branch.lowest, below.lowest);
    }
    if (branches.reach_of(index) > 0.0F) {
      const BoneFacts::Branch& longest = bones[branches.next_of(index)].branch;
      branch.end = longest.end;
      branch.levels = longest.levels + 1;
    }
  }
}

}  // namespace

Anatomy::Anatomy(const Model& model, float unit) {
  std::vector<BoneFrame> frames = rest_frames(model);
  const std::vector<std::string> names = unique_bone_names(model);
  for (Index bone = 0; bone < model.bones.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    frames[bone].position *= unit;
    bones.push_back({.parent = parent, .name = names[bone], .frame = frames[bone]});
    if (parent != no_index) {
      bones[parent].children.push_back(bone);
    }
  }
  for (const Mesh& mesh : model.meshes) {
    if (is_visible(model, mesh)) {
      note_mesh(mesh, bones);
    }
  }
  BoneSkin skin = bone_skin(model, unit);
  seams = std::move(skin.seams);
  for (Index index = 0; index < bones.size(); ++index) {
    BoneFacts& bone = bones[index];
    bone.skin = std::move(skin.patches[index]);
    for (const SkinPatch& patch : bone.skin) {
      bone.area += patch.area;
    }
    area += bone.area;
  }

  BoundingBox box;
  for (BoneFacts& bone : bones) {
    for (const SkinPatch& patch : bone.skin) {
      box.include(patch.point);
    }
    if (area == 0.0F) {
      bone.weighted = true;
      box.include(bone.frame.position);
    }
  }
  size = box.longest_side();
  floor = box.low.y;
  height = box.sides().y;
  measure_branches(Branches(model, frames), bones);
}

bool Anatomy::is_within(Index bone, Index top) const {
  while (bone != no_index && bone != top) {
    bone = bones[bone].parent;
  }
  return bone != no_index;
}

bool Anatomy::is_under(Index bone, Role role) const {
  do {
    bone = bones[bone].parent;
  } while (bone != no_index && bones[bone].role != role);
  return bone != no_index;
}

float distance_to_segment(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 line = to - from;
  const float fraction = glm::dot(point - from, line) / std::max(length_squared(line), 1e-20F);
  return glm::distance(point, from + line * std::clamp(fraction, 0.0F, 1.0F));
}

std::vector<SkinPatch> skin_below(const Anatomy& anatomy, Index top) {
  std::vector<SkinPatch> skin;
  for (std::vector<Index> waiting{top}; !waiting.empty();) {
    const BoneFacts& bone = anatomy.bones[waiting.back()];
    waiting.pop_back();
    waiting.insert(waiting.end(), bone.children.begin(), bone.children.end());
    skin.insert(skin.end(), bone.skin.begin(), bone.skin.end());
  }
  return skin;
}

// Twist bones and other helpers may lie between the two.
Index next_in_limb(const Anatomy& anatomy, Index bone) {
  const Role role = anatomy.bones[bone].role;
  Index best = no_index;
  std::vector<Index> waiting;
  if (role == Role::arm || role == Role::leg) {
    waiting = anatomy.bones[bone].children;
  }
  while (!waiting.empty()) {
    const Index index = waiting.back();
    const BoneFacts& own = anatomy.bones[index];
    waiting.pop_back();
    const bool is_apart =
        glm::distance(anatomy.position(index), anatomy.position(bone)) > 0.01F * anatomy.size;
    if ((own.role == role || own.role == Role::extremity) && is_apart) {
      best = best == no_index || own.branch.area > anatomy.bones[best].branch.area ? index : best;
    } else if (!swings(own.role)) {
      waiting.insert(waiting.end(), own.children.begin(), own.children.end());
    }
  }
  return best;
}

float to_digits(float value, int digits) {
  if (value == 0.0F) {
    return 0.0F;
  }
  const double per_unit =
      std::pow(10.0, digits - 1 - std::floor(std::log10(std::abs(double{value}))));
  return static_cast<float>(std::round(value * per_unit) / per_unit);
}

}  // namespace flounce::rigging
