#include "autorig/sheets.hpp"

#include <algorithm>
#include <map>

#include "base/portable_math.hpp"

namespace flounce::rigging {
namespace {

/// Round the upright through the bone that they all hang from, parted where a link would cut
/// through the body.
std::vector<Sheet> sheets_by_bearing(const Anatomy& anatomy, std::vector<Chain> chains) {
  // A bone that only gathers the chains may lie anywhere, so the body's own is taken.
  Index holder = chains[0].root();
  while (
      anatomy.bones[holder].parent != no_index &&
      (swings(anatomy.bones[holder].role) || !std::ranges::all_of(chains, [&](const Chain& chain) {
         return anatomy.is_within(chain.root(), holder);
       }))) {
    holder = anatomy.bones[holder].parent;
  }
  const auto bearing = [&](const Chain& chain) {
    const glm::vec3 out =
        (anatomy.position(chain.root()) + anatomy.position(chain.lines[0].back())) / 2.0F -
        anatomy.position(holder);
    return glm::degrees(portable::atan2(out.x, out.z));
  };
  std::ranges::stable_sort(chains, {}, bearing);
  std::vector<float> gaps;  // Before each chain.
  gaps.reserve(chains.size());
  for (std::size_t i = 0; i < chains.size(); ++i) {
    gaps.push_back(bearing(chains[i]) -
                   (i > 0 ? bearing(chains[i - 1]) : bearing(chains.back()) - 360));
  }
  const auto first = static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin());
  constexpr float widest_gap = 125.0F;  // Four chains round oval hips leave nearly this.
  // A cape or a coat opens somewhere.
  std::vector<Sheet> sheets{{.closed = gaps[first] <= widest_gap && chains[0].role == Role::skirt}};
  for (std::size_t i = 0; i < chains.size(); ++i) {
    const std::size_t at = (first + i) % chains.size();
    if (i > 0 && gaps[at] > widest_gap) {
      sheets.emplace_back();
    }
    sheets.back().chains.push_back(std::move(chains[at]));
  }
  return sheets;
}

using ChainPair = std::pair<Index, Index>;

/// For each pair of chains whose skin meets, the length of that seam below their tops; m.
std::map<ChainPair, float> measure_seams(const Anatomy& anatomy, std::span<const Chain> chains) {
  std::vector<Index> chain_of(anatomy.bones.size(), no_index);
  std::vector<float> tops;
  for (const Chain& chain : chains) {
    chain_of[chain.root()] = static_cast<Index>(tops.size());
    tops.push_back(quantile_of(skin_below(anatomy, chain.root()), 0.25F, [&](const glm::vec3& at) {
      return glm::distance(at, anatomy.position(chain.root()));
    }));
  }
  for (Index bone = 0; bone < chain_of.size(); ++bone) {
    if (const Index parent = anatomy.bones[bone].parent;
        parent != no_index && chain_of[bone] == no_index) {
      chain_of[bone] = chain_of[parent];
    }
  }
  std::map<ChainPair, float> lengths;
  for (const Seam& seam : anatomy.seams) {
    const ChainPair pair = std::minmax(chain_of[seam.bones[0]], chain_of[seam.bones[1]]);
    const auto is_low_on = [&](Index chain) {
      return glm::distance(seam.point, anatomy.position(chains[chain].root())) > tops[chain];
    };
    if (pair.first != pair.second && pair.second != no_index) {
      lengths[pair] += is_low_on(pair.first) && is_low_on(pair.second) ? seam.length : 0.0F;
    }
  }
  return lengths;
}

/// Takes the longest seams first, and at most two for each chain.
std::vector<std::vector<Index>> choose_neighbours(const std::map<ChainPair, float>& lengths,
                                                  std::size_t count) {
  constexpr float least_fraction = 0.15F;  // Of either chain's longest seam.
  std::vector<std::pair<ChainPair, float>> seams(lengths.begin(), lengths.end());
  std::ranges::stable_sort(seams, std::greater(), [](const auto& seam) { return seam.second; });
  std::vector<std::vector<Index>> neighbours(count);
  std::vector<float> longest(count);
  for (const auto& [pair, length] : seams) {
    const auto [first, second] = pair;
    if (length > least_fraction * std::max(longest[first], longest[second]) &&
        neighbours[first].size() < 2 && neighbours[second].size() < 2) {
      neighbours[first].push_back(second);
      neighbours[second].push_back(first);
      longest[first] = std::max(longest[first], length);
      longest[second] = std::max(longest[second], length);
    }
  }
  return neighbours;
}

std::vector<Sheet> sheets_by_seams(const std::map<ChainPair, float>& lengths,
                                   std::vector<Chain> chains) {
  const std::vector<std::vector<Index>> neighbours = choose_neighbours(lengths, chains.size());
  std::vector<Sheet> sheets;
  std::vector<bool> is_taken(chains.size());
  for (const bool closed : {false, true}) {  // Once each end has been walked from, loops are left.
    for (Index first = 0; first < chains.size(); ++first) {
      if (is_taken[first] || (!closed && neighbours[first].size() == 2)) {
        continue;
      }
      Sheet& sheet = sheets.emplace_back(Sheet{.closed = closed});
      for (Index at = first; at != no_index;) {
        is_taken[at] = true;
        sheet.chains.push_back(std::move(chains[at]));
        const auto next =
            std::ranges::find_if(neighbours[at], [&](Index other) { return !is_taken[other]; });
        at = next == neighbours[at].end() ? no_index : *next;
      }
    }
  }
  return sheets;
}

}  // namespace

std::vector<Sheet> sheets_of(const Anatomy& anatomy, std::vector<Chain> chains) {
  const std::map<ChainPair, float> lengths = measure_seams(anatomy, chains);
  return lengths.empty() ? sheets_by_bearing(anatomy, std::move(chains))
                         : sheets_by_seams(lengths, std::move(chains));
}

std::vector<Sheet> curtains_of(const Anatomy& anatomy, std::vector<Chain> chains) {
  std::map<ChainPair, float> lengths = measure_seams(anatomy, chains);
  std::erase_if(lengths, [&](const auto& seam) {
    const auto& [pair, length] = seam;
    return length < 0.5F * std::max(chains[pair.first].length, chains[pair.second].length);
  });
  return sheets_by_seams(lengths, std::move(chains));
}

}  // namespace flounce::rigging
