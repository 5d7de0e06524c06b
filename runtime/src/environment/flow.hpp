#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/geometric.hpp>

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

/// The wind and the medium at one time, in the units and axes of whoever samples them.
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

  /// Whether the medium is more than the air that the damping of bodies and strands stands for.
  [[nodiscard]] bool is_thick() const {
    return density > Medium::air.density || viscosity > Medium::air.viscosity;
  }

  [[nodiscard]] bool is_still_air() const {
    return is_uniform() && !is_thick() && wind == glm::vec3(0.0F);
  }

  /// How much of air's push the wind has: less in a thinner gas, and none in a vacuum.
  [[nodiscard]] float air_fraction() const {
    return has_surface || is_thick() ? 1.0F : density / Medium::air.density;
  }

  /// Of water whose waves move it at `orbit`, which turns at their frequency and grows with
  /// height: ∂u/∂t + (u·∇)u; m/s².
  [[nodiscard]] glm::vec3 acceleration_in(const glm::vec3& orbit) const {
    return (swell.ahead * glm::dot(orbit, up) - up * glm::dot(orbit, swell.ahead)) *
               (swell.speed / std::max(swell.amplitude, 1e-20F)) +
           up * (swell.number * glm::dot(orbit, orbit));
  }
};

/// What `sample` mixes, for a thing that knows better how much of it is under the surface.
struct FlowParts {
  glm::vec3 wind{0.0F};   ///< m/s.
  glm::vec3 orbit{0.0F};  ///< Of the waves; m/s.
  float depth = 0.0F;     ///< Under the height `surface`, waves included; m.
};

[[nodiscard]] FlowParts sample_parts(const Flow& flow, const glm::vec3& point);

/// The flow about a thing that reaches `reach` metres above and below `point`. Across the surface
/// it is a mix of both sides, by the fraction of that height which each holds.
[[nodiscard]] FlowSample sample(const Flow& flow, const glm::vec3& point, float reach);

}  // namespace flounce
