#pragma once

#include <memory>
#include <vector>

#include "collision/collider.hpp"
#include "flounce/props.hpp"

namespace flounce {

struct PropShapes {
  std::vector<Prop> props;
  std::vector<std::shared_ptr<const Hull>> hulls;  ///< Null but for meshes.
};

/// What a PropSet holds. A vacant slot has an empty shape, in no group.
struct PropSlots : PropShapes {
  struct Occupancy {
    std::uint32_t generation = 0;  ///< Odd while the slot is in use.
    std::uint64_t arrival = 0;     ///< The revision in which it was added or last teleported.
  };

  std::vector<WorldTransform> places;
  std::vector<Occupancy> occupancies;
  std::uint64_t revision = 1;  ///< Rises with every change but a move.
};

}  // namespace flounce
