// Turns springs into strands. VRM lets two springs claim a bone and lets gravity and limits turn
// along a chain; a strand allows neither, so a spring may become several.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "assets/vrm/vrm_colliders.hpp"
#include "base/text.hpp"
#include "model/branches.hpp"

namespace flounce {
namespace {

class StrandMaker {
 public:
  StrandMaker(const VrmSprings& springs, const Model& model, Diagnostics& warnings)
      : springs_(springs),
        model_(model),
        bone_names_(unique_bone_names(model)),
        bodies_(springs, model, bone_names_, warnings),
        warnings_(warnings),
        rest_(rest_frames(model)),
        branches_(model, rest_),
        owners_(model.bones.size()),
        children_(model.bones.size()) {
    for (Index bone = 0; bone < model.bones.size(); ++bone) {
      if (const Index parent = model.bones[bone].parent; parent != no_index) {
        children_[parent].push_back(bone);
      }
    }
  }

  /// VRM 1.0: each joint swings toward the next.
  void add_chain(const VrmSpring& spring) {
    if (spring.joints.size() == 1) {
      warnings_.warning(spring.path, "its one joint is only a tip, so nothing of it swings");
    }
    const std::span<const VrmJoint> joints = spring.joints;
    std::size_t first = 0;
    const VrmJoint* pulled = nullptr;  // The latest joint since `first` that gravity pulls.
    const auto end_run = [&](std::size_t tip, std::size_t next) {
      if (tip > first) {
        add_run(spring, joints.subspan(first, tip - first), joints[tip].bone);
      }
      first = next;
      pulled = nullptr;
    };
    for (std::size_t index = 0; index < joints.size(); ++index) {
      const VrmJoint& joint = joints[index];
      if (index + 1 == joints.size() || !reaches(joint, joints[index + 1]) ||
          !claim(joint, spring)) {
        end_run(index, index + 1);
        continue;
      }
      if (joint.limit_rotation != joints[first].limit_rotation) {
        end_run(index, index);
      }
      if (joint.gravity_scale != 0.0F) {
        if (pulled != nullptr && pulled->gravity_direction != joint.gravity_direction) {
          end_run(index, index);
        }
        pulled = &joint;
      }
    }
  }

  /// VRM 0.x: a bone goes with the nearest root above it.
  void add_trees(std::span<const VrmSpring> springs) {
    std::vector<std::vector<const VrmJoint*>> roots(springs.size());
    for (std::size_t index = 0; index < springs.size(); ++index) {
      for (const VrmJoint& joint : springs[index].joints) {
        if (claim(joint, springs[index])) {
          roots[index].push_back(&joint);
        }
      }
    }
    for (Index bone = 0; bone < owners_.size(); ++bone) {
      const Index parent = model_.bones[bone].parent;
      if (owners_[bone] == nullptr && parent != no_index) {
        owners_[bone] = owners_[parent];
      }
    }
    for (std::size_t index = 0; index < springs.size(); ++index) {
      add_group(springs[index], roots[index]);
    }
  }

  Rig finish() {
    return {.settings = {.step_rate = 60.0F},
            .bodies = bodies_.bodies(),
            .strands = std::move(strands_)};
  }

 private:
  /// The bones of one VRM 0.x group, by the kind of strand that can hold them.
  struct Selection {
    std::vector<std::string> roots;                   ///< Everything below is the group's.
    std::vector<std::vector<std::string>> to_leaves;  ///< Chains that need a tip added.
    std::vector<std::vector<std::string>> to_bones;   ///< Chains whose last bone is only a tip.
  };

  [[nodiscard]] std::string quoted(Index bone) const { return in_quotes(bone_names_[bone]); }

  bool claim(const VrmJoint& joint, const VrmSpring& spring) {
    if (const VrmSpring* owner = owners_[joint.bone]) {
      warnings_.warning(joint.path,
                        fmt::format("{} already swings in {}, so this repeat is dropped",
                                    quoted(joint.bone), owner->path));
      return false;
    }
    owners_[joint.bone] = &spring;
    return true;
  }

  bool reaches(const VrmJoint& joint, const VrmJoint& next) {
    const bool is_in_line = is_below(model_, next.bone, joint.bone);
    if (!is_in_line) {
      warnings_.warning(next.path, fmt::format("{} is not below {}, so the chain is cut there",
                                               quoted(next.bone), quoted(joint.bone)));
    }
    return is_in_line;
  }

  /// A strand with the joints' values, and no bones yet.
  Strand& add_strand(const VrmSpring& spring, std::span<const VrmJoint> joints) {
    const auto along = [&](const auto& value) {
      Profile profile;
      for (const VrmJoint& joint : joints) {
        profile.push_back(std::invoke(value, joint));
      }
      return profile == Profile(profile.size(), profile[0]) ? Profile{profile[0]} : profile;
    };
    Strand& strand = strands_.emplace_back(Strand{
        .name = strand_names_.take(spring.name.empty() ? bone_names_[joints[0].bone] : spring.name),
        .stiffness = along(&VrmJoint::stiffness),
        .drag = along(&VrmJoint::drag),
        .gravity_scale = along(&VrmJoint::gravity_scale),
        .radius = along([&](const VrmJoint& joint) {
          return springs_.scaled_radius(joint.radius, rest_[joint.bone].scale());
        }),
        .max_angle = along(&VrmJoint::max_angle),
        .colliders = bodies_.hit_by(spring),
        .inertia_bone = spring.center == no_index ? "" : bone_names_[spring.center],
        .collide_segments = false,
        .max_pitch = along(&VrmJoint::max_pitch),
        .max_yaw = along(&VrmJoint::max_yaw)});
    if (joints[0].limit_rotation != no_rotation) {
      strand.limit_rotation = joints[0].limit_rotation;
    }
    for (const VrmJoint& joint : joints) {
      if (joint.gravity_scale != 0.0F && joint.gravity_direction != VrmJoint().gravity_direction) {
        strand.gravity_direction = joint.gravity_direction;
      }
    }
    return strand;
  }

  void add_run(const VrmSpring& spring, std::span<const VrmJoint> joints, Index tip) {
    std::vector<std::string>& chain = add_strand(spring, joints).chains.emplace_back();
    for (const VrmJoint& joint : joints) {
      chain.push_back(bone_names_[joint.bone]);
    }
    chain.push_back(bone_names_[tip]);
  }

  /// VRM 0.x points a leaf the way that it lies from its parent, so one that lies on it never
  /// turns.
  [[nodiscard]] bool has_direction(Index leaf) const {
    return model_.bones[leaf].rest.position != glm::vec3(0.0F);
  }

  /// VRM 0.x points a bone at its first child. A tree in which `roots` would choose another way, or
  /// that holds another group's root, is written out, with a chain for each branch.
  void select_tree(Index root, Selection& selection) const {
    Selection own;
    bool is_whole = true;
    for (std::vector<Index> starts{root}; !starts.empty();) {
      Index bone = starts.back();
      starts.pop_back();
      std::vector<std::string> chain{bone_names_[bone]};
      for (; owners_[bone] == owners_[root] && !children_[bone].empty();
           chain.push_back(bone_names_[bone])) {
        is_whole = is_whole && !branches_.is_leaf(bone) &&
                   branches_.axis_of(bone).child == children_[bone].front();
        starts.insert(starts.end(), children_[bone].rbegin(), children_[bone].rend() - 1);
        bone = children_[bone].front();
      }
      if (owners_[bone] == owners_[root] && has_direction(bone)) {
        own.to_leaves.push_back(std::move(chain));
        continue;
      }
      is_whole = false;
      if (chain.size() > 1) {
        selection.to_bones.push_back(std::move(chain));
      }
    }
    if (is_whole) {
      selection.roots.push_back(bone_names_[root]);
    } else {
      std::ranges::move(own.to_leaves, std::back_inserter(selection.to_leaves));
    }
  }

  void add_group(const VrmSpring& spring, std::span<const VrmJoint* const> roots) {
    Selection selection;
    for (const VrmJoint* root : roots) {
      const Index parent = model_.bones[root->bone].parent;
      const VrmSpring* above = parent == no_index ? nullptr : owners_[parent];
      if (above != nullptr) {
        warnings_.warning(
            root->path,
            fmt::format("{} is also below a root of {}; it swings once, with these values",
                        quoted(root->bone), above->path));
      }
      if (above != &spring) {
        select_tree(root->bone, selection);
      }
    }
    const auto add = [&](float tip_length) -> Strand& {
      Strand& strand = add_strand(spring, {roots.front(), 1});
      strand.tip_length = tip_length;
      return strand;
    };
    if (!selection.roots.empty()) {
      add(leaf_tip_length).roots = std::move(selection.roots);
    }
    if (!selection.to_bones.empty()) {
      add(0.0F).chains = std::move(selection.to_bones);
    }
    if (!selection.to_leaves.empty()) {
      add(leaf_tip_length).chains = std::move(selection.to_leaves);
    }
  }

  const VrmSprings& springs_;
  const Model& model_;
  std::vector<std::string> bone_names_;
  VrmBodies bodies_;
  Diagnostics& warnings_;
  std::vector<BoneFrame> rest_;
  Branches branches_;
  std::vector<const VrmSpring*> owners_;  ///< The spring that swings each bone, or null.
  std::vector<std::vector<Index>> children_;
  FreshNames strand_names_;
  std::vector<Strand> strands_;
};

}  // namespace

Rig to_rig(const VrmSprings& springs, const Model& model, Diagnostics& warnings) {
  StrandMaker maker(springs, model, warnings);
  if (springs.joints_are_roots) {
    maker.add_trees(springs.springs);
  } else {
    for (const VrmSpring& spring : springs.springs) {
      maker.add_chain(spring);
    }
  }
  return maker.finish();
}

}  // namespace flounce
