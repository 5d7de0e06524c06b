#include "renderer/particle_batches.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

/// A drop is drawn as far as it goes in this time; s.
constexpr float exposure = 1.0F / 60.0F;

/// In the order of ParticlePreset.
constexpr std::array preset_colors{palette::rain, palette::snow, palette::marine_snow};

/// In the order of ParticleColoring, after `kind`.
constexpr std::array particle_quantities{&Particle::speed, &Particle::force, &Particle::age};

/// The colour is whole at 1.5 standard deviations from the set's mean.
void color_by(float Particle::* quantity, std::span<const Particle> particles,
              std::span<ParticleSprite> sprites) {
  double mean = 0.0;
  double mean_square = 0.0;
  for (const Particle& particle : particles) {
    const double value = particle.*quantity;
    mean += value;
    mean_square += value * value;
  }
  mean /= static_cast<double>(particles.size());
  mean_square /= static_cast<double>(particles.size());
  const double deviation = std::sqrt(std::max(mean_square - mean * mean, 0.0));
  // Differences of under a hundredth are not worth a colour.
  const double range = std::max({1.5 * deviation, 0.01 * mean, 1e-30});
  for (std::size_t i = 0; i < particles.size(); ++i) {
    sprites[i].color = palette::low_to_high(
        static_cast<float>(std::clamp((particles[i].*quantity - mean) / range, -1.0, 1.0)));
  }
}

}  // namespace

void fill_particle_batches(const Stage& stage, ParticleColoring coloring,
                           std::vector<ParticleBatch>& batches) {
  batches.resize(stage.particles().size());
  std::vector<Particle> particles;
  for (std::size_t set = 0; set < batches.size(); ++set) {
    const Particles& settings = stage.particles()[set].settings();
    stage.particles()[set].read(particles);
    ParticleBatch& batch = batches[set];
    batch.origin = (settings.box.min + settings.box.max) / 2.0;
    batch.streaks = settings.preset == ParticlePreset::rain;
    batch.sprites.clear();
    for (const Particle& particle : particles) {
      batch.sprites.push_back({particle.position - batch.origin, particle.radius,
                               batch.streaks ? particle.velocity * exposure
                                             : particle.rotation * glm::vec3(0.0F, 1.0F, 0.0F),
                               preset_colors[static_cast<std::size_t>(settings.preset)]});
    }
    if (coloring != ParticleColoring::kind && !particles.empty()) {
      color_by(particle_quantities[static_cast<std::size_t>(coloring) - 1], particles,
               batch.sprites);
    }
  }
}

}  // namespace flounce::editor
