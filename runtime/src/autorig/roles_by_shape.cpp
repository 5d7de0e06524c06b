#include <algorithm>

#include "autorig/anatomy.hpp"

// A wrong strand on a limb is far worse than a missed lock of hair, so the body's frame is found
// first, and each rule asks for much.
namespace flounce::rigging {
namespace {

class ShapeReader {
 public:
  explicit ShapeReader(Anatomy& anatomy) : anatomy_(anatomy), bones_(anatomy.bones) {}

  /// Follows the heaviest bones that have no twin, from the top of the skeleton. The first pair
  /// that stands on the floor is the legs, the next is the arms or forelegs, and the bone with the
  /// most skin beyond those is the head.
  void find_frame() {
    std::vector<Index> spine;
    int pairs = 0;
    std::size_t neck = 0;
    for (Index bone = heaviest_single(tops()); bone != no_index;
         bone = heaviest_single(bones_[bone].children)) {
      spine.push_back(bone);
      if (pairs < 2 && find_limbs(bone, pairs == 0)) {
        ++pairs;
        neck = spine.size();
      }
    }
    if (pairs < 2 || neck == spine.size()) {
      return;
    }
    auto head = std::ranges::find(spine, Role::head, [&](Index bone) { return bones_[bone].role; });
    if (head == spine.end()) {
      head =
          std::ranges::max_element(spine.begin() + static_cast<std::ptrdiff_t>(neck), spine.end(),
                                   {}, [&](Index bone) { return bones_[bone].area; });
    }
    for (auto bone = spine.begin(); bone <= head; ++bone) {
      guess(*bone, bone == head ? Role::head : Role::trunk);
    }
  }

  void find_swinging() {
    for (Index bone = 0; bone < bones_.size(); ++bone) {
      if (bones_[bone].role == Role::head) {
        find_hair_and_ears(bone);
      } else if (bones_[bone].role == Role::arm) {
        find_sleeves(bone);
      }
    }
    find_skirt();
    for (Index bone = 0; bone < bones_.size(); ++bone) {
      if (bones_[bone].role == Role::trunk && bears_legs(bone)) {
        find_tail(bone);
      }
    }
  }

 private:
  void guess(Index bone, Role role) {
    if (bones_[bone].role == Role::unknown) {
      bones_[bone].role = role;
      bones_[bone].by_shape = true;
    }
  }

  [[nodiscard]] std::vector<Index> tops() const {
    std::vector<Index> found;
    for (Index bone = 0; bone < bones_.size(); ++bone) {
      if (bones_[bone].parent == no_index) {
        found.push_back(bone);
      }
    }
    return found;
  }

  /// From a bone to the far end of its branch.
  [[nodiscard]] glm::vec3 span_of(Index bone) const {
    return anatomy_.position(bones_[bone].branch.end) - anatomy_.position(bone);
  }

  [[nodiscard]] glm::vec3 heading_of(Index bone) const { return direction_or(span_of(bone), {}); }

  [[nodiscard]] bool stands(Index bone) const {
    return bones_[bone].branch.lowest < anatomy_.floor + 0.06F * anatomy_.height;
  }

  /// Whether a sibling's branch has the same bones, length and skin, near enough.
  [[nodiscard]] bool has_twin(Index bone) const {
    const Index parent = bones_[bone].parent;
    const BoneFacts::Branch& own = bones_[bone].branch;
    return parent != no_index && std::ranges::any_of(bones_[parent].children, [&](Index sibling) {
             const BoneFacts::Branch& other = bones_[sibling].branch;
             return sibling != bone && std::abs(other.levels - own.levels) <= own.levels / 4 &&
                    std::abs(other.reach - own.reach) <= 0.15F * own.reach &&
                    std::min(other.area, own.area) >= 0.5F * std::max(other.area, own.area);
           });
  }

  [[nodiscard]] Index heaviest_single(std::vector<Index> choices) const {
    std::erase_if(choices, [&](Index bone) {
      const Role role = bones_[bone].role;
      return bones_[bone].branch.area == 0.0F || has_twin(bone) ||
             (role != Role::unknown && role != Role::trunk && role != Role::head);
    });
    return choices.empty() ? no_index : std::ranges::max(choices, {}, [&](Index bone) {
      return bones_[bone].branch.area;
    });
  }

  /// Guessed limbs are all called legs, so that a thumb is never taken for a sleeve.
  bool find_limbs(Index trunk, bool must_stand) {
    bool found = false;
    for (const Index child : bones_[trunk].children) {
      const BoneFacts& bone = bones_[child];
      const bool may_be = bone.role == Role::unknown || is_frame(bone.role);
      const bool is_long = bone.branch.levels >= 3 && bone.branch.reach > 0.1F * anatomy_.size;
      if (may_be && is_long && bone.branch.weighted && has_twin(child) &&
          (!must_stand || stands(child))) {
        guess(child, Role::leg);
        found = true;
      }
    }
    return found;
  }

  [[nodiscard]] bool bears_legs(Index bone) const {
    return std::ranges::any_of(bones_[bone].children, [&](Index child) {
      return bones_[child].role == Role::leg && stands(child);
    });
  }

  [[nodiscard]] bool is_nameless(Index bone) const {
    std::vector<Index> waiting{bone};
    while (!waiting.empty() && bones_[waiting.back()].role == Role::unknown) {
      const std::vector<Index>& children = bones_[waiting.back()].children;
      waiting.pop_back();
      waiting.insert(waiting.end(), children.begin(), children.end());
    }
    return waiting.empty();
  }

  /// The skinned chains of so many bones or more that hang from a bone, and have no role in them.
  /// A bone that only groups chains is looked through.
  [[nodiscard]] std::vector<Index> loose_chains(Index holder, int least_bones = 3) const {
    std::vector<Index> chains;
    std::vector<Index> waiting = bones_[holder].children;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
      const BoneFacts& bone = bones_[waiting[i]];
      if (bone.role == Role::unknown && (!bone.weighted || bone.children.size() > 3)) {
        waiting.insert(waiting.end(), bone.children.begin(), bone.children.end());
      } else if (bone.branch.levels >= least_bones && is_nameless(waiting[i])) {
        chains.push_back(waiting[i]);
      }
    }
    return chains;
  }

  /// A jaw, a tongue or an eyelid ends within the head's own skin, and hair beyond it.
  void find_hair_and_ears(Index head) {
    if (bones_[head].skin.empty()) {
      return;
    }
    glm::vec3 middle(0.0F);
    for (const SkinPatch& patch : bones_[head].skin) {
      middle += patch.point * (patch.area / bones_[head].area);
    }
    const float radius = quantile_of(bones_[head].skin, 0.75F, [&](const glm::vec3& point) {
      return glm::distance(point, middle);
    });
    for (const Index chain : loose_chains(head)) {
      const glm::vec3 end = anatomy_.position(bones_[chain].branch.end);
      if (glm::distance(end, middle) > 1.2F * radius && bones_[chain].branch.reach > radius / 2) {
        guess(chain, has_twin(chain) && heading_of(chain).y > 0.5F ? Role::ears : Role::hair);
      }
    }
  }

  /// A skirt's chains hang from the trunk or the thighs, and end below the hips.
  void find_skirt() {
    constexpr std::size_t least_in_a_skirt = 4;
    std::vector<Index> hanging;
    float hips = anatomy_.floor;
    for (Index bone = 0; bone < bones_.size(); ++bone) {
      const bool is_leg = bones_[bone].role == Role::leg && stands(bone);
      hips = is_leg ? std::max(hips, anatomy_.position(bone).y) : hips;
      if (bones_[bone].role == Role::trunk || (is_leg && !bones_[bone].by_shape)) {
        std::ranges::copy(loose_chains(bone, 2), std::back_inserter(hanging));
      }
    }
    std::erase_if(hanging, [&](Index chain) {
      return heading_of(chain).y > -0.5F || bones_[chain].branch.lowest > hips;
    });
    for (const Index chain : hanging) {
      if (hanging.size() >= least_in_a_skirt) {
        guess(chain, Role::skirt);
      }
    }
  }

  void find_tail(Index hips) {
    for (const Index chain : loose_chains(hips)) {
      if (!has_twin(chain) && bones_[chain].branch.area < anatomy_.area / 4 &&
          std::ranges::count(bones_, Role::head, &BoneFacts::role) > 0) {
        guess(chain, Role::tail);
      }
    }
  }

  /// Twist bones lie along an arm. A sleeve hangs away from it.
  void find_sleeves(Index arm) {
    const Index onward = next_in_limb(anatomy_, arm);
    if (onward == no_index) {
      return;
    }
    const glm::vec3 along = direction_or(anatomy_.position(onward) - anatomy_.position(arm), {});
    for (const Index chain : loose_chains(arm)) {
      if (heading_of(chain).y < -0.7F && glm::dot(heading_of(chain), along) < 0.8F) {
        guess(chain, Role::sleeves);
      }
    }
  }

  Anatomy& anatomy_;
  std::vector<BoneFacts>& bones_;
};

}  // namespace

void find_roles_by_shape(Anatomy& anatomy) {
  if (anatomy.area > 0.0F) {
    ShapeReader reader(anatomy);
    reader.find_frame();
    reader.find_swinging();
  }
}

}  // namespace flounce::rigging
