#pragma once

#include <span>

#include "assets/fbx/fbx_document.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// A blend shape channel. As it rises it passes through its in-between shapes, and each is a morph.
struct FbxShapeChannel {
  struct Shape {
    const FbxObject* geometry = nullptr;
    double full_at = 100.0;          ///< %.
    std::span<const double> mask{};  ///< How much of each offset counts, in %; or empty for all.
    Index morph = 0;
  };

  const FbxObject* object = nullptr;
  double rest = 0.0;  ///< %.
  std::vector<Shape> shapes;

  [[nodiscard]] float weight_of(const Shape& shape, double percent) const;
};

/// Adds the morphs of a geometry's channels. An in-between is named as in `blink@50`.
[[nodiscard]] std::vector<FbxShapeChannel> read_shape_channels(FbxDocument& document,
                                                               const FbxObject& geometry,
                                                               Model& model);

}  // namespace flounce
