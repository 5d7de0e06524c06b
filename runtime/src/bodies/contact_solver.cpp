#include "bodies/contact_solver.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "collision/bullet_math.hpp"

namespace flounce {

class ContactSolver::Bullet final : public btSequentialImpulseConstraintSolver {
 public:
  Bullet(const BodyTopology& topology, std::size_t collider_count)
      : first_stand_in_(static_cast<Index>(collider_count)) {
    const std::size_t count =
        collider_count + (topology.cargoes.empty() ? 0 : topology.bodies.size());
    // Bullet numbers its rigid bodies from one unguarded counter.
    static std::mutex numbering;
    const std::scoped_lock lock(numbering);
    for (std::size_t i = 0; i < count; ++i) {
      rigid_bodies_.emplace_back(0.0F, nullptr, nullptr);
    }
    touched_.reserve(count);

    // With an error reduction of 1, Bullet aims each contact at the speed −distance / step.
    info_.m_erp2 = 1.0F;
    info_.m_splitImpulse = 0;
    info_.m_warmstartingFactor = 1.0F;
    info_.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS |
                         SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  }

  void begin(const StepContext& context) {
    info_.m_timeStep = context.parameters.step;
    for (const BodyContact& contact : context.state.contacts) {
      add_contact(context, contact);
    }
    write_velocities(context);
  }

  void sweep(const StepContext& context) {
    read_velocities(context);
    for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); ++index) {
      btSolverConstraint& row = m_tmpSolverContactConstraintPool[index];
      btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
      btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
      resolveSingleConstraintRowLowerLimit(a, b, row);
      solve_friction(row, a, b);
    }
    write_velocities(context);
  }

  void begin_mending(const StepContext& context) {
    int index = 0;
    for (BodyContact& contact : context.state.contacts) {
      btSolverConstraint& row = m_tmpSolverContactConstraintPool[index++];
      row.m_rhs += contact.mending_speed * row.m_jacDiagABInv;
      contact.impulse = row.m_appliedImpulse;
      contact.friction_impulse = glm::vec3(0.0F);
      for (int tangent = 0; tangent < 2; ++tangent) {
        const btSolverConstraint& friction = friction_row(row, tangent);
        contact.friction_impulse +=
            from_bullet(friction.m_contactNormal1 * friction.m_appliedImpulse);
      }
    }
  }

  void finish() {
    for (const Index body : touched_) {
      rigid_bodies_[body].setCompanionId(-1);
    }
    touched_.clear();
    m_tmpSolverBodyPool.resizeNoInitialize(0);
    m_tmpSolverContactConstraintPool.resizeNoInitialize(0);
    m_tmpSolverContactFrictionConstraintPool.resizeNoInitialize(0);
  }

 private:
  btSolverConstraint& friction_row(const btSolverConstraint& contact, int tangent) {
    return m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex + tangent];
  }

  btSolverBody& solver_body(Index body) {
    return m_tmpSolverBodyPool[rigid_bodies_[body].getCompanionId()];
  }

  void set_impulse(btSolverConstraint& row, float impulse) {
    btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const float change = impulse - row.m_appliedImpulse;
    a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA,
                           change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB,
                           change);
    row.m_appliedImpulse = impulse;
  }

  // Bullet's two rows make a square, which grips 41% more along its diagonal. Here friction steps
  // against the sliding, by the least mass that it meets in any direction, and is then drawn back
  // into its disc. Clamping one row by what the other leaves would let a resting box creep.
  void solve_friction(const btSolverConstraint& contact, btSolverBody& a, btSolverBody& b) {
    btSolverConstraint& first = friction_row(contact, 0);
    btSolverConstraint& second = friction_row(contact, 1);
    const float coupling = first.m_relpos1CrossNormal.dot(second.m_angularComponentA) +
                           first.m_relpos2CrossNormal.dot(second.m_angularComponentB);
    const float mass =
        1.0F / (1.0F / std::min(first.m_jacDiagABInv, second.m_jacDiagABInv) + std::abs(coupling));
    const auto stepped = [&](const btSolverConstraint& row) {
      const float gained = row.m_contactNormal1.dot(a.m_deltaLinearVelocity) +
                           row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
                           row.m_contactNormal2.dot(b.m_deltaLinearVelocity) +
                           row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
      return row.m_appliedImpulse + (row.m_rhs / row.m_jacDiagABInv - gained) * mass;
    };
    glm::vec2 grip(stepped(first), stepped(second));
    if (const float most = contact.m_friction * contact.m_appliedImpulse;
        glm::length(grip) > most) {
      grip *= most / glm::length(grip);
    }
    set_impulse(first, grip.x);
    set_impulse(second, grip.y);
  }

  [[nodiscard]] const Collider& collider_of(const StepContext& context, Index index) const {
    return context.state.colliders[index < first_stand_in_ ? index : index - first_stand_in_];
  }

  /// Only bodies that touch something are brought up to date and given to Bullet.
  btRigidBody& enlist(const StepContext& context, Index index) {
    btRigidBody& body = rigid_bodies_[index];
    if (body.getCompanionId() < 0) {
      const Collider& collider = collider_of(context, index);
      const bool dynamic = context.topology.is_dynamic(index);
      const Mobility mobility = dynamic ? context.mobilities[index] : Mobility{};
      body.setMassProps(mobility.mass, to_bullet(mobility.moments));
      body.setCollisionFlags(dynamic ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setWorldTransform(to_bullet(collider.pose));
      body.updateInertiaTensor();
      body.setLinearVelocity(to_bullet(collider.linear_velocity));
      body.setAngularVelocity(to_bullet(collider.angular_velocity));
      getOrInitSolverBody(body, info_.m_timeStep);
      touched_.push_back(index);
    }
    return body;
  }

  void add_contact(const StepContext& context, const BodyContact& contact) {
    const auto [position, normal, distance] = contact.gap;
    const glm::vec3 side = any_perpendicular(normal);

    const bool is_carrier = context.topology.is_dynamic(contact.other) &&
                            context.topology.carries(contact.other, contact.body);
    manifold_.setBodies(&enlist(context, contact.body),
                        &enlist(context, contact.other + (is_carrier ? first_stand_in_ : 0)));
    manifold_.setNumContacts(1);
    btManifoldPoint& point = manifold_.getContactPoint(0);
    point.m_positionWorldOnA = to_bullet(position);
    point.m_positionWorldOnB = to_bullet(position - normal * distance);
    point.m_normalWorldOnB = to_bullet(normal);
    point.m_distance1 = -contact.least_speed * info_.m_timeStep;
    point.m_combinedFriction = contact.friction;
    point.m_appliedImpulse = contact.impulse;
    point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    point.m_lateralFrictionDir1 = to_bullet(glm::cross(side, normal));
    point.m_lateralFrictionDir2 = to_bullet(side);
    convertContact(&manifold_, info_);

    // Bullet starts friction from zero in each step, which lets a jointed body creep.
    const int last = m_tmpSolverContactConstraintPool.size() - 1;
    for (int tangent = 0; tangent < 2; ++tangent) {
      btSolverConstraint& row = friction_row(m_tmpSolverContactConstraintPool[last], tangent);
      set_impulse(row, row.m_contactNormal1.dot(to_bullet(contact.friction_impulse)));
    }
  }

  // Bullet holds a velocity as its value at the start and a change. Only the change that a sweep
  // makes is written back, so a body that it leaves alone keeps its velocity to the bit.
  void read_velocities(const StepContext& context) {
    for (const Index index : touched_) {
      const Collider& collider = collider_of(context, index);
      btSolverBody& body = solver_body(index);
      body.m_deltaLinearVelocity = to_bullet(collider.linear_velocity) - body.m_linearVelocity;
      body.m_deltaAngularVelocity = to_bullet(collider.angular_velocity) - body.m_angularVelocity;
    }
  }

  void write_velocities(const StepContext& context) {
    const auto add_change = [](glm::vec3& velocity, const btVector3& start,
                               const btVector3& change) {
      velocity += from_bullet(change - (to_bullet(velocity) - start));
    };
    for (const Index index : touched_) {
      if (context.topology.is_dynamic(index)) {
        Collider& collider = context.state.colliders[index];
        const btSolverBody& body = solver_body(index);
        add_change(collider.linear_velocity, body.m_linearVelocity, body.m_deltaLinearVelocity);
        add_change(collider.angular_velocity, body.m_angularVelocity, body.m_deltaAngularVelocity);
      }
    }
  }

  /// One for each collider; then for each body a kinematic stand-in, which what it carries hits.
  std::deque<btRigidBody> rigid_bodies_;
  Index first_stand_in_;
  std::vector<Index> touched_;
  btContactSolverInfo info_;
  btPersistentManifold manifold_{nullptr, nullptr, 0, BT_LARGE_FLOAT, SIMD_INFINITY};
};

ContactSolver::ContactSolver(const BodyTopology& topology, std::size_t collider_count)
    : bullet_(std::make_unique<Bullet>(topology, collider_count)) {}

ContactSolver::~ContactSolver() = default;

void ContactSolver::begin(const StepContext& context) { bullet_->begin(context); }

void ContactSolver::sweep(const StepContext& context) { bullet_->sweep(context); }

void ContactSolver::begin_mending(const StepContext& context) { bullet_->begin_mending(context); }

void ContactSolver::finish() { bullet_->finish(); }

}  // namespace flounce
