#include "strands/strand_parameters.hpp"

#include <algorithm>
#include <complex>

#include "base/portable_math.hpp"
#include "strands/skirts.hpp"
#include "strands/underlays.hpp"

namespace flounce {
namespace {

constexpr float vrm_rate = 60.0F;         // At which stiffness and drag are defined; Hz.
constexpr float stretching_pull = 30.0F;  // Gives a bone its whole stretch; m/s².

/// What stands for VRM's step at another rate.
struct Conversion {
  float force = 1.0F;  ///< Multiplies the moves that stiffness and gravity make in 1/60 s.
  float keep = 1.0F;
  float calm = 0.0F;
};

/// For small swings VRM's step is θ' = g·(θ + k·Δθ), with k = 1 − drag and g = L / (L + F), where
/// F is the move that stiffness and gravity make. Its poles are the roots of z² − g·(1 + k)·z +
/// g·k. With n steps to each of VRM's, the poles must be their nth roots, which fixes g and k. The
/// fraction lost to the air is chosen so that a chain trails at the same angle; `calm` makes up the
/// rest.
Conversion convert(double steps, double drag, double force_per_length) {
  if (steps == 1.0) {
    return {1.0F, static_cast<float>(1.0 - drag), 0.0F};
  }
  const double force = std::clamp(force_per_length, 1e-6, 1e6);
  const double sum = (2.0 - drag) / (1.0 + force);
  const double product = (1.0 - drag) / (1.0 + force);
  const std::complex<double> spread = std::sqrt(std::complex(sum * sum - 4.0 * product));
  const auto root = [&](std::complex<double> pole) {
    return std::pow(std::abs(pole), 1.0 / steps) * std::cos(std::arg(pole) / steps);
  };
  const double new_product = std::pow(product, 1.0 / steps);
  const double new_sum =
      root((sum + spread) / 2.0) + (product > 0.0 ? root((sum - spread) / 2.0) : 0.0);
  // Below 60 Hz a stiff bone can ring faster than the steps; it then just follows.
  const double gain =
      std::clamp(new_sum - new_product, 1.0 / (1.0 + force / (steps * steps)) / 2.0, 1.0);
  const double ratio = (1.0 / gain - 1.0) / force;
  const double keep = std::max(1.0 - drag * steps * ratio, 0.0);
  return {static_cast<float>(ratio), static_cast<float>(keep),
          static_cast<float>(keep - std::min(new_product / gain, 1.0))};
}

/// Where a joint's tip is in the scaled rest pose.
glm::vec3 rest_tip_of(const StrandJoint& joint, const ScaledRest& rest) {
  if (joint.tip != no_index) {
    return rest.scaled[joint.tip].position;
  }
  return rest.scaled[joint.bone].point(seen_from(rest.plain[joint.bone], joint.end));
}

void derive_joint(const StrandJoint& joint, const Strand& strand, const Settings& settings,
                  const ScaledRest& rest, RowParameters& row) {
  const std::size_t lane = joint.slot.lane;
  const auto value = [&](const Profile& profile) { return sample_profile(profile, joint.along); };
  const BoneFrame& frame = rest.scaled[joint.bone];
  const float growth = mean_scale(frame.scale() / rest.plain[joint.bone].scale());
  const float size = std::isfinite(growth) ? growth : 1.0F;
  const glm::vec3 tip = rest_tip_of(joint, rest);
  const float length = std::max(glm::distance(frame.position, tip), 1e-12F);
  row.arm.set(lane, seen_from(frame, tip) * rest.scales[joint.bone]);
  row.rest_head.set(lane, frame.position);
  row.rest_tip.set(lane, tip);

  const glm::vec3 gravity =
      strand.gravity_direction
          ? direction_or(*strand.gravity_direction, glm::vec3(0.0F)) * glm::length(settings.gravity)
          : settings.gravity;
  const glm::vec3 fall = gravity * (value(strand.gravity_scale) * size / (vrm_rate * vrm_rate));
  const float pull = value(strand.stiffness) * size / vrm_rate;
  const float step = 1.0F / settings.step_rate;
  const Conversion converted = convert(settings.step_rate / vrm_rate, value(strand.drag),
                                       (pull + glm::length(fall)) / length);
  row.keep[lane] = converted.keep;
  row.calm[lane] = converted.calm;
  // Restoring the length damps a swing of θ in a step by θ², so n short steps damp only 1/n as much
  // as one of VRM's. `brake` makes up the difference.
  row.brake[lane] = std::max(settings.step_rate / vrm_rate - 1.0F, 0.0F) / (length * length);
  row.pull[lane] = pull * converted.force;
  row.fall.set(lane, fall * converted.force);
  row.drift[lane] = (1.0F - converted.keep) * step * value(strand.wind_scale);
  row.wind_scale[lane] = value(strand.wind_scale);
  row.soak[lane] = converted.force / (vrm_rate * vrm_rate * step);
  row.size[lane] = size;

  // At rest the gain e solves e = give·(e + a·h²).
  row.stretch[lane] = value(strand.stretch);
  const float gain = row.stretch[lane] * length;
  row.give[lane] =
      gain / (gain + stretching_pull * size * converted.force / (vrm_rate * vrm_rate) + 1e-20F);
  row.bend[lane] = 2.0F * portable::sin(glm::radians(value(strand.max_angle)) / 2.0F);
  row.margin[lane] = row.radius[lane] = value(strand.radius) * size;
  row.friction[lane] = value(strand.friction);
  row.whole_lanes |= strand.collide_segments ? 1U << lane : 0U;
  row.overlap_lanes |= strand.allow_overlap.value_or(!strand.colliders) ? 1U << lane : 0U;
  row.has_limits = row.has_limits || value(strand.max_angle) < 180.0F;
  row.has_stretch = row.has_stretch || gain > 0.0F;
  row.has_friction = row.has_friction || row.friction[lane] > 0.0F;
}

/// The limits are in the bone's own axes, so a negative scale mirrors them.
void derive_limits(const StrandJoint& joint, const Strand& strand, const ScaledRest& rest,
                   RowParameters& row, RowLimits& limits) {
  const std::size_t lane = joint.slot.lane;
  const glm::vec3 signs = signs_of(rest.scales[joint.bone]);
  const glm::mat3 axes = glm::mat3_cast(limit_axes_of(row.arm.get(lane) * signs) *
                                        to_quaternion(strand.limit_rotation));
  limits.x.set(lane, axes[0] * signs);
  limits.y.set(lane, axes[1] * signs);
  limits.pitch[lane] = glm::radians(sample_profile(strand.max_pitch, joint.along));
  limits.yaw_sine[lane] = portable::sin(glm::radians(sample_profile(strand.max_yaw, joint.along)));
  row.turned_lanes |= 1U << lane;
  row.has_limits = true;
}

/// Never false for a line that comes within `radius` of the body, and seldom true otherwise.
bool may_touch(const Collider& body, const glm::vec3& from, const glm::vec3& to, float radius) {
  const float length = glm::distance(from, to);
  // The kernels' own query may differ a little.
  const float reach = radius + length / 32.0F + 1e-6F;
  const Rigid to_body = inverse(body.pose);
  return nearest_surface(body.geometry, to_body * from).distance < reach + length &&
         segment_distance(body.geometry, to_body * from, to_body * to) < reach;
}

/// Sets what depends on a joint's neighbours: how far it can touch, and what it may at rest.
void survey_joint(const StrandJoint& joint, const StrandLayout& layout, const ScaledRest& rest,
                  StrandParameters& parameters) {
  const auto [block, lane] = joint.slot;
  RowParameters& row = parameters.rows[block];
  const glm::vec3 head = row.rest_head.get(lane);
  const glm::vec3 tip = row.rest_tip.get(lane);
  float width = 0.0F;
  for (const Index linked : joint.linked) {
    if (linked != no_index) {
      const StrandJoint& other = layout.joints[linked];
      width = std::max({width, glm::distance(head, rest.scaled[other.bone].position),
                        glm::distance(tip, rest_tip_of(other, rest))});
      parameters.rest_bones.heads[joint.slot.index()] = glm::vec4(head, 0.0F);
      parameters.rest_bones.tips[joint.slot.index()] = glm::vec4(tip, 0.0F);
    }
  }
  row.margin[lane] += 3.0F * width;  // A leg can stretch a link well past its limit.
  if ((row.overlap_lanes >> lane & 1U) == 0) {
    return;
  }
  for (const Index body : layout.strands[joint.strand].bodies) {
    if (may_touch(rest.colliders[body], head, tip, row.radius[lane] + width)) {
      parameters.may_overlap_at_rest[block * rest.colliders.size() + body] = true;
    }
  }
}

void derive_reaches(const StrandLayout& layout, const ScaledRest& rest,
                    StrandParameters& parameters) {
  constexpr float leeway = 1.1F;  // For animation that moves a chain's bones apart.
  const auto length_of = [&](std::size_t index, std::size_t lane) {
    const RowParameters& row = parameters.rows[index];
    return glm::distance(row.rest_head.get(lane), row.rest_tip.get(lane));
  };
  for (std::size_t index = layout.rows.size(); index-- > 0;) {
    const StrandRow& plan = layout.rows[index];
    const RowParameters& row = parameters.rows[index];
    simd::Floats& reach = parameters.reaches[plan.bundle];
    for (std::size_t lane = 0; lane < plan.lanes; ++lane) {
      reach[lane] = std::max(reach[lane], row.margin[lane]) +
                    length_of(index, lane) * (leeway + row.stretch[lane]);
      if (plan.above < layout.rows.size()) {
        // A bone that only passes a swing on has no length, but still sets its child apart.
        const float offset =
            glm::distance(rest.scaled[plan.bones[lane]].position,
                          rest.scaled[layout.rows[plan.above].bones[lane]].position);
        reach[lane] += std::max(offset - length_of(plan.above, lane), 0.0F) * leeway;
      }
    }
  }
}

}  // namespace

bool has_turned_limits(const Strand& strand) {
  const auto is_under = [](const Profile& profile, float widest) {
    return std::ranges::any_of(profile, [&](float angle) { return angle < widest; });
  };
  return to_quaternion(strand.limit_rotation) != no_rotation ||
         is_under(strand.max_pitch, 180.0F) || is_under(strand.max_yaw, 90.0F);
}

glm::quat limit_axes_of(const glm::vec3& arm) {
  const glm::vec3 y(0.0F, 1.0F, 0.0F);
  const glm::vec3 bone = direction_or(arm, y);
  // VRM's specification turns about X to a bone that points straight down.
  return bone.y < -0.9999999F ? glm::quat(0.0F, 1.0F, 0.0F, 0.0F)
                              : glm::normalize(glm::quat(1.0F + bone.y, glm::cross(y, bone)));
}

void StrandParameters::reserve(std::span<const Strand> strands) {
  if (std::ranges::any_of(strands, has_turned_limits)) {
    limits.resize(rows.size());
  }
}

void StrandParameters::derive(const StrandLayout& layout, std::span<const Strand> strands,
                              const Settings& settings, const ScaledRest& rest) {
  step = 1.0F / settings.step_rate;
  rows.assign(layout.rows.size(), {});
  reserve(strands);
  reaches.assign(layout.bundles.size(), {});
  rest_bones.clear(layout);
  may_overlap_at_rest.assign(rows.size() * rest.colliders.size(), false);
  rest_bodies.resize(rest.colliders.size());
  std::ranges::transform(rest.colliders, rest_bodies.begin(),
                         [](const Collider& body) { return PosedShape(body); });
  for (const StrandJoint& joint : layout.joints) {
    RowParameters& row = rows[joint.slot.block];
    row.scale.set(joint.slot.lane, rest.scales[joint.bone]);
    if (joint.swings) {
      derive_joint(joint, strands[joint.strand], settings, rest, row);
      survey_joint(joint, layout, rest, *this);
      if (has_turned_limits(strands[joint.strand])) {
        derive_limits(joint, strands[joint.strand], rest, row, limits[joint.slot.block]);
      }
    }
  }
  derive_reaches(layout, rest, *this);
  derive_skirts(layout, rest, *this);
  derive_underlays(layout, *this);
}

}  // namespace flounce
