#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string>

namespace flounce {

enum class ParticlePreset : std::uint8_t { rain, snow, marine_snow };

/// In the world; m.
struct ParticleBox {
  glm::dvec3 min{-2.0, 0.0, -2.0};
  glm::dvec3 max{2.0, 4.0, 2.0};

  bool operator==(const ParticleBox&) const = default;
};

/// Drops or flakes that show the medium. What is not set is the preset's.
struct Particles {
  std::string name;
  ParticlePreset preset = ParticlePreset::snow;
  int count = 2000;
  ParticleBox box;                         ///< One that leaves it comes back in at the other side.
  std::optional<float> radius;             ///< m.
  std::optional<float> radius_variation;   ///< The share by which a radius may differ, either way.
  std::optional<float> density;            ///< kg/m³.
  std::optional<float> density_variation;  ///< Likewise.
  std::optional<float> cohesion;           ///< How strongly neighbours clump; 0 for not at all.
  int seed = 0;

  bool operator==(const Particles&) const = default;
};

}  // namespace flounce
