#pragma once

#include <functional>
#include <vector>

#include "flounce/index.hpp"

// One stable sort for all that compiles a rig. Each use of std::stable_sort is about 3 kB of code,
// which a web page must download. These allocate, so they are not for an update.
namespace flounce {

/// The indices below `count`, in the order of `less`.
[[nodiscard]] std::vector<Index> argsort(std::size_t count,
                                         const std::function<bool(Index, Index)>& less);

/// By rising key. Items whose keys are equal keep their order.
template <typename Item, typename Key>
void sort_by(std::vector<Item>& items, const Key& key_of) {
  const auto less = [&](Index a, Index b) { return key_of(items[a]) < key_of(items[b]); };
  std::vector<Item> sorted;
  for (const Index index : argsort(items.size(), less)) {
    sorted.push_back(std::move(items[index]));
  }
  items.swap(sorted);
}

}  // namespace flounce
