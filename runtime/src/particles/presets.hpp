#pragma once

#include "flounce/particles.hpp"

namespace flounce {

struct PresetValues {
  const char* name = "";
  float radius = 0.0F;  ///< m.
  float radius_variation = 0.0F;
  float density = 0.0F;  ///< kg/m³.
  float density_variation = 0.0F;
  float tumble = 0.0F;     ///< The mean rate; rad/s.
  bool submerged = false;  ///< The side of a surface where they belong.
  float cohesion = 0.0F;
};

/// The preset's values, with those that are set in their place.
[[nodiscard]] PresetValues values_of(const Particles& particles);

}  // namespace flounce
