#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>

#include "base/math.hpp"

// The values that a tracker sends over time, each held in four doubles.
namespace flounce {

enum class Signal : std::uint8_t {
  position,
  rotation,
  root_position,  ///< In metres. Unlike other signals, a root's may jump.
  root_rotation,
  weight,  ///< Never overshoots: an eyelid would go through its cheek.
  held,    ///< Steps from one sample to the next.
};

[[nodiscard]] inline bool is_rotation(Signal signal) {
  return signal == Signal::rotation || signal == Signal::root_rotation;
}

[[nodiscard]] inline glm::dvec4 to_signal(const glm::vec3& vector) { return {vector, 0.0}; }
[[nodiscard]] inline glm::dvec4 to_signal(const glm::dvec3& vector) { return {vector, 0.0}; }
[[nodiscard]] inline glm::dvec4 to_signal(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }

[[nodiscard]] inline glm::quat rotation_of(const glm::dvec4& value) {
  const glm::vec4 q(value);
  return {q.w, q.x, q.y, q.z};
}

/// False for a number that is not finite, or too large to mean anything.
[[nodiscard]] bool is_plausible(Signal signal, const glm::dvec4& value);

/// A rotation at unit length, and with the sign that is nearer `last`. Others are left as they are.
[[nodiscard]] glm::dvec4 aligned(Signal signal, const glm::dvec4& value, const glm::dvec4& last);

/// Of three samples in quick succession, whether the middle one went further out and back than a
/// person can.
[[nodiscard]] bool is_spike(Signal signal, const std::array<glm::dvec4, 3>& values);

/// How a sample follows from those before it.
enum class Arrival : std::uint8_t {
  smooth,
  leap,  ///< It is as far off as a spike would be, so it gives its neighbours no slope.
  jump,  ///< A root is in a new place, and nothing leads up to it.
};

/// Likewise of the last. What is only as fast as before is smooth. `ratio` is of the second
/// interval to the first.
[[nodiscard]] Arrival arrival_of(Signal signal, const std::array<glm::dvec4, 3>& values,
                                 double ratio);

/// The weights that a Hermite curve between the middle two of four times gives each. Its slope at
/// either is that of the chord between its neighbours, which may repeat at the ends of a track.
[[nodiscard]] std::array<double, 4> cubic_weights(const std::array<double, 4>& times, double time);

/// What holds still comes out exact.
[[nodiscard]] glm::dvec4 interpolate(Signal signal, const std::array<glm::dvec4, 4>& values,
                                     const std::array<double, 4>& weights);

[[nodiscard]] glm::dvec4 crossfade(Signal signal, const glm::dvec4& from, const glm::dvec4& to,
                                   double fraction);

}  // namespace flounce
