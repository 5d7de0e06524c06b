#include "autorig/anatomy.hpp"

#include <algorithm>

#include "base/bounding_box.hpp"
#include "flounce/skinning.hpp"
#include "model/branches.hpp"
#include "model/mesh_subset.hpp"

namespace flounce::rigging {
namespace {

/// Each triangle gives a third of its area to the main bone of each corner, so that a finely
/// meshed face counts for no more than a coarse back of the head.
void add_skin(const Mesh& mesh, std::span<const glm::mat4> matrices, float unit, Anatomy& anatomy) {
  std::vector<BoneFacts>& bones = anatomy.bones;
  constexpr float least_weight = 0.05F;
  std::vector<glm::vec3> points(mesh.positions.size());
  skin_mesh(mesh, {matrices}, points);
  for (const Influence& influence : mesh.influences) {
    bones[mesh.skin[influence.skin_bone].bone].weighted |= influence.weight > least_weight;
  }
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::mat3 at = glm::mat3(points[corners.x], points[corners.y], points[corners.z]) * unit;
    const float third = glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) / 6.0F;
    const glm::vec3 middle = (at[0] + at[1] + at[2]) / 3.0F;
    const auto main_bone = [&](int corner) {
      const std::span influences = mesh.influences_of(corners[corner % 3]);
      return mesh.skin[std::ranges::max(influences, {}, &Influence::weight).skin_bone].bone;
    };
    for (int corner = 0; corner < 3 && third > 0.0F && std::isfinite(third); ++corner) {
      BoneFacts& bone = bones[main_bone(corner)];
      bone.skin.push_back({(at[corner] + middle) / 2.0F, third});
      bone.area += third;
      if (main_bone(corner) != main_bone(corner + 1)) {
        const glm::vec3 crossing = (at[corner] + at[(corner + 1) % 3]) / 2.0F;
        anatomy.seams.push_back({{main_bone(corner), main_bone(corner + 1)},
                                 crossing,
                                 glm::distance(crossing, middle)});
      }
    }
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
    for (const Patch& patch : bone.skin) {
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
  std::vector<glm::mat4> matrices(bones.size());
  model_matrices(model, rest_pose(model), matrices);
  for (const Mesh& mesh : model.meshes) {
    if (is_visible(model, mesh)) {
      add_skin(mesh, matrices, unit, *this);
    }
  }
  for (const BoneFacts& bone : bones) {
    area += bone.area;
  }

  BoundingBox box;
  for (BoneFacts& bone : bones) {
    for (const Patch& patch : bone.skin) {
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

float quantile(std::vector<Measured> measures, float fraction) {
  std::ranges::stable_sort(measures, {}, &Measured::value);
  double left = 0.0;
  for (const Measured& measure : measures) {
    left += measure.area * fraction;
  }
  for (const Measured& measure : measures) {
    left -= measure.area;
    if (left <= 0.0) {
      return measure.value;
    }
  }
  return measures.empty() ? 0.0F : measures.back().value;
}

std::vector<Patch> skin_below(const Anatomy& anatomy, Index top) {
  std::vector<Patch> skin;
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
