#pragma once

#include <algorithm>

#include "dancer.hpp"
#include "frames.hpp"

namespace flounce::bench::hair {

/// How exactly a solver has kept the hair together and out of the dancer.
class Accuracy {
 public:
  /// `ball` is in the dancer's axes.
  void add(double gap, const glm::vec3& ball) {
    gaps_ += gap;
    worst_gap_ = std::max(worst_gap_, gap);
    ++count_;
    for (const Limb& limb : limbs) {
      const float depth = limb.depth_of(ball) + ball_radius;
      if (depth > 0.0F) {
        sinking_ += depth;
        ++touching_;
      }
    }
  }

  void report(benchmark::State& state) const {
    state.counters["gap_mean_%"] = 100.0 * gaps_ / count_ / link_length;
    state.counters["gap_worst_%"] = 100.0 * worst_gap_ / link_length;
    state.counters["sink_mm"] = 1000.0 * sinking_ / count_;
    state.counters["sink_if_touching_mm"] = 1000.0 * sinking_ / std::max(touching_, 1.0);
  }

 private:
  double gaps_ = 0.0;
  double worst_gap_ = 0.0;
  double sinking_ = 0.0;
  double touching_ = 0.0;
  double count_ = 0.0;
};

/// The hair as Jolt's bodies, or an error if the benchmarks were built without Jolt.
void time_jolt(benchmark::State& state);

}  // namespace flounce::bench::hair
