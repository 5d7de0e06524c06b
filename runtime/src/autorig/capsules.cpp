#include "autorig/capsules.hpp"

#include <algorithm>

namespace flounce::rigging {
namespace {

struct Capsule {
  glm::vec3 center{0.0F};
  glm::vec3 axis{0.0F, 1.0F, 0.0F};
  float half_height = 0.0F;

  [[nodiscard]] float distance_from_core(const glm::vec3& point) const {
    return distance_to_segment(point, center - axis * half_height, center + axis * half_height);
  }
};

float area_of(std::span<const Patch> skin) {
  double area = 0.0;
  for (const Patch& patch : skin) {
    area += patch.area;
  }
  return static_cast<float>(area);
}

/// The direction in which the skin spreads most, by power iteration on its covariance.
glm::vec3 longest_axis(std::span<const Patch> skin, const glm::vec3& middle) {
  const float area = area_of(skin);
  glm::mat3 spread(0.0F);
  for (const Patch& patch : skin) {
    spread += glm::outerProduct(patch.point - middle, patch.point - middle) * (patch.area / area);
  }
  glm::vec3 axis = std::ranges::max({spread[0], spread[1], spread[2]}, {},
                                    [](const glm::vec3& column) { return length_squared(column); });
  for (int pass = 0; pass < 32; ++pass) {
    axis = direction_or(spread * direction_or(axis, {}), {0.0F, 1.0F, 0.0F});
  }
  return axis;
}

/// The variance of the skin's distance from the core, which is 0 for a perfect fit; m².
double misfit(std::span<const Patch> skin, const Capsule& capsule) {
  glm::dvec3 sums(0.0);
  for (const Patch& patch : skin) {
    const double distance = capsule.distance_from_core(patch.point);
    sums += glm::dvec3(1.0, distance, distance * distance) * static_cast<double>(patch.area);
  }
  return sums.z / sums.x - (sums.y / sums.x) * (sums.y / sums.x);
}

/// Tries the likely axes at several lengths. An open tube, such as a thigh, comes out at its whole
/// length, and a closed lump, such as a head, as nearly a ball.
Capsule best_core(std::span<const Patch> skin, const glm::vec3& bone_axis) {
  constexpr int lengths = 8;
  constexpr float stray = 0.02F;  // The fraction of skin at each end that does not count.
  const float area = area_of(skin);
  glm::vec3 middle(0.0F);
  for (const Patch& patch : skin) {
    middle += patch.point * (patch.area / area);
  }
  Capsule best{middle};
  double least = misfit(skin, best);
  const glm::mat3 model_axes(1.0F);
  for (const glm::vec3& axis :
       {bone_axis, model_axes[0], model_axes[1], model_axes[2], longest_axis(skin, middle)}) {
    const auto along = [&](const glm::vec3& point) { return glm::dot(point - middle, axis); };
    const float low = quantile_of(skin, stray, along);
    const float high = quantile_of(skin, 1.0F - stray, along);
    for (int step = 1; step <= lengths; ++step) {
      const Capsule capsule{middle + axis * (low + high) / 2.0F, axis,
                            (high - low) / 2.0F * static_cast<float>(step) / lengths};
      // The margin gives a tie to the plainer shape, alike on the left and the right.
      if (const double error = misfit(skin, capsule); error < 0.97 * least) {
        least = error;
        best = capsule;
      }
    }
  }
  return best;
}

glm::vec3 to_steps(const glm::vec3& values, double step) {
  return glm::round(glm::dvec3(values) / step) * step + 0.0;  // Adding zero turns -0 into 0.
}

Body collider_on(const Anatomy& anatomy, Index index, std::span<const Patch> skin) {
  const BoneFacts& bone = anatomy.bones[index];
  glm::vec3 bone_axis(0.0F, 1.0F, 0.0F);
  if (!bone.children.empty()) {
    const Index next = std::ranges::max(
        bone.children, {}, [&](Index child) { return anatomy.bones[child].branch.area; });
    bone_axis = direction_or(anatomy.position(next) - bone.frame.position, bone_axis);
  }
  const Capsule core = best_core(skin, bone_axis);
  const float radius =
      quantile_of(skin, 0.5F, [&](const glm::vec3& at) { return core.distance_from_core(at); });

  const auto in_bone = [&](const glm::vec3& vector) {
    return glm::conjugate(bone.frame.rotation) * vector * bone.frame.signs;
  };
  const double step = std::pow(10.0, std::round(std::log10(anatomy.size)) - 3.0);
  Body body{.name = bone.name, .bone = bone.name, .mass = 0.0F};
  body.offset.position = to_steps(in_bone(core.center - bone.frame.position), step);
  body.shape = {.type = ShapeType::sphere, .radius = to_digits(radius, 3)};
  if (core.half_height > 0.1F * radius) {
    body.shape.type = ShapeType::capsule;
    body.shape.height = to_digits(2.0F * core.half_height, 3);
    // Turns about X and then Z take Y to (-cos x · sin z, cos x · cos z, sin x).
    glm::vec3 axis = in_bone(core.axis);
    axis = axis.y < 0.0F ? -axis : axis;
    const float across = std::hypot(axis.x, axis.y);
    const glm::vec3 turn(std::atan2(axis.z, across), 0.0F,
                         across > 1e-3F ? std::atan2(-axis.x, axis.y) : 0.0F);
    body.offset.rotation = to_steps(glm::degrees(turn), 1.0);
  }
  return body;
}

}  // namespace

std::vector<Body> fit_colliders(const Anatomy& anatomy) {
  const std::vector<BoneFacts>& bones = anatomy.bones;
  const float least_area = 0.004F * anatomy.area;
  std::vector<std::vector<Patch>> skins(bones.size());
  std::vector<Index> owners(bones.size(), no_index);  // Whose collider each bone's skin shapes.
  std::vector<bool> apart(bones.size());              // No part of the body.
  for (Index index = 0; index < bones.size(); ++index) {
    const BoneFacts& bone = bones[index];
    const bool has_parent = bone.parent != no_index;
    apart[index] = bone.in_use || swings(bone.role) || bone.role == Role::prop ||
                   (has_parent && apart[bone.parent] && !is_frame(bone.role));
    if (apart[index]) {
      continue;
    }
    const bool own =
        is_frame(bone.role) || (bone.role == Role::unknown && bone.area > 2.0F * least_area &&
                                !anatomy.is_under(index, Role::extremity));
    owners[index] = own || !has_parent ? index : owners[bone.parent];
    std::ranges::copy(bone.skin, std::back_inserter(skins[owners[index]]));
  }
  std::vector<Body> bodies;
  for (Index bone = 0; bone < bones.size(); ++bone) {
    if (area_of(skins[bone]) > least_area) {
      bodies.push_back(collider_on(anatomy, bone, skins[bone]));
    }
  }
  std::erase_if(bodies, [&](const Body& body) { return body.shape.radius < anatomy.size / 500; });
  return bodies;
}

}  // namespace flounce::rigging
