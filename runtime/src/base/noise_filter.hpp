#pragma once

#include <array>
#include <cstddef>

#include "base/signals.hpp"

namespace flounce {

/// An alpha-beta filter that measures its signal's noise, so it needs no tuning. A
/// clean signal passes unchanged, and a noisy one is not left behind by much more than its noise.
class NoiseFilter {
 public:
  /// What the filters of signals that are sampled together share.
  struct Tick {
    /// `times` are those of this sample and the three before, newest first; s.
    Tick(const std::array<double, 4>& times, double smoothing);

    double seconds = 0.0;
    double least_gain = 1.0;
    double tolerance = 0.0;              ///< Of drift, in variances of the noise.
    std::array<double, 4> difference{};  ///< Weighs the four samples: 0 for any parabola.
  };

  /// Takes the next sample, and gives it filtered.
  [[nodiscard]] glm::dvec4 filter(Signal signal, const glm::dvec4& sample, const Tick& tick);

  /// Takes a sample that the last ones say nothing about. It keeps its measure of the noise.
  void restart(const glm::dvec4& sample);

 private:
  [[nodiscard]] double measure_variance(Signal signal, const Tick& tick);

  std::array<glm::dvec4, 4> samples_{};  ///< Newest first.
  glm::dvec4 difference_{0.0};
  std::array<float, 15> variances_{};  ///< A ring of the last estimates.
  std::size_t next_ = 0;
  glm::dvec4 value_{0.0};
  glm::dvec4 velocity_{0.0};
  glm::dvec4 drift_{0.0};  ///< How far samples have lately been from their predictions.
};

}  // namespace flounce
