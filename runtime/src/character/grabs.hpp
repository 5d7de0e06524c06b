#pragma once

#include <span>
#include <vector>

#include "character/input_sample.hpp"

namespace flounce {

/// A character's grabs: those of the host's hands, whose targets are in the world, and those left
/// posed, whose targets ride a bone.
class Grabs {
 public:
  static constexpr Index no_hand = no_index;

  /// What moves a grab's target.
  struct Driver {
    Index hand = no_hand;
    glm::dvec3 from{0.0};     ///< The hand in the last frame, in the world.
    glm::dvec3 to{0.0};       ///< And in the coming one.
    glm::vec3 on_bone{0.0F};  ///< A pose's target, in its bone's units.
    glm::vec3 goal{0.0F};     ///< Where the held point should be, in simulation space.
    glm::vec3 bias{0.0F};     ///< From there to the target; m.
  };

  /// Where the targets are at one time.
  struct Frame {
    const Model& model;
    const InputSample& sample;
    const Sizing& sizing;

    /// A bone as animated, in simulation space; no_index is the root.
    [[nodiscard]] BoneFrame of(Index bone) const;
  };

  [[nodiscard]] std::span<const Grab> list() const { return grabs_; }
  [[nodiscard]] const Driver& driver(std::size_t grab) const { return drivers_[grab]; }
  [[nodiscard]] std::size_t count_poses() const;
  [[nodiscard]] bool has_hands() const { return count_poses() < grabs_.size(); }

  /// The hand must be empty.
  void add(const Grab& grab, const Driver& driver);
  void drag(Index hand, const glm::dvec3& target);
  /// False if the hand holds nothing, or there is no room.
  bool leave_posed(Index hand, const Frame& frame);

  /// Removes those for which `drops(grab, driver)`.
  template <typename Drops>
  void remove_if(const Drops& drops) {
    for (std::size_t index = grabs_.size(); index-- > 0;) {
      if (drops(grabs_[index], drivers_[index])) {
        grabs_.erase(grabs_.begin() + static_cast<std::ptrdiff_t>(index));
        drivers_.erase(drivers_.begin() + static_cast<std::ptrdiff_t>(index));
      }
    }
  }

  /// The hands are this fraction of the way through the frame.
  void set_progress(double fraction) { progress_ = fraction; }
  /// They have come to its end.
  void finish_frame();

  /// Moves the targets in a step of this length; s.
  void advance(const Frame& frame, float step);
  /// Moves them at once to where the frame begins, and keeps their velocities.
  void teleport(const Frame& frame);
  /// As they would be so many seconds after the frame; valid until the next call.
  [[nodiscard]] std::span<const Grab> predict(const Frame& frame, float seconds);
  void shift_origin(const glm::vec3& shift);

  /// Integral control, after a step that left the held point here: moves the target on until the
  /// point is at its goal, whatever resists it.
  void correct(std::size_t grab, const glm::vec3& held_point, float step);

  void transfer(Archive& archive);

 private:
  void reserve();
  [[nodiscard]] glm::vec3 goal_of(std::size_t grab, const Frame& frame, double progress) const;

  std::vector<Grab> grabs_;  ///< Along a chain, those nearer its root come first.
  std::vector<Driver> drivers_;
  std::vector<Grab> predicted_;
  double progress_ = 1.0;
};

}  // namespace flounce
