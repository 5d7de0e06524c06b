#include "compile/pose_order.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace flounce {
namespace {

/// Bones and bodies as the nodes of one graph, bones first, with an edge to each thing one reads.
class PoseGraph {
 public:
  PoseGraph(const Model& model, const BodyTopology& topology)
      : model_(model),
        topology_(topology),
        bone_count_(static_cast<Index>(model.bones.size())),
        marks_(bone_count_ + topology.bodies.size(), Mark::fresh) {}

  /// Appends the step and what it needs to `order`, depth first. If it meets a cycle it stops, and
  /// gives a kinematic body on it; it can be called again once that is broken.
  Index visit(PoseStep start, std::vector<PoseStep>& order) {
    std::vector<Index> path;
    if (const Index node = node_of(start); marks_[node] == Mark::fresh) {
      path.push_back(node);
    }
    while (!path.empty()) {
      marks_[path.back()] = Mark::open;
      const std::array<Index, 2> reads = reads_of(step_of(path.back()));
      const auto* next = std::ranges::find_if(
          reads, [&](Index node) { return node != no_index && marks_[node] != Mark::done; });
      if (next == reads.end()) {
        marks_[path.back()] = Mark::done;
        order.push_back(step_of(path.back()));
        path.pop_back();
      } else if (marks_[*next] == Mark::fresh) {
        path.push_back(*next);
      } else {
        return abandon(path);
      }
    }
    return no_index;
  }

  /// Puts steps that do not wait on one another side by side, so that the CPU overlaps them.
  void sort_by_level(std::vector<PoseStep>& order) const {
    std::vector<Index> levels(marks_.size());
    for (const PoseStep step : order) {
      for (const Index read : reads_of(step)) {
        Index& level = levels[node_of(step)];
        level = read == no_index ? level : std::max(level, levels[read] + 1);
      }
    }
    std::ranges::stable_sort(
        order, {}, [&](PoseStep step) { return std::pair(levels[node_of(step)], step.kind); });
  }

 private:
  enum class Mark : std::uint8_t { fresh, open, done };

  [[nodiscard]] Index node_of(PoseStep step) const {
    return step.kind == PoseStep::Kind::body && step.index != no_index ? bone_count_ + step.index
                                                                       : step.index;
  }

  [[nodiscard]] PoseStep step_of(Index node) const {
    return node < bone_count_ ? PoseStep{PoseStep::Kind::bone, node}
                              : PoseStep{PoseStep::Kind::body, node - bone_count_};
  }

  [[nodiscard]] std::array<Index, 2> reads_of(PoseStep step) const {
    if (step.kind == PoseStep::Kind::bone) {
      return {model_.bones[step.index].parent,
              node_of({PoseStep::Kind::body, topology_.driver_of_bone[step.index]})};
    }
    const BodyPlan& plan = topology_.bodies[step.index];
    if (topology_.is_dynamic(step.index)) {
      return {node_of({PoseStep::Kind::body, plan.parent}), no_index};
    }
    return {plan.follows == Follows::bone ? plan.bone : no_index, no_index};
  }

  // Only a kinematic body leads from bodies back to bones, so the last one on the path is on the
  // cycle.
  Index abandon(const std::vector<Index>& path) {
    Index kinematic = no_index;
    for (const Index node : path) {
      marks_[node] = Mark::fresh;
      if (node >= bone_count_ && !topology_.is_dynamic(node - bone_count_)) {
        kinematic = node - bone_count_;
      }
    }
    return kinematic;
  }

  const Model& model_;
  const BodyTopology& topology_;
  Index bone_count_;
  std::vector<Mark> marks_;
};

/// Whether the bone, or one above it, is driven from the island that holds `body`.
bool rides_island_of(Index bone, Index body, const Model& model, const BodyTopology& topology) {
  const IndexRange island =
      std::ranges::upper_bound(topology.islands, body, {}, [](const Island& candidate) {
        return candidate.bodies.end;
      })->bodies;
  for (; bone != no_index; bone = model.bones[bone].parent) {
    if (island.contains(topology.driver_of_bone[bone])) {
      return true;
    }
  }
  return false;
}

}  // namespace

void break_feedback(const Draft& draft, const Model& model, BodyTopology& topology,
                    Diagnostics& diagnostics) {
  const auto follow_animation = [&](Index body) {
    const DraftBody& anchor = draft.bodies[body];
    topology.bodies[body].follows = Follows::animated_bone;
    diagnostics.warning(anchor.path_of("bone"),
                        "kinematic body " + in_quotes(anchor.value.name) + " rides bone " +
                            in_quotes(anchor.value.bone) +
                            ", which its own chain drives; it follows the animation instead");
  };
  for (const JointPlan& joint : topology.joints) {
    const auto [anchor, held] = std::minmax(joint.a, joint.b);
    if (!topology.is_dynamic(anchor) && topology.is_dynamic(held) &&
        topology.bodies[anchor].follows == Follows::bone &&
        rides_island_of(topology.bodies[anchor].bone, held, model, topology)) {
      follow_animation(anchor);
    }
  }
  // Two chains can also each hang from a bone of the other.
  PoseGraph graph(model, topology);
  std::vector<PoseStep> order;
  for (Index body = 0; body < topology.first_dynamic;) {
    if (const Index cycle = graph.visit({PoseStep::Kind::body, body}, order); cycle != no_index) {
      follow_animation(cycle);
    } else {
      ++body;
    }
  }
}

std::vector<PoseStep> plan_pose_order(std::span<const PoseStep> wanted, const Model& model,
                                      const BodyTopology& topology) {
  PoseGraph graph(model, topology);
  std::vector<PoseStep> order;
  for (const PoseStep step : wanted) {
    if (step.index != no_index) {
      graph.visit(step, order);
    }
  }
  graph.sort_by_level(order);
  return order;
}

}  // namespace flounce
