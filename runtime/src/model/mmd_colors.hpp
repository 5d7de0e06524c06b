#pragma once

#include "flounce/material.hpp"

namespace flounce {

/// The colour that MMD's own light gives a lit face, before its texture; linear RGBA.
[[nodiscard]] glm::vec4 base_color_of(const MmdColors& colors);

/// The morph that does at weight 1 what this one does at `weight`.
[[nodiscard]] MaterialMorph weighted(MaterialMorph morph, float weight);

}  // namespace flounce
