#pragma once

#include <rapidcheck.h>

#include "support/rigs.hpp"

// Random values, for use inside a property. Each shrinks toward a simple one.
namespace flounce::testing {

float any_between(float low, float high);
glm::vec3 any_vector(float reach);

/// True once in so many times.
bool one_in(int times);

struct RandomRig {
  Model model;
  Rig rig;
  float reach = 0.0F;  ///< Its joints keep every part so near the root; m.
};

/// A tree of bones with bodies, joints of each type, loops, strands, tissue and cloth on it.
RandomRig any_rig();

}  // namespace flounce::testing
