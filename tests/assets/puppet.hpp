#pragma once

#include <glm/gtc/quaternion.hpp>
#include <map>
#include <string>
#include <vector>

namespace flounce::testing {

/// Writes a small humanoid as glTF or BVH. Its bones are named after VRM's roles unless renamed.
struct Puppet {
  float size = 1.0F;                         ///< At 1 its hips are 1 m up, and its legs 0.8 m long.
  float arm_droop = 0.0F;                    ///< Degrees below level at rest: 45 is an A-pose.
  glm::quat facing{1.0F, 0.0F, 0.0F, 0.0F};  ///< Turns the whole rest pose from +Z and Y up.
  bool odd_axes = false;                     ///< In glTF, gives each bone axes of its own.
  std::map<std::string, std::string> names;  ///< By role.

  /// The keys at 1 s, in the parent's axes as they are at rest; at 0 s it rests.
  std::map<std::string, glm::quat> turns;
  glm::vec3 step{0.0F};  ///< Of the hips.

  /// `extension` is "VRM", "VRMC_vrm", "VRMC_vrm_animation" or empty; `more` adds members to it.
  /// The last node, 17, holds a mesh of two morphs, and moves from 0 to 1 in X if there are turns.
  [[nodiscard]] std::string gltf(const std::string& extension, const std::string& more = "") const;
  /// Its root rests at the origin, as in motion capture.
  [[nodiscard]] std::string bvh() const;
};

}  // namespace flounce::testing
