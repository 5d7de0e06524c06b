#include "bodies/topology.hpp"

#include <algorithm>

namespace flounce {

bool BodyTopology::may_collide(Index first, Index second) const {
  const std::pair<Index, Index> pair = std::minmax(first, second);
  if (pair.second >= bodies.size()) {
    return bodies[pair.first].collides_props;
  }
  return filters_agree[std::size_t{bodies[first].filter} * filter_count + bodies[second].filter] &&
         !std::ranges::binary_search(joined_pairs, pair) &&
         (gives_way(first, second) || gives_way(second, first));
}

}  // namespace flounce
