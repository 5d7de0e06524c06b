#include "support/player.hpp"

#include <algorithm>
#include <stdexcept>

namespace flounce::testing {

Blueprint must_compile(const Rig& rig, const Model& model) {
  const Result<Blueprint> blueprint = compile(rig, std::make_shared<Model>(model));
  if (!blueprint) {
    throw std::invalid_argument(to_string(blueprint.diagnostics));
  }
  return *blueprint;
}

Player::Player(const Model& model, const Rig& rig)
    : character(must_compile(rig, model), solver_under_test), pose(rest_pose(model)) {}

void Player::update(double seconds) {
  started_ = true;
  time += seconds;
  if (animate) {
    animate(*this);
  }
  character.update({pose, {}, root, props, wind}, seconds);
}

void Player::play(double seconds, double fps, const std::function<void()>& watch) {
  if (!started_) {
    update(0.0);
  }
  for (long frames = std::lround(seconds * fps); frames > 0; --frames) {
    update(1.0 / fps);
    if (watch) {
      watch();
    }
  }
}

Index Player::bone(std::string_view name) const {
  const std::vector<Bone>& bones = character.blueprint().model().bones;
  const auto found = std::ranges::find(bones, name, &Bone::name);
  if (found == bones.end()) {
    throw std::invalid_argument("no bone " + std::string(name));
  }
  return static_cast<Index>(found - bones.begin());
}

Index Player::body(std::string_view name) const {
  const std::optional<Index> found = character.blueprint().find(PartKind::body, name);
  if (!found) {
    throw std::invalid_argument("no body " + std::string(name));
  }
  return *found;
}

BodyState Player::state(std::string_view body_name) const {
  return character.body_state(body(body_name));
}

glm::dmat4 Player::matrix(std::string_view bone_name) const {
  glm::dmat4 product(1.0);
  for (Index index = bone(bone_name); index != no_index;
       index = character.blueprint().model().bones[index].parent) {
    product = glm::dmat4(to_matrix(character.pose()[index])) * product;
  }
  return to_matrix(root, character.scale()) * product;
}

glm::dvec3 Player::position(std::string_view bone_name) const { return matrix(bone_name)[3]; }

glm::dvec3 Player::position_in_root(std::string_view bone_name) const {
  return glm::inverse(to_matrix(root, character.scale())) * matrix(bone_name)[3];
}

const Transform& Player::local(std::string_view bone_name) const {
  return character.pose()[bone(bone_name)];
}

double angle_between(const glm::quat& first, const glm::quat& second) {
  return glm::degrees(
      glm::length(to_rotation_vector(glm::conjugate(glm::dquat(first)) * glm::dquat(second))));
}

double angle_between(const glm::dvec3& first, const glm::dvec3& second) {
  return glm::degrees(std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second)));
}

double pose_difference(const Player& first, const Player& second) {
  double widest = 0.0;
  for (std::size_t bone = 0; bone < first.pose.size(); ++bone) {
    const double angle = angle_between(first.character.pose()[bone].rotation,
                                       second.character.pose()[bone].rotation);
    widest = std::isnan(angle) ? 180.0 : std::max(widest, angle);
  }
  return widest;
}

bool identical(const Player& first, const Player& second) {
  return std::ranges::equal(first.character.pose(), second.character.pose());
}

bool has_finite_pose(const Player& player) {
  return std::ranges::all_of(player.character.pose(), [](const Transform& local) {
    return is_finite(local.position) && is_finite(local.rotation) && is_finite(local.scale);
  });
}

void Oscillation::add(double time, double value) {
  const std::size_t count = values_.size();
  if (count >= 1 && values_.back() < 0.0 && value >= 0.0) {
    crossings_.push_back(time - (time - time_) * value / (value - values_.back()));
  }
  if (count >= 2 && values_.back() > std::max(values_[count - 2], 0.0) && values_.back() >= value) {
    // The top of the parabola through the last three samples.
    const double slope = (value - values_[count - 2]) / 2.0;
    const double bend = value - 2.0 * values_.back() + values_[count - 2];
    peaks_.push_back(values_.back() - slope * slope / (2.0 * bend));
  }
  values_.push_back(value);
  time_ = time;
}

double Oscillation::period() const {
  return (crossings_.at(crossings_.size() - 1) - crossings_.at(0)) /
         static_cast<double>(crossings_.size() - 1);
}

double Oscillation::damping_ratio() const {
  const double decrement = std::log(peaks_.at(0) / peaks_.at(1));
  return decrement / std::hypot(2.0 * pi, decrement);
}

}  // namespace flounce::testing
