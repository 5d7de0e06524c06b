#pragma once

#include <glm/gtc/quaternion.hpp>
#include <map>
#include <string>

#include "assets/posing.hpp"
#include "flounce/humanoid.hpp"

// Small avatars with little in common, and a pose to put on them.
namespace flounce::testing {

/// The files' bytes by their names. In each the first morph is the mouth's `aa` and the second
/// shuts the left eye.
///
/// - `old.vrm` is a VRM 0.x of three quarters the size, which faces -Z.
/// - `new.vrm` is a VRM 1.0, whose bones each have axes of their own.
/// - `mmd.pmx` rests in an A-pose. Its legs have IK, and copies (足D) that inherit their turns.
[[nodiscard]] const std::map<std::string, std::string>& figure_files();

[[nodiscard]] ModelFile load_figure(const std::string& name);

[[nodiscard]] inline glm::quat turn(float degrees, const glm::vec3& axis) {
  return glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
}

/// Each role in its parent: one arm up, the other bent forward, a knee raised and the body turned.
[[nodiscard]] const std::map<std::string, glm::quat>& lopsided_pose();

/// Where a frame puts each bone, in the model.
[[nodiscard]] std::vector<glm::vec3> bone_positions(const Model& model, const FrameInput& frame);

/// How far the limb that is furthest from `lopsided_pose` points from where it should; degrees.
[[nodiscard]] float worst_limb(const ModelFile& file, HumanoidPoser& poser);

}  // namespace flounce::testing
