// Turns stances into the bones' rotations on a plain skeleton, from which they are retargeted.
#include <algorithm>
#include <map>

#include "assets/clips/humanoid.hpp"
#include "assets/motions/stance.hpp"
#include "base/portable_math.hpp"

namespace flounce::motions {
namespace {

constexpr float keys_per_second = 60.0F;
constexpr float thigh_length = 0.42F;
constexpr float shin_length = 0.41F;
constexpr glm::vec3 standing_ankle(0.09F, 0.08F, 0.0F);
constexpr glm::vec3 standing_hips(0.0F, 0.96F, 0.0F);
constexpr glm::vec3 hip_joint(0.09F, -0.05F, 0.0F);     // From the hips.
constexpr glm::vec3 ball_of_foot(0.0F, -0.07F, 0.13F);  // From the ankle.

glm::quat about(int axis, float degrees) {
  return portable::angle_axis(glm::radians(degrees), glm::mat3(1.0F)[axis]);
}

glm::quat turned(const glm::vec3& degrees) {
  return about(1, degrees.y) * about(0, degrees.x) * about(2, degrees.z);
}

/// Each bone in its parent, by role.
using Rotations = std::map<std::string, glm::quat>;

/// Two-bone IK for a left leg. The knee points the way that the foot does.
Rotations solve_leg(const Side& side, const Rigid& hips) {
  const glm::quat foot = turned(side.ankle);
  glm::vec3 ankle = standing_ankle + side.foot;
  // On tiptoe the heel rises, so that the toes stay out of the floor.
  ankle.y = std::max(ankle.y, standing_ankle.y + ball_of_foot.y - (foot * ball_of_foot).y);
  const glm::vec3 span = ankle - hips * hip_joint;
  const float reach = std::min(glm::length(span), 0.9995F * (thigh_length + shin_length));
  const auto angle_facing = [](float opposite, float first, float second) {
    return glm::degrees(portable::acos(std::clamp(
        (first * first + second * second - opposite * opposite) / (2.0F * first * second), -1.0F,
        1.0F)));
  };
  const glm::vec3 up = -glm::normalize(span);
  const glm::vec3 hinge = about(1, side.ankle.y) * glm::vec3(1.0F, 0.0F, 0.0F);
  const glm::vec3 forward = glm::normalize(glm::cross(hinge, up));
  const glm::quat thigh = glm::quat_cast(glm::mat3(glm::cross(up, forward), up, forward)) *
                          about(0, -angle_facing(shin_length, thigh_length, reach));
  const glm::quat knee = about(0, 180.0F - angle_facing(reach, thigh_length, shin_length));
  return {{"UpperLeg", glm::conjugate(hips.rotation) * thigh},
          {"LowerLeg", knee},
          {"Foot", glm::conjugate(thigh * knee) * foot}};
}

/// For a left arm. The shoulder shrugs as the arm passes the level.
Rotations solve_arm(const glm::vec3& arm) {
  const glm::quat shoulder = about(2, std::max(arm.x - 70.0F, 0.0F) * 0.2F);
  const glm::quat raised = about(1, -arm.y) * about(2, arm.x) * about(1, arm.y) * about(2, -90.0F);
  return {{"Shoulder", shoulder},
          {"UpperArm", glm::conjugate(shoulder) * raised},
          {"LowerArm", about(1, -arm.z)},
          {"Hand", about(2, -8.0F)}};
}

Rotations solve(const Stance& stance) {
  Rotations rotations{{"hips", about(1, stance.place.y) * turned(stance.hips)},
                      {"spine", turned(stance.chest * 0.5F)},
                      {"chest", turned(stance.chest * 0.5F)},
                      {"neck", turned(stance.head * 0.4F)},
                      {"head", turned(stance.head * 0.6F)}};
  for (const std::string& name : humanoid_sides) {
    const bool is_left = name == humanoid_sides[0];
    const Stance own = is_left ? stance : stance.mirrored();
    Rotations limbs = solve_leg(own.left, {standing_hips + own.shift, turned(own.hips)});
    limbs.merge(solve_arm(own.left.arm));
    for (const auto& [part, rotation] : limbs) {
      rotations[name + part] = mirrored(rotation, glm::vec3(is_left ? 1.0F : -1.0F, 1.0F, 1.0F));
    }
  }
  return rotations;
}

SourceModel make_skeleton() {
  SourceModel source{.format = "built-in", .metres_per_unit = 1.0F};
  const auto add = [&](const std::string& role, const std::string& parent, const glm::vec3& at) {
    source.model.bones.push_back({role, bone_in(source.humanoid, parent), {at}});
    source.humanoid[role] = static_cast<Index>(source.model.bones.size() - 1);
  };
  add("hips", "", standing_hips);
  add("spine", "hips", {0.0F, 0.09F, 0.0F});
  add("chest", "spine", {0.0F, 0.15F, 0.0F});
  add("neck", "chest", {0.0F, 0.24F, 0.0F});
  add("head", "neck", {0.0F, 0.1F, 0.0F});
  for (const std::string& side : humanoid_sides) {
    const glm::vec3 mirror(side == humanoid_sides[0] ? 1.0F : -1.0F, 1.0F, 1.0F);
    add(side + "UpperLeg", "hips", hip_joint * mirror);
    add(side + "LowerLeg", side + "UpperLeg", {0.0F, -thigh_length, 0.0F});
    add(side + "Foot", side + "LowerLeg", {0.0F, -shin_length, 0.0F});
    add(side + "Toes", side + "Foot", ball_of_foot);
    add(side + "Shoulder", "chest", glm::vec3(0.03F, 0.19F, 0.0F) * mirror);
    add(side + "UpperArm", side + "Shoulder", glm::vec3(0.13F, 0.0F, 0.0F) * mirror);
    add(side + "LowerArm", side + "UpperArm", glm::vec3(0.28F, 0.0F, 0.0F) * mirror);
    add(side + "Hand", side + "LowerArm", glm::vec3(0.25F, 0.0F, 0.0F) * mirror);
  }
  return source;
}

}  // namespace

SourceModel perform(const Loop& loop, const std::string& name) {
  SourceModel source = make_skeleton();
  const auto steps = static_cast<int>(std::lround(loop.seconds * keys_per_second));
  std::map<std::string, BoneTrack> tracks;
  for (int step = 0; step <= steps; ++step) {
    const float time = loop.seconds * static_cast<float>(step) / static_cast<float>(steps);
    const Stance stance = loop.stance_at(time);
    for (const auto& [role, rotation] : solve(stance)) {
      tracks[role].rotation.times.push_back(time);
      tracks[role].rotation.values.push_back(rotation);
    }
    Curve<glm::vec3>& path = tracks["hips"].position;
    path.times.push_back(time);
    path.values.push_back(glm::vec3(stance.place.x, 0.0F, stance.place.z) +
                          about(1, stance.place.y) * (standing_hips + stance.shift));
  }
  Clip& clip = source.clips.emplace_back(Clip{name, loop.seconds});
  for (auto& [role, track] : tracks) {
    track.bone = source.humanoid.at(role);
    clip.bones.push_back(std::move(track));
  }
  return source;
}

}  // namespace flounce::motions
