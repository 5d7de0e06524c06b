// Arms that are turned by a slim actor's angles go into a figure with narrow shoulders, wide hips,
// a thick coat or a large head. Balls along each arm are moved out of the body by the least turns
// of shoulder and elbow: damped least squares, one contact at a time.
#include "assets/clips/arm_spacing.hpp"

#include <algorithm>
#include <array>

namespace flounce {
namespace {

constexpr int iterations = 12;
constexpr float widest_turn = glm::radians(45.0F);  // Of a joint. More would be another gesture.
constexpr float smoothing_time = 0.1F;              // To each side of a key; s.

/// The rotation vectors of shoulder and elbow, as columns.
using Turns = glm::mat2x3;

ArmCorrection correction_of(const Turns& turns) {
  return {from_rotation_vector(turns[0]), from_rotation_vector(turns[1])};
}

Turns turns_to_clear(const ArmPose& arm, std::span<const ArmBall> balls,
                     std::span<const BodyPart> body) {
  const glm::vec3 upper_arm = arm.elbow - arm.shoulder;
  const glm::vec3 forearm = arm.wrist - arm.elbow;
  // As long as the sine of the bend, so that a straight elbow is not bent backward.
  const glm::vec3 hinge = glm::cross(direction_or(upper_arm, {}), direction_or(forearm, {}));
  const float damping = 0.1F * length_squared(forearm) + 1e-12F;  // m².
  Turns turns(0.0F);
  ArmCorrection now;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const Turns before = turns;
    for (const auto& [along, radius] : balls) {
      const glm::vec3 offset =
          forearm * std::min(along, 1.0F) + arm.hand * std::max(along - 1.0F, 0.0F);
      for (std::size_t part = 0; part < body.size(); ++part) {
        const glm::vec3 from_elbow = now.shoulder * (now.elbow * offset);
        const glm::vec3 from_shoulder = now.shoulder * upper_arm + from_elbow;
        const std::optional<Penetration> inside = body[part].outline.penetration(
            inverse(arm.body[part]) * (arm.shoulder + from_shoulder), radius);
        if (!inside) {
          continue;
        }
        // The Jacobian of the depth: lever × normal for the shoulder, and that along its hinge
        // for the elbow.
        const glm::vec3 normal = arm.body[part].rotation * inside->normal;
        const glm::vec3 swing = glm::cross(from_shoulder, normal);
        const float bend = glm::dot(glm::cross(from_elbow, normal), now.shoulder * hinge);
        const float step = inside->depth / (length_squared(swing) + bend * bend + damping);
        turns += Turns(swing, bend * hinge) * step;
        for (int joint = 0; joint < 2; ++joint) {
          turns[joint] *= widest_turn / std::max(glm::length(turns[joint]), widest_turn);
        }
        now = correction_of(turns);
      }
    }
    if (turns == before) {
      break;
    }
  }
  return turns;
}

/// A tent filter, since a hand that is deep inside may leave by the front in one key and by the
/// back in the next. It narrows to nothing at the clip's ends, so that a cycle still closes.
Turns smoothed(std::span<const Turns> turns, std::span<const float> times, std::size_t key) {
  const float now = times[key];
  const float reach = std::min({smoothing_time, now - times.front(), times.back() - now});
  Turns sum = turns[key];
  float weights = 1.0F;
  const auto first = std::ranges::upper_bound(times, now - reach) - times.begin();
  for (auto other = static_cast<std::size_t>(first);
       other < times.size() && times[other] < now + reach; ++other) {
    const float weight = 1.0F - std::abs(times[other] - now) / reach;
    if (other != key) {
      sum += turns[other] * weight;
      weights += weight;
    }
  }
  return sum / weights;
}

}  // namespace

std::vector<ArmCorrection> space_arm(std::span<const ArmPose> poses, std::span<const float> times,
                                     std::span<const ArmBall> balls,
                                     std::span<const BodyPart> body) {
  std::vector<Turns> turns(poses.size());
  std::ranges::transform(poses, turns.begin(),
                         [&](const ArmPose& arm) { return turns_to_clear(arm, balls, body); });
  std::vector<ArmCorrection> corrections;
  corrections.reserve(poses.size());
  for (std::size_t key = 0; key < poses.size(); ++key) {
    corrections.push_back(correction_of(smoothed(turns, times, key)));
  }
  return corrections;
}

}  // namespace flounce
