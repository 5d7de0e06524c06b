#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flounce/body.hpp"
#include "flounce/constraint.hpp"

// Plain values that own what they hold: any threads may read one while none writes it. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// Whether neighbouring chains are tied into a sheet, and the last to the first.
enum class Links : std::uint8_t { none, open, loop };

/// A number of a template that changes along the chain, written `{"along": [..]}`.
struct AlongChain {
  /// Its path in the chain's JSON: `body.mass`, `body.radius`, `constraint.angular.stiffness`.
  std::string field;
  /// Spread evenly from the first swinging bone to the last. A field of one number reads x.
  std::vector<glm::vec3> values;

  bool operator==(const AlongChain&) const = default;
};

/// Shorthand for a capsule on each of many bones, each jointed to the one above.
struct BodyChain {
  std::string name;
  std::vector<std::string> roots;                ///< Bones that swing, with all below them.
  std::vector<std::vector<std::string>> chains;  ///< Or lists of bones; the last is only a tip.
  float tip_length = 0.0F;                       ///< Adds a tip past each leaf; m.
  Links links = Links::none;
  float radius = 0.02F;           ///< Of each capsule, `body.radius` in JSON; m.
  Body body;                      ///< A template: its name, bone, offset and shape are not used.
  Constraint constraint;          ///< A template: its name, bodies, pivot and frames are not used.
  std::vector<AlongChain> along;  ///< Overrides the templates' numbers; sorted by field.

  bool operator==(const BodyChain&) const = default;
};

/// The chain with `along` worked into its radius and templates, at `fraction` of the way from the
/// first swinging bone (0) to the last (1).
[[nodiscard]] BodyChain sample_along(const BodyChain& chain, float fraction);

}  // namespace flounce
