#include "layer/pose_order.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "base/argsort.hpp"

namespace flounce {
namespace {

/// Bones and bodies as the nodes of one graph, bones first, with an edge to each thing one reads.
class PoseSorter {
 public:
  PoseSorter(const Model& model, const PoseGraph& graph)
      : model_(model),
        graph_(graph),
        bone_count_(static_cast<Index>(model.bones.size())),
        done_(bone_count_ + graph.bodies.size()) {}

  /// Appends the step and what it needs to `order`, depth first.
  void visit(PoseStep start, std::vector<PoseStep>& order) {
    std::vector<Index> path;
    if (const Index node = node_of(start); !done_[node]) {
      path.push_back(node);
    }
    while (!path.empty()) {
      const std::array<Index, 2> reads = reads_of(step_of(path.back()));
      const auto next =
          std::ranges::find_if(reads, [&](Index node) { return node != no_index && !done_[node]; });
      if (next == reads.end()) {
        done_[path.back()] = true;
        order.push_back(step_of(path.back()));
        path.pop_back();
      } else {
        assert(path.size() < done_.size() && "the graph has a cycle");
        path.push_back(*next);
      }
    }
  }

  /// Puts steps that do not wait on one another side by side, so that the CPU overlaps them.
  void sort_by_level(std::vector<PoseStep>& order) const {
    std::vector<Index> levels(done_.size());
    for (const PoseStep step : order) {
      for (const Index read : reads_of(step)) {
        Index& level = levels[node_of(step)];
        level = read == no_index ? level : std::max(level, levels[read] + 1);
      }
    }
    sort_by(order, [&](PoseStep step) { return std::pair(levels[node_of(step)], step.kind); });
  }

 private:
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
              node_of({PoseStep::Kind::body, graph_.driver_of_bone[step.index]})};
    }
    const PoseGraph::Node& plan = graph_.bodies[step.index];
    if (graph_.is_dynamic(step.index)) {
      return {node_of({PoseStep::Kind::body, plan.parent}), no_index};
    }
    return {plan.follows == Follows::bone ? plan.carrier : no_index, no_index};
  }

  const Model& model_;
  const PoseGraph& graph_;
  Index bone_count_;
  std::vector<bool> done_;
};

}  // namespace

PoseOrder plan_pose_order(std::span<const PoseStep> wanted, const Model& model,
                          const PoseGraph& graph) {
  PoseSorter sorter(model, graph);
  std::vector<PoseStep> order;
  for (const PoseStep step : wanted) {
    if (step.index != no_index) {
      sorter.visit(step, order);
    }
  }
  sorter.sort_by_level(order);
  const bool has_dynamic = std::ranges::any_of(order, [&](PoseStep step) {
    return step.kind == PoseStep::Kind::body && graph.is_dynamic(step.index);
  });
  return {std::move(order), has_dynamic};
}

}  // namespace flounce
