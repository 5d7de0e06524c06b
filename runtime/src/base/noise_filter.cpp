#include "base/noise_filter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace flounce {
namespace {

/// Samples that are further apart than this are motion, however rough: 10°, 10 cm or 0.3.
double widest_noise(Signal signal) {
  if (is_rotation(signal)) {
    return glm::radians(10.0) / 2.0;
  }
  return signal == Signal::weight ? 0.3 : 0.1;
}

}  // namespace

NoiseFilter::Tick::Tick(const std::array<double, 4>& times, double smoothing)
    : seconds(times[0] - times[1]), tolerance(4.0 * smoothing) {
  constexpr double memory = 0.1;  // Of a signal that only trembles; s.
  least_gain = 1.0 - std::exp(-seconds / (memory * smoothing));

  // The third divided difference, scaled so that white noise keeps its variance.
  double squares = 0.0;
  for (std::size_t i = 0; i < times.size(); ++i) {
    double product = 1.0;
    for (std::size_t other = 0; other < times.size(); ++other) {
      product *= other == i ? 1.0 : times[i] - times[other];
    }
    difference[i] = 1.0 / product;
    squares += difference[i] * difference[i];
  }
  for (double& weight : difference) {
    weight = std::isnormal(squares) ? weight / std::sqrt(squares) : 0.0;
  }
}

// Successive differences of noise point opposite ways, and those of motion the same way. A blink or
// a jolt looks like noise for a few samples, which a quantile passes over.
double NoiseFilter::measure_variance(Signal signal, const Tick& tick) {
  bool is_wide = false;
  glm::dvec4 difference(0.0);
  for (std::size_t i = 1; i < samples_.size(); ++i) {
    difference += (samples_[i] - samples_[0]) * tick.difference[i];
    is_wide |= glm::distance(samples_[i], samples_[0]) > widest_noise(signal);
  }
  difference *= is_wide ? 0.0 : 1.0;
  constexpr double for_white_noise = -0.6;
  variances_[next_] = static_cast<float>(glm::dot(difference, difference_) / for_white_noise);
  next_ = (next_ + 1) % variances_.size();
  difference_ = difference;

  constexpr std::ptrdiff_t most = 8;  // Of the 15.
  constexpr std::ptrdiff_t quantile = 9;
  if (std::ranges::count_if(variances_, [](float each) { return each > 0.0F; }) < most) {
    return 0.0;
  }
  std::array sorted = variances_;
  std::ranges::nth_element(sorted, sorted.begin() + quantile);
  return sorted[quantile];
}

glm::dvec4 NoiseFilter::filter(Signal signal, const glm::dvec4& sample, const Tick& tick) {
  samples_ = {sample, samples_[0], samples_[1], samples_[2]};
  const double variance = measure_variance(signal, tick);
  const glm::dvec4 miss = sample - aligned(signal, value_ + velocity_ * tick.seconds, sample);
  drift_ = glm::mix(drift_, miss, 0.4);

  // Misses that keep to one side are motion, and raise the gain toward 1.
  double alpha = 1.0;
  if (variance > 0.0 && difference_ != glm::dvec4(0.0)) {
    const double surprise = glm::dot(drift_, drift_) / (tick.tolerance * variance);
    alpha -= (1.0 - tick.least_gain) / (1.0 + surprise * surprise);
  }
  const double beta = alpha * alpha / (2.0 - alpha);  // Benedict and Bordner's.
  value_ = sample - miss * (1.0 - alpha);
  velocity_ += miss * (beta / tick.seconds);
  if (is_rotation(signal)) {  // It keeps to the unit sphere, so that a steady turn is no surprise.
    value_ = aligned(signal, value_, sample);
    velocity_ -= value_ * glm::dot(value_, velocity_);
  }
  if (signal != Signal::weight) {
    return value_;
  }
  const auto& [a, b, c, d] = samples_;
  return glm::clamp(value_, glm::min(glm::min(a, b), glm::min(c, d)),
                    glm::max(glm::max(a, b), glm::max(c, d)));
}

void NoiseFilter::restart(const glm::dvec4& sample) {
  samples_.fill(sample);
  value_ = sample;
  difference_ = velocity_ = drift_ = glm::dvec4(0.0);
}

}  // namespace flounce
