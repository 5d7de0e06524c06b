#pragma once

#include <optional>

#include "renderer/stage_drawing.hpp"

// What lies under the pointer, on the edited character.
namespace flounce::editor {

struct SkinHit {
  glm::dvec3 position{0.0};
  Index bone = 0;                    ///< The one that moves that skin most.
  glm::vec3 position_in_bone{0.0F};  ///< At rest, along that bone's axes; m.
};

/// The nearest skin along the ray, as morphs and bones shape it. Tissue is left out, so that a
/// poke does not chase its own dent.
[[nodiscard]] std::optional<SkinHit> hit_skin(const Stage& stage, const Ray& ray);

struct Pick {
  std::optional<Part> part;
  Index bone = no_index;  ///< Of a bone, or of the skin.
  glm::dvec3 position{0.0};
};

/// Tries pivots, bones and shapes where they are shown, and then the skin, which stands for the
/// tissue or the body that moves it.
[[nodiscard]] std::optional<Pick> pick(const Stage& stage, const ViewOptions& shown,
                                       const Camera& camera, const glm::dvec2& pixel);

}  // namespace flounce::editor
