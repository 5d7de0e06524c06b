#include "base/signals.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>

namespace flounce {
namespace {

/// In metres, or in radians for a rotation.
double signal_distance(Signal signal, const glm::dvec4& a, const glm::dvec4& b) {
  return is_rotation(signal) ? 2.0 * std::acos(std::min(std::abs(glm::dot(a, b)), 1.0))
                             : glm::distance(a, b);
}

/// A bone's position may be in any units, and an eye does shut in one sample.
double least_leap(Signal signal) {
  if (is_rotation(signal)) {
    return glm::radians(25.0);
  }
  return signal == Signal::root_position ? 0.25 : INFINITY;
}

glm::dvec4 unit_or_zero(const glm::dvec4& value) {
  const double length = glm::length(value);
  return length > 1e-6 ? value / length : glm::dvec4(0.0);
}

}  // namespace

bool is_plausible(Signal signal, const glm::dvec4& value) {
  const double largest = signal == Signal::root_position ? 1e15 : 1e12;
  return glm::all(glm::lessThan(glm::abs(value), glm::dvec4(largest)));
}

glm::dvec4 aligned(Signal signal, const glm::dvec4& value, const glm::dvec4& last) {
  if (!is_rotation(signal)) {
    return value;
  }
  const bool is_unit = std::abs(glm::dot(value, value) - 1.0) < 1e-5;
  return (is_unit ? value : unit_or_zero(value)) * (glm::dot(value, last) < 0.0 ? -1.0 : 1.0);
}

bool is_spike(Signal signal, const std::array<glm::dvec4, 3>& values) {
  if (values[0] == values[1]) {
    return false;
  }
  const double height = std::min(signal_distance(signal, values[0], values[1]),
                                 signal_distance(signal, values[1], values[2]));
  return height > least_leap(signal) &&
         signal_distance(signal, values[0], values[2]) < 0.5 * height;
}

Arrival arrival_of(Signal signal, const std::array<glm::dvec4, 3>& values, double ratio) {
  if (values[1] == values[2]) {
    return Arrival::smooth;
  }
  const double excess = signal_distance(signal, values[1], values[2]) -
                        2.0 * ratio * signal_distance(signal, values[0], values[1]);
  if ((signal == Signal::root_position && excess > 0.5) ||
      (signal == Signal::root_rotation && excess > glm::radians(60.0))) {
    return Arrival::jump;
  }
  return excess > least_leap(signal) ? Arrival::leap : Arrival::smooth;
}

std::array<double, 4> cubic_weights(const std::array<double, 4>& times, double time) {
  const double span = times[2] - times[1];
  if (span <= 0.0) {
    return {0.0, 1.0, 0.0, 0.0};
  }
  const double t = std::clamp((time - times[1]) / span, 0.0, 1.0);
  const double eased = t * t * (3.0 - 2.0 * t);
  const double leaving = t * (1.0 - t) * (1.0 - t) * span / (times[2] - times[0]);
  const double arriving = -t * t * (1.0 - t) * span / (times[3] - times[1]);
  return {-leaving, 1.0 - eased - arriving, eased + leaving, arriving};
}

glm::dvec4 interpolate(Signal signal, const std::array<glm::dvec4, 4>& values,
                       const std::array<double, 4>& weights) {
  glm::dvec4 sum = values[1];
  for (const std::size_t other : {0, 2, 3}) {
    sum += (values[other] - values[1]) * weights[other];
  }
  if (signal == Signal::held || sum == values[1]) {
    return values[1];
  }
  if (signal == Signal::weight) {
    return glm::clamp(sum, glm::min(values[1], values[2]), glm::max(values[1], values[2]));
  }
  return is_rotation(signal) ? unit_or_zero(sum) : sum;
}

glm::dvec4 crossfade(Signal signal, const glm::dvec4& from, const glm::dvec4& to, double fraction) {
  const glm::dvec4 start = aligned(signal, from, to);
  if (const double arc = signal_distance(signal, start, to) / 2.0;
      is_rotation(signal) && arc > 0.01) {
    const double ahead = std::sin(fraction * arc);  // So that it turns at an even speed.
    fraction = ahead / (ahead + std::sin((1.0 - fraction) * arc));
  }
  return interpolate(signal, {start, to, start, start}, {0.0, fraction, 1.0 - fraction, 0.0});
}

}  // namespace flounce
