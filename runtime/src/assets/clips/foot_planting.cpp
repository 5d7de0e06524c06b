// Legs of other proportions, turned by the same angles, put their feet elsewhere: they slide, sink
// and float. The whole figure is moved to suit the foot that bears it, which keeps every angle.
// Only where both feet are down does two-bone IK make up the difference between them.
#include "assets/clips/foot_planting.hpp"

#include <algorithm>

#include "base/portable_math.hpp"

namespace flounce {
namespace {

// In leg lengths.
constexpr float planted_lift = 0.03F;    ///< A foot this low bears weight in full,
constexpr float free_lift = 0.15F;       ///< and one this high bears none.
constexpr float release_travel = 0.25F;  ///< A foot's offset falls to 1/e as it goes this far.

glm::vec3 level_part(const glm::vec3& vector) { return {vector.x, 0.0F, vector.z}; }

/// Whether the clip ends in the pose that it begins in.
bool is_cycle(std::span<const LegPoses> poses, float leg_length) {
  return std::ranges::equal(poses.front(), poses.back(), [&](const LegPose& a, const LegPose& b) {
    return glm::distance(a.foot.ankle - a.hip, b.foot.ankle - b.hip) < 0.02F * leg_length;
  });
}

/// At each time, the move that takes a foot to where it should be. Its level part undoes all that
/// the foot slides beyond the source's, and fades with the distance travelled, so never while the
/// foot stands.
std::vector<glm::vec3> foot_offsets(std::span<const LegPoses> poses, std::size_t side,
                                    float leg_length) {
  std::vector<glm::vec3> offsets(poses.size(), glm::vec3(0.0F));
  // A cycle is run twice, so that it begins with the offset that it ends with.
  for (int pass = is_cycle(poses, leg_length) ? 2 : 1; pass > 0; --pass) {
    offsets.front() = offsets.back();
    for (std::size_t key = 1; key < poses.size(); ++key) {
      const LegPose& before = poses[key - 1][side];
      const LegPose& now = poses[key][side];
      const float on_toe = glm::smoothstep(0.0F, planted_lift * leg_length,
                                           now.source_foot.ankle_lift - now.source_foot.toe_lift);
      const auto travel = [&](const FootPose& from, const FootPose& to) {
        return level_part(glm::mix(to.ankle - from.ankle, to.toe - from.toe, on_toe));
      };
      const glm::vec3 wanted = travel(before.source_foot, now.source_foot);
      offsets[key] = (offsets[key - 1] + wanted - travel(before.foot, now.foot)) *
                     portable::exp(-glm::length(wanted) / (release_travel * leg_length));
    }
  }
  for (std::size_t key = 0; key < poses.size(); ++key) {
    offsets[key].y = poses[key][side].source_foot.lift() - poses[key][side].foot.lift();
  }
  return offsets;
}

/// The turns of thigh and shin that move the ankle by `move`: the knee bends until the leg is as
/// long as it must be, and then the leg swings from the hip.
std::array<glm::quat, 2> two_bone_ik(const LegPose& leg, const glm::vec3& move, float leg_length) {
  const glm::vec3 thigh = leg.knee - leg.hip;
  const glm::vec3 shin = leg.foot.ankle - leg.knee;
  const glm::vec3 goal = thigh + shin + move;
  // With a and b the bones' parts at right angles to the knee's axis, and θ the bend,
  // |goal|² = |a|² + |b|² + 2|a||b| cos θ + (the leg's part along the axis)².
  const glm::vec3& axis = leg.knee_axis;
  const glm::vec3 a = thigh - axis * glm::dot(thigh, axis);
  const glm::vec3 b = shin - axis * glm::dot(shin, axis);
  const float product = glm::length(a) * glm::length(b);
  if (glm::length(move) < 1e-5F * leg_length || !std::isnormal(product)) {
    return {no_rotation, no_rotation};
  }
  const float bend = portable::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b));
  const float growth = length_squared(goal) - length_squared(thigh + shin);
  const float cosine = portable::cos(bend) + growth / (2.0F * product);
  float turn = portable::acos(std::clamp(cosine, -1.0F, 1.0F)) - bend;
  if (bend < 0.0F) {  // A knee that is bent backward comes forward gradually as the leg shortens.
    turn *= std::clamp(-growth / (0.005F * leg_length * leg_length), 0.0F, 1.0F);
  }
  const glm::quat knee = portable::angle_axis(turn, axis);
  const glm::quat swing =
      shortest_turn(direction_or(thigh + knee * shin, axis), direction_or(goal, axis));
  return {swing, swing * knee};
}

/// How far the hip must come down for the ankle to move by `move`. A leg may use half its slack,
/// since a knee snaps as it comes straight.
float drop_to_reach(const LegPose& leg, const glm::vec3& move) {
  const glm::vec3 line = leg.foot.ankle - leg.hip;
  const float straight = glm::distance(leg.hip, leg.knee) + glm::distance(leg.knee, leg.foot.ankle);
  const float excess = glm::length(line + move) - (glm::length(line) + straight) / 2.0F;
  return std::max(excess, 0.0F) * std::max(-direction_or(line + move, {}).y, 0.0F);
}

LegCorrection correct_legs(const LegPoses& legs, const std::array<glm::vec3, 2>& offsets,
                           float leg_length) {
  const auto bearing = [&](float lift) {
    return 1.0F - glm::smoothstep(planted_lift * leg_length, free_lift * leg_length, lift);
  };
  const std::array lifts{legs[0].source_foot.lift(), legs[1].source_foot.lift()};
  const float lowest = std::min(lifts[0], lifts[1]);
  const std::array weights{bearing(lifts[0] - lowest), bearing(lifts[1] - lowest)};
  LegCorrection correction{(offsets[0] * weights[0] + offsets[1] * weights[1]) /
                           (weights[0] + weights[1])};
  const auto ankle_move = [&](std::size_t side) {
    glm::vec3 move = (offsets[side] - correction.shift) * bearing(lifts[side]);
    // A foot in the air is left as it is, unless it would dip into the floor.
    move.y = std::max(move.y, offsets[side].y - correction.shift.y - std::max(lifts[side], 0.0F));
    return move;
  };
  constexpr int rounds = 4;  // Each leaves sin² of a leg's slant of its excess.
  for (int round = 0; round < rounds; ++round) {
    correction.shift.y -=
        std::max(drop_to_reach(legs[0], ankle_move(0)), drop_to_reach(legs[1], ankle_move(1)));
  }
  for (std::size_t side = 0; side < legs.size(); ++side) {
    const auto [thigh, shin] = two_bone_ik(legs[side], ankle_move(side), leg_length);
    correction.thighs[side] = thigh;
    correction.shins[side] = shin;
  }
  return correction;
}

}  // namespace

std::vector<LegCorrection> plant_feet(std::span<const LegPoses> poses, float leg_length) {
  const std::vector<glm::vec3> left = foot_offsets(poses, 0, leg_length);
  const std::vector<glm::vec3> right = foot_offsets(poses, 1, leg_length);
  std::vector<LegCorrection> corrections;
  corrections.reserve(poses.size());
  for (std::size_t key = 0; key < poses.size(); ++key) {
    corrections.push_back(correct_legs(poses[key], {left[key], right[key]}, leg_length));
  }
  return corrections;
}

}  // namespace flounce
