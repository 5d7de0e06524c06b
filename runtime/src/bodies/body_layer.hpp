#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "bodies/joint_drives.hpp"
#include "bodies/solver/body_solver.hpp"
#include "layer/layer.hpp"

namespace flounce {

/// One character's rigid bodies, and the props that they hit. The solver works in maximal
/// coordinates; what is shown, and what survives a teleport, is each body's joint-space pose.
class BodyLayer final : public Layer {
 public:
  /// All three must outlive it.
  BodyLayer(const Model& model, const BodyTopology& topology, Poser& poser, Solver solver);

  void set_collider_count(std::size_t count) override;
  void derive_parameters(const RigValues& values, const ScaledRest& rest, float step_rate) override;
  void reset(const LayerInput& input) override;
  void recover(const InputFaults& faults, const LayerInput& input, Counters& counters) override;
  void teleport(const LayerInput& input) override;
  void match_velocities(const LayerInput& earlier) override;
  void shift_origin(const glm::vec3& shift) override;
  void adopt(const Layer& layer, const Namesakes& namesakes, const LayerInput& input) override;
  void step(const LayerInput& input, Counters& counters) override;
  void step_quasi_static(const LayerInput& input, Counters& counters) override;
  [[nodiscard]] bool moved_within(float reach) const override;
  void add_bounds(float seconds, BoundingBox& box) const override;
  void write_bones(const LayerInput& input, float t, std::span<const float> weights,
                   std::span<Transform> locals) override;
  void read_contacts(Index part, std::span<const MovingShape> shapes,
                     std::vector<ContactReport>& contacts) const override;
  [[nodiscard]] Hold find_hold(Index part, const glm::vec3& point,
                               std::span<const Collider> shown) const override;
  [[nodiscard]] bool can_hold(Index part, const Hold& hold) const override;
  [[nodiscard]] glm::vec3 held_point(const Grab& grab) const override;
  void kick(Index part, const RadialImpulse& impulse) override;
  void transfer(Archive& archive) override;

  /// It allocates.
  void set_solver(Solver solver);
  [[nodiscard]] Solver solver() const { return solver_kind_; }

  /// Locks the joint that a body hangs by on the animation, or frees it. The body must have one,
  /// and the parameters must be derived again.
  void set_kinematic(Index body, bool kinematic);
  [[nodiscard]] bool is_kinematic(Index body) const;

  /// In place of a step while the layer is off: only the kinematic bodies and the props move.
  void hold(const LayerInput& input);

  /// Gives every dynamic body this velocity, and no spin; m/s.
  void coast(const glm::vec3& velocity);

  /// Moves the props at once. They may also have changed size.
  void teleport_props(std::span<const Collider> props);

  /// \name Telling the poser where each dynamic body is in its parent, if `order` needs that
  /// \{
  void drive_as_stepped(const PoseOrder& order, const AnimatedPose& pose);
  /// A fraction `t` of the way from the step before last to the last.
  void drive_as_shown(const PoseOrder& order, const AnimatedPose& pose, float t);
  /// \}

  [[nodiscard]] const BodyLayerParameters& parameters() const { return parameters_; }
  [[nodiscard]] const BodyLayerState& state() const { return state_; }

 private:
  void make_solver();
  void pose_as_stepped(const PoseOrder& order, const AnimatedPose& pose);
  /// Puts bodies at rest, as near the animation as their constraints allow.
  void start_at_rest(IndexRange bodies, const AnimatedPose& pose);
  void recover(const Island& island, const AnimatedPose& pose, Counters& counters);
  void recover_diverged(const AnimatedPose& pose, Counters& counters);
  [[nodiscard]] bool has_diverged(const Island& island) const;
  /// Whether anything else has pushed it in the last step.
  [[nodiscard]] bool is_pushed(const Island& island) const;
  void solve(const LayerInput& input, const Flow& flow, std::span<const Impulse> impulses);
  void aim(Index collider, const Rigid& end);
  /// Gives kinematic colliders the velocities that take them to the step's end; then puts them
  /// there.
  void aim_kinematic(const LayerInput& input);
  void land_kinematic(const LayerInput& input);

  const BodyTopology& topology_;
  Poser& poser_;
  BodyLayerParameters parameters_;
  BodyLayerState state_;
  std::vector<JointPose> earlier_joint_poses_;
  std::vector<JointPose> joint_poses_;
  std::vector<float> placed_scales_;  ///< Each body's scale when it was last placed.
  std::vector<std::pair<glm::vec3, glm::vec3>> velocities_;  ///< Scratch.
  JointDrives drives_;
  Solver solver_kind_;
  std::unique_ptr<BodySolver> solver_;
};

}  // namespace flounce
