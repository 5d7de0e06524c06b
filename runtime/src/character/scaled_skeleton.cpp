#include "character/scaled_skeleton.hpp"

#include <algorithm>

#include "base/arena.hpp"
#include "character/space.hpp"

namespace flounce {
namespace {

bool is_collapsed(const glm::vec3& scale, const glm::vec3& at_rest) {
  constexpr float smallest = 0.005F;
  return glm::any(glm::lessThan(glm::abs(scale), glm::abs(at_rest) * smallest));
}

}  // namespace

ScaledSkeleton::ScaledSkeleton(const BlueprintData& blueprint)
    : blueprint_(blueprint), scales_(blueprint.rest.size()) {
  for (std::size_t bone = 0; bone < scales_.size(); ++bone) {
    scales_[bone] = blueprint.model->bones[bone].rest.scale;
  }
}

bool ScaledSkeleton::differs(std::span<const Transform> locals, const glm::vec3& stretch) const {
  constexpr float noise = 1e-4F;
  return stretch != stretch_ || std::ranges::any_of(blueprint_.used_bones, [&](Index bone) {
           return !same_bits(locals[bone].scale, scales_[bone]) &&
                  length_squared(locals[bone].scale - scales_[bone]) >
                      noise * noise * length_squared(scales_[bone]);
         });
}

bool ScaledSkeleton::reveals(std::span<const Transform> locals) const {
  return std::ranges::any_of(blueprint_.used_bones, [&](Index bone) {
    const glm::vec3& at_rest = blueprint_.model->bones[bone].rest.scale;
    return is_collapsed(scales_[bone], at_rest) && !is_collapsed(locals[bone].scale, at_rest);
  });
}

void ScaledSkeleton::take(std::span<const Transform> locals, const glm::vec3& stretch) {
  stretch_ = stretch;
  for (const Index bone : blueprint_.used_bones) {
    scales_[bone] = locals[bone].scale;
  }
}

void ScaledSkeleton::transfer(Archive& archive) {
  archive(stretch_, scales_);
  archive.require(is_valid_scale(stretch_) &&
                  std::ranges::all_of(scales_, [](const auto& scale) { return is_finite(scale); }));
}

// Scaling a bone to nothing is the usual way to hide it. What hangs there is simulated at full
// size, with no shape, so that it neither upsets its chain nor comes back in a tangle.
ScaledRest ScaledSkeleton::rest(const glm::vec3& home_scale) const {
  const std::size_t count = scales_.size();
  Arena arena(thread_scratch(count * (sizeof(BoneFrame) + 1) + Arena::alignment));
  const std::span<BoneFrame> frames = arena.take<BoneFrame>(count);
  const std::span<std::uint8_t> collapsed = arena.take<std::uint8_t>(count);
  std::ranges::copy(blueprint_.rest, frames.begin());
  std::ranges::fill(collapsed, 0);
  const BoneFrame root = BoneFrame{}.child({.scale = stretch_});
  for (const Index bone : blueprint_.used_bones) {
    const auto& [name, parent, rest] = blueprint_.model->bones[bone];
    const BoneFrame& above = parent == no_index ? root : frames[parent];
    frames[bone] = above.child({rest.position, rest.rotation, scales_[bone]});
    const bool collapses = is_collapsed(frames[bone].scale(), blueprint_.rest[bone].scale());
    if (collapses) {
      frames[bone] = above.child(rest);
    }
    collapsed[bone] = collapses || (parent != no_index && collapsed[parent] != 0);
  }
  return {blueprint_.rest, frames, collapsed,
          scales_,         root,   BoneFrame{}.child({.scale = home_scale})};
}

}  // namespace flounce
