#pragma once

#include <glm/mat3x3.hpp>

#include "environment/flow.hpp"

namespace flounce {

/// The units and axes of a simulation, as the world sees them.
struct Viewpoint {
  glm::dvec3 origin{0.0};
  glm::dmat3 axes{1.0};  ///< Orthogonal.
  double size = 1.0;     ///< Of its metre; m.
  double pace = 1.0;     ///< Its seconds in one of the world's.
};

/// A world's wind and medium, made ready to be sampled from anywhere.
class Atmosphere {
 public:
  /// Both take only what has passed validate.
  void set_wind(const Wind& wind);
  void set_medium(const Medium& medium) { medium_ = medium; }

  [[nodiscard]] const Wind& wind() const { return wind_; }
  [[nodiscard]] const Medium& medium() const { return medium_; }

  /// At `time` in the world's seconds, with `gust` in its m/s added to the wind. Phases are worked
  /// out in doubles, so it is as exact far from the world's origin, and late, as at the start.
  [[nodiscard]] Flow flow(const Viewpoint& viewpoint, double time,
                          const glm::vec3& gust = {}) const;

  /// Whether the flow is the same at every time.
  [[nodiscard]] bool is_steady() const {
    return wind_.turbulence.strength == 0.0F && medium_.waves.amplitude == 0.0F;
  }

 private:
  struct WorldEddy {
    glm::dvec3 turns{0.0};  ///< 1/m.
    double phase = 0.0;
    double frequency = 0.0;  ///< Hz.
    glm::dvec3 velocity{0.0};
  };

  Wind wind_;  ///< With its layers rising.
  Medium medium_ = Medium::air;
  std::array<WorldEddy, eddy_count> eddies_{};
};

}  // namespace flounce
