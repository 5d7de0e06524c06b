#pragma once

#include <algorithm>

#include "flounce/vrm_rig.hpp"

namespace flounce::fitting {

/// Gathers losses by their kind, in the order that they are met.
struct Losses {
  std::vector<VrmLoss> list;

  void add(const std::string& what, const std::string& part = "") {
    const auto known = std::ranges::find(list, what, &VrmLoss::what);
    VrmLoss& loss = known != list.end() ? *known : list.emplace_back(VrmLoss{what});
    if (!part.empty() && std::ranges::count(loss.parts, part) == 0) {
      loss.parts.push_back(part);
    }
  }
};

}  // namespace flounce::fitting
