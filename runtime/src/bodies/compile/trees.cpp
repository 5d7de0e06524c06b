#include "bodies/compile/trees.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

namespace flounce {
namespace {

/// Lower is better to hang `child` by.
int looseness(const DraftConstraint& constraint, Index child) {
  const Constraint& value = constraint.value;
  if (value.type == ConstraintType::distance) {
    return 4;
  }
  const bool slides =
      value.type == ConstraintType::six_dof && value.linear.lower != value.linear.upper;
  return (slides ? 2 : 0) + (constraint.plan.b == child ? 0 : 1);
}

class TreePlanner {
 public:
  explicit TreePlanner(Draft& draft)
      : draft_(draft),
        joints_at_(draft.bodies.size()),
        reached_(draft.bodies.size()),
        children_(draft.bodies.size()) {
    for (Index joint = 0; joint < draft.constraints.size(); ++joint) {
      joints_at_[draft.constraints[joint].plan.a].push_back(joint);
      joints_at_[draft.constraints[joint].plan.b].push_back(joint);
    }
  }

  BodyTopology plan() {
    for (Index body = 0; body < draft_.bodies.size(); ++body) {
      if (!draft_.bodies[body].dynamic()) {
        body_order_.push_back(body);
        reach(body, 0);
      }
    }
    topology_.first_dynamic = static_cast<Index>(body_order_.size());
    grow();
    std::vector<bool> seen(draft_.bodies.size());
    for (Index body = 0; body < draft_.bodies.size(); ++body) {
      if (draft_.bodies[body].dynamic() && !seen[body]) {
        add_island(island_of(body, seen));
      }
    }
    for (Index joint = 0; joint < draft_.constraints.size(); ++joint) {
      const auto [a, b] = draft_.constraints[joint].plan;
      if (!draft_.bodies[a].dynamic() && !draft_.bodies[b].dynamic()) {
        joint_order_.push_back(joint);
      }
    }
    renumber();
    return std::move(topology_);
  }

 private:
  [[nodiscard]] Index across(Index joint, Index body) const {
    const auto [a, b] = draft_.constraints[joint].plan;
    return a == body ? b : a;
  }

  void reach(Index body, Index depth) {
    reached_[body] = true;
    for (const Index joint : joints_at_[body]) {
      if (const Index child = across(joint, body); draft_.bodies[child].dynamic()) {
        offers_.emplace(looseness(draft_.constraints[joint], child), depth + 1, joint, child);
      }
    }
  }

  /// Prim's algorithm, from every body reached so far.
  void grow() {
    while (!offers_.empty()) {
      const auto [rank, depth, joint, child] = offers_.top();
      offers_.pop();
      if (!reached_[child]) {
        BodyPlan& plan = draft_.bodies[child].plan;
        plan.joint = joint;
        plan.parent = across(joint, child);
        children_[plan.parent].push_back(child);
        reach(child, depth);
      }
    }
  }

  std::vector<Index> island_of(Index first, std::vector<bool>& seen) const {
    std::vector<Index> members{first};
    seen[first] = true;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const Index joint : joints_at_[members[i]]) {
        const Index next = across(joint, members[i]);
        if (draft_.bodies[next].dynamic() && !seen[next]) {
          seen[next] = true;
          members.push_back(next);
        }
      }
    }
    std::ranges::sort(members);
    return members;
  }

  void add_island(const std::vector<Index>& members) {
    if (!reached_[members.front()]) {  // Nothing holds it: start from a body that is no one's `b`.
      const auto times_b = [&](Index body) {
        return std::ranges::count_if(joints_at_[body], [&](Index joint) {
          return draft_.constraints[joint].plan.b == body;
        });
      };
      reach(std::ranges::min(members, {}, times_b), 0);
      grow();
    }
    Island island{.bodies = {static_cast<Index>(body_order_.size())}};
    for (const Index body : members) {
      const Index parent = draft_.bodies[body].plan.parent;
      if (parent == no_index || !draft_.bodies[parent].dynamic()) {
        add_tree(body);
      }
    }
    island.bodies.end = static_cast<Index>(body_order_.size());
    island.loops.begin = static_cast<Index>(joint_order_.size());
    for (Index place = island.bodies.begin; place < island.bodies.end; ++place) {
      add_loops(body_order_[place]);
    }
    island.loops.end = static_cast<Index>(joint_order_.size());
    topology_.islands.push_back(island);
  }

  void add_tree(Index root) {
    const auto begin = static_cast<Index>(body_order_.size());
    body_order_.push_back(root);
    for (Index place = begin; place < body_order_.size(); ++place) {
      const Index body = body_order_[place];
      BodyPlan& plan = draft_.bodies[body].plan;
      plan.tree = static_cast<Index>(topology_.trees.size());
      if (plan.joint != no_index) {
        joint_order_.push_back(plan.joint);
      }
      body_order_.insert(body_order_.end(), children_[body].begin(), children_[body].end());
    }
    topology_.trees.push_back({begin, static_cast<Index>(body_order_.size())});
  }

  /// A loop is listed once: at its `b`, or at its `a` if `b` is kinematic.
  void add_loops(Index body) {
    for (const Index joint : joints_at_[body]) {
      const auto [a, b] = draft_.constraints[joint].plan;
      const bool in_tree =
          draft_.bodies[a].plan.joint == joint || draft_.bodies[b].plan.joint == joint;
      if (!in_tree && (b == body || !draft_.bodies[b].dynamic())) {
        joint_order_.push_back(joint);
      }
    }
  }

  /// Puts `items` in `order`, and gives each old index's new one.
  template <typename Item>
  static std::vector<Index> permute(std::vector<Item>& items, const std::vector<Index>& order) {
    std::vector<Item> sorted;
    sorted.reserve(order.size());
    std::vector<Index> places(items.size());
    for (const Index old : order) {
      places[old] = static_cast<Index>(sorted.size());
      sorted.push_back(std::move(items[old]));
    }
    items = std::move(sorted);
    return places;
  }

  void renumber() {
    const std::vector<Index> body_places = permute(draft_.bodies, body_order_);
    const std::vector<Index> joint_places = permute(draft_.constraints, joint_order_);
    for (DraftBody& body : draft_.bodies) {
      BodyPlan& plan = body.plan;
      plan.carrier = plan.bone;
      if (plan.joint != no_index) {
        plan.joint = joint_places[plan.joint];
        plan.parent = body_places[plan.parent];
        if (plan.bone == no_index) {
          plan.carrier = draft_.bodies[plan.parent].plan.carrier;
        }
      }
      topology_.bodies.push_back(plan);
    }
    for (DraftConstraint& constraint : draft_.constraints) {
      constraint.plan = {body_places[constraint.plan.a], body_places[constraint.plan.b]};
      topology_.joints.push_back(constraint.plan);
    }
  }

  using Offer = std::tuple<int, Index, Index, Index>;  // Looseness, depth, joint, child.

  Draft& draft_;
  BodyTopology topology_;
  std::vector<std::vector<Index>> joints_at_;
  std::vector<bool> reached_;
  std::vector<std::vector<Index>> children_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
  std::vector<Index> body_order_;
  std::vector<Index> joint_order_;
};

}  // namespace

BodyTopology plan_trees(Draft& draft) { return TreePlanner(draft).plan(); }

}  // namespace flounce
