#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "base/math.hpp"
#include "flounce/character.hpp"

namespace flounce::testing {

/// What every Player runs on.
inline Solver solver_under_test = Solver::bullet;

/// Compiles a rig that is meant to be right; throws its diagnostics if it is not.
Blueprint must_compile(const Rig& rig, const Model& model);

/// Plays a character as a host would, and measures it in the world.
class Player {
 public:
  Player(const Model& model, const Rig& rig);

  Character character;
  WorldTransform root;
  std::vector<Transform> pose;
  std::vector<WorldTransform> props;
  glm::vec3 wind{0.0F};
  double time = 0.0;
  /// Sets the input for `time`, before each update.
  std::function<void(Player&)> animate;

  void update(double seconds);

  /// Places the rig if it has not yet started, then plays whole frames, calling `watch` after each.
  void play(double seconds, double fps = 60.0, const std::function<void()>& watch = {});

  [[nodiscard]] Index bone(std::string_view name) const;
  [[nodiscard]] Index body(std::string_view name) const;
  [[nodiscard]] BodyState state(std::string_view body_name) const;
  [[nodiscard]] glm::dmat4 matrix(std::string_view bone_name) const;
  [[nodiscard]] glm::dvec3 position(std::string_view bone_name) const;
  /// In the model's axes, at scale 1.
  [[nodiscard]] glm::dvec3 position_in_root(std::string_view bone_name) const;
  [[nodiscard]] const Transform& local(std::string_view bone_name) const;

 private:
  bool started_ = false;
};

/// In degrees.
double angle_between(const glm::quat& first, const glm::quat& second);
double angle_between(const glm::dvec3& first, const glm::dvec3& second);

/// The widest angle between two poses' local rotations, in degrees.
double pose_difference(const Player& first, const Player& second);

/// Whether two poses are the same to the bit.
bool identical(const Player& first, const Player& second);

bool has_finite_pose(const Player& player);

/// A signal that swings about zero, sampled at even times.
class Oscillation {
 public:
  void add(double time, double value);

  /// The mean time between upward crossings; s.
  [[nodiscard]] double period() const;
  [[nodiscard]] double last_peak() const { return peaks_.at(peaks_.size() - 1); }
  /// From the logarithmic decrement of the first two peaks.
  [[nodiscard]] double damping_ratio() const;

 private:
  std::vector<double> values_;
  double time_ = 0.0;
  std::vector<double> crossings_;
  std::vector<double> peaks_;
};

}  // namespace flounce::testing
