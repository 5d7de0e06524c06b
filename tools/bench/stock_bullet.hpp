#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

namespace flounce::bench {

/// Bullet as its examples set it up: the default world, at 120 Hz with 10 iterations.
class StockWorld {
 public:
  StockWorld();
  StockWorld(const StockWorld&) = delete;
  StockWorld& operator=(const StockWorld&) = delete;
  ~StockWorld();

  /// A mass of 0 makes it kinematic: move it through its motion state.
  btRigidBody& add_body(std::unique_ptr<btCollisionShape> shape, float mass,
                        const btVector3& position, int group, int hits);

  /// A joint with every axis locked, whose frames meet at `pivot`.
  btGeneric6DofSpring2Constraint& add_joint(btRigidBody& a, btRigidBody& b, const btVector3& pivot);

  /// One frame, of two steps.
  void update();

 private:
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btMotionState>> motions_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btGeneric6DofSpring2Constraint>> joints_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace flounce::bench
