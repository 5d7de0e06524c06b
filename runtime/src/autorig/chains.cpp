#include "autorig/chains.hpp"

#include <algorithm>

#include "model/branches.hpp"

namespace flounce::rigging {
namespace {

/// The children that a strand may take, with the longest branch first.
std::vector<Index> free_children(const Anatomy& anatomy, Index bone) {
  std::vector<Index> children = anatomy.bones[bone].children;
  std::erase_if(children, [&](Index child) {
    const BoneFacts& facts = anatomy.bones[child];
    return facts.in_use || facts.role == Role::helper || facts.role == Role::prop;
  });
  std::ranges::stable_sort(children, std::greater(), [&](Index child) {
    return glm::distance(anatomy.position(child), anatomy.position(bone)) +
           anatomy.bones[child].branch.reach;
  });
  return children;
}

/// An added tip carries on the way that the last bone was reached.
glm::vec3 tip_direction(const Anatomy& anatomy, std::span<const Index> line) {
  const Index from = line.size() > 1 ? line[line.size() - 2] : anatomy.bones[line[0]].parent;
  const glm::vec3 own_axis = lone_direction(
      anatomy.bones[line.back()].frame, from == no_index ? BoneFrame{} : anatomy.bones[from].frame);
  return from == no_index
             ? own_axis
             : direction_or(anatomy.position(line.back()) - anatomy.position(from), own_axis);
}

/// How far a line's last skin reaches past its bone, or 0 if most of it lies some other way.
float tip_of(const BoneFacts& last, const glm::vec3& direction) {
  std::vector<Measured> reaches;
  glm::vec3 lean(0.0F);
  for (const Patch& patch : last.skin) {
    reaches.push_back({glm::dot(patch.point - last.frame.position, direction), patch.area});
    lean += (patch.point - last.frame.position) * (patch.area / last.area);
  }
  const bool ahead = glm::dot(direction_or(lean, {}), direction) > 0.5F;
  return ahead ? std::max(quantile(std::move(reaches), 0.95F), 0.0F) : 0.0F;
}

std::string without_digits(std::string name) {
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return name;
}

/// Whether a bone only gathers chains under it, as `HairRoot` or `スカート親` does.
bool is_hub(const Anatomy& anatomy, Index bone) {
  const auto chains = std::ranges::count_if(anatomy.bones[bone].children, [&](Index child) {
    return anatomy.bones[child].branch.weighted;
  });
  // The first of `Hair1`, `Hair2` and so on is a link of the chain, with skin or without.
  const bool numbered = std::ranges::any_of(anatomy.bones[bone].children, [&](Index child) {
    return without_digits(anatomy.bones[child].name) == without_digits(anatomy.bones[bone].name);
  });
  return chains >= 3 || (!anatomy.bones[bone].weighted && (chains > 1 || !numbered));
}

/// For each bone, whether it or one below it is a part of the body that moves skin.
std::vector<bool> bearers_of_body(const Anatomy& anatomy) {
  std::vector<bool> bears(anatomy.bones.size());
  for (auto index = static_cast<Index>(bears.size()); index-- > 0;) {
    const BoneFacts& bone = anatomy.bones[index];
    if (bone.weighted && (is_frame(bone.role) || bone.role == Role::digit)) {
      bears[index] = true;
    }
    if (bears[index] && bone.parent != no_index) {
      bears[bone.parent] = true;
    }
  }
  return bears;
}

bool is_worth_swinging(const Anatomy& anatomy, const Lock& lock) {
  const std::vector<Index>& line = lock.lines[0];
  const float span =
      glm::distance(anatomy.position(line.back()), anatomy.position(line[0])) + lock.tip;
  const bool rigid_mesh = line.size() == 1 && anatomy.bones[line[0]].holds_mesh;
  // A face rig has bones in a person's ears too, which are short.
  return !rigid_mesh && span > (lock.role == Role::ears ? 0.04F : 0.005F) * anatomy.size;
}

}  // namespace

Lock lock_from(const Anatomy& anatomy, Index root, Role role) {
  const float apart = 1e-4F * anatomy.size;
  Lock lock{role, {{root}}};
  for (std::size_t line = 0; line < lock.lines.size(); ++line) {
    for (Index bone = lock.lines[line][0];;) {
      const std::vector<Index> children = free_children(anatomy, bone);
      lock.whole &= children.size() == anatomy.bones[bone].children.size();
      if (children.empty()) {
        break;
      }
      for (const Index branch : std::span(children).subspan(1)) {
        if (anatomy.bones[branch].branch.weighted && anatomy.bones[branch].branch.reach > apart) {
          lock.lines.push_back({branch});
        }
      }
      // Where the line is not plain from the skeleton, it is written out bone by bone.
      lock.whole &= children[0] == anatomy.bones[bone].children[0];
      bone = children[0];
      if (glm::distance(anatomy.position(bone), anatomy.position(lock.lines[line].back())) >
          apart) {
        lock.lines[line].push_back(bone);
      } else {
        lock.whole = false;
      }
    }
  }
  lock.lines.erase(std::remove_if(lock.lines.begin() + 1, lock.lines.end(),
                                  [](const std::vector<Index>& line) { return line.size() < 2; }),
                   lock.lines.end());

  const std::vector<Index>& line = lock.lines[0];
  lock.tip_direction = tip_direction(anatomy, line);
  lock.length = lock.tip = tip_of(anatomy.bones[line.back()], lock.tip_direction);
  for (std::size_t i = 1; i < line.size(); ++i) {
    lock.length += glm::distance(anatomy.position(line[i]), anatomy.position(line[i - 1]));
  }
  const glm::vec3 end = anatomy.position(line.back()) + lock.tip_direction * lock.tip;
  lock.hang = std::max(anatomy.position(root).y - end.y, 0.0F) / std::max(lock.length, 1e-9F);
  return lock;
}

FoundLocks find_locks(const Anatomy& anatomy) {
  const std::vector<BoneFacts>& bones = anatomy.bones;
  const std::vector<bool> bears_body = bearers_of_body(anatomy);
  std::vector<Role> handed_down(bones.size(), Role::unknown);  // From a hub to its chains.
  std::vector<bool> settled(bones.size());
  FoundLocks found;
  for (Index index = 0; index < bones.size(); ++index) {
    const BoneFacts& bone = bones[index];
    const bool has_parent = bone.parent != no_index;
    settled[index] = bone.in_use || (has_parent && settled[bone.parent]);
    const Role role =
        bone.role == Role::unknown && has_parent ? handed_down[bone.parent] : bone.role;
    if (settled[index] || !swings(role) || bears_body[index] || !bone.branch.weighted) {
      continue;
    }
    if (is_hub(anatomy, index)) {
      handed_down[index] = role;
      continue;
    }
    settled[index] = true;
    if (Lock lock = lock_from(anatomy, index, role); is_worth_swinging(anatomy, lock)) {
      found.locks.push_back(std::move(lock));
    } else {
      found.stiff.push_back(index);
    }
  }
  return found;
}

std::vector<Sheet> sheets_of(const Anatomy& anatomy, std::vector<Lock> locks) {
  // A bone that only gathers the chains may lie anywhere, so the body's own is taken.
  Index holder = locks[0].root();
  while (anatomy.bones[holder].parent != no_index &&
         (swings(anatomy.bones[holder].role) || !std::ranges::all_of(locks, [&](const Lock& lock) {
            return anatomy.is_within(lock.root(), holder);
          }))) {
    holder = anatomy.bones[holder].parent;
  }
  const auto bearing = [&](const Lock& lock) {
    const glm::vec3 out =
        (anatomy.position(lock.root()) + anatomy.position(lock.lines[0].back())) / 2.0F -
        anatomy.position(holder);
    return glm::degrees(std::atan2(out.x, out.z));
  };
  std::ranges::stable_sort(locks, {}, bearing);
  std::vector<float> gaps;  // Before each lock.
  gaps.reserve(locks.size());
  for (std::size_t i = 0; i < locks.size(); ++i) {
    gaps.push_back(bearing(locks[i]) -
                   (i > 0 ? bearing(locks[i - 1]) : bearing(locks.back()) - 360));
  }
  const auto first = static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin());
  constexpr float widest_gap = 125.0F;  // Four chains round oval hips leave nearly this.
  std::vector<Sheet> sheets{{.closed = gaps[first] <= widest_gap}};
  for (std::size_t i = 0; i < locks.size(); ++i) {
    const std::size_t at = (first + i) % locks.size();
    if (i > 0 && gaps[at] > widest_gap) {
      sheets.emplace_back();
    }
    sheets.back().locks.push_back(std::move(locks[at]));
  }
  return sheets;
}

}  // namespace flounce::rigging
