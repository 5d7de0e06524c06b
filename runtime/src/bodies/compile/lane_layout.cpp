#include "bodies/lane_layout.hpp"

#include <algorithm>
#include <functional>

#include "base/argsort.hpp"
#include "bodies/topology.hpp"

namespace flounce {
namespace {

using Chain = std::vector<Index>;

/// The chains that hang from kinematic bodies, then those that branch from them, and so on. A chain
/// goes on through its tallest child, which keeps the generations few.
std::vector<std::vector<Chain>> cut_into_chains(const BodyTopology& topology) {
  std::vector<Index> heights(topology.bodies.size());
  std::vector<Index> heirs(topology.bodies.size(), no_index);
  for (const Index body : std::views::reverse(topology.dynamic_bodies().indices())) {
    const Index parent = topology.bodies[body].parent;
    if (topology.is_dynamic(parent) && heights[body] + 1 >= heights[parent]) {
      heights[parent] = heights[body] + 1;
      heirs[parent] = body;
    }
  }
  std::vector<std::vector<Chain>> generations;
  std::vector<std::size_t> generation_of(topology.bodies.size());
  for (const Index first : topology.dynamic_bodies().indices()) {
    const Index parent = topology.bodies[first].parent;
    if (topology.is_dynamic(parent) && heirs[parent] == first) {
      continue;
    }
    const std::size_t generation = topology.is_dynamic(parent) ? generation_of[parent] + 1 : 0;
    generations.resize(std::max(generations.size(), generation + 1));
    Chain& chain = generations[generation].emplace_back();
    for (Index body = first; body != no_index; body = heirs[body]) {
      chain.push_back(body);
      generation_of[body] = generation;
    }
  }
  return generations;
}

void add_body(const BodyTopology& topology, Index body, LaneLayout& layout) {
  BodyRow& row = layout.rows.back();
  const BodyPlan& plan = topology.bodies[body];
  const simd::Slot slot = layout.slots[body] = {layout.rows.size() - 1, row.lanes};
  row.bodies[slot.lane] = body;
  row.parents[slot.lane] = plan.parent;
  const auto [a, b] = plan.joint == no_index ? JointPlan{body, body} : topology.joints[plan.joint];
  row.b_lanes |= std::uint32_t{b == body} << slot.lane;
  row.add(plan.joint, a, b);
  if (topology.is_dynamic(plan.parent) && row.above == no_index) {
    const auto [block, lane] = layout.slots[plan.parent];
    layout.rows[block].branches.push_back({static_cast<Index>(lane), slot});
  }
}

/// Rows of one depth lie together. They are independent, so the CPU overlaps them.
void add_generation(const BodyTopology& topology, std::vector<Chain>& chains, LaneLayout& layout) {
  sort_by(chains, [](const Chain& chain) { return -std::ssize(chain); });
  for (std::size_t depth = 0; depth < chains.front().size(); ++depth) {
    for (std::size_t chain = 0; chain < chains.size() && depth < chains[chain].size(); ++chain) {
      if (chain % simd::block_size == 0) {
        layout.rows.emplace_back().above =
            depth == 0 ? no_index
                       : static_cast<Index>(layout.slots[chains[chain][depth - 1]].block);
      }
      add_body(topology, chains[chain][depth], layout);
    }
  }
}

void list_obstacles(const BodyTopology& topology, BodyRow& row) {
  for (Index lane = 0; lane < row.lanes; ++lane) {
    row.prop_lanes |= std::uint32_t{topology.bodies[row.bodies[lane]].collides_props} << lane;
  }
  for (const Index other : topology.shaped_kinematic) {
    std::uint32_t lanes = 0;
    for (Index lane = 0; lane < row.lanes; ++lane) {
      lanes |= std::uint32_t{topology.may_collide(row.bodies[lane], other)} << lane;
    }
    if (lanes != 0) {
      row.obstacles.push_back({other, lanes});
    }
  }
}

/// Greedy graph colouring: each loop takes the first batch that is not full and holds neither of
/// its bodies.
void colour_loops(const BodyTopology& topology, std::vector<JointBatch>& batches) {
  std::size_t first_open = 0;
  for (const Island& island : topology.islands) {
    for (const Index joint : island.loops.indices()) {
      const JointPlan ends = topology.joints[joint];
      const auto fits = [&](const JointBatch& batch) {
        const auto holds = [&](Index body) {
          return topology.is_dynamic(body) &&
                 std::ranges::count(batch.a, body) + std::ranges::count(batch.b, body) > 0;
        };
        return batch.lanes < simd::block_size && !holds(ends.a) && !holds(ends.b);
      };
      const auto found = std::ranges::find_if(batches.begin() + first_open, batches.end(), fits);
      (found == batches.end() ? batches.emplace_back() : *found).add(joint, ends.a, ends.b);
      while (first_open < batches.size() && batches[first_open].lanes == simd::block_size) {
        ++first_open;
      }
    }
  }
}

}  // namespace

JointBatch::JointBatch() : joints(), a(), b() {
  joints.fill(no_index);
  a = b = joints;
}

void JointBatch::add(Index joint, Index first, Index second) {
  joints[lanes] = joint;
  a[lanes] = first;
  b[lanes] = second;
  ++lanes;
}

LaneLayout lay_out_bodies(const BodyTopology& topology) {
  LaneLayout layout{.slots = std::vector<simd::Slot>(topology.bodies.size())};
  for (std::vector<Chain>& chains : cut_into_chains(topology)) {
    add_generation(topology, chains, layout);
  }
  for (BodyRow& row : layout.rows) {
    list_obstacles(topology, row);
  }
  colour_loops(topology, layout.loops);
  return layout;
}

}  // namespace flounce
