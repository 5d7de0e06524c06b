#pragma once

#include <array>
#include <random>
#include <span>

namespace flounce::fitting {

/// A place in the space that is searched. Each coordinate is scaled so that 1 is a fair step.
using Genome = std::array<float, 5>;

/// A (μ/μ_w, λ) evolution strategy with mirrored sampling. It reads only the ranks within one
/// generation, so each generation may be tried on other motions.
class Evolution {
 public:
  static constexpr std::size_t population = 8;

  explicit Evolution(const Genome& start) : mean_(start) {}

  [[nodiscard]] const Genome& mean() const { return mean_; }

  /// Draws a generation, each coordinate `step` away from the mean.
  const std::array<Genome, population>& ask(float step);

  /// Moves the mean toward the better half of that generation.
  void tell(std::span<const double, population> losses);

 private:
  Genome mean_;
  std::array<Genome, population> offspring_{};
  std::mt19937 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a fit must be repeatable.
};

}  // namespace flounce::fitting
