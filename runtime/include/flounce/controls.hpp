#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "flounce/blueprint.hpp"

// Plain values with which a host steers a character.
namespace flounce {

/// How many grabs a character can be in at once, and how many more may be left posed.
inline constexpr Index max_hands = 8;
inline constexpr Index max_poses = 16;

/// The longest that Character::warm_up simulates; s.
inline constexpr double max_warm_up = 600.0;

enum class Teleport : std::uint8_t {
  keep,   ///< The motion carries on as if there had been no jump.
  reset,  ///< The rig starts again at rest.
};

/// A sudden change of velocity, as from a blast or a flick. Heavy and light parts gain the same.
struct Kick {
  /// Infinity, spelled so that a host's -ffast-math cannot take it for undefined.
  static constexpr float unlimited = std::bit_cast<float>(0x7F800000U);

  glm::vec3 velocity{0.0F};  ///< At the centre, in world axes; m/s.
  glm::dvec3 center{0.0};    ///< In the world; m.
  /// At distance d from the centre, 1 - (d / radius)² of the velocity is left; m.
  float radius = unlimited;
  std::optional<Part> part;  ///< A dynamic body, a strand, a tissue or a cloth; by default, all.
};

/// What solves the contacts of a rig's bodies; joints have one solver. It is the host's choice, and
/// every rig runs on both.
enum class Solver : std::uint8_t {
  bullet,  ///< Contacts by Bullet's sequential impulse solver.
  wide,    ///< Contacts in SIMD lanes, which is faster.
};

/// How much work a character is worth, as for one far away in a crowd. No change makes it pop.
struct Detail {
  float rate = 1.0F;  ///< Fraction of the rig's step rate, from 1/8 to 1. It is never under 15 Hz.
  /// A layer that is off fades to the animation, and then takes no steps.
  bool bodies = true;
  bool strands = true;
  bool tissue = true;
  bool cloth = true;
  bool suspended = false;  ///< As if every layer were off.
  bool may_sleep = true;   ///< At rest under a still pose, it takes no steps.

  bool operator==(const Detail&) const = default;
};

}  // namespace flounce
