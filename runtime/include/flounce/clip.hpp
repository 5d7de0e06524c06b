#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "flounce/glm.hpp"
#include "flounce/index.hpp"
#include "flounce/transform.hpp"

// Animation, in the units of a Transform. Plain values that own what they hold: any threads may
// read one while none writes it. The functions keep no argument, and may run on any threads at
// once.
namespace flounce {

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// The inner points of a Bézier curve from (0, 0) to (1, 1): the fraction of the way to a key, over
/// the fraction of the time.
struct Easing {
  glm::vec2 first{0.0F};
  glm::vec2 second{1.0F};
};

/// One value over time. With no keys it leaves the value alone.
template <typename Value>
struct Curve {
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Rising; s.
  /// One for each time; for a cubic curve three: in-tangent, value, out-tangent.
  std::vector<Value> values;
  /// Empty; or for a linear curve, of the way to each key: three for a vector, else one.
  std::vector<Easing> easings;
};

struct BoneTrack {
  Index bone = 0;
  Curve<glm::vec3> position;
  Curve<glm::quat> rotation;
  Curve<glm::vec3> scale;
};

struct MorphTrack {
  Index morph = 0;
  Curve<float> weight;
};

/// Switches the IK chain that reaches for a bone.
struct IkTrack {
  Index goal = 0;
  Curve<float> on;  ///< 0 or 1.
};

/// Switches the physics of the bodies on a bone.
struct PhysicsTrack {
  Index bone = 0;
  Curve<float> on;  ///< 0 or 1.
};

struct BoneRules;
class Character;

/// An animation of one model.
struct Clip {
  std::string name;
  double duration = 0.0;  ///< s.
  std::vector<BoneTrack> bones;
  std::vector<MorphTrack> morphs;
  /// The rules that the keys were made to go through, or null: the model's for a VMD, and for a
  /// retargeted clip those that leave its bones alone.
  std::shared_ptr<const BoneRules> bone_rules;
  std::vector<IkTrack> ik;              ///< A chain with no track is on.
  std::vector<PhysicsTrack> physics{};  ///< A bone with no track is left as it is.
};

/// Writes what the clip animates at `seconds`, holding the ends, and leaves the rest alone.
void sample_clip(const Clip& clip, double seconds, std::span<Transform> pose,
                 std::span<float> morph_weights = {});

/// Calls Character::set_kinematic as the clip's physics tracks say at `seconds`.
void apply_physics_switches(const Clip& clip, double seconds, Character& character);

}  // namespace flounce
