#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/archive.hpp"
#include "bodies/joint_drives.hpp"
#include "bodies/poser.hpp"
#include "bodies/solver/body_solver.hpp"
#include "flounce/controls.hpp"
#include "layer/gust.hpp"

namespace flounce {

/// One character's rigid bodies, and the props that they hit. Only the constructor, the first
/// tune, set_prop_count and set_solver allocate.
class BodyLayer {
 public:
  /// Both must outlive it.
  BodyLayer(const Model& model, const BodyTopology& topology, Solver solver);

  void set_prop_count(std::size_t count);
  void set_solver(Solver solver);
  [[nodiscard]] Solver solver() const { return solver_kind_; }

  /// Takes live values and bone scales. Follow it with carry or reset.
  void tune(std::span<const Body> bodies, std::span<const Constraint> constraints,
            const ScaledRest& rest, float step);

  /// Puts every body, or one island's, at rest as near the animation as its constraints allow.
  void reset(const AnimatedPose& pose);
  void reset(const Island& island, const AnimatedPose& pose);

  /// The pose has jumped or been scaled: moves the bodies along with it, unfelt.
  void carry(const AnimatedPose& pose);

  /// Has the anchors come from `earlier` in the last step. What hangs from them gains as they do.
  void match_velocities(const AnimatedPose& earlier);

  /// A step in still air in which the bodies go along with the pose. Those that nothing pushes keep
  /// their stances. All keep their velocities. Follow the last with carry.
  void make_way(const AnimatedPose& pose, std::span<const Collider> props, const glm::vec3& gravity,
                const glm::mat3& world_axes);

  /// Moves the props at once. They may also have changed size.
  void put_props(std::span<const Collider> props);

  void shift_origin(const glm::vec3& shift);

  /// Takes a dynamic body's motion from one of another layer. Follow it with carry.
  void adopt(Index body, const BodyLayer& other, Index other_body);

  /// Advances one step, to the moment of `pose` and `props`.
  void step(const AnimatedPose& pose, std::span<const Collider> props, const Loads& loads);

  /// Likewise, but the dynamic bodies keep their stances.
  void hold(const AnimatedPose& pose, std::span<const Collider> props);

  [[nodiscard]] bool has_diverged(const Island& island) const;

  /// Poses the bones in `order` as the last step left the bodies.
  void pose_bones(std::span<const PoseStep> order, const AnimatedPose& pose);

  /// Poses what is in `order` as it is displayed, `share` of the way from the step before last to
  /// the last. Driven bones are also written to `locals`, unless that is empty.
  void pose_as_shown(std::span<const PoseStep> order, const AnimatedPose& pose, float share,
                     std::span<Transform> locals = {});

  /// Poses every bone and body for display, `share` of the way from the step before last to the
  /// last. `locals` holds the animation, and takes each body's weight of the physics.
  void show(const AnimatedPose& pose, float share, std::span<const float> weights,
            std::span<Transform> locals);

  void kick(Index body, const Gust& gust);
  /// Gives every dynamic body this velocity, and no spin; m/s.
  void coast(const glm::vec3& velocity);

  /// Whether no point moved further in the last step; m.
  [[nodiscard]] bool moved_within(float reach) const;

  void transfer(Archive& archive);

  /// Bones and bodies as last posed, by any of the above.
  [[nodiscard]] const Poser& posed() const { return poser_; }
  [[nodiscard]] const BodyLayerParameters& parameters() const { return parameters_; }
  [[nodiscard]] const BodyLayerState& state() const { return state_; }
  [[nodiscard]] Grab& grab() { return state_.grab; }

 private:
  void make_solver();
  /// Whether anything else has pushed it in the last step.
  [[nodiscard]] bool is_pushed(const Island& island) const;
  void start_at_rest(IndexRange bodies, const AnimatedPose& pose);
  void aim(Index collider, const Rigid& end);
  /// Gives kinematic colliders the velocities that take them to the step's end; then puts them
  /// there.
  void aim_kinematic(const AnimatedPose& pose, std::span<const Collider> props);
  void land_kinematic(std::span<const Collider> props);
  void pose_between(std::span<const PoseStep> order, const AnimatedPose& pose,
                    std::span<const JointPose> from, float share, std::span<Transform> locals = {});

  const BodyTopology& topology_;
  BodyLayerParameters parameters_;
  BodyLayerState state_;
  std::vector<JointPose> earlier_joint_poses_;
  std::vector<JointPose> joint_poses_;
  std::vector<Rigid> in_parents_;      ///< Room for pose_between.
  std::vector<float> carried_scales_;  ///< Each body's scale when it was last placed.
  std::vector<std::pair<glm::vec3, glm::vec3>> velocities_;  ///< Room for make_way.
  std::vector<Impulse> no_impulses_;
  Poser poser_;
  JointDrives drives_;
  Solver solver_kind_;
  std::unique_ptr<BodySolver> solver_;
};

}  // namespace flounce
