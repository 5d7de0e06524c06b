#pragma once

#include "stress/finding.hpp"
#include "stress/outlines.hpp"

namespace flounce::stress {

/// Finds parts whose middle, and not only their padding, is inside a body. It measures the output
/// itself, so it also sees what the layers' own collision misses.
class PenetrationWatch {
 public:
  /// `outlines` must outlive this, and be at rest. `size` is the model's; m.
  PenetrationWatch(const Rig& rig, const Blueprint& blueprint, const Outlines& outlines,
                   double size);

  /// Adds what the present frame shows.
  void observe(Findings& findings) const;

 private:
  struct Pair {
    const Obstacle* obstacle = nullptr;
    bool ignored = false;    ///< The rig does not let them collide.
    float tolerance = 0.0F;  ///< m.
  };

  struct Watched {
    const Outline* outline = nullptr;
    std::vector<Pair> pairs;
  };

  std::vector<Watched> watched_;
};

/// Whether `body`'s own list lets it hit `other`.
[[nodiscard]] bool accepts(const Body& body, const Body& other);

}  // namespace flounce::stress
