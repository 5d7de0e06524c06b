#pragma once

#include <optional>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "flounce/glm.hpp"

// What fills the world, and how it moves. Everything here is in world axes. Plain values that own
// what they hold: any threads may read one while none writes it. The functions keep no argument,
// and may run on any threads at once.
namespace flounce {

struct WindLayer {
  double height = 0.0;       ///< m.
  glm::vec3 velocity{0.0F};  ///< m/s.

  bool operator==(const WindLayer&) const = default;
};

/// Eddies, as curl noise.
struct Turbulence {
  float strength = 0.0F;  ///< Their root mean square speed; m/s.
  float size = 2.0F;      ///< Across a large one; m.
  int seed = 0;

  bool operator==(const Turbulence&) const = default;
};

/// The motion of the air, or of a liquid that has no surface.
struct Wind {
  /// In any order. The wind is blended between them, and holds beyond the highest and the lowest.
  std::vector<WindLayer> layers;
  Turbulence turbulence;

  bool operator==(const Wind&) const = default;
};

/// Deep-water waves that run toward +X.
struct Waves {
  float amplitude = 0.0F;  ///< From the level surface to a crest; m.
  float frequency = 0.5F;  ///< Hz.

  bool operator==(const Waves&) const = default;
};

/// A liquid or a gas. Its defaults are water's.
struct Medium {
  float density = 1000.0F;   ///< kg/m³.
  float viscosity = 0.001F;  ///< Pa·s.
  /// The height that it reaches, with air and the wind above; m. With none it fills all space.
  std::optional<double> surface;
  Waves waves;  ///< With no surface, they are those of a surface at height 0.

  bool operator==(const Medium&) const = default;

  static const Medium air;
  static const Medium water;
  static const Medium none;
};

inline constexpr Medium Medium::air{.density = 1.2F, .viscosity = 1.8e-5F};
inline constexpr Medium Medium::water{};
inline constexpr Medium Medium::none{.density = 0.0F, .viscosity = 0.0F};

/// Reports each value outside its range. Paths are relative to the value given.
[[nodiscard]] Diagnostics validate(const Wind& wind);
[[nodiscard]] Diagnostics validate(const Medium& medium);

/// What is at one place.
struct FlowSample {
  glm::vec3 velocity{0.0F};  ///< m/s.
  float density = 0.0F;      ///< kg/m³.
  float viscosity = 0.0F;    ///< Pa·s.
  /// Under the surface, waves included; m. It is negative above, and infinite with no surface.
  float depth = 0.0F;
};

/// What bodies, strands, cloth and particles feel at a place of the world, at `time` in seconds.
/// The wind and the medium must pass validate.
[[nodiscard]] FlowSample sample_flow(const Wind& wind, const Medium& medium,
                                     const glm::dvec3& position, double time);

}  // namespace flounce
