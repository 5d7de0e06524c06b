#pragma once

#include <algorithm>

#include "support/player.hpp"

namespace flounce::testing {

/// The furthest that any bone of the first strand strays in the next second; m.
inline double stirring(Player& player) {
  std::vector<StrandJointState> before;
  std::vector<StrandJointState> now;
  player.character.strand_joints(0, before);
  double furthest = 0.0;
  player.play(1.0, 60.0, [&] {
    player.character.strand_joints(0, now);
    for (std::size_t joint = 0; joint < now.size(); ++joint) {
      furthest = std::max(furthest, glm::distance(now[joint].tip, before[joint].tip));
    }
  });
  return furthest;
}

}  // namespace flounce::testing
