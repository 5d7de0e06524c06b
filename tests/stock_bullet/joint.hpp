#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "flounce/readings.hpp"
#include "stock_bullet/options.hpp"
#include "stock_bullet/resolved_rig.hpp"

namespace flounce::stock {

/// One of a rig's constraints, as one or more of Bullet's.
class Joint {
 public:
  /// The bodies must be in their rest pose.
  Joint(const ResolvedJoint& joint, btRigidBody& a, btRigidBody& b, const Options& options);

  void add_to(btDynamicsWorld& world) const;

  /// Moves frame A, as a body chain's animation does.
  void set_frame_a(const btTransform& frame);

  /// Call it before each step.
  void prepare();

  [[nodiscard]] ConstraintState state() const;

 private:
  void add_cone_twist(const Options& options);
  void add_axes(int axis_count, float rest_distance, const Options& options);
  btGeneric6DofSpring2Constraint& add_free_six_dof();
  [[nodiscard]] float mass_along(int axis) const;

  ResolvedJoint joint_;
  btRigidBody* a_;
  btRigidBody* b_;
  std::unique_ptr<btConeTwistConstraint> cone_twist_;
  std::vector<std::unique_ptr<btGeneric6DofSpring2Constraint>> six_dofs_;
};

}  // namespace flounce::stock
