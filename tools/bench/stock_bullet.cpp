#include "stock_bullet.hpp"

#include "flounce/body.hpp"
#include "frames.hpp"

namespace flounce::bench {

StockWorld::StockWorld() { world_.setGravity({0.0F, -10.0F, 0.0F}); }

StockWorld::~StockWorld() = default;

btRigidBody& StockWorld::add_body(std::unique_ptr<btCollisionShape> shape, float mass,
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

btGeneric6DofSpring2Constraint& StockWorld::add_joint(btRigidBody& a, btRigidBody& b,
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

void StockWorld::update() {
  constexpr auto frame = static_cast<float>(frame_seconds);
  world_.stepSimulation(frame, 2, frame / 2.0F);
}

}  // namespace flounce::bench
