#pragma once

#include <vector>

#include "bodies/solver/body_step.hpp"

namespace flounce {

/// Keeps a loose body from gaining energy as it bounces off kinematic ones. Each of its corners
/// rebounds by its own speed, and when it tumbles those do not add up; so a rebound may give back
/// no more than the hit took.
class ReboundLimit {
 public:
  explicit ReboundLimit(const BodyTopology& topology);

  /// Before the contacts are solved, and after.
  void begin(const BodyStep& context);
  void finish(const BodyStep& context);

  [[nodiscard]] bool has_bouncers() const { return !bouncers_.empty(); }

 private:
  struct Bouncer {
    Index body = 0;
    glm::vec3 surface_velocity{0.0F};  ///< m/s.
    float budget = 0.0F;               ///< J.
    bool hits = false;                 ///< It will rebound in the next step.
  };

  std::vector<Bouncer> bouncers_;
};

}  // namespace flounce
