#include <algorithm>

#include "base/math.hpp"
#include "environment/atmosphere.hpp"
#include "environment/random.hpp"
#include "flounce/particles.hpp"
#include "particles/cohesion.hpp"
#include "particles/particle_kernels.hpp"
#include "particles/presets.hpp"

namespace flounce {
namespace {

constexpr double step_rate = 60.0;      // Hz.
constexpr double step_rounding = 1e-4;  // Of a step: frames that add up to whole steps run them.
constexpr double most_steps = 30.0;     // In one advance. A longer one takes longer steps.
constexpr double longest_step = 100.0;  // s.

struct Tumble {
  glm::quat start;
  glm::vec3 spin;  ///< rad/s.
};

/// Rain that fell into the sea would gather there, as would marine snow that rose to its top. So a
/// surface that crosses the box cuts it down to their own side.
ParticleBox on_own_side(ParticleBox box, const PresetValues& values, const Medium& medium) {
  if (medium.surface) {
    const double clearance = 2.0 * values.radius;
    const double cut = values.submerged ? *medium.surface - clearance - medium.waves.amplitude
                                        : *medium.surface + clearance;
    if (cut > box.min.y + clearance && cut < box.max.y - clearance) {
      (values.submerged ? box.max.y : box.min.y) = cut;
    }
  }
  return box;
}

}  // namespace

/// The last step ends at or after the present, and a reading looks back along it.
struct ParticleSystem::Impl {
  Particles settings;
  PresetValues values;
  std::size_t count = 0;
  Atmosphere atmosphere;
  glm::dvec3 middle{0.0};  ///< Of the box, in the world.
  Swarm swarm;
  std::vector<Tumble> tumbles;
  std::optional<Cohesion> cohesion;
  double start = 0.0;    ///< In the world's time; s.
  double elapsed = 0.0;  ///< From then to the present; s.
  double steps = 0.0;    ///< From then to the end of the last step.

  void scatter();
  [[nodiscard]] Flow flow() const {
    return atmosphere.flow({.origin = middle}, start + steps / step_rate);
  }
  /// From the present to the end of the last step; s.
  [[nodiscard]] double lead() const {
    return std::clamp(steps / step_rate - elapsed, 0.0, 1.0 / step_rate);
  }
};

void ParticleSystem::Impl::scatter() {
  std::seed_seq seeds{settings.seed, static_cast<int>(settings.preset)};
  std::mt19937 engine(seeds);
  const auto varied = [&](float mean, float variation) {
    return mean * static_cast<float>(1.0 + variation * (2.0 * next_share(engine) - 1.0));
  };
  swarm.blocks.resize(simd::blocks_for(count));
  for (ParticleBlock& block : swarm.blocks) {
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      for (auto& along : block.place) {
        along[lane] = static_cast<std::int32_t>(engine());
      }
      block.radius[lane] = varied(values.radius, values.radius_variation);
      block.density[lane] = varied(values.density, values.density_variation);
      const glm::quat facing(next_rotation(engine));
      const glm::vec3 axis = next_rotation(engine) * glm::dvec3(1.0, 0.0, 0.0);
      tumbles.push_back({facing, axis * varied(values.tumble, 0.7F)});
    }
  }
}

ParticleSystem::ParticleSystem(const Particles& particles, const Wind& wind, const Medium& medium,
                               double time)
    : impl_(std::make_unique<Impl>()) {
  impl_->settings = with_preset(particles);
  impl_->values = values_of(particles);
  impl_->count = static_cast<std::size_t>(particles.count);
  impl_->start = time;
  impl_->scatter();
  set_flow(wind, medium);
  settle_swarm(impl_->swarm, impl_->flow());
  if (impl_->values.cohesion > 0.0F && impl_->count > 1) {
    impl_->cohesion.emplace(impl_->values.cohesion, impl_->count, impl_->swarm);
  }
}

ParticleSystem::ParticleSystem(ParticleSystem&&) noexcept = default;
ParticleSystem& ParticleSystem::operator=(ParticleSystem&&) noexcept = default;
ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::set_flow(const Wind& wind, const Medium& medium) {
  impl_->atmosphere.set_wind(wind);
  impl_->atmosphere.set_medium(medium);
  const ParticleBox box = on_own_side(impl_->settings.box, impl_->values, medium);
  impl_->middle = (box.min + box.max) / 2.0;
  impl_->swarm.size = box.max - box.min;
}

void ParticleSystem::advance_to(double time) {
  Impl& self = *impl_;
  if (!std::isfinite(time * step_rate) || time - self.start <= self.elapsed) {
    return;
  }
  self.elapsed = time - self.start;
  const double from = self.steps;
  const double due = std::ceil(self.elapsed * step_rate - step_rounding) - from;
  const auto steps = static_cast<int>(std::min(due, most_steps));
  for (int step = 1; step <= steps; ++step) {
    const auto seconds = static_cast<float>(std::min(due / steps / step_rate, longest_step));
    self.steps = from + std::round(due / steps * step);
    if (self.cohesion) {
      self.cohesion->find_drifts(self.swarm, seconds);
    }
    step_swarm(self.swarm, self.flow(), seconds);
  }
}

const Particles& ParticleSystem::settings() const { return impl_->settings; }

void ParticleSystem::read(std::vector<Particle>& particles) const {
  const Impl& self = *impl_;
  const Swarm& swarm = self.swarm;
  const glm::dvec3 size = swarm.size;
  const double lead = self.lead();
  particles.resize(self.count);
  for (std::size_t index = 0; index < self.count; ++index) {
    const auto [at, lane] = simd::slot_of(index);
    const ParticleBlock& block = swarm.blocks[at];
    const glm::vec3 drift = swarm.drifts.empty() ? glm::vec3(0.0F) : swarm.drifts[at].get(lane);
    const glm::vec3 velocity = block.velocity.get(lane) + drift;
    const glm::dvec3 parts(block.place[0][lane], block.place[1][lane], block.place[2][lane]);
    const glm::dvec3 fraction = parts / double{parts_of_box} - glm::dvec3(velocity) * lead / size;
    const glm::dvec3 laps = glm::floor(fraction + 0.5);
    const float age = laps == glm::dvec3(0.0) ? block.age[lane] : std::abs(block.age[lane]);
    const Tumble& tumble = self.tumbles[index];
    const glm::quat turn(from_rotation_vector(glm::dvec3(tumble.spin) * self.elapsed));
    const float viscous = 6.0F * pi * self.atmosphere.medium().viscosity * block.radius[lane];
    particles[index] = {.position = self.middle + (fraction - laps) * size,
                        .velocity = velocity,
                        .rotation = turn * tumble.start,
                        .radius = block.radius[lane],
                        .density = block.density[lane],
                        .speed = glm::length(velocity),
                        .force = block.drag[lane] + viscous * glm::length(drift),
                        .age = std::max(age - static_cast<float>(lead), 0.0F)};
  }
}

void ParticleSystem::read_points(const glm::dvec3& origin, std::vector<glm::vec4>& points) const {
  points.resize(impl_->swarm.blocks.size() * simd::block_size);
  locate_swarm(impl_->swarm, static_cast<float>(impl_->lead()), impl_->middle - origin,
               points.data());
  points.resize(impl_->count);
}

}  // namespace flounce
