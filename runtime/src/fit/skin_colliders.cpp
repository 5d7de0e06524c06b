#include "fit/skin_colliders.hpp"

#include <algorithm>
#include <set>

#include "autorig/capsules.hpp"
#include "autorig/names.hpp"

namespace flounce::fitting {
namespace {

bool is_skin_collider(const Body& body) {
  return body.mass == 0.0F &&
         (body.group == rigging::trunk_group || body.group == rigging::arms_group ||
          body.group == rigging::legs_group);
}

/// Writes out each list of colliders that stands for "all".
void list_what_is_hit(Rig& rig) {
  std::set<std::string> groups;
  std::ranges::transform(rig.bodies, std::inserter(groups, groups.end()), &Body::group);
  for (const BodyChain& chain : rig.body_chains) {
    groups.insert(chain.body.group);
  }
  const std::vector<std::string> all(groups.begin(), groups.end());
  const auto list_for_body = [&](Body& body) {
    if (body.mass > 0.0F && !body.collides_with) {
      body.collides_with = all;
    }
  };
  const auto list_for_part = [&](auto& part) {
    if (!part.colliders) {
      part.colliders = all;
      part.allow_overlap = part.allow_overlap.value_or(true);
    }
  };
  std::ranges::for_each(rig.bodies, list_for_body);
  std::ranges::for_each(rig.body_chains, list_for_body, &BodyChain::body);
  std::ranges::for_each(rig.strands, list_for_part);
  std::ranges::for_each(rig.cloths, list_for_part);
}

}  // namespace

SkinColliders::SkinColliders(const rigging::Anatomy& anatomy, const Rig& rig) {
  std::ranges::copy_if(rig.bodies, std::back_inserter(colliders_), is_skin_collider);
  are_new_ = colliders_.empty();
  if (are_new_) {
    colliders_ = rigging::fit_colliders(anatomy);
  }
}

void SkinColliders::add_to(Rig& rig) const {
  if (!are_new_) {
    return;
  }
  list_what_is_hit(rig);
  for (Body collider : colliders_) {
    collider.name += " skin";
    collider.friction = 0.0F;
    collider.allow_overlap = true;
    rigging::add_named(rig.bodies, std::move(collider));
  }
}

std::vector<std::string> SkinColliders::groups(bool with_arms, bool with_trunk) const {
  std::vector<std::string> groups{rigging::legs_group};
  if (with_trunk) {
    groups.emplace(groups.begin(), rigging::trunk_group);
  }
  if (with_arms) {
    groups.emplace_back(rigging::arms_group);
  }
  std::erase_if(groups, [&](const std::string& group) {
    return std::ranges::count(colliders_, group, &Body::group) == 0;
  });
  return groups;
}

void refit_skin_colliders(const rigging::Anatomy& anatomy, Rig& rig) {
  std::erase_if(rig.bodies, is_skin_collider);
  for (Body& collider : rigging::fit_colliders(anatomy)) {
    rigging::add_named(rig.bodies, std::move(collider));
  }
}

}  // namespace flounce::fitting
