#include "character/scaled_skeleton.hpp"

#include <algorithm>

#include "character/space.hpp"

namespace flounce {

ScaledSkeleton::ScaledSkeleton(const BlueprintData& blueprint)
    : blueprint_(blueprint),
      scales_(blueprint.rest.size()),
      frames_(blueprint.rest),
      collapsed_(blueprint.rest.size()) {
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

void ScaledSkeleton::take(std::span<const Transform> locals, const glm::vec3& stretch) {
  stretch_ = stretch;
  for (const Index bone : blueprint_.used_bones) {
    scales_[bone] = locals[bone].scale;
  }
  place();
}

void ScaledSkeleton::transfer(Archive& archive) {
  archive(stretch_, scales_);
  archive.require(is_sound_scale(stretch_) &&
                  std::ranges::all_of(scales_, [](const auto& scale) { return is_finite(scale); }));
  if (archive.is_reading()) {
    place();
  }
}

// Scaling a bone to nothing is the usual way to hide it. What hangs there is simulated at full
// size, with no shape, so that it neither upsets its chain nor comes back in a tangle.
void ScaledSkeleton::place() {
  constexpr float smallest = 0.005F;
  root_ = BoneFrame{}.child({.scale = stretch_});
  for (const Index bone : blueprint_.used_bones) {
    const auto& [name, parent, rest] = blueprint_.model->bones[bone];
    const BoneFrame& above = parent == no_index ? root_ : frames_[parent];
    frames_[bone] = above.child({rest.position, rest.rotation, scales_[bone]});
    const bool collapses =
        glm::any(glm::lessThan(frames_[bone].scale(), blueprint_.rest[bone].scale() * smallest));
    if (collapses) {
      frames_[bone] = above.child(rest);
    }
    collapsed_[bone] = collapses || (parent != no_index && collapsed_[parent] != 0);
  }
}

}  // namespace flounce
