#include "character/scaled_skeleton.hpp"

#include <algorithm>

#include "base/arena.hpp"
#include "base/same_bits.hpp"
#include "character/space.hpp"

namespace flounce {
namespace {

bool is_collapsed(const glm::vec3& scale, const glm::vec3& at_rest) {
  constexpr float smallest = 0.005F;
  return glm::any(glm::lessThan(glm::abs(scale), glm::abs(at_rest) * smallest));
}

/// Whether a limb bone's two places are more than `fraction` of its length at rest apart.
bool are_apart(const Bone& bone, const glm::vec3& first, const glm::vec3& second, float fraction) {
  return length_squared(first - second) > fraction * fraction * length_squared(bone.rest.position);
}

constexpr float limb_noise = 1e-3F;

}  // namespace

bool resizes_a_limb(const BlueprintData& blueprint, std::span<const Transform> earlier,
                    std::span<const Transform> previous, std::span<const Transform> current) {
  constexpr float sudden = 0.01F;
  return std::ranges::any_of(blueprint.limb_bones, [&](Index index) {
    const Bone& bone = blueprint.model->bones[index];
    return are_apart(bone, previous[index].position, current[index].position, sudden) &&
           !are_apart(bone, earlier[index].position, previous[index].position, limb_noise);
  });
}

ScaledSkeleton::ScaledSkeleton(const BlueprintData& blueprint)
    : blueprint_(blueprint), scales_(blueprint.rest.size()), positions_(blueprint.rest.size()) {
  for (std::size_t bone = 0; bone < scales_.size(); ++bone) {
    scales_[bone] = blueprint.model->bones[bone].rest.scale;
    positions_[bone] = blueprint.model->bones[bone].rest.position;
  }
}

bool ScaledSkeleton::differs(std::span<const Transform> locals, const glm::vec3& stretch) const {
  constexpr float noise = 1e-4F;
  const auto is_rescaled = [&](Index bone) {
    return !same_bits(locals[bone].scale, scales_[bone]) &&
           length_squared(locals[bone].scale - scales_[bone]) >
               noise * noise * length_squared(scales_[bone]);
  };
  const auto is_moved = [&](Index bone) {
    return are_apart(blueprint_.model->bones[bone], locals[bone].position, positions_[bone],
                     limb_noise);
  };
  return stretch != stretch_ || std::ranges::any_of(blueprint_.used_bones, is_rescaled) ||
         std::ranges::any_of(blueprint_.limb_bones, is_moved);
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
  for (const Index index : blueprint_.limb_bones) {
    const Bone& bone = blueprint_.model->bones[index];
    const glm::vec3& position = locals[index].position;
    positions_[index] =
        are_apart(bone, position, bone.rest.position, limb_noise) ? position : bone.rest.position;
  }
}

void ScaledSkeleton::transfer(Archive& archive) {
  const auto is_number = [](const glm::vec3& vector) { return is_finite(vector); };
  archive(stretch_, scales_, positions_);
  archive.require(is_valid_scale(stretch_) && std::ranges::all_of(scales_, is_number) &&
                  std::ranges::all_of(positions_, is_number));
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
    frames[bone] = above.child({positions_[bone], rest.rotation, scales_[bone]});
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
