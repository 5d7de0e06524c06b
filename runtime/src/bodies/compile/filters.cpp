#include "bodies/compile/filters.hpp"

#include <algorithm>
#include <map>

namespace flounce {
namespace {

struct Filter {
  Index group = 0;
  bool hits_all = true;
  std::vector<Index> hits;  // Sorted groups.
  Index chain = no_index;   // Set where the chain's bodies ignore one another.

  auto operator<=>(const Filter&) const = default;

  [[nodiscard]] bool accepts(const Filter& other) const {
    return hits_all ? chain == no_index || chain != other.chain
                    : std::ranges::binary_search(hits, other.group);
  }
};

/// Gives the key's number, which is the next one if the key is new.
template <typename Key>
Index number_of(std::map<Key, Index>& numbers, const Key& key) {
  return numbers.emplace(key, static_cast<Index>(numbers.size())).first->second;
}

std::vector<Filter> assign_filters(const Draft& draft, BodyTopology& topology) {
  std::map<std::string, Index> groups;
  std::map<Filter, Index> numbers;
  std::vector<Filter> filters;
  for (Index index = 0; index < draft.bodies.size(); ++index) {
    const DraftBody& body = draft.bodies[index];
    Filter filter{number_of(groups, body.value.group), !body.value.collides_with, {}, body.chain};
    for (const std::string& group : body.value.collides_with.value_or(std::vector<std::string>{})) {
      filter.hits.push_back(number_of(groups, group));
    }
    std::ranges::sort(filter.hits);
    topology.bodies[index].filter = number_of(numbers, filter);
    topology.bodies[index].collides_props = body.value.collide_props;
    if (numbers.size() > filters.size()) {
      filters.push_back(std::move(filter));
    }
  }
  return filters;
}

/// The capacity for contacts that a dynamic body adds. A ball meets each collider at one point.
std::size_t contacts_for(ShapeType type, bool hits_dynamic) {
  if (type == ShapeType::empty) {
    return 0;
  }
  return type == ShapeType::sphere && !hits_dynamic ? 3 : 16;
}

}  // namespace

void plan_filters(const Draft& draft, BodyTopology& topology) {
  const std::vector<Filter> filters = assign_filters(draft, topology);
  const auto is_shaped = [&](Index body) {
    return draft.bodies[body].value.shape.type != ShapeType::empty;
  };
  std::vector<bool> on_dynamic(filters.size());
  for (const Index body : topology.dynamic_bodies().indices()) {
    if (is_shaped(body)) {
      on_dynamic[topology.bodies[body].filter] = true;
    }
  }

  topology.filter_count = static_cast<Index>(filters.size());
  std::vector<bool> hits_dynamic(filters.size());
  for (std::size_t first = 0; first < filters.size(); ++first) {
    for (std::size_t second = 0; second < filters.size(); ++second) {
      const bool agree =
          filters[first].accepts(filters[second]) && filters[second].accepts(filters[first]);
      topology.filters_agree.push_back(agree);
      if (agree && on_dynamic[second]) {
        hits_dynamic[first] = true;
      }
    }
  }
  for (const Index body : topology.dynamic_bodies().indices()) {
    if (is_shaped(body) && hits_dynamic[topology.bodies[body].filter]) {
      topology.dynamic_colliders.push_back(body);
    }
  }

  topology.contact_capacity = topology.first_dynamic < topology.body_count() ? 64 : 0;
  for (Index body = 0; body < topology.body_count(); ++body) {
    if (topology.is_dynamic(body)) {
      topology.contact_capacity += contacts_for(draft.bodies[body].value.shape.type,
                                                hits_dynamic[topology.bodies[body].filter]);
    } else if (is_shaped(body)) {
      topology.shaped_kinematic.push_back(body);
    }
  }

  for (const DraftConstraint& constraint : draft.constraints) {
    if (!constraint.value.collide_connected) {
      topology.joined_pairs.emplace_back(std::minmax(constraint.plan.a, constraint.plan.b));
    }
  }
  std::ranges::sort(topology.joined_pairs);
}

}  // namespace flounce
