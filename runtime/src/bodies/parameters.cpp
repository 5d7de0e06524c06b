#include "bodies/parameters.hpp"

#include <algorithm>

#include "base/portable_math.hpp"
#include "bodies/joint_parameters.hpp"
#include "collision/geometry.hpp"
#include "collision/manifold.hpp"

namespace flounce {
namespace {

constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);

/// The scale of `scaled` over that of `plain`, along axes turned by `turn` from the bone's.
glm::vec3 scale_ratio(const BoneFrame& plain, const BoneFrame& scaled, const glm::quat& turn) {
  glm::vec3 ratio = scaled.scale() / plain.scale();
  if (!is_finite(ratio)) {
    ratio = glm::vec3(1.0F);
  }
  const glm::mat3 axes = glm::mat3_cast(turn);
  return glm::vec3(glm::length(ratio * axes[0]), glm::length(ratio * axes[1]),
                   glm::length(ratio * axes[2])) *
         scaled.signs * plain.signs;
}

/// Moves each end of a collider with its own part of any change in its limb's length. Gives the
/// factor by which the collider grows along its Y.
float follow_limb(const BodyPlan& plan, const Shape& shape, const ScaledRest& rest,
                  BoneOffset& offset) {
  const BoneFrame& plain = rest.plain[plan.bone];
  const BoneFrame& scaled = rest.scaled[plan.bone];
  // In metres along the bone's axes, without the bone's scale.
  const glm::vec3 limb = seen_from(plain, rest.plain[plan.limb_end].position) * plain.scale();
  const glm::vec3 change =
      seen_from(scaled, rest.scaled[plan.limb_end].position) * plain.scale() - limb;
  if (length_squared(change) <= 1e-8F * length_squared(limb)) {
    return 1.0F;
  }
  const auto shift_at = [&](const glm::vec3& point) {
    return change * std::clamp(glm::dot(point, limb) / length_squared(limb), 0.0F, 1.0F);
  };
  const float height = has_height(shape.type)         ? shape.height
                       : shape.type == ShapeType::box ? shape.size.y
                                                      : 0.0F;
  const glm::vec3 centre = offset.point * plain.scale();
  const glm::vec3 axis = offset.turn * up;
  const glm::vec3 low = shift_at(centre - axis * height / 2.0F);
  const glm::vec3 high = shift_at(centre + axis * height / 2.0F);
  const glm::vec3 line = axis * height + high - low;
  offset.point += to_bone_units(plain, (low + high) / 2.0F);
  offset.turn = shortest_turn(axis, direction_or(line, axis)) * offset.turn;
  return height > 0.0F ? std::max(glm::length(line) / height, 1e-3F) : 1.0F;
}

/// Puts the body on its bone, sizes its shape, and finds its place in the scaled rest pose.
void place(const BodyPlan& plan, const Body& body, const ScaledRest& rest, BodyParameters& out) {
  const BoneFrame& base = plan.follows == Follows::world ? rest.home : rest.root;
  const bool carried = plan.carrier != no_index;
  const BoneFrame plain = carried ? rest.plain[plan.carrier] : BoneFrame{};
  const BoneFrame scaled = carried ? rest.scaled[plan.carrier] : base;
  const glm::quat turn = to_quaternion(body.offset.rotation);
  if (plan.bone != no_index) {
    out.offset = {to_bone_units(plain, body.offset.position), turn};
  } else {
    out.offset = {seen_from(plain, body.offset.position),
                  mirrored(glm::conjugate(plain.rotation) * turn, plain.signs)};
  }

  glm::vec3 span(0.0F);
  // A body with no bone is given in the model's axes, which its carrier does not mirror.
  glm::vec3 shape_signs = plan.bone != no_index ? plain.signs : glm::vec3(1.0F);
  if (plan.reaches_to != no_index) {
    span = rest.scaled[plan.reaches_to].position - scaled.position;
    const glm::vec3 reach = seen_from(scaled, scaled.position + span);
    out.offset.point += reach / 2.0F;
    const glm::vec3 line = reach * plain.scale();
    const glm::quat laid = lay_y_along(line);
    out.offset.turn = laid * turn;
    // Where Y points away from the far bone, the ends change places.
    if (glm::dot(laid * up, line) < 0.0F) {
      shape_signs.y = -shape_signs.y;
    }
    const glm::mat3 metric = glm::transpose(scaled.linear) * scaled.linear;
    const float mean = (metric[0][0] + metric[1][1] + metric[2][2]) / 3.0F;
    const glm::mat3 uneven = metric - glm::mat3(mean);
    out.offset.skewed =
        glm::length(uneven[0]) + glm::length(uneven[1]) + glm::length(uneven[2]) > 1e-3F * mean;
  }

  const float growth =
      plan.limb_end != no_index ? follow_limb(plan, body.shape, rest, out.offset) : 1.0F;
  out.axis_scales = scale_ratio(plain, scaled, out.offset.turn);
  out.scale = mean_scale(out.axis_scales);
  out.axis_scales.y *= growth;
  out.geometry = make_geometry(body.shape, plan.hull.get(), out.axis_scales * shape_signs);
  if (plan.reaches_to != no_index) {
    out.geometry.half_height = std::max(glm::length(span) / 2.0F, 1e-4F * out.geometry.radius);
    out.geometry.reach = out.geometry.half_height + out.geometry.radius;
  }

  out.rest = out.offset.on(scaled);
  out.bone_in_body = inverse(out.rest) * scaled.rigid();
}

void weigh(const Body& body, float step, BodyParameters& out) {
  // Something with no size still turns like a ball of r = 1 cm, whose inertia is 2/5·m·r².
  const float least = 0.4F * 1e-4F * out.scale * out.scale;
  const glm::vec3 inertia = unit_inertia(out.geometry);
  if (body.mass > 0.0F) {
    const float shadows = shadow_area(out.geometry, {1.0F, 0.0F, 0.0F}) +
                          shadow_area(out.geometry, up) +
                          shadow_area(out.geometry, {0.0F, 0.0F, 1.0F});
    const MassProperties solid = mass_properties(out.geometry);
    out.bulk = {solid.volume, solid.centroid, std::sqrt(shadows / (3.0F * pi)), inertia};
  }
  out.mass = body.mass;
  out.inertia = body.mass * (inertia == glm::vec3(0.0F) ? glm::vec3(least) : inertia);
  out.friction = body.friction;
  out.restitution = body.restitution;
  out.margin = body.margin * out.scale;
  out.linear_decay = portable::pow(1.0F - body.linear_damping, step);
  out.angular_decay = portable::pow(1.0F - body.angular_damping, step);
  out.force = body.external_force * out.scale;
  out.apply_linear = body.apply_linear;
  out.apply_angular = body.apply_angular;
}

RoundedBox bounds_of(const BodyParameters& body) {
  const Geometry& shape = body.geometry;
  if (!is_solid(shape)) {
    return {};
  }
  RoundedBox bounds{glm::vec3(0.0F), 0.0F, shape.reach, shape.reach,
                    speculative_margin * body.scale + body.margin};
  if (is_round(shape)) {
    bounds.half.y = bounds.arm = shape.half_height;
    bounds.radius = shape.radius;
  } else if (shape.type == ShapeType::box) {
    bounds.half = shape.extents;
  } else {
    bounds.radius = shape.reach;
  }
  return bounds;
}

/// A tiny body on a long arm would spin about the arm faster than a step can follow. This floor
/// lengthens a pendulum's period by 0.5% at most.
void floor_inertia(BodyParameters& body, const glm::vec3& arm) {
  body.inertia = glm::max(body.inertia, 0.01F * body.mass * length_squared(arm));
}

/// Such a joint's pivot holds nothing in place, and may be anywhere.
bool is_loose(const Constraint& joint) {
  return joint.type == ConstraintType::six_dof &&
         glm::all(glm::notEqual(joint.linear.lower, joint.linear.upper));
}

void derive_clearances(const BodyTopology& topology, std::span<const Body> values,
                       BodyLayerParameters& parameters) {
  constexpr float slack = 2e-4F;  // So that a body at rest does not touch; m at scale 1.
  parameters.clearances.clear();
  Index rows = 0;
  for (Index other = 0; other < topology.first_dynamic; ++other) {
    BodyParameters& obstacle = parameters.bodies[other];
    obstacle.clearance_row = values[other].allow_overlap ? rows++ : no_index;
    for (Index index = 0; values[other].allow_overlap && index < topology.body_count(); ++index) {
      const BodyParameters& body = parameters.bodies[index];
      Manifold manifold;
      if (topology.is_dynamic(index) && is_solid(body.geometry) && is_solid(obstacle.geometry) &&
          topology.may_collide(index, other)) {
        find_manifold({body.geometry, body.rest}, {obstacle.geometry, obstacle.rest}, body.margin,
                      manifold);
      }
      parameters.clearances.push_back(
          std::min(body.margin, manifold.distance() - slack * body.scale));
    }
  }
}

}  // namespace

void BodyLayerParameters::derive(const BodyTopology& topology, std::span<const Body> body_values,
                                 std::span<const Constraint> joint_values, const ScaledRest& rest,
                                 float seconds) {
  step = seconds;
  bodies.resize(body_values.size());
  joints.resize(joint_values.size());
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    place(topology.bodies[body], body_values[body], rest, bodies[body]);
    weigh(body_values[body], step, bodies[body]);
    if (const Index bone = topology.bodies[body].carrier;
        bone != no_index && rest.collapsed[bone] != 0) {
      bodies[body].geometry.type = ShapeType::empty;
      bodies[body].apply_linear = false;  // Its bone stays shrunk, though the body is not.
    }
    bodies[body].bounds = bounds_of(bodies[body]);
  }
  derive_clearances(topology, body_values, *this);
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const auto [a, b] = topology.joints[joint];
    derive_frames(joint_values[joint], bodies[a], bodies[b], topology.bodies[b].bone != no_index,
                  joints[joint]);
    if (topology.bodies[a].joint == joint || topology.bodies[b].joint == joint ||
        !is_loose(joint_values[joint])) {
      floor_inertia(bodies[a], joints[joint].frame_a.position);
      floor_inertia(bodies[b], joints[joint].frame_b.position);
    }
  }
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const auto [a, b] = topology.joints[joint];
    derive_axes(joint_values[joint], bodies[a], bodies[b], step, joints[joint]);
  }

  // Radii of gyration add at worst, as when a chain is pulled straight.
  subtrees.assign(bodies.size(), {});
  const auto moved = [](const SubtreeMass& subtree, float distance) {
    const float radius = std::sqrt(subtree.inertia / subtree.mass) + distance;
    return subtree.mass * radius * radius;
  };
  for (Index body = topology.body_count(); body-- > topology.first_dynamic;) {
    const BodyParameters& own = bodies[body];
    const BodyPlan& plan = topology.bodies[body];
    SubtreeMass& subtree = subtrees[body];
    subtree.mass += own.mass;
    subtree.inertia += std::max({own.inertia.x, own.inertia.y, own.inertia.z});
    if (plan.joint != no_index) {
      const JointParameters& joint = joints[plan.joint];
      const bool is_b = topology.joints[plan.joint].b == body;
      subtree.inertia =
          moved(subtree, glm::length((is_b ? joint.frame_b : joint.frame_a).position));
      subtrees[plan.parent].mass += subtree.mass;
      subtrees[plan.parent].inertia +=
          moved(subtree, glm::length((is_b ? joint.frame_a : joint.frame_b).position));
    }
  }
}

}  // namespace flounce
