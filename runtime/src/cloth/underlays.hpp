#pragma once

#include "cloth/cloth_state.hpp"

namespace flounce {

struct ClothView {
  const ClothLayout& layout;
  const ClothParameters& parameters;
  const ClothState& state;
};

/// Gives each particle of `outer` that is about to meet a cloth under it a backstop just behind
/// that cloth, in place of one that is further off. `inner` has taken its step, and `normals` are
/// its particles'. The contact is one-sided, so layers that a hand has crossed come back into
/// order.
void back_with_underlay(const ClothView& outer, const Underlay& underlay, const ClothView& inner,
                        const simd::PointTable& normals, std::span<BackstopBlock> stops);

}  // namespace flounce
