#pragma once

#include <vector>

#include "bodies/pull.hpp"
#include "bodies/spatial.hpp"
#include "bodies/step_context.hpp"

namespace flounce {

/// Which changes of mode a pass may make.
enum class Revision : std::uint8_t { any, take_up, let_go };

/// Solves all the joints of a tree at once, exactly, in time linear in its bodies: inertia and
/// momentum are gathered from the tips to the root, then velocities handed back down. Length and
/// mass ratio do not matter, as they do to a solver that iterates.
///
/// Limits and motors make the problem piecewise linear. Each row keeps a mode; a solve that finds a
/// mode wrong changes it and goes again.
class TreeSolver {
 public:
  explicit TreeSolver(const BodyTopology& topology);

  /// Starts a step, from velocities that have had forces added but ignore the joints.
  void begin(const StepContext& context);

  /// Gives the bodies of each tree velocities that its joints allow, counting whatever has pushed
  /// them since the last solve. A tree that nothing has pushed is skipped.
  void solve(const StepContext& context);

  /// Has the next solve start a tree afresh, as the inertia of one of its bodies has changed.
  void restart(Index tree) { fresh_[tree] = true; }

  /// Adds the loads that the joints bore to the bodies' tensions.
  void add_tensions(const StepContext& context, std::span<float> tensions) const;

 private:
  /// A body and the joint that it hangs by. Everything is taken at that joint's pivot.
  struct Link {
    glm::dvec3 pivot{0.0};
    Spatial own_momentum;           ///< From all but the tree's joints.
    glm::vec3 solved_linear{0.0F};  ///< The body's velocity as the last solve left it.
    glm::vec3 solved_angular{0.0F};
    double sign = 1.0;  ///< -1 where the body is its constraint's `a`.
    bool slides = true;

    SpatialInertia inertia;  ///< Of it and all below it, as the parent feels it.
    Spatial momentum;        ///< Likewise.
    Elimination turn;
    Elimination slide;
    glm::dvec3 turn_drive{0.0};
    glm::dvec3 slide_drive{0.0};  ///< Or for a joint that cannot slide, its set velocity.
    glm::dvec3 redrift{0.0};      ///< Corrects that for the spins that the last pass found.
    Spatial velocity;
    Spatial parent_velocity;
  };

  [[nodiscard]] bool gather_pushes(const StepContext& context, IndexRange tree);
  void solve_tree(const StepContext& context, IndexRange tree, bool fresh);
  void factor(const StepContext& context, IndexRange tree);
  void reduce(const StepContext& context, IndexRange tree);
  void expand(const StepContext& context, IndexRange tree);
  void revise_drift(const StepContext& context, IndexRange tree);
  [[nodiscard]] bool revise_modes(const StepContext& context, IndexRange tree, Revision revision);

  Link& link(Index body) { return links_[body - first_dynamic_]; }
  [[nodiscard]] const Link& link(Index body) const { return links_[body - first_dynamic_]; }

  Index first_dynamic_;
  std::vector<Link> links_;
  std::vector<bool> fresh_;  ///< For each tree: not yet solved with the inertias that it has.
  Pull pull_;
};

}  // namespace flounce
