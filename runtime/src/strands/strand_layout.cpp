#include "strands/strand_layout.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "base/argsort.hpp"

namespace flounce {
namespace {

/// Joints that share a lane, each the child of the last.
struct Chain {
  std::vector<Index> joints;
  Index generation = 0;  ///< How many other chains it hangs below.
  Index inertia_base = no_index;
  Index sheet = no_index;  ///< Its strand, if that has links.

  /// Chains may share a bundle if this is the same. A sheet's work is wasted on other lanes.
  [[nodiscard]] auto kind() const { return std::tuple(generation, inertia_base, sheet); }
};

std::vector<Chain> find_chains(const StrandLayout& layout) {
  std::vector<Chain> chains;
  std::vector<std::size_t> chain_of(layout.joints.size());
  for (Index index = 0; index < layout.joints.size(); ++index) {
    const StrandJoint& joint = layout.joints[index];
    Index generation = 0;
    if (joint.parent != no_index) {
      const StrandJoint& parent = layout.joints[joint.parent];
      Chain& above = chains[chain_of[joint.parent]];
      if (above.joints.back() == joint.parent && parent.strand == joint.strand &&
          (parent.toward == joint.bone || !parent.swings)) {
        above.joints.push_back(index);
        chain_of[index] = chain_of[joint.parent];
        continue;
      }
      generation = above.generation + 1;
    }
    chain_of[index] = chains.size();
    const bool is_linked = std::ranges::count(layout.sheets, joint.strand) > 0;
    chains.push_back({{index},
                      generation,
                      layout.strands[joint.strand].inertia_base,
                      is_linked ? joint.strand : no_index});
  }
  // Longest first, so that chains of a length share a bundle and its lanes empty from the end.
  sort_by(chains,
          [](const Chain& chain) { return std::pair(chain.kind(), -std::ssize(chain.joints)); });
  return chains;
}

std::vector<std::span<const Chain>> split_into_bundles(std::span<const Chain> chains) {
  std::vector<std::span<const Chain>> bundles;
  while (!chains.empty()) {
    std::size_t count = 1;
    while (count < std::min(chains.size(), simd::block_size) &&
           chains[count].kind() == chains[0].kind()) {
      ++count;
    }
    bundles.push_back(chains.first(count));
    chains = chains.subspan(count);
  }
  return bundles;
}

Bundle make_bundle(std::span<const Chain> chains, const StrandLayout& layout) {
  Bundle bundle{.inertia_base = chains[0].inertia_base};
  std::map<Index, std::uint32_t> lanes_of_body;
  for (const Chain& chain : chains) {
    for (const Index body : layout.strands[layout.joints[chain.joints[0]].strand].bodies) {
      lanes_of_body[body] |= 1U << bundle.firsts.size();
    }
    bundle.firsts.push_back(chain.joints[0]);
  }
  const Index base = layout.joints[bundle.firsts[0]].base;
  if (chains[0].generation == 0 && std::ranges::all_of(bundle.firsts, [&](Index first) {
        return layout.joints[first].base == base;
      })) {
    bundle.shared_base = base;
  }
  for (const auto& [body, lanes] : lanes_of_body) {
    bundle.bodies.push_back({body, lanes});
  }
  return bundle;
}

void add_row(std::span<const Chain> chains, Index bundle, std::size_t depth, StrandLayout& layout) {
  StrandRow row{.bundle = bundle};
  for (; row.lanes < chains.size() && depth < chains[row.lanes].joints.size(); ++row.lanes) {
    StrandJoint& joint = layout.joints[chains[row.lanes].joints[depth]];
    joint.slot = {layout.rows.size(), row.lanes};
    row.bones[row.lanes] = joint.bone;
  }
  row.above = depth == 0
                  ? no_index
                  : static_cast<Index>(layout.joints[chains[0].joints[depth - 1]].slot.block);
  layout.rows.push_back(row);
}

void add_links(StrandLayout& layout) {
  for (std::size_t index = 0; index < layout.rows.size() * simd::block_size; ++index) {
    const auto [row, lane] = simd::slot_of(index);
    for (simd::Indices& side : layout.rows[row].linked) {
      side[lane] = static_cast<Index>(index);
    }
  }
  for (const StrandJoint& joint : layout.joints) {
    StrandRow& row = layout.rows[joint.slot.block];
    for (std::size_t side = 0; side < 2; ++side) {
      if (joint.linked[side] != no_index) {
        row.linked[side][joint.slot.lane] =
            static_cast<Index>(layout.joints[joint.linked[side]].slot.index());
        row.has_links = layout.has_links = true;
      }
    }
  }
  for (StrandLevel& level : layout.levels) {
    level.has_links = std::ranges::any_of(level.rows.indices(),
                                          [&](Index row) { return layout.rows[row].has_links; });
    layout.widest_linked_level =
        std::max(layout.widest_linked_level, level.has_links ? level.rows.size() : 0);
  }
}

/// Adds `index` to a list of each bundle that holds some of the strand, with those lanes.
void list_lanes(Index strand, Index index, std::vector<LaneCollider> Bundle::* list,
                StrandLayout& layout) {
  for (Bundle& bundle : layout.bundles) {
    std::uint32_t lanes = 0;
    for (std::size_t lane = 0; lane < bundle.firsts.size(); ++lane) {
      lanes |= layout.joints[bundle.firsts[lane]].strand == strand ? 1U << lane : 0U;
    }
    if (lanes != 0) {
      (bundle.*list).push_back({index, lanes});
    }
  }
}

void add_underlays(StrandLayout& layout) {
  for (Index index = 0; index < layout.underlays.size(); ++index) {
    StrandUnderlay& underlay = layout.underlays[index];
    const auto slot_of = [&](Index joint) {
      return static_cast<Index>(layout.joints[joint].slot.index());
    };
    for (const Index joint : layout.strands[underlay.under].joints) {
      if (const Index next = layout.joints[joint].linked[1]; next != no_index) {
        underlay.panels.push_back({slot_of(joint), slot_of(next)});
      }
    }
    list_lanes(underlay.over, index, &Bundle::underlays, layout);
  }
}

}  // namespace

void lay_out_strands(StrandLayout& layout) {
  const std::vector<Chain> chains = find_chains(layout);
  const std::vector<std::span<const Chain>> bundles = split_into_bundles(chains);
  std::map<std::pair<Index, std::size_t>, std::vector<Index>> bundles_at;  // Generation and depth.
  for (Index bundle = 0; bundle < bundles.size(); ++bundle) {
    const Chain& longest = bundles[bundle][0];
    layout.bundles.push_back(make_bundle(bundles[bundle], layout));
    for (std::size_t depth = 0; depth < longest.joints.size(); ++depth) {
      bundles_at[{longest.generation, depth}].push_back(bundle);
    }
  }
  for (const auto& [level, members] : bundles_at) {
    const auto first = static_cast<Index>(layout.rows.size());
    for (const Index bundle : members) {
      add_row(bundles[bundle], bundle, level.second, layout);
    }
    layout.levels.push_back({{first, static_cast<Index>(layout.rows.size())}});
  }
  for (StrandRow& row : layout.rows) {
    if (row.above == no_index) {
      row.above = layout.root_row_of(row.bundle);
    }
  }
  add_links(layout);
  for (Index sheet = 0; sheet < layout.sheets.size(); ++sheet) {
    list_lanes(layout.sheets[sheet], sheet, &Bundle::sheets, layout);
  }
  add_underlays(layout);
}

}  // namespace flounce
