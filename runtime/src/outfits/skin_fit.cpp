#include "outfits/skin_fit.hpp"

#include <glm/matrix.hpp>

#include "base/portable_math.hpp"

namespace flounce::tailoring {
namespace {

using Skin = std::vector<SkinPatch>;

/// For each bone, the role that it plays or rides; "" above them all.
std::vector<std::string> find_ridden_roles(const Mannequin& figure,
                                           std::vector<std::string> roles) {
  const std::vector<Index> originals = find_originals(figure);
  const std::vector<std::string> played = roles;
  for (Index bone = 0; bone < roles.size(); ++bone) {
    if (roles[bone].empty() && originals[bone] != no_index) {
      roles[bone] = played[originals[bone]];
    }
    if (const Index parent = figure.parent_of(bone); roles[bone].empty() && parent != no_index) {
      roles[bone] = roles[parent];
    }
  }
  return roles;
}

/// What swings is no part of the body, but an arm's collider often holds its sleeve.
std::map<std::string, Skin> skin_by_role(const Mannequin& figure, const rigging::Anatomy& anatomy,
                                         const std::vector<std::string>& roles) {
  std::map<std::string, Skin> skins;
  for (Index bone = 0; bone < roles.size(); ++bone) {
    const rigging::BoneFacts& facts = anatomy.bones[bone];
    const bool is_loose = figure.is_swung[bone] || swings(facts.role);
    if ((!is_loose || roles[bone].ends_with("Arm")) && facts.role != rigging::Role::prop) {
      Skin& skin = skins[roles[bone]];
      skin.insert(skin.end(), facts.skin.begin(), facts.skin.end());
    }
  }
  return skins;
}

/// Where most of some skin lies along an axis; m.
struct Extent {
  float low;
  float high;
};

Extent extent_of(const Skin& skin, const glm::vec3& axis) {
  const auto along = [&](const glm::vec3& point) { return glm::dot(point, axis); };
  return {quantile_of(skin, 0.1F, along), quantile_of(skin, 0.9F, along)};
}

/// What takes `own` onto `wanted`, along the first `count` of the axes.
Warp correction(const Skin& own, const Skin& wanted, const glm::mat3& axes, int count) {
  Warp warp;
  for (int index = 0; index < count && !own.empty() && !wanted.empty(); ++index) {
    const glm::vec3& axis = axes[index];
    const Extent from = extent_of(own, axis);
    const Extent to = extent_of(wanted, axis);
    const float ratio = (to.high - to.low) / (from.high - from.low);
    if (ratio > 0.15F && ratio < 6.0F) {  // Else the two are not the same thing.
      warp.from += axis * (from.low + from.high) / 2.0F;
      warp.to += axis * (to.low + to.high) / 2.0F;
      warp.linear += glm::outerProduct(axis, axis) * (ratio - 1.0F);
      warp.girth *= portable::pow(ratio, 1.0F / static_cast<float>(count));
    }
  }
  return warp;
}

Warp correction_for(const std::string& role, const Skin& own, const Mannequin& target,
                    std::map<std::string, Skin>& skins) {
  const glm::mat3 upright({1.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 1.0F}, {0.0F, 1.0F, 0.0F});
  if (is_trunk_role(role) && !role.ends_with("Shoulder")) {
    // The two trunks are divided among their bones at other heights.
    const Extent heights = extent_of(own, upright[2]);
    Skin band;
    for (const char* part : {"hips", "spine", "chest", "upperChest"}) {
      std::ranges::copy_if(skins[part], std::back_inserter(band), [&](const SkinPatch& patch) {
        return patch.point.y >= heights.low && patch.point.y <= heights.high;
      });
    }
    return correction(own, band, upright, 2);
  }
  if (role == "head" || role == "neck" || role.ends_with("Foot")) {
    return correction(own, skins[role], upright, role == "neck" ? 2 : 3);
  }
  const Index end = target.bone_in(next_role(role));
  if (end == no_index) {
    return {};
  }
  const glm::vec3 along =
      direction_or(target.at(end) - target.at(target.bone_in(role)), upright[2]);
  const glm::vec3 across = any_perpendicular(along);
  return correction(own, skins[role], {across, glm::cross(along, across), along}, 2);
}

}  // namespace

void fit_warps_to_skin(const Mannequin& source, const rigging::Anatomy& source_anatomy,
                       const Mannequin& target, const rigging::Anatomy& target_anatomy,
                       BoneMatch& match) {
  // Only the roles that both have, so that each stands for the same skin in both.
  std::vector<std::string> source_roles(source.rest.size());
  std::vector<std::string> target_roles(target.rest.size());
  for (Index bone = 0; bone < source_roles.size(); ++bone) {
    if (const Index twin = match.twins[bone]; twin != no_index) {
      source_roles[bone] = target_roles[twin] = target.role_of[twin];
    }
  }
  source_roles = find_ridden_roles(source, std::move(source_roles));
  std::map<std::string, Skin> skins =
      skin_by_role(target, target_anatomy, find_ridden_roles(target, std::move(target_roles)));

  std::map<std::string, Warp> corrections;
  for (auto& [role, skin] : skin_by_role(source, source_anatomy, source_roles)) {
    const auto role_bone = std::ranges::find(match.twins, target.bone_in(role));
    if (!role.empty() && role_bone != match.twins.end()) {
      for (SkinPatch& patch : skin) {
        patch.point = match.warps[role_bone - match.twins.begin()].point(patch.point);
      }
      corrections[role] = correction_for(role, skin, target, skins);
    }
  }
  for (Index bone = 0; bone < source_roles.size(); ++bone) {
    if (!source.is_swung[bone] || match.twins[bone] == no_index) {
      const Warp& more = corrections[source_roles[bone]];
      Warp& warp = match.warps[bone];
      warp = {warp.from, more.point(warp.to), warp.rotation, more.linear * warp.linear,
              more.girth * warp.girth};
    }
  }
}

}  // namespace flounce::tailoring
