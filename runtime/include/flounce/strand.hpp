#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/body_chain.hpp"

// Plain values that own what they hold: any threads may read one while none writes it. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// One number for a whole chain, or several spread evenly from its first swinging bone to its last.
using Profile = std::vector<float>;

/// The value at `fraction` of the way from the first swinging bone (0) to the last (1).
[[nodiscard]] float sample_profile(std::span<const float> profile, float fraction);

/// Light chains of bones: hair, tails, skirts. They have no mass, and push nothing back.
struct Strand {
  std::string name;
  std::vector<std::string> roots;                ///< Bones that swing, with all below them.
  std::vector<std::vector<std::string>> chains;  ///< Or lists of bones; the last is only a tip.
  float tip_length = 0.0F;                       ///< Adds a tip past each leaf; m.
  Links links = Links::none;
  /// VRM's: pulls each tip along its animated direction at 60 times this; m/s².
  Profile stiffness{1.0F};
  Profile drag{0.4F};           ///< VRM's: the fraction of speed through the air lost in 1/60 s.
  Profile gravity_scale{1.0F};  ///< Multiplies the rig's gravity.
  std::optional<glm::vec3> gravity_direction;  ///< In world axes, in place of gravity's own.
  Profile radius{0.02F};                       ///< m.
  Profile max_angle{180.0F};                   ///< From the animated direction; degrees.
  Profile friction{0.0F};                      ///< A coefficient.
  Profile wind_scale{1.0F};                    ///< Multiplies the wind.
  Profile stretch{0.0F};  ///< The fraction of its length that a bone gains under 3 g, and at most.
  /// Body or group names. By default all shaped bodies, with any overlap at rest allowed.
  std::optional<std::vector<std::string>> colliders;
  std::string inertia_bone;      ///< A bone whose own motion is not felt; empty for none.
  bool collide_segments = true;  ///< Whole bones and links collide, not only their tips.
  /// Turns the limits' axes, in which Y is the bone, as in VRMC_springBone_limit.
  Rotation limit_rotation = glm::vec3(0.0F);
  Profile max_pitch{180.0F};  ///< About the limits' X; degrees.
  Profile max_yaw{90.0F};     ///< Out of their YZ plane; degrees. 0 makes a hinge.
  /// It may stay as near to a body as it is at rest. By default it may, unless it has `colliders`.
  std::optional<bool> allow_overlap{};
  std::vector<std::string> over{};  ///< Linked strands whose sheets it does not pass through.

  bool operator==(const Strand&) const = default;
};

/// Whether its limits are more than a cone about each bone.
[[nodiscard]] bool has_turned_limits(const Strand& strand);

/// The axes of a bone's limits, before Strand::limit_rotation. `arm` is its tip, in its own axes.
[[nodiscard]] glm::quat limit_axes_of(const glm::vec3& arm);

}  // namespace flounce
