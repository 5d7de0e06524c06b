#pragma once

#include <vector>

#include "flounce/rig.hpp"

namespace flounce {

/// The values of a rig that a character may change while it runs, in the solver's order.
struct RigValues {
  Settings settings;
  std::vector<Body> bodies;
  std::vector<Constraint> constraints;
  std::vector<Strand> strands;
  std::vector<Tissue> tissues;
  std::vector<Cloth> cloths;
};

}  // namespace flounce
