#pragma once

#include <memory>
#include <span>

#include "bodies/parameters.hpp"
#include "bodies/state.hpp"
#include "environment/flow.hpp"

namespace flounce {

/// What acts on the bodies from outside, in simulation space.
struct Loads {
  glm::vec3 gravity{0.0F};            ///< m/s².
  glm::mat3 world_axes{1.0F};         ///< Takes an external force from the world's axes.
  std::span<const Impulse> impulses;  ///< One for each collider.
  const Flow* flow = nullptr;
};

/// Moves the dynamic bodies. It keeps nothing between steps but scratch space.
class BodySolver {
 public:
  BodySolver() = default;
  BodySolver(const BodySolver&) = delete;
  BodySolver& operator=(const BodySolver&) = delete;
  virtual ~BodySolver() = default;

  /// Advances one step. Kinematic colliders stand where they start it, with the velocity that takes
  /// them to its end, and are not moved.
  virtual void step(const BodyLayerParameters& parameters, const Loads& loads,
                    BodyLayerState& state) = 0;
};

/// Contacts by Bullet, joints by the tree solver. The topology must outlive it.
[[nodiscard]] std::unique_ptr<BodySolver> make_bullet_solver(const BodyTopology& topology,
                                                             std::size_t collider_count);

/// The same equations, in vector lanes.
[[nodiscard]] std::unique_ptr<BodySolver> make_wide_solver(const BodyTopology& topology,
                                                           std::size_t collider_count);

}  // namespace flounce
