#pragma once

#include "cloth/cloth_parameters.hpp"

namespace flounce {

/// Strain limiting. One pass of the hinges cannot hold the stretch limit where a load gathers, as
/// at a corner, so the few edges that exceed it get more Gauss-Seidel passes, one by one.
class StretchLimits {
 public:
  explicit StretchLimits(const ClothLayout& layout);

  void clear();
  void transfer(Archive& archive);

  /// Takes the cloth's mean speed; m/s at size 1. A stretch shows once the cloth is calm, and is
  /// then watched for early and held hard. In a whip there are too many such edges to afford that.
  void begin_step(float speed);
  [[nodiscard]] bool is_calm() const { return calm_; }

  /// Whether the cloth or its carrier moves fast enough to leave edges past their limit.
  [[nodiscard]] bool may_be_outrun(float carrier_speed) const;

  /// Bits of the lanes of a block of hinges to watch.
  /// An edge is watched until it has been slack for a whole step, or it would buzz in and out.
  void watch(Index block, std::uint32_t lanes) { watched_[block].lately |= lanes; }

  [[nodiscard]] bool is_watched(std::size_t block) const { return watched_[block].before != 0; }

  void hold(const ClothLayout& layout, const ClothParameters& cloth, simd::PointTable& points);

 private:
  struct Watched {
    std::uint32_t lately = 0;
    std::uint32_t before = 0;  ///< In the last step.
    std::uint32_t listed = 0;
  };

  struct Edge {
    Index a = 0;
    Index b = 0;
    float longest_squared = 0.0F;  ///< m².
    float gain = 0.0F;
  };

  std::vector<Watched> watched_;
  std::vector<Edge> edges_;
  bool calm_ = true;
};

}  // namespace flounce
