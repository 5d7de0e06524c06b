#pragma once

#include "clipping/drawn_surface.hpp"

namespace flounce::clipping {

/// How much physics moves a vertex or a triangle, and which part does most of that.
struct Looseness {
  float weight = 0.0F;
  Part part;
};

/// For each bone, the part that moves it: a strand, or the first body of an island. One that
/// nothing moves has no index.
[[nodiscard]] std::vector<Part> movers_of_bones(const Blueprint& blueprint);

/// For each of a drawable's triangles. `movers` are the blueprint's.
[[nodiscard]] std::vector<Looseness> looseness_of(const Drawable& drawable,
                                                  const Blueprint& blueprint,
                                                  std::span<const Part> movers);

}  // namespace flounce::clipping
