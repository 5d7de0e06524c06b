#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flounce/environment.hpp"
#include "flounce/glm.hpp"
#include "flounce/transform.hpp"

// Rain and snow. All but ParticleSystem are plain values, which any threads may read while none
// writes. The functions keep no argument, and may run on any threads at once.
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
  std::string name;  ///< Empty for the preset's.
  ParticlePreset preset = ParticlePreset::snow;
  int count = 2000;
  ParticleBox box;                         ///< One that leaves it comes back in at the other side.
  std::optional<float> radius;             ///< m.
  std::optional<float> radius_variation;   ///< The fraction by which it may differ, either way.
  std::optional<float> density;            ///< kg/m³.
  std::optional<float> density_variation;  ///< Likewise.
  std::optional<float> cohesion;           ///< How strongly neighbours clump; 0 for not at all.
  int seed = 0;

  bool operator==(const Particles&) const = default;
};

/// The same with all that was not set filled in from the preset, the name included.
[[nodiscard]] Particles with_preset(Particles particles);

/// Reports each value outside its range. Paths are relative to the value given.
[[nodiscard]] Diagnostics validate(const Particles& particles);

/// One drop or flake, in the world.
struct Particle {
  glm::dvec3 position{0.0};                    ///< m.
  glm::vec3 velocity{0.0F};                    ///< m/s.
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};  ///< Its tumble.
  float radius = 0.0F;                         ///< m.
  float density = 0.0F;                        ///< kg/m³.
  float speed = 0.0F;                          ///< m/s.
  float force = 0.0F;                          ///< Of drag and cohesion; N.
  float age = 0.0F;                            ///< Since it last came into the box; s.

  bool operator==(const Particle&) const = default;
};

/// Particles in motion. They take fixed steps, so they move the same at any frame rate. A system
/// copies its arguments, and is for one thread at a time.
class ParticleSystem {
 public:
  /// Fills the box with particles that already fall and drift, at `time` in seconds. The three
  /// values must pass validate.
  ParticleSystem(const Particles& particles, const Wind& wind, const Medium& medium,
                 double time = 0.0);
  ParticleSystem(ParticleSystem&&) noexcept;
  ParticleSystem& operator=(ParticleSystem&&) noexcept;
  ParticleSystem(const ParticleSystem&) = delete;
  ParticleSystem& operator=(const ParticleSystem&) = delete;
  ~ParticleSystem();

  /// The motion carries on. Both must pass validate.
  void set_flow(const Wind& wind, const Medium& medium);
  /// A time that has passed, or is not finite, changes nothing.
  void advance_to(double time);

  /// What it was made from, after with_preset.
  [[nodiscard]] const Particles& settings() const;

  /// \name The present frame. Each replaces its vector's contents, always in the same order.
  /// \{
  void read(std::vector<Particle>& particles) const;
  /// Much quicker: only each one's offset from `origin`, and its radius; m.
  void read_points(const glm::dvec3& origin, std::vector<glm::vec4>& points) const;
  /// \}

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
