#include "assets/vrm/vrm_colliders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "model/bone_frame.hpp"

namespace flounce {
namespace {

/// The placement that turns +Y to a direction, with no rotation written where none is needed.
Placement pointing(const glm::vec3& position, const glm::quat& turn) {
  return turn == no_rotation ? Placement{position} : Placement{position, turn};
}

/// A rig's lengths are metres whatever a bone's scale, so offsets and radii take that scale here.
Body to_body(const VrmSprings& springs, const VrmCollider& collider, const glm::vec3& bone_scale) {
  constexpr float least_radius = 1e-6F;  // A point still stops a joint that has a radius.
  const glm::vec3 start = collider.offset * bone_scale;
  Body body{.offset = {start}, .shape = {.type = collider.type}, .mass = 0.0F};
  if (collider.type == ShapeType::plane) {
    const glm::vec3 normal = collider.normal / glm::max(bone_scale, 1e-12F);
    const glm::vec3 up(0.0F, 1.0F, 0.0F);
    body.offset = pointing(start, shortest_turn(up, direction_or(normal, {0.0F, 0.0F, 1.0F})));
    return body;
  }
  body.shape.radius = std::max(springs.scaled_radius(collider.radius, bone_scale), least_radius);
  body.shape.inside = collider.inside;
  if (collider.type == ShapeType::capsule) {
    const glm::vec3 end = collider.tail * bone_scale;
    body.offset = pointing((start + end) / 2.0F, lay_y_along(end - start));
    body.shape.height = glm::distance(start, end);
  }
  return body;
}

/// Whether every spring tries its colliders in the order of these ranks.
bool suits_every_spring(const VrmSprings& springs, std::span<const Index> ranks) {
  return std::ranges::all_of(springs.springs, [&](const VrmSpring& spring) {
    std::vector<Index> tried;
    for (const Index group : spring.groups) {
      for (const Index collider : springs.groups[group].colliders) {
        tried.push_back(ranks[collider]);
      }
    }
    return std::ranges::is_sorted(tried);
  });
}

/// Each collider with its first group, or no_index, in the order that springs first try them; or in
/// the file's, if only that suits them all.
std::vector<std::pair<Index, Index>> in_order_of_use(const VrmSprings& springs) {
  std::vector<std::pair<Index, Index>> order;
  std::vector<bool> listed(springs.colliders.size());
  const auto list = [&](Index collider, Index group) {
    if (!listed[collider]) {
      listed[collider] = true;
      order.emplace_back(collider, group);
    }
  };
  const auto list_group = [&](Index group) {
    for (const Index collider : springs.groups[group].colliders) {
      list(collider, group);
    }
  };
  for (const VrmSpring& spring : springs.springs) {
    std::ranges::for_each(spring.groups, list_group);
  }
  for (Index group = 0; group < springs.groups.size(); ++group) {
    list_group(group);
  }
  for (Index collider = 0; collider < listed.size(); ++collider) {
    list(collider, no_index);
  }
  std::vector<Index> ranks(order.size());
  for (Index rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank].first] = rank;
  }
  if (!suits_every_spring(springs, ranks)) {
    std::iota(ranks.begin(), ranks.end(), 0);
    if (suits_every_spring(springs, ranks)) {
      std::ranges::sort(order);
    }
  }
  return order;
}

}  // namespace

VrmBodies::VrmBodies(const VrmSprings& springs, const Model& model,
                     std::span<const std::string> bone_names, Diagnostics& warnings)
    : springs_(springs), body_of_(springs.colliders.size(), no_index) {
  const std::vector<BoneFrame> rest = rest_frames(model);
  const std::size_t digits = std::to_string(springs.colliders.size()).size();
  FreshNames names;  // A strand's list holds bodies and groups alike.
  std::map<Index, std::string> group_names{{no_index, names.take(Body().group)}};
  std::vector<Index> groups;
  for (const auto& [index, group] : in_order_of_use(springs)) {
    const VrmCollider& collider = springs.colliders[index];
    Body body = to_body(springs, collider, rest[collider.bone].scale());
    body.bone = bone_names[collider.bone];
    // Strands try colliders in the order of their names.
    body.name = names.take(fmt::format("{:0{}} {}", bodies_.size() + 1, digits, body.bone));
    if (const Diagnostics faults = validate(body); faults.has_errors()) {
      warnings.warning(collider.path, fmt::format("the collider is skipped; {}: {}", faults[0].path,
                                                  faults[0].message));
      continue;
    }
    body_of_[index] = static_cast<Index>(bodies_.size());
    bodies_.push_back(std::move(body));
    groups.push_back(group);
  }
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    Body& body = bodies_[index];
    const auto [named, is_new] = group_names.try_emplace(groups[index]);
    if (is_new) {
      const std::string& given = springs.groups[groups[index]].name;
      named->second = names.take(given.empty() ? body.bone : given);
    }
    body.group = named->second;
    ++group_sizes_[body.group];
  }
}

std::vector<std::string> VrmBodies::hit_by(const VrmSpring& spring) const {
  std::set<Index> hit;
  std::map<std::string, std::size_t> taken;
  for (const Index group : spring.groups) {
    for (const Index collider : springs_.groups[group].colliders) {
      if (const Index body = body_of_[collider]; body != no_index && hit.insert(body).second) {
        ++taken[bodies_[body].group];
      }
    }
  }
  std::vector<std::string> names;
  for (const Index index : hit) {
    const Body& body = bodies_[index];
    const bool is_whole = taken[body.group] == group_sizes_.at(body.group);
    names.push_back(is_whole ? body.group : body.name);
  }
  names.erase(std::unique(names.begin(), names.end()), names.end());  // A group's are adjacent.
  return names;
}

}  // namespace flounce
