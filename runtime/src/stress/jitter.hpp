#pragma once

#include "stress/finding.hpp"
#include "stress/outlines.hpp"

namespace flounce::stress {

/// Watches one spell of rest, a second at a time, for motion to and fro that does not die away.
class JitterWatch {
 public:
  static constexpr int longest_rest = 16;  ///< s.

  /// Both must outlive this. `size` is the model's; m.
  JitterWatch(const Character& character, const Outlines& outlines, double size);

  /// Call after each frame, and end_second after each second.
  void observe();
  void end_second();

  /// Whether the last two seconds were still, or the rest has lasted its longest.
  [[nodiscard]] bool done() const;
  void report(Findings& findings) const;

 private:
  struct Track {
    const Outline* outline = nullptr;
    std::vector<glm::vec3> start;  ///< Of each point, in this second.
    std::vector<glm::vec3> last;
    std::vector<double> path;    ///< m.
    std::vector<double> speeds;  ///< To and fro, of the liveliest point in each second; m/s.
    bool carried = false;        ///< What it hangs from was not still in the last second.
  };

  const Character* character_;
  double calm_speed_;  ///< m/s.
  std::vector<Track> tracks_;
  int seconds_ = 0;
};

}  // namespace flounce::stress
