#include "fit/round_colliders.hpp"

#include "autorig/anatomy.hpp"
#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce::fitting {
namespace {

/// A sphere swept along a line, in a body's axes: a capsule, or with both ends alike a sphere.
struct SweptSphere {
  glm::vec3 from{0.0F};
  glm::vec3 to{0.0F};
  float radius = 0.0F;
};

int count_for(float ratio, int most) {
  return static_cast<int>(std::clamp(std::ceil(ratio), 1.0F, static_cast<float>(most)));
}

float fraction(int step, int steps) { return static_cast<float>(step) / static_cast<float>(steps); }

/// Lays capsules side by side in the box round a shape, as thick as that is.
std::vector<SweptSphere> fill_bounds(const Geometry& shape) {
  glm::vec3 centre(0.0F);
  std::array<glm::vec3, 3> halves{};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 way = glm::mat3(1.0F)[axis];
    const float upper = support(shape, way)[axis];
    const float lower = support(shape, -way)[axis];
    centre[axis] = (upper + lower) / 2.0F;
    halves[axis] = way * (upper - lower) / 2.0F;
  }
  std::ranges::stable_sort(halves, {}, length_squared);
  constexpr int most_capsules = 5;
  const float radius = glm::length(halves[0]);
  const auto less_radius = [&](const glm::vec3& half) {
    return half - direction_or(half, glm::vec3(0.0F)) * radius;
  };
  const glm::vec3 across = less_radius(halves[1]);
  const glm::vec3 along = less_radius(halves[2]);
  const int count = count_for(0.8F + 1.5F * glm::length(across) / radius, most_capsules);
  std::vector<SweptSphere> capsules;
  for (int capsule = 0; capsule < count; ++capsule) {
    const glm::vec3 middle =
        centre +
        (count > 1 ? glm::mix(-across, across, fraction(capsule, count - 1)) : glm::vec3(0.0F));
    capsules.push_back({middle - along, middle + along, radius});
  }
  return capsules;
}

/// A taper goes in steps of an eighth of its radius, or so. Each is as thick as its middle.
std::vector<SweptSphere> steps_of_taper(const Geometry& shape) {
  constexpr int most_steps = 4;
  const int count = count_for(8.0F * std::abs(shape.taper) / shape.radius, most_steps);
  const auto at = [&](float t) {
    return glm::vec3(0.0F, (2.0F * t - 1.0F) * shape.half_height, 0.0F);
  };
  std::vector<SweptSphere> capsules;
  capsules.reserve(count);
  for (int step = 0; step < count; ++step) {
    capsules.push_back({at(fraction(step, count)), at(fraction(step + 1, count)),
                        shape.radius_at(fraction(2 * step + 1, 2 * count))});
  }
  return capsules;
}

/// Spheres a radius apart leave grooves of 13% of that.
void add_row_of_spheres(const SweptSphere& capsule, float end_radius,
                        std::vector<SweptSphere>& spheres) {
  constexpr int most_gaps = 11;
  const float spacing = (capsule.radius + end_radius) / 2.0F;
  const int gaps = count_for(glm::distance(capsule.from, capsule.to) / spacing, most_gaps);
  for (int sphere = 0; sphere <= (capsule.from == capsule.to ? 0 : gaps); ++sphere) {
    const glm::vec3 centre = glm::mix(capsule.from, capsule.to, fraction(sphere, gaps));
    spheres.push_back(
        {centre, centre, std::lerp(capsule.radius, end_radius, fraction(sphere, gaps))});
  }
}

std::vector<SweptSphere> spheres_for(const Geometry& shape) {
  std::vector<SweptSphere> spheres;
  if (shape.type == ShapeType::plane) {
    constexpr float radius = 100.0F;  // A metre away, it is 5 mm under the plane.
    spheres.push_back({{0.0F, -radius, 0.0F}, {0.0F, -radius, 0.0F}, radius});
  } else if (is_round(shape)) {
    const glm::vec3 end(0.0F, shape.half_height, 0.0F);
    add_row_of_spheres({-end, end, shape.radius_at(0.0F)}, shape.radius_at(1.0F), spheres);
  } else {
    for (const SweptSphere& capsule : fill_bounds(shape)) {
      add_row_of_spheres(capsule, capsule.radius, spheres);
    }
  }
  return spheres;
}

RoundCollider collider_for(const SweptSphere& capsule, const Rigid& pose, const BoneFrame& bone,
                           Body body) {
  const auto in_bone = [&](const glm::vec3& point) {
    constexpr double step = 1e-5;  // m.
    const glm::dvec3 exact =
        glm::conjugate(bone.rotation) * (pose * point - bone.position) * bone.signs;
    return glm::vec3(glm::round(exact / step) * step + 0.0);  // Adding zero turns -0 into 0.
  };
  const glm::vec3 middle = (capsule.from + capsule.to) / 2.0F;
  const float height = glm::distance(capsule.from, capsule.to);
  body.offset = {in_bone(middle)};
  body.shape = {.type = ShapeType::sphere,
                .radius = rigging::to_digits(capsule.radius, 4),
                .inside = body.shape.inside};
  if (height > 0.01F * capsule.radius) {
    body.offset.rotation = lay_y_along(in_bone(capsule.to) - in_bone(capsule.from));
    body.shape.type = ShapeType::capsule;
    body.shape.height = rigging::to_digits(height, 4);
  }
  const Collider rest{make_geometry(body.shape, nullptr, glm::vec3(1.0F)),
                      pose * Rigid{middle, lay_y_along(capsule.to - capsule.from)}};
  return {std::move(body), rest};
}

}  // namespace

std::vector<RoundCollider> round_colliders(const Blueprint& blueprint, Index body,
                                           VrmVersion version, Losses& losses) {
  const Body& given = blueprint.bodies()[body];
  const Collider& rest = blueprint.data().rest_bodies.colliders[body];
  const Geometry& shape = rest.geometry;
  const bool is_held = shape.type == ShapeType::sphere ||
                       (version == VrmVersion::one &&
                        (shape.type == ShapeType::capsule || shape.type == ShapeType::plane));
  if (version == VrmVersion::zero && shape.inside) {
    losses.add("VRM 0.x has no `inside` colliders, so they are left out", given.name);
    return {};
  }
  const Body plain{.name = given.name,
                   .bone = given.bone,
                   .offset = given.offset,
                   .shape = given.shape,
                   .mass = 0.0F,
                   .group = given.group};
  if (is_held && (given.shape.to.empty() || !has_height(shape.type))) {
    return {{plain, rest}};
  }
  std::vector<SweptSphere> capsules;
  if (version == VrmVersion::zero) {
    losses.add("VRM 0.x has only spheres, so other shapes become rows of them", given.name);
    capsules = spheres_for(shape);
  } else {
    if (!is_held) {
      losses.add("a VRM has no tapers, boxes, cylinders or hulls, so they become capsules",
                 given.name);
    }
    const glm::vec3 end(0.0F, shape.half_height, 0.0F);
    if (!is_round(shape)) {
      capsules = fill_bounds(shape);
    } else if (shape.inside) {  // Steps would each confine.
      capsules = {{-end, end, shape.radius}};
    } else {
      capsules = steps_of_taper(shape);
    }
  }
  std::vector<RoundCollider> colliders;
  colliders.reserve(capsules.size());
  for (const SweptSphere& capsule : capsules) {
    colliders.push_back(
        collider_for(capsule, rest.pose, blueprint.data().rest[blueprint.bone_of(body)], plain));
  }
  return colliders;
}

}  // namespace flounce::fitting
