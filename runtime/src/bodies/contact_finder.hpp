#pragma once

#include <vector>

#include "bodies/step_context.hpp"

namespace flounce {

/// Finds the contacts of a step, and carries what each remembers over from the last.
class ContactFinder {
 public:
  ContactFinder(const BodyTopology& topology, std::size_t collider_count);

  /// Contacts past this many in a step are dropped, so that a step never allocates.
  [[nodiscard]] static std::size_t capacity(const BodyTopology& topology);

  /// Replaces the state's contacts with those that the present velocities could make in the step.
  void find(const StepContext& context);

 private:
  struct Bounds {
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};

    [[nodiscard]] bool overlaps(const Bounds& other) const {
      return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
             other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
    }
  };

  void bound_colliders(const StepContext& context);
  void find_against_kinematic(const StepContext& context);
  void find_among_dynamic(const StepContext& context);
  void touch(const StepContext& context, Index body, Index other);

  std::vector<Bounds> bounds_;
  std::vector<Index> obstacles_;  ///< Solid kinematic bodies and props.
  std::vector<Index> sweep_;      ///< The mutual colliders, by their lowest X.
  std::vector<BodyContact> earlier_;
};

}  // namespace flounce
