#pragma once

#include <deque>
#include <optional>

#include "document/item.hpp"
#include "flounce/stage.hpp"

namespace flounce::editor {

/// The last few seconds of one item's motion: a bone's or a body's place in the model's axes, a
/// chain's last body's, a strand's last tip's, a cloth's last vertex's, a tissue's middle joint
/// from its target, or a constraint's angles.
class MotionLog {
 public:
  static constexpr double span = 5.0;  ///< s.

  struct Sample {
    double time = 0.0;
    glm::vec3 value{0.0F};
  };

  /// Adds the present frame. Another item, or an earlier time, starts the log afresh.
  void record(const Stage& stage, const Rig& rig, std::optional<Item> item);

  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
  /// Degrees, or else millimetres.
  [[nodiscard]] bool is_angle() const { return item_ && item_->kind == ItemKind::constraint; }

 private:
  std::optional<Item> item_;
  std::deque<Sample> samples_;
};

/// Where the item is in the world, as one or more points.
[[nodiscard]] std::vector<glm::dvec3> points_of(const Stage& stage, const Rig& rig, Item item);

}  // namespace flounce::editor
