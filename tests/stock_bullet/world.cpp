#include "stock_bullet/world.hpp"

#include <utility>

namespace flounce::stock {

World::World(int iterations, const btVector3& gravity, Filter filter) {
  filter_.accepts = std::move(filter);
  world_.getPairCache()->setOverlapFilterCallback(&filter_);
  world_.setGravity(gravity);
  btContactSolverInfo& info = world_.getSolverInfo();
  info.m_numIterations = iterations;
  // By default an overlap of under 4 cm is opened by adding speed, which launches a small body.
  info.m_splitImpulsePenetrationThreshold = 0.0F;
}

// A row of compliance γ has the effective mass 1/(J·M⁻¹·Jᵀ + γ), but Bullet leaves γ out of it.
void World::ConstraintSolver::convertJoints(btTypedConstraint** joints, int count,
                                            const btContactSolverInfo& info) {
  btSequentialImpulseConstraintSolver::convertJoints(joints, count, info);
  for (int index = 0; index < m_tmpSolverNonContactConstraintPool.size(); ++index) {
    btSolverConstraint& row = m_tmpSolverNonContactConstraintPool[index];
    if (row.m_cfm > 0.0F) {
      const float scale = 1.0F / (1.0F + row.m_cfm * row.m_jacDiagABInv);
      row.m_rhs *= scale;
      row.m_jacDiagABInv *= scale;
      row.m_cfm *= row.m_jacDiagABInv;
    }
  }
}

bool World::PairFilter::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
  const auto index_of = [](const btBroadphaseProxy* proxy) {
    return static_cast<Index>(
        static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex());
  };
  return accepts(index_of(a), index_of(b));
}

}  // namespace flounce::stock
