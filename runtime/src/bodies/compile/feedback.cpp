#include "bodies/compile/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flounce {
namespace {

/// Bodies and then bones, with an edge from each to those that it moves.
class MotionGraph {
 public:
  MotionGraph(const Model& model, const BodyTopology& topology)
      : topology_(topology), moves_(topology.bodies.size() + model.bones.size()) {
    const Index first_bone = topology.body_count();
    for (Index bone = 0; bone < model.bones.size(); ++bone) {
      if (const Index parent = model.bones[bone].parent; parent != no_index) {
        moves_[first_bone + parent].push_back(first_bone + bone);
      }
      if (const Index driver = topology.driver_of_bone[bone]; driver != no_index) {
        moves_[driver].push_back(first_bone + bone);
      }
    }
    for (Index body = 0; body < topology.first_dynamic; ++body) {
      if (const Index bone = topology.bodies[body].bone; bone != no_index) {
        moves_[first_bone + bone].push_back(body);
      }
    }
    for (const auto [a, b] : topology.joints) {
      for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        if (topology.is_dynamic(to)) {
          moves_[from].push_back(to);
        }
      }
    }
  }

  /// The bodies outside an island that move with it, by way of the kinematic ones that still ride
  /// its bones.
  [[nodiscard]] std::vector<Index> carried_by(const Island& island) const {
    std::vector<bool> reached(moves_.size());
    std::vector<Index> open{island.bodies.begin};
    std::vector<Index> carried;
    while (!open.empty()) {
      const Index node = open.back();
      open.pop_back();
      if (reached[node] ||
          (node < topology_.first_dynamic && topology_.bodies[node].follows != Follows::bone)) {
        continue;
      }
      reached[node] = true;
      if (node < topology_.body_count() && !island.bodies.contains(node)) {
        carried.push_back(node);
      }
      open.insert(open.end(), moves_[node].begin(), moves_[node].end());
    }
    return carried;
  }

  [[nodiscard]] bool holds(Index kinematic, const Island& island) const {
    return std::ranges::any_of(moves_[kinematic],
                               [&](Index body) { return island.bodies.contains(body); });
  }

 private:
  const BodyTopology& topology_;
  std::vector<std::vector<Index>> moves_;
};

}  // namespace

void break_feedback(const Draft& draft, const Model& model, BodyTopology& topology,
                    Diagnostics& diagnostics) {
  const MotionGraph graph(model, topology);
  for (const Island& island : topology.islands) {
    for (const Index body : graph.carried_by(island)) {
      if (topology.is_dynamic(body) || !graph.holds(body, island)) {
        continue;
      }
      const DraftBody& anchor = draft.bodies[body];
      topology.bodies[body].follows = Follows::animated_bone;
      diagnostics.warning(anchor.path_of("bone"),
                          fmt::format("kinematic body {} rides bone {}, which its own chain "
                                      "drives; it follows the animation instead",
                                      in_quotes(anchor.value.name), in_quotes(anchor.value.bone)));
    }
  }

  for (const Island& island : topology.islands) {
    const std::vector<Index> carried = graph.carried_by(island);
    if (carried.empty()) {
      continue;
    }
    for (const Index body : island.bodies.indices()) {
      topology.bodies[body].rider_set = static_cast<Index>(topology.rider_sets.size());
    }
    std::vector<bool>& rider_set = topology.rider_sets.emplace_back(topology.bodies.size());
    for (const Index body : carried) {
      rider_set[body] = true;
    }
  }
}

}  // namespace flounce
