#include "autorig/capsules.hpp"

#include <algorithm>

#include "autorig/capsule_fit.hpp"
#include "autorig/sleeves.hpp"
#include "base/portable_math.hpp"

namespace flounce::rigging {
namespace {

float area_of(std::span<const SkinPatch> skin) {
  double area = 0.0;
  for (const SkinPatch& patch : skin) {
    area += patch.area;
  }
  return static_cast<float>(area);
}

glm::vec3 to_steps(const glm::vec3& values, double step) {
  return glm::round(glm::dvec3(values) / step) * step + 0.0;  // Adding zero turns -0 into 0.
}

glm::vec3 in_bone(const BoneFacts& bone, const glm::vec3& vector) {
  return glm::conjugate(bone.frame.rotation) * vector * bone.frame.signs;
}

/// A limb that shape alone has found is called a leg, wherever it is.
const char* group_of(const Anatomy& anatomy, Index bone) {
  const auto is_on = [&](Role role) {
    return anatomy.bones[bone].role == role || anatomy.is_under(bone, role);
  };
  if (is_on(Role::arm)) {
    return arms_group;
  }
  return is_on(Role::leg) ? legs_group : trunk_group;
}

Body collider_of(const Anatomy& anatomy, Index index, TaperedCapsule capsule) {
  const BoneFacts& bone = anatomy.bones[index];
  glm::vec3 axis = in_bone(bone, glm::vec3(capsule[1] - capsule[0]));
  if (axis.y < 0.0F) {
    axis = -axis;
    std::swap(capsule[0], capsule[1]);
  }
  Body body{.name = bone.name, .bone = bone.name, .mass = 0.0F, .group = group_of(anatomy, index)};
  const auto [thinner, thicker] =
      std::ranges::minmax(capsule, {}, [](const auto& end) { return end.w; });
  if (glm::length(axis) + thinner.w < 1.1F * thicker.w) {
    body.offset.position = offset_in(anatomy, index, thicker);
    body.shape = {.type = ShapeType::sphere, .radius = to_digits(thicker.w, 3)};
    return body;
  }
  body.offset.position = offset_in(anatomy, index, (capsule[0] + capsule[1]) / 2.0F);
  body.shape = {.type = ShapeType::capsule,
                .radius = to_digits(thicker.w, 3),
                .height = to_digits(glm::length(axis), 3)};
  if (thinner.w < 0.95F * thicker.w) {
    body.shape.type = ShapeType::tapered_capsule;
    body.shape.radius = to_digits(capsule[0].w, 3);
    body.shape.end_radius = to_digits(capsule[1].w, 3);
  }
  // Turns about X and then Z take Y to (-cos x · sin z, cos x · cos z, sin x).
  const float across = portable::hypot(axis.x, axis.y);
  const glm::vec3 turn(
      portable::atan2(axis.z, across), 0.0F,
      across > 1e-3F * glm::length(axis) ? portable::atan2(-axis.x, axis.y) : 0.0F);
  body.offset.rotation = to_steps(glm::degrees(turn), 1.0);
  return body;
}

Core core_of(const Anatomy& anatomy, Index index, std::span<const SkinPatch> skin) {
  const BoneFacts& bone = anatomy.bones[index];
  Core core{bone.frame.position, bone.frame.position};
  if (const Index next = next_in_limb(anatomy, index); next != no_index) {
    core.end = anatomy.position(next);
    const float length = glm::distance(core.start, core.end);
    const auto from_bone = [&](const glm::vec3& at) {
      return distance_to_segment(at, core.start, core.end);
    };
    core.is_limb = quantile_of(skin, 0.5F, from_bone) < length / 3.0F;  // As a shoulder is not.
  } else if (!bone.children.empty()) {
    core.end = anatomy.position(std::ranges::max(
        bone.children, {}, [&](Index child) { return anatomy.bones[child].branch.area; }));
  }
  return core;
}

/// A sleeve that goes round an arm hardly leaves it, so the arm's collider holds it too.
void add_cuffs(const Anatomy& anatomy, std::span<std::vector<SkinPatch>> skins) {
  for (Index bone = 0; bone < anatomy.bones.size(); ++bone) {
    const BoneFacts& root = anatomy.bones[bone];
    if (root.role != Role::sleeves || root.in_use || anatomy.is_under(bone, Role::sleeves)) {
      continue;
    }
    const Chain chain = chain_from(anatomy, bone, Role::sleeves);
    const std::vector<Index> limbs = find_cuff(anatomy, chain).value_or(Cuff{}).limbs;
    for (std::size_t link = 0; link < limbs.size(); ++link) {
      std::ranges::copy(anatomy.bones[chain.lines[0][link]].skin,
                        std::back_inserter(skins[limbs[link]]));
    }
  }
}

}  // namespace

glm::vec3 offset_in(const Anatomy& anatomy, Index bone, const glm::vec3& point) {
  const double step = std::pow(10.0, std::round(std::log10(double{anatomy.size})) - 3.0);
  return to_steps(in_bone(anatomy.bones[bone], point - anatomy.position(bone)), step);
}

std::vector<Body> fit_colliders(const Anatomy& anatomy) {
  const std::vector<BoneFacts>& bones = anatomy.bones;
  const float least_area = 0.002F * anatomy.area;
  std::vector<std::vector<SkinPatch>> skins(bones.size());
  std::vector<Index> owners(bones.size(), no_index);  // Whose collider each bone's skin shapes.
  std::vector<bool> apart(bones.size());              // No part of the body.
  for (Index index = 0; index < bones.size(); ++index) {
    const BoneFacts& bone = bones[index];
    const bool has_parent = bone.parent != no_index;
    apart[index] = bone.in_use || swings(bone.role) ||
                   (has_parent && apart[bone.parent] && !is_frame(bone.role));
    if (apart[index]) {
      continue;
    }
    const bool own = is_frame(bone.role) || bone.role == Role::prop ||
                     (bone.role == Role::unknown && bone.area > 4.0F * least_area &&
                      !anatomy.is_under(index, Role::extremity));
    owners[index] = own || !has_parent ? index : owners[bone.parent];
    std::ranges::copy(bone.skin, std::back_inserter(skins[owners[index]]));
  }
  add_cuffs(anatomy, skins);
  std::vector<Body> bodies;
  for (Index bone = 0; bone < bones.size(); ++bone) {
    if (area_of(skins[bone]) <= least_area) {
      continue;
    }
    const float tolerance = 0.004F * anatomy.size;
    for (const TaperedCapsule& capsule :
         fit_capsules(skins[bone], core_of(anatomy, bone, skins[bone]), tolerance)) {
      if (std::max(capsule[0].w, capsule[1].w) > anatomy.size / 500) {
        bodies.push_back(collider_of(anatomy, bone, capsule));
      }
    }
  }
  return bodies;
}

}  // namespace flounce::rigging
