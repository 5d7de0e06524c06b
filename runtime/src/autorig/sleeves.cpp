#include "autorig/sleeves.hpp"

#include <algorithm>

#include "autorig/capsules.hpp"
#include "autorig/names.hpp"

namespace flounce::rigging {
namespace {

glm::vec3 end_of(const Anatomy& anatomy, const Chain& chain, std::size_t link) {
  const std::vector<Index>& line = chain.lines[0];
  return link + 1 < line.size() ? anatomy.position(line[link + 1])
                                : anatomy.position(line[link]) + chain.tip_direction * chain.tip;
}

float distance_from_limb(const Anatomy& anatomy, Index limb, const glm::vec3& point) {
  return distance_to_segment(point, anatomy.position(limb),
                             anatomy.position(next_in_limb(anatomy, limb)));
}

/// The bone of an arm that is nearest to a point, or no_index.
Index nearest_limb(const Anatomy& anatomy, const glm::vec3& point) {
  std::pair best(std::numeric_limits<float>::max(), no_index);
  for (Index bone = 0; bone < anatomy.bones.size(); ++bone) {
    if (anatomy.bones[bone].role == Role::arm && next_in_limb(anatomy, bone) != no_index) {
      best = std::min(best, {distance_from_limb(anatomy, bone, point), bone});
    }
  }
  return best.second;
}

}  // namespace

bool Cuff::is_carried(const Anatomy& anatomy, const Chain& chain) const {
  return std::ranges::all_of(limbs,
                             [&](Index limb) { return anatomy.is_within(chain.root(), limb); });
}

std::optional<Cuff> find_cuff(const Anatomy& anatomy, const Chain& chain) {
  constexpr float least_cosine = 0.8F;
  if (chain.role != Role::sleeves) {
    return std::nullopt;
  }
  const std::vector<Index>& line = chain.lines[0];
  Cuff cuff;
  std::vector<Measured> distances;
  for (std::size_t link = 0; link < line.size() - (chain.tip > 0.0F ? 0 : 1); ++link) {
    const glm::vec3 head = anatomy.position(line[link]);
    const glm::vec3 end = end_of(anatomy, chain, link);
    const Index limb = cuff.limbs.emplace_back(nearest_limb(anatomy, (head + end) / 2.0F));
    if (limb == no_index) {
      return std::nullopt;
    }
    const glm::vec3 along = anatomy.position(next_in_limb(anatomy, limb)) - anatomy.position(limb);
    if (glm::dot(direction_or(end - head, {}), glm::normalize(along)) < least_cosine) {
      return std::nullopt;
    }
    for (const SkinPatch& patch : anatomy.bones[line[link]].skin) {
      distances.push_back({distance_from_limb(anatomy, limb, patch.point), patch.area});
    }
  }
  if (cuff.limbs.empty()) {
    return std::nullopt;
  }
  const Index limb = cuff.limbs.back();
  const float arm = quantile_of(anatomy.bones[limb].skin, 0.5F, [&](const glm::vec3& point) {
    return distance_from_limb(anatomy, limb, point);
  });
  const float room = quantile(std::move(distances), 0.25F) - arm;
  const auto links = static_cast<float>(cuff.limbs.size());
  cuff.max_angle = to_digits(std::clamp(glm::degrees(room / chain.length) / links, 1.0F, 15.0F), 1);
  return cuff;
}

void joint_to_arm(const Anatomy& anatomy, const Chain& chain, const Cuff& cuff, Rig& rig) {
  constexpr float mass = 0.05F;       // kg.
  constexpr float frequency = 25.0F;  // At which it rings; rad/s.
  for (std::size_t link = 0; link < cuff.limbs.size(); ++link) {
    const Index bone = chain.lines[0][link];
    const std::string& name = anatomy.bones[bone].name;
    const glm::vec3 middle = (anatomy.position(bone) + end_of(anatomy, chain, link)) / 2.0F;
    Body sleeve{.name = name, .bone = name, .mass = mass};
    sleeve.offset.position = offset_in(anatomy, bone, middle);
    Constraint joint{.a = add_named(rig.bodies, {.name = name + " anchor",
                                                 .bone = anatomy.bones[cuff.limbs[link]].name,
                                                 .mass = 0.0F}),
                     .b = add_named(rig.bodies, sleeve),
                     .pivot = Pivot::bone};
    joint.angular.lower = glm::vec3(-cuff.max_angle);
    joint.angular.upper = glm::vec3(cuff.max_angle);
    joint.angular.stiffness = glm::vec3(
        to_digits(mass * length_squared(sleeve.offset.position) * frequency * frequency, 2));
    rig.constraints.push_back(joint);
  }
}

}  // namespace flounce::rigging
