#include "base/argsort.hpp"

#include <algorithm>
#include <numeric>

namespace flounce {

std::vector<Index> argsort(std::size_t count, const std::function<bool(Index, Index)>& less) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::stable_sort(order, std::cref(less));
  return order;
}

}  // namespace flounce
