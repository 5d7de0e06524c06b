#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "collision/bullet_math.hpp"
#include "frames.hpp"

namespace flounce::bench {

/// Bullet as its examples set it up, at 120 Hz with 10 iterations.
template <typename World = btDiscreteDynamicsWorld,
          typename Configuration = btDefaultCollisionConfiguration>
class StockWorld {
 public:
  StockWorld() { world_.setGravity({0.0F, -10.0F, 0.0F}); }
  StockWorld(const StockWorld&) = delete;
  StockWorld& operator=(const StockWorld&) = delete;

  [[nodiscard]] World& bullet() { return world_; }

  /// A mass of 0 makes it kinematic: move it through its motion state.
  btRigidBody& add_body(std::unique_ptr<btCollisionShape> shape, float mass,
                        const btVector3& position, int group, int hits) {
    btVector3 inertia(0.0F, 0.0F, 0.0F);
    if (mass > 0.0F) {
      shape->calculateLocalInertia(mass, inertia);
    }
    motions_.push_back(
        std::make_unique<btDefaultMotionState>(btTransform(btQuaternion::getIdentity(), position)));
    btRigidBody& body = *bodies_.emplace_back(
        std::make_unique<btRigidBody>(mass, motions_.back().get(), shape.get(), inertia));
    shapes_.push_back(std::move(shape));
    body.setCollisionFlags(mass > 0.0F ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setDamping(Body{}.linear_damping, Body{}.angular_damping);
    world_.addRigidBody(&body, group, hits);
    return body;
  }

  /// A joint with every axis locked, whose frames meet at `pivot`.
  btGeneric6DofSpring2Constraint& add_joint(btRigidBody& a, btRigidBody& b,
                                            const btVector3& pivot) {
    const btTransform frame(btQuaternion::getIdentity(), pivot);
    auto& joint = *joints_.emplace_back(std::make_unique<btGeneric6DofSpring2Constraint>(
        a, b, a.getWorldTransform().inverse() * frame, b.getWorldTransform().inverse() * frame));
    for (int axis = 0; axis < 6; ++axis) {
      joint.setLimit(axis, 0.0F, 0.0F);
    }
    world_.addConstraint(&joint, true);
    return joint;
  }

  /// One frame, of two steps.
  void update() {
    constexpr auto frame = static_cast<float>(frame_seconds);
    world_.stepSimulation(frame, 2, frame / 2.0F);
  }

 private:
  Configuration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btMotionState>> motions_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btGeneric6DofSpring2Constraint>> joints_;
  World world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace flounce::bench
