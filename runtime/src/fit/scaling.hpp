#pragma once

#include <algorithm>

#include "autorig/anatomy.hpp"
#include "base/portable_math.hpp"
#include "flounce/strand.hpp"

// How a gene changes a value.
namespace flounce::fitting {

/// Multiplies by `factor` for each unit of the gene, up to `most`.
inline void scale(float& value, float factor, float gene, float most) {
  if (gene != 0.0F && std::abs(value) <= most) {
    value = rigging::to_digits(std::clamp(value * portable::pow(factor, gene), -most, most), 3);
  }
}

inline void scale(Profile& profile, float factor, float gene, float most) {
  std::ranges::for_each(profile, [&](float& value) { scale(value, factor, gene, most); });
}

/// Likewise at a chain's tip, and less and less toward its root.
inline void tilt(Profile& profile, float factor, float gene, float most) {
  if (gene != 0.0F && profile.size() == 1) {
    profile.push_back(profile.front());
  }
  for (std::size_t knot = 1; knot < profile.size(); ++knot) {
    const float along = static_cast<float>(knot) / static_cast<float>(profile.size() - 1);
    scale(profile[knot], factor, along * gene, most);
  }
}

/// For a fraction that is lost in a given time, scales the rate of loss.
inline void scale_loss(float& fraction, float factor, float gene) {
  if (gene != 0.0F) {
    fraction =
        rigging::to_digits(1.0F - portable::pow(1.0F - fraction, portable::pow(factor, gene)), 4);
  }
}

}  // namespace flounce::fitting
