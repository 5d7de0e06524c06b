#include "strands/held_bones.hpp"

#include <algorithm>

namespace flounce {
namespace {

glm::vec3 lever_of(const HeldBone& bone) {
  return bone.direction * (bone.lever * (1.0F + bone.gain));
}

/// How far the bones' new directions and lengths take the point at their end.
glm::vec3 shift_of(std::span<const HeldBone> bones) {
  glm::vec3 shift(0.0F);
  for (const HeldBone& bone : bones) {
    shift += lever_of(bone) - bone.last;
  }
  return shift;
}

/// One step of gradient descent on the chain's bending and gravitational energy, so that a stiff
/// chain takes the curve of a spring and a limp one hangs in a catenary. The held bone is first.
void relax(const HeldBonePlanner& planner, std::span<HeldBone> bones) {
  constexpr float quickness = 30.0F;  // 1/s.
  constexpr float stable_gain = 0.3F;
  const auto fall_of = [&](std::size_t index) {
    const auto [block, lane] = bones[index].slot;
    return planner.input.world_axes * planner.parameters.rows[block].fall.get(lane) *
           (static_cast<float>(index) + 0.5F);
  };
  float strongest = 1e-12F;
  for (std::size_t index = 0; index < bones.size(); ++index) {
    const auto [block, lane] = bones[index].slot;
    strongest = std::max(strongest,
                         planner.parameters.rows[block].pull[lane] + glm::length(fall_of(index)));
  }
  const float gain = std::min(quickness * planner.parameters.step, stable_gain) / strongest;
  glm::vec3 from_below(0.0F);
  for (std::size_t index = 0; index < bones.size(); ++index) {
    HeldBone& bone = bones[index];
    const auto [block, lane] = bone.slot;
    const RowParameters& row = planner.parameters.rows[block];
    const glm::mat3 parent = planner.last.frames[planner.layout.rows[block].above].linear.get(lane);
    const glm::quat animated =
        planner.input.locals[planner.layout.joints[bone.joint].bone].rotation;
    const glm::vec3 rest = direction_or(parent * (animated * row.arm.get(lane)), bone.direction);
    const glm::vec3 spring = glm::cross(bone.direction, rest) * row.pull[lane];
    const glm::vec3 torque = spring - from_below + glm::cross(bone.direction, fall_of(index));
    bone.direction = glm::normalize(bone.direction + glm::cross(torque * gain, bone.direction));
    from_below = spring;
  }
}

/// Has each bone take the same part of its own stretch, as far as `distance` needs.
void stretch_over(float distance, const StrandParameters& parameters, std::span<HeldBone> bones) {
  const auto stretch_of = [&](const HeldBone& bone) {
    return parameters.rows[bone.slot.block].stretch[bone.slot.lane];
  };
  float slack = 1e-9F;
  for (const HeldBone& bone : bones) {
    distance -= bone.lever;
    slack += bone.lever * stretch_of(bone);
  }
  for (HeldBone& bone : bones) {
    bone.gain = stretch_of(bone) * std::clamp(distance / slack, 0.0F, 1.0F);
  }
}

/// Damped least squares on the bones' directions d. A force λ at the end turns each by
/// l·(I − d·dᵀ)·λ, so the end moves by J·Jᵀ·λ with J·Jᵀ = Σ l²·(I − d·dᵀ). The damping grows with
/// the error, which keeps a chain that cannot reach straight and still.
void reach(const glm::vec3& shift, std::span<HeldBone> bones) {
  constexpr int iterations = 8;
  const float longest = std::ranges::max(bones, {}, &HeldBone::lever).lever;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    // In units of the longest bone, so that the determinant suits floats at any size.
    const glm::vec3 error = (shift - shift_of(bones)) / longest;
    glm::mat3 damped(glm::length(error) + 1e-3F);
    for (const HeldBone& bone : bones) {
      damped += (glm::mat3(1.0F) - glm::outerProduct(bone.direction, bone.direction)) *
                (bone.lever * bone.lever / (longest * longest));
    }
    const glm::vec3 force = glm::inverse(damped) * error;
    for (HeldBone& bone : bones) {
      const float along = glm::dot(force, bone.direction);
      // A straight chain that is pushed along its length needs some way to buckle.
      const glm::vec3 flaw =
          &bone == bones.data() ? any_perpendicular(bone.direction) * (1e-4F * along) : glm::vec3();
      bone.direction = glm::normalize(bone.direction + (force - bone.direction * along + flaw) *
                                                           (bone.lever / longest));
    }
  }
}

void plan_for(const HeldBonePlanner& planner, const Grab& grab) {
  constexpr float fastest = 10.0F;  // m/s at scale 1, so that colliders can still stop it.
  const auto& [layout, parameters, last, next_bases, input, bones] = planner;
  const std::size_t first = bones.size();
  glm::vec3 carried(0.0F);  // By the base, and by bones that an earlier grab has.
  for (Index index = grab.hold.point; index != no_index; index = layout.joints[index].parent) {
    const StrandJoint& joint = layout.joints[index];
    const glm::vec3 head = point_on_bone(last, joint.slot, 0.0F);
    const glm::vec3 lever =
        point_on_bone(last, joint.slot, index == grab.hold.point ? grab.hold.t : 1.0F) - head;
    const float length = glm::length(lever);
    if (const auto taken = std::ranges::find(bones, index, &HeldBone::joint);
        taken != bones.end()) {
      carried += shift_of({taken, 1});
    } else if (joint.swings && length > 1e-6F) {
      const float gain = last.frames[joint.slot.block].gain[joint.slot.lane];
      bones.push_back({index, joint.slot, lever / length, gain, length / (1.0F + gain), lever});
    }
    if (joint.parent == no_index) {
      const Base& from = last.bases[joint.base];
      const Base& to = next_bases[joint.base];
      carried += to.move + change_between(from.linear, to.linear) * (head - from.position);
    }
  }
  const std::span own = std::span(bones).subspan(first);
  if (own.empty()) {
    return;
  }
  const simd::Slot held = layout.joints[grab.hold.point].slot;
  const glm::vec3 wanted = grab.target - carried - point_on_bone(last, held, grab.hold.t);
  const float furthest = fastest * parameters.step * parameters.rows[held.block].size[held.lane];
  glm::vec3 span = wanted;
  for (const HeldBone& bone : own) {
    span += bone.last;
  }
  relax(planner, own);
  stretch_over(glm::length(span), parameters, own);
  reach(clamp_length(wanted, furthest), own);
}

}  // namespace

void HeldBonePlanner::plan() const {
  bones.clear();
  for (const Grab& grab : input.grabs) {
    if (grab.part.kind == PartKind::strand) {
      plan_for(*this, grab);
    }
  }
}

}  // namespace flounce
