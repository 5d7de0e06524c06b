#include "stress/trials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/portable_math.hpp"
#include "model/rest_size.hpp"

namespace flounce::stress {
namespace {

constexpr double full_turn = 2.0 * std::numbers::pi;
constexpr double frame_seconds = 1.0 / 60.0;
constexpr double shake_seconds = 3.0;

glm::quat turned(double radians, const glm::vec3& axis) {
  return portable::angle_axis(static_cast<float>(radians), axis);
}

/// Side to side, to and fro, then up and down, a second each, at 3 Hz and with a rock of 10°.
WorldTransform shaken(double time, double size) {
  constexpr std::array<int, 3> axes{0, 2, 1};
  const auto second = static_cast<std::size_t>(time);
  const double wave = std::sin(full_turn * time / 2.0) * std::sin(3.0 * full_turn * time);
  WorldTransform root;
  glm::vec3 axis(0.0F);
  axis[axes[second % axes.size()]] = 1.0F;
  root.position = glm::dvec3(axis) * (0.05 * size * wave);
  // About the axis of travel, so that the two do not add up at the head.
  root.rotation = turned(glm::radians(10.0) * wave, axis);
  return root;
}

/// Two turns in two seconds, which peak at two a second.
WorldTransform spun(double time) {
  const double fraction = std::min(time / 2.0, 1.0);
  return {.rotation =
              turned(2.0 * (full_turn * fraction - std::sin(full_turn * fraction)), {0, 1, 0})};
}

/// Lifted by half its size in a second, then let fall, to stop dead.
WorldTransform dropped(double time, double size) {
  constexpr double fall_seconds = 0.4;  // That of a person under real gravity.
  const double fallen = std::min((time - 1.0) / fall_seconds, 1.0);
  const double fraction =
      time < 1.0 ? (1.0 - std::cos(full_turn * time / 2.0)) / 2.0 : 1.0 - fallen * fallen;
  return {{0.0, 0.5 * size * fraction, 0.0}};
}

template <typename RootAt>
std::vector<Update> at_steady_rate(double seconds, const RootAt& root_at) {
  std::vector<Update> updates;
  for (long frame = 1; frame <= std::lround(seconds / frame_seconds); ++frame) {
    updates.push_back({frame_seconds, root_at(static_cast<double>(frame) * frame_seconds)});
  }
  return updates;
}

/// In mid-shake it is carried far off and turned round, and a second later brought back.
std::vector<Update> carried_off(double size, std::optional<Teleport> out,
                                std::optional<Teleport> back) {
  std::vector<Update> updates =
      at_steady_rate(2.0, [&](double time) { return shaken(time, size); });
  // It leaves in mid-stroke, at a speed that is kept; a reset must come at a stroke's end.
  constexpr std::size_t leaves = 29;
  constexpr std::size_t returns = 94;
  const glm::quat about = turned(full_turn / 3.0, {0, 1, 0});
  const glm::dvec3 away(10.0 * std::max(size, 1.0), 0.0, 0.0);
  for (std::size_t i = leaves; i < returns; ++i) {
    WorldTransform& root = updates[i].root;
    root = {away + glm::dquat(about) * root.position, about * root.rotation};
  }
  updates[leaves].teleport = out;
  updates[returns].teleport = back;
  return updates;
}

/// The shake at 15 fps, then with frames of no length and long ones, at 2 fps, and over a hitch.
std::vector<Update> starved(double size) {
  std::vector<double> lengths(15, 1.0 / 15.0);
  lengths.insert(lengths.end(), {0.2, 0.0, 0.004, 0.13, 0.0, 0.25, 0.016, 0.5, 0.5, 5.0, 0.1});
  std::vector<Update> updates;
  double time = 0.0;
  for (const double seconds : lengths) {
    time += seconds;
    updates.push_back({seconds, shaken(time, size)});
  }
  updates.push_back({0.5});
  return updates;
}

/// A second of uneven frames, which bring out a tremble that even ones can hide.
std::vector<Update> rested() {
  std::vector<Update> updates;
  for (int round = 0; round < 10; ++round) {
    for (const double seconds : {0.008, 0.033, 0.013, 0.027, 0.019}) {
      updates.push_back({seconds});
    }
  }
  return updates;
}

}  // namespace

double size_of(const Model& model) {
  constexpr float least_size = 0.05F;  // m; a model may be a single bone.
  return std::max(least_size, rest_size(model));
}

std::vector<Update> updates_of(Trial trial, double size, double clip_seconds) {
  switch (trial) {
    case Trial::shake:
      return at_steady_rate(shake_seconds, [&](double time) { return shaken(time, size); });
    case Trial::spin:
      return at_steady_rate(2.5, spun);
    case Trial::drop:
      return at_steady_rate(2.2, [&](double time) { return dropped(time, size); });
    case Trial::teleport:
      return carried_off(size, Teleport::keep, Teleport::reset);
    case Trial::jump:
      return carried_off(size, std::nullopt, std::nullopt);
    case Trial::starve:
      return starved(size);
    case Trial::clip:
      return at_steady_rate(clip_seconds, [](double) { return WorldTransform{}; });
    case Trial::rest:
      break;
  }
  return rested();
}

}  // namespace flounce::stress
