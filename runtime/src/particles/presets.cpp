#include "particles/presets.hpp"

namespace flounce {
namespace {

PresetValues preset_values(ParticlePreset preset) {
  switch (preset) {
    case ParticlePreset::rain:
      return {"rain", 0.001F, 0.4F, 1000.0F, 0.0F, 0.0F, false};
    case ParticlePreset::marine_snow:
      return {"marineSnow", 0.001F, 0.6F, 1050.0F, 0.015F, 0.8F, true};
    case ParticlePreset::snow:
      break;
  }
  // A flake is mostly air. This density lets it fall at about 1 m/s.
  return {"snow", 0.0025F, 0.4F, 12.0F, 0.3F, 3.0F, false};
}

}  // namespace

PresetValues values_of(const Particles& particles) {
  PresetValues values = preset_values(particles.preset);
  values.radius = particles.radius.value_or(values.radius);
  values.radius_variation = particles.radius_variation.value_or(values.radius_variation);
  values.density = particles.density.value_or(values.density);
  values.density_variation = particles.density_variation.value_or(values.density_variation);
  values.cohesion = particles.cohesion.value_or(values.cohesion);
  return values;
}

Particles with_preset(Particles particles) {
  const PresetValues values = values_of(particles);
  particles.name = particles.name.empty() ? values.name : particles.name;
  particles.radius = values.radius;
  particles.radius_variation = values.radius_variation;
  particles.density = values.density;
  particles.density_variation = values.density_variation;
  particles.cohesion = values.cohesion;
  return particles;
}

}  // namespace flounce
