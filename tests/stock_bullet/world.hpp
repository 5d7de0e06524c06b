#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>

#include "flounce/index.hpp"

namespace flounce::stock {

/// Bullet's discrete world and sequential impulse solver. What is added must outlive it.
class World {
 public:
  /// Whether two bodies may collide, by their user indices.
  using Filter = std::function<bool(Index, Index)>;

  World(int iterations, const btVector3& gravity, Filter filter);

  [[nodiscard]] btDiscreteDynamicsWorld& bullet() { return world_; }

 private:
  /// Reads a joint row's CFM as a compliance, so that a soft constraint converges.
  struct ConstraintSolver : btSequentialImpulseConstraintSolver {
    void convertJoints(btTypedConstraint** joints, int count,
                       const btContactSolverInfo& info) override;
  };

  struct PairFilter : btOverlapFilterCallback {
    Filter accepts;
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
  };

  /// Keeps the velocities that kinematic bodies are given. Bullet would derive them from the last
  /// move, with each body already at its end pose, so that whatever is joined to it leads by a
  /// step.
  struct DynamicsWorld : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void saveKinematicState(btScalar /*step*/) override {}
  };

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  PairFilter filter_;
  btDbvtBroadphase broadphase_;
  ConstraintSolver solver_;
  DynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace flounce::stock
