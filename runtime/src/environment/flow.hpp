#pragma once

#include <array>
#include <cstddef>

#include "flounce/environment.hpp"
#include "flounce/limits.hpp"

namespace flounce {

/// Sets the length of waves and the fall of particles, and is a rig's by default; m/s².
inline constexpr float world_gravity = 10.0F;

/// Of hair and thread, which sink slowly in water; kg/m³.
inline constexpr float fibre_density = 1300.0F;

/// The wind between two layers.
struct Shear {
  float from = 0.0F;        ///< Height; m.
  float per_height = 0.0F;  ///< One over the height between them; 1/m.
  glm::vec3 gain{0.0F};     ///< m/s.
};

/// A plane wave of velocity. It flows across its own direction, so it has no divergence.
struct Eddy {
  glm::vec3 turns{0.0F};     ///< Periods in a metre, along its direction.
  float phase = 0.0F;        ///< Periods at the origin.
  glm::vec3 velocity{0.0F};  ///< At its crest; m/s.
};

inline constexpr std::size_t eddy_count = 9;

/// Waves on deep water.
struct Swell {
  float amplitude = 0.0F;  ///< m.
  float speed = 0.0F;      ///< Of the water at the surface; m/s.
  float number = 0.0F;     ///< rad/m.
  float phase = 0.0F;      ///< At the origin; rad.
  glm::vec3 ahead{0.0F};
};

/// The wind and the medium at one moment, in the units and axes of whoever samples them.
struct Flow {
  glm::vec3 up{0.0F, 1.0F, 0.0F};
  glm::vec3 wind{0.0F};  ///< Below the lowest layer; m/s.
  std::size_t shear_count = 0;
  std::array<Shear, limits::wind_layers> shears{};
  bool turbulent = false;
  std::array<Eddy, eddy_count> eddies{};
  float density = Medium::air.density;
  float viscosity = Medium::air.viscosity;
  bool has_surface = false;  ///< With air above.
  float surface = 0.0F;      ///< Height, which waves fade from even where it is no boundary; m.
  Swell swell;

  /// Whether it is the same everywhere: `wind`, `density` and `viscosity`.
  [[nodiscard]] bool is_uniform() const {
    return shear_count == 0 && !turbulent && !has_surface && swell.amplitude == 0.0F;
  }
};

/// The flow about a thing that reaches `reach` metres above and below `point`. Across the surface
/// it is a mix of both sides, by the share of that height which each holds.
[[nodiscard]] FlowSample sample(const Flow& flow, const glm::vec3& point, float reach);

}  // namespace flounce
