#pragma once

#include "flounce/clipping.hpp"
#include "model/bone_frame.hpp"

namespace flounce::exporting {

/// Finds by trial which bone another keeps with, where a rule moves it that a VRM cannot hold.
class CarrierFinder {
 public:
  CarrierFinder(const Model& model, const Clips& clips);

  /// Of the candidates, the one from which the bone and a point `reach` metres along each of its
  /// axes stray least. The first wins unless another is clearly better.
  [[nodiscard]] Index carrier_of(Index bone, std::span<const Index> candidates, float reach) const;

 private:
  [[nodiscard]] float deviation_of(Index bone, Index carrier, float reach) const;

  std::vector<BoneFrame> rest_;
  std::vector<std::vector<BoneFrame>> poses_;
};

}  // namespace flounce::exporting
