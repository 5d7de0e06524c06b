// Finds which strands lie over which sheets.
#include <algorithm>

#include "autorig/presets.hpp"
#include "base/portable_math.hpp"

namespace flounce::rigging {
namespace {

/// Whether much of `outer` is just further from the body's upright than `inner`'s skin is.
bool lies_over(const Anatomy& anatomy, const Bunch& outer, const Bunch& inner) {
  constexpr float reach = 0.06F;  // Of the model's size.
  std::vector<SkinPatch> sheet;
  for (const Chain& chain : inner.chains) {
    std::ranges::copy(skin_below(anatomy, chain.root()), std::back_inserter(sheet));
  }
  Index holder = inner.chains[0].root();
  while (anatomy.bones[holder].role != Role::trunk && anatomy.bones[holder].parent != no_index) {
    holder = anatomy.bones[holder].parent;
  }
  const auto out_of = [&](const glm::vec3& point) {
    return portable::hypot(point.x - anatomy.position(holder).x,
                           point.z - anatomy.position(holder).z);
  };
  int outside = 0;
  int inside = 0;
  for (const Chain& chain : outer.chains) {
    for (const Index bone : std::span(chain.lines[0]).subspan(1)) {
      const glm::vec3& joint = anatomy.position(bone);
      const auto from_joint = [&](const SkinPatch& patch) {
        return glm::distance(patch.point, joint);
      };
      const auto nearest = std::ranges::min_element(sheet, {}, from_joint);
      if (nearest != sheet.end() && from_joint(*nearest) < reach * anatomy.size) {
        ++(out_of(joint) > out_of(nearest->point) ? outside : inside);
      }
    }
  }
  return outside > 3 * inside && 2 * outside > std::ssize(outer.chains);
}

}  // namespace

void layer_strands(const Anatomy& anatomy, std::span<const Bunch> bunches,
                   std::span<Strand> strands) {
  for (std::size_t outer = 0; outer < bunches.size(); ++outer) {
    for (std::size_t inner = 0; inner < bunches.size(); ++inner) {
      if (inner != outer && bunches[inner].links != Links::none &&
          std::ranges::count(strands[inner].over, strands[outer].name) == 0 &&
          lies_over(anatomy, bunches[outer], bunches[inner])) {
        strands[outer].over.push_back(strands[inner].name);
      }
    }
  }
}

}  // namespace flounce::rigging
