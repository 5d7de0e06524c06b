#pragma once

#include <set>
#include <vector>

#include "flounce/stress.hpp"
#include "stress/trials.hpp"

namespace flounce::stress {

/// A fault as it was measured, before any advice.
struct Finding {
  StressFault fault = StressFault::jitter;
  Part part;
  double amount = 0.0;    ///< As StressFinding::amount.
  Index body = no_index;  ///< The one that it passed into, or that it touches while it jitters.
  bool ignored = false;   ///< The rig does not let the part collide with that body.
  bool slid = false;      ///< A constraint stretched along an axis that has no limits.
  Trial trial = Trial::rest;
  bool felt_jump = false;  ///< It came of a jump that was not taken for a teleport.

  // Once the frames are summed up.
  std::set<Index> bodies{};  ///< All that it passed into.
  std::string name{};        ///< The part's.
  std::string path{};        ///< Of its entry in the rig.
};

using Findings = std::vector<Finding>;

}  // namespace flounce::stress
