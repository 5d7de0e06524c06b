#include <algorithm>
#include <map>

#include "assets/clips/humanoid.hpp"
#include "base/portable_math.hpp"

namespace flounce {
namespace {

constexpr glm::vec3 leftward(1.0F, 0.0F, 0.0F);
constexpr glm::vec3 upward(0.0F, 1.0F, 0.0F);

/// Spines and hands are not straight in anyone's T-pose, so they are turned only from further off.
constexpr float natural_bend = glm::radians(20.0F);

/// The way that a bone points in the T-pose: from itself to `end`.
struct Aim {
  Index end = no_index;
  glm::vec3 direction{0.0F};
  bool is_limb = false;
};

glm::vec3 nearest_axis(const glm::vec3& direction) {
  const glm::vec3 size = glm::abs(direction);
  const int axis = size.y >= std::max(size.x, size.z) ? 1 : (size.x > size.z ? 0 : 2);
  return glm::mat3(1.0F)[axis] * signs_of(direction)[axis];
}

float angle_between(const glm::vec3& a, const glm::vec3& b) {
  return portable::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

class Straightener {
 public:
  Straightener(const Humanoid& humanoid, std::span<const BoneFrame> pose)
      : humanoid_(humanoid), pose_(pose) {}

  /// From one role's bone to another's, or zero if either is absent.
  [[nodiscard]] glm::vec3 line(const std::string& from, const std::string& to) const {
    const Index start = bone_in(humanoid_, from);
    const Index end = bone_in(humanoid_, to);
    return start == no_index || end == no_index ? glm::vec3(0.0F)
                                                : pose_[end].position - pose_[start].position;
  }

  [[nodiscard]] bool is_standing() const {
    const glm::vec3 legs = line("leftUpperLeg", "leftFoot") + line("rightUpperLeg", "rightFoot");
    return angle_between(line("hips", "head"), -legs) < glm::radians(60.0F);
  }

  /// A figure that was posed to be bound has nearly straight knees and elbows.
  [[nodiscard]] bool is_moving() const {
    float bend = 0.0F;
    for (const std::string side : {"left", "right"}) {
      bend = std::max({bend,
                       angle_between(line(side + "UpperLeg", side + "LowerLeg"),
                                     line(side + "LowerLeg", side + "Foot")),
                       angle_between(line(side + "UpperArm", side + "LowerArm"),
                                     line(side + "LowerArm", side + "Hand"))});
    }
    return bend > glm::radians(50.0F);
  }

  [[nodiscard]] bool plays(Index bone, std::initializer_list<const char*> roles) const {
    return std::ranges::any_of(roles,
                               [&](const char* role) { return bone_in(humanoid_, role) == bone; });
  }

  [[nodiscard]] glm::quat facing(bool faces_backward) const {
    const glm::quat upright = shortest_turn(nearest_axis(line("hips", "head")), upward);
    glm::vec3 left =
        upright * (line("rightUpperLeg", "leftUpperLeg") + line("rightUpperArm", "leftUpperArm"));
    left = direction_or({left.x, 0.0F, left.z}, faces_backward ? -leftward : leftward);
    if (angle_between(left, nearest_axis(left)) < glm::radians(10.0F)) {
      left = nearest_axis(left);  // A figure that is not quite symmetric still faces along an axis.
    }
    return portable::angle_axis(portable::atan2(left.z, left.x), upward) * upright;
  }

  [[nodiscard]] std::map<Index, Aim> aims() const {
    std::map<Index, Aim> aims;
    const auto add = [&](const std::string& from, const std::string& to, const glm::vec3& direction,
                         bool is_limb) {
      if (line(from, to) != glm::vec3(0.0F)) {
        aims[bone_in(humanoid_, from)] = {bone_in(humanoid_, to), direction, is_limb};
      }
    };
    add("hips", "head", upward, false);
    for (const std::string side : {"left", "right"}) {
      const glm::vec3 outward = side == "left" ? leftward : -leftward;
      add(side + "UpperLeg", side + "LowerLeg", -upward, true);
      add(side + "LowerLeg", side + "Foot", -upward, true);
      add(side + "UpperArm", side + "LowerArm", outward, true);
      add(side + "LowerArm", side + "Hand", outward, true);
      add(side + "Hand", side + "MiddleProximal", outward, false);
      for (const char* name : {"Index", "Middle", "Ring", "Little"}) {
        const std::string finger = side + name;
        add(finger + "Proximal", finger + "Intermediate", outward, false);
        add(finger + "Intermediate", finger + "Distal", outward, false);
      }
    }
    return aims;
  }

 private:
  const Humanoid& humanoid_;
  std::span<const BoneFrame> pose_;
};

}  // namespace

glm::quat squared_up(const glm::quat& rotation) {
  const glm::vec3 x = nearest_axis(rotation * leftward);
  const glm::vec3 y = nearest_axis(rotation * upward * (1.0F - glm::abs(x)));
  return glm::quat_cast(glm::mat3(x, y, glm::cross(x, y)));
}

TPose to_t_pose(const Model& model, const Humanoid& humanoid, std::span<const BoneFrame> pose,
                bool faces_backward, float leeway) {
  const Straightener figure(humanoid, pose);
  TPose result{.facing = figure.facing(faces_backward),
               .was_standing = figure.is_standing(),
               .was_moving = figure.is_moving()};
  const std::map<Index, Aim> aims = figure.aims();
  std::vector<glm::quat> turns;  // Each takes a bone from the pose to the T-pose.
  for (Index bone = 0; bone < pose.size(); ++bone) {
    const Index parent = model.bones[bone].parent;
    glm::quat turn = parent == no_index ? result.facing : turns[parent];
    if (result.was_moving &&
        figure.plays(bone, {"hips", "spine", "chest", "upperChest", "neck", "head"})) {
      // Joints do not show how a trunk is bent, but riggers lay its bones along the model's axes.
      turn = squared_up(turn * pose[bone].rotation) * glm::conjugate(pose[bone].rotation);
    } else if (const auto found = aims.find(bone); found != aims.end()) {
      const auto& [end, direction, is_limb] = found->second;
      const glm::vec3 along = direction_or(pose[end].position - pose[bone].position, direction);
      if (angle_between(turn * along, direction) > (is_limb ? leeway : natural_bend)) {
        turn = shortest_turn(turn * along, direction) * turn;
      }
      if (is_limb) {
        result.largest_turn =
            std::max(result.largest_turn, angle_between(result.facing * along, direction));
      }
    } else if (figure.plays(bone, {"leftFoot", "rightFoot"})) {
      // Under a leg that is only a little apart, a foot is flat on the ground already.
      const glm::vec3 tilted = turn * glm::conjugate(result.facing) * upward;
      turn = angle_between(tilted, upward) < glm::radians(15.0F) ? result.facing : turn;
    }
    turns.push_back(turn);
    result.rotations.push_back(turn * pose[bone].rotation);
  }
  return result;
}

}  // namespace flounce
