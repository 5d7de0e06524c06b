#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "flounce/blueprint.hpp"
#include "flounce/transform.hpp"

// What a host can read from a running character. Places and speeds are in world space, in metres
// and seconds. They are copies, which the caller owns and any threads may read.
namespace flounce {

/// A body as the solver left it at the last step.
struct BodyState {
  WorldTransform transform;
  glm::vec3 linear_velocity{0.0F};   ///< m/s.
  glm::vec3 angular_velocity{0.0F};  ///< rad/s.
};

/// A constraint's two frames at the last step. Where translation is locked, the distance between
/// them is the solver's error.
struct ConstraintState {
  WorldTransform frame_a;
  WorldTransform frame_b;
};

/// A swinging bone of a strand, as last shown.
struct StrandJointState {
  Index bone = 0;
  glm::dvec3 head{0.0};
  glm::dvec3 tip{0.0};
  float radius = 0.0F;    ///< m.
  float angle = 0.0F;     ///< From where the animation alone would point it; rad.
  float stretch = 0.0F;   ///< The fraction of its length that it has gained.
  bool is_held = false;   ///< A hand has hold of it, or of a bone below it.
  bool is_posed = false;  ///< Likewise for a grab that was left posed.
};

/// The greatest, or any, of a strand's joints.
struct StrandState {
  float angle = 0.0F;  ///< rad.
  float stretch = 0.0F;
  bool is_held = false;
  bool is_posed = false;
};

/// A soft joint at the last step. The live values are in the rig's units, at scale 1.
struct SoftJointState {
  glm::dvec3 position{0.0};
  glm::dvec3 target{0.0};   ///< Where morphs and skinning would put it.
  float rim = 0.0F;         ///< 0 in the region's middle, 1 at its edge.
  float depth = 0.0F;       ///< In units of the depth range; inward is positive.
  float distortion = 0.0F;  ///< In units of the distortion range; stretching is positive.
  float spring = 0.0F;
  float damper = 0.0F;
  float mass = 0.0F;
  float distance_limit = 0.0F;
  float pressure_multiplier = 0.0F;
  float collider_radius = 0.0F;
  float collider_depth = 0.0F;
  float collider_friction = 0.0F;
};

/// A touch in the last step.
struct Contact {
  Part part;   ///< A body, a strand, a tissue or a cloth. A kinematic body only senses props.
  Part other;  ///< A body or a prop.
  glm::dvec3 position{0.0};
  glm::vec3 normal{0.0F};  ///< From `other` toward `part`.
  float depth = 0.0F;      ///< Overlap, or 0; m.
  float impulse = 0.0F;    ///< Along the normal; N·s at scale 1.
  /// Where `other` is a collider of another character: its index in the list that share_colliders
  /// was given, and that body's in its blueprint.
  Index character = no_index;
  Index body = no_index;
};

enum class LineKind : std::uint8_t {
  bone,
  kinematic_body,
  dynamic_body,
  prop,
  constraint,  ///< From each body's centre to its frame.
  axis_x,      ///< The axes of a constraint's frames.
  axis_y,
  axis_z,
  limit,        ///< Cones, angular ranges and the box of a linear limit.
  strand,       ///< Its bones, and a ring of its radius at each tip.
  strand_link,  ///< Between neighbouring chains.
  soft_joint,
  contact,
};

struct DebugLine {
  glm::dvec3 from{0.0};
  glm::dvec3 to{0.0};
  LineKind kind = LineKind::bone;
  Part part;  ///< What it shows; the index is no_index for a bone.
};

/// A face of a body's or a prop's shape, anticlockwise from outside unless mirrored.
struct DebugTriangle {
  std::array<glm::dvec3, 3> corners{};
  LineKind kind = LineKind::dynamic_body;  ///< Or kinematic_body, or prop.
  Part part;
};

/// The wall time that each layer took in the last update; s.
struct Timings {
  double bodies = 0.0;
  double strands = 0.0;
  double tissue = 0.0;  ///< Its joints.
  double cloth = 0.0;
  double pose = 0.0;  ///< Writing the output pose.
  double skin = 0.0;  ///< Writing vertex offsets, cloth vertices and normals.
};

/// Counts since the character was made.
struct Counters {
  std::uint64_t steps = 0;
  std::uint64_t capped_updates = 0;  ///< Updates too long to simulate whole.
  std::uint64_t teleports = 0;       ///< Asked for or detected.
  std::uint64_t bad_inputs = 0;      ///< Updates given a number that is not finite.
  std::uint64_t recoveries = 0;      ///< Times that a part was put back on the animated pose.
  Part last_recovered;               ///< Character::name_of gives its name.
};

}  // namespace flounce
