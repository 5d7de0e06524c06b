#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flounce/body.hpp"
#include "flounce/body_chain.hpp"
#include "flounce/cloth.hpp"
#include "flounce/constraint.hpp"
#include "flounce/diagnostics.hpp"
#include "flounce/strand.hpp"
#include "flounce/tissue.hpp"

// Plain values that own what they hold: any threads may read one while none writes it. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// The newest rig format that this library reads, and the one that it writes.
inline constexpr int rig_version = 1;

enum class Scaling : std::uint8_t {
  similar,   ///< The same angles over time at any size.
  physical,  ///< The same motion, 1/√scale as fast, as under real gravity.
};

/// Fraction of the root's motion that the rig feels, 0 to 1.
struct RootInertia {
  float linear = 1.0F;
  float angular = 1.0F;

  bool operator==(const RootInertia&) const = default;
};

struct Settings {
  glm::vec3 gravity{0.0F, -10.0F, 0.0F};  ///< m/s², in world axes.
  float step_rate = 120.0F;               ///< Fixed steps a second.
  Scaling scaling = Scaling::similar;
  RootInertia root_inertia;
  /// How far off its course the root or a bone must land in one update to have jumped. In quarters
  /// of the model's size (for a prop, metres), and degrees.
  float teleport_distance = 1.0F;
  float teleport_angle = 60.0F;

  bool operator==(const Settings&) const = default;
};

/// What moves by itself on a character, as plain data that refers to the model by names.
struct Rig {
  std::string schema;  ///< `$schema`, for text editors.
  int version = rig_version;
  std::string name;
  std::string model;                 ///< UTF-8 path, relative to the rig's file.
  std::optional<float> model_scale;  ///< Metres per model unit, in place of the format's own.
  Settings settings;
  std::vector<Body> bodies;
  std::vector<Constraint> constraints;
  std::vector<BodyChain> body_chains;
  std::vector<Strand> strands;
  std::vector<Tissue> tissues;
  std::vector<Cloth> cloths;
  std::string extras;  ///< The user's own data as JSON text, or empty.
  /// Bones by VRM 1.0's humanoid roles, such as `leftUpperArm`, in place of those that are found.
  std::map<std::string, std::string> humanoid{};

  bool operator==(const Rig&) const = default;
};

/// Reports each value outside its range, and whatever else is wrong whichever the model. Names are
/// checked by compile. Paths are relative to the value given.
[[nodiscard]] Diagnostics validate(const Rig& rig);
[[nodiscard]] Diagnostics validate(const Settings& settings);
[[nodiscard]] Diagnostics validate(const Shape& shape);
[[nodiscard]] Diagnostics validate(const Body& body);
[[nodiscard]] Diagnostics validate(const Constraint& constraint);
[[nodiscard]] Diagnostics validate(const BodyChain& chain);
[[nodiscard]] Diagnostics validate(const Strand& strand);
[[nodiscard]] Diagnostics validate(const Tissue& tissue);
[[nodiscard]] Diagnostics validate(const Cloth& cloth);

}  // namespace flounce
