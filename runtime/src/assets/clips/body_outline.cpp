#include "assets/clips/body_outline.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "base/portable_math.hpp"

namespace flounce {
namespace {

constexpr float stray_fraction = 0.03F;  // Of the skin on each side: buttons, bows and the like.

std::vector<SkinPatch> slab_of(std::span<const SkinPatch> skin, int axis, float middle,
                               float half_width) {
  std::vector<SkinPatch> slab;
  std::ranges::copy_if(skin, std::back_inserter(slab), [&](const SkinPatch& patch) {
    return std::abs(patch.point[axis] - middle) <= half_width;
  });
  return slab;
}

float quantile_along(std::span<const SkinPatch> skin, int axis, float fraction) {
  return quantile_of(skin, fraction, [&](const glm::vec3& point) { return point[axis]; });
}

/// Which of `role_bones` a bone moves with, or no_index. MMD's 足D is a copy of the thigh.
Index role_bone_of(Index bone, const Figure& figure, const Followers& followers,
                   std::span<const Index> role_bones) {
  const auto is_in_role = [&](Index other) { return std::ranges::count(role_bones, other) > 0; };
  if (const Index place = followers.places[bone]; place != no_index) {
    const Follower& own = followers.list[place];
    const bool is_fixed = own.leader == no_index && own.parent != no_index;
    const Index mover = is_fixed ? followers.list[own.parent].bone : bone;
    return is_in_role(mover) ? mover : no_index;
  }
  const bool is_in_trunk = std::ranges::any_of(
      role_bones, [&](Index other) { return is_below(figure.model, other, bone); });
  if (is_in_trunk) {  // A link of the spine that the clip lacks.
    while (bone != no_index && !is_in_role(bone)) {
      bone = figure.model.bones[bone].parent;
    }
    return bone;
  }
  const auto original = std::ranges::find_if(role_bones, [&](Index other) {
    return glm::distance(figure.at(bone), figure.at(other)) < 1e-3F * figure.leg_length();
  });
  return original != role_bones.end() ? *original : no_index;
}

/// Whether a bone is no part of the figure, and hangs from its trunk: a skirt's, or a coat's.
bool hangs_from_trunk(Index bone, const Figure& figure, const Followers& followers) {
  if (followers.places[bone] != no_index) {
    return false;
  }
  const auto is_on = [&](const char* role) {
    const Index top = bone_in(figure.roles, role);
    return top != no_index && is_below(figure.model, bone, top);
  };
  return std::ranges::any_of(std::array{"hips", "spine"}, is_on) &&
         std::ranges::none_of(std::array{"head", "leftUpperArm", "rightUpperArm"}, is_on);
}

}  // namespace

Outline::Outline(std::span<const SkinPatch> skin, float spacing)
    : bottom_(quantile_along(skin, 1, stray_fraction)),
      top_(quantile_along(skin, 1, 1.0F - stray_fraction)) {
  constexpr float most_gaps = 32.0F;
  const float gaps = std::clamp(std::ceil((top_ - bottom_) / spacing), 1.0F, most_gaps);
  for (int oval = 0; oval <= static_cast<int>(gaps); ++oval) {
    const float height = std::lerp(bottom_, top_, static_cast<float>(oval) / gaps);
    const std::vector<SkinPatch> slice = slab_of(skin, 1, height, spacing);
    // A coarse mesh has no vertex at some heights.
    ovals_.push_back(slice.empty() ? ovals_.back() : oval_of(slice, spacing));
  }
}

// Each axis is measured on the skin near it, so that wings do not widen the waist.
Outline::Oval Outline::oval_of(std::span<const SkinPatch> slice, float spacing) {
  Oval oval{.centre = {quantile_along(slice, 0, 0.5F), quantile_along(slice, 2, 0.5F)}};
  for (int axis = 0; axis < 2; ++axis) {
    const int across = 1 - axis;
    const std::vector<SkinPatch> near = slab_of(slice, 2 * across, oval.centre[across], spacing);
    const auto reach = [&](float fraction) {
      return quantile_along(near, 2 * axis, fraction) - oval.centre[axis];
    };
    oval.below[axis] = std::max(-reach(stray_fraction), 0.0F);
    oval.above[axis] = std::max(reach(1.0F - stray_fraction), 0.0F);
  }
  return oval;
}

// The ball's centre is tested against the outline grown by its radius, f = |offset / axes| = 1.
// To first order, the depth is (1 − f) / |∇f|.
std::optional<Penetration> Outline::penetration(const glm::vec3& centre, float radius) const {
  if (!is_finite(centre)) {
    return std::nullopt;
  }
  const float height = std::clamp(centre.y, bottom_, top_);
  const auto gaps = static_cast<float>(ovals_.size() - 1);
  const float place = top_ > bottom_ ? gaps * (height - bottom_) / (top_ - bottom_) : 0.0F;
  const float whole = std::min(std::floor(place), gaps - 1.0F);
  const auto between = [&](glm::vec2 Oval::* member) {
    const auto lower = static_cast<std::size_t>(whole);
    return glm::mix(ovals_[lower].*member, ovals_[lower + 1].*member, place - whole);
  };
  const glm::vec2 level = glm::vec2(centre.x, centre.z) - between(&Oval::centre);
  const glm::vec2 reach = glm::mix(between(&Oval::below), between(&Oval::above),
                                   glm::greaterThan(level, glm::vec2(0.0F)));
  const glm::vec3 axes = glm::vec3(reach.x, 0.0F, reach.y) + radius;
  const glm::vec3 scaled = glm::vec3(level.x, centre.y - height, level.y) / axes;
  const float f = glm::length(scaled);
  if (!std::isnormal(f) || f >= 1.0F) {
    return std::nullopt;
  }
  const glm::vec3 gradient = scaled / axes / f;
  return Penetration{(1.0F - f) / glm::length(gradient), glm::normalize(gradient)};
}

std::vector<BodyPart> body_parts(const Figure& figure, const Followers& followers,
                                 const BoneSkin& skin) {
  std::vector<Index> role_bones;
  for (const char* role :
       {"hips", "spine", "chest", "upperChest", "head", "leftUpperLeg", "rightUpperLeg"}) {
    if (const Index bone = bone_in(figure.roles, role);
        bone != no_index && followers.places[bone] != no_index) {
      role_bones.push_back(bone);
    }
  }
  if (role_bones.empty() || role_bones.front() != figure.roles.at("hips")) {
    return {};
  }
  const float leg_length = figure.leg_length();
  // Where a hand hangs, in leg lengths. Further out are tails and wings.
  const auto is_by_hips = [](const glm::vec3& offset) {
    return offset.y < 0.0F && offset.y > -0.5F && portable::hypot(offset.x, offset.z) < 0.4F;
  };
  std::map<Index, std::vector<SkinPatch>> skins;
  for (Index bone = 0; bone < skin.patches.size(); ++bone) {
    if (skin.patches[bone].empty()) {
      continue;
    }
    const Index part = role_bone_of(bone, figure, followers, role_bones);
    const bool is_loose = part == no_index;
    if (is_loose && !hangs_from_trunk(bone, figure, followers)) {
      continue;
    }
    const Index holder = is_loose ? role_bones.front() : part;
    const glm::quat straightening = figure.straightening(holder);
    for (const auto& [point, area] : skin.patches[bone]) {
      const glm::vec3 offset = straightening * (figure.t_pose.facing * point - figure.at(holder));
      if (is_finite(offset) && (!is_loose || is_by_hips(offset / leg_length))) {
        skins[holder].push_back({offset, area});
      }
    }
  }
  std::vector<BodyPart> parts;
  parts.reserve(skins.size());
  for (const auto& [bone, patches] : skins) {
    parts.push_back({bone, Outline(patches, 0.05F * leg_length)});
  }
  return parts;
}

std::vector<ArmBall> arm_balls(const Figure& figure, const std::string& side,
                               const BoneSkin& skin) {
  const glm::vec3 elbow = figure.at(side + "LowerArm");
  const glm::vec3 forearm = figure.at(side + "Hand") - elbow;
  const float length = glm::length(forearm);
  const glm::vec3 axis = direction_or(forearm, {1.0F, 0.0F, 0.0F});
  // The arm's skin, as X along the forearm and Y away from it.
  const auto unrolled = [&](const glm::vec3& point) {
    return glm::vec3(glm::dot(point - elbow, axis), glm::length(glm::cross(point - elbow, axis)),
                     0.0F);
  };
  std::vector<SkinPatch> arm;
  for (Index bone = 0; bone < skin.patches.size(); ++bone) {
    // Twist bones lie along the arm. Those of a hanging sleeve do not, and it gives way.
    if (!skin.patches[bone].empty() &&
        (is_below(figure.model, bone, figure.roles.at(side + "Hand")) ||
         unrolled(figure.at(bone)).y < 0.2F * length)) {
      for (const auto& [point, area] : skin.patches[bone]) {
        arm.push_back({unrolled(figure.t_pose.facing * point), area});
      }
    }
  }
  std::vector<ArmBall> balls;
  for (const float along : {0.0F, 0.33F, 0.67F, 1.0F, 1.25F, 1.5F}) {
    const float radius = quantile_along(slab_of(arm, 0, along * length, 0.17F * length), 1, 0.7F);
    balls.push_back({along, std::clamp(radius, 0.1F * length, 0.4F * length)});
  }
  return balls;
}

}  // namespace flounce
