#pragma once

#include "clipping/trial.hpp"
#include "flounce/vrm_rig.hpp"

namespace flounce::fitting {

/// Sums over vertices and frames; m.
struct DeviationSums {
  double count = 0.0;
  double distance = 0.0;   ///< From the record.
  double worst = 0.0;      ///< The greatest of those.
  double swing = 0.0;      ///< Of the record, from the animation.
  double own_swing = 0.0;  ///< Likewise, of the rig that is compared with it.

  DeviationSums& operator+=(const DeviationSums& other);
  [[nodiscard]] Deviation deviation() const;
};

/// Where one rig puts a sample of the loose vertices in some trials, to compare other rigs with.
class MotionRecord {
 public:
  /// `reference` decides which vertices are loose, and their parts. The trials must outlive it.
  MotionRecord(const Blueprint& rig, const Blueprint& reference,
               std::span<const clipping::Trial> trials, ClippingOptions options,
               clipping::FrameCounter& counter);

  [[nodiscard]] std::span<const Part> parts() const { return parts_; }

  /// For each rig, the deviation of each part in one of the trials. Any threads may call it at
  /// once.
  [[nodiscard]] std::vector<std::vector<DeviationSums>> compare(
      std::span<const Blueprint> rigs, std::size_t trial, clipping::FrameCounter& counter) const;

 private:
  struct Sample {
    Index vertex = 0;  ///< In the surface.
    Index part = 0;
    float weight = 1.0F;  ///< How many triangles it stands for.
  };

  struct Frame {
    std::vector<glm::vec3> animated;
    std::vector<glm::vec3> shown;
  };

  void choose_samples(const Blueprint& reference);
  void place_shown(const Character& character, std::vector<glm::vec3>& points) const;

  std::span<const clipping::Trial> trials_;
  ClippingOptions options_;
  clipping::DrawnSurface surface_;
  std::vector<Part> parts_;
  std::vector<Sample> samples_;
  std::vector<std::vector<Frame>> frames_;  ///< For each trial.
};

}  // namespace flounce::fitting
