#pragma once

#include <array>
#include <span>
#include <vector>

#include "flounce/model.hpp"

namespace flounce {

/// A patch of skin at rest, in model space.
struct SkinPatch {
  glm::vec3 point{0.0F};
  float area = 0.0F;  ///< m².
};

/// Where the skin of two bones meets.
struct Seam {
  std::array<Index, 2> bones{};
  glm::vec3 point{0.0F};
  float length = 0.0F;  ///< m.
};

/// A model's visible skin, shared out among its bones.
struct BoneSkin {
  std::vector<std::vector<SkinPatch>> patches;  ///< What each moves more than any other bone does.
  std::vector<Seam> seams;
};

/// `unit` multiplies every length of the model.
[[nodiscard]] BoneSkin bone_skin(const Model& model, float unit = 1.0F);

/// A measure of a patch of skin.
struct Measured {
  float value = 0.0F;
  float area = 0.0F;
};

/// The value that `fraction` of the area lies below, or 0 if there is none.
[[nodiscard]] float quantile(std::vector<Measured> measures, float fraction);

/// Likewise, of `measure(point)` over some skin.
template <typename Measure>
[[nodiscard]] float quantile_of(std::span<const SkinPatch> skin, float fraction,
                                const Measure& measure) {
  std::vector<Measured> measures;
  measures.reserve(skin.size());
  for (const SkinPatch& patch : skin) {
    measures.push_back({measure(patch.point), patch.area});
  }
  return quantile(std::move(measures), fraction);
}

}  // namespace flounce
