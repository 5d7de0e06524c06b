// Contacts by Bullet's btSequentialImpulseConstraintSolver: it builds each row and solves each
// normal. Friction is projected here, onto a disc.
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "bodies/contacts/contact_solver.hpp"
#include "collision/bullet_math.hpp"

namespace flounce {
namespace {

/// Bullet holds a velocity as a starting value and a change. Every body here starts at rest, so the
/// change is the whole velocity, and passes to and from the step's table without rounding.
class BulletContacts final : public ContactSolver, private btSequentialImpulseConstraintSolver {
 public:
  using btSequentialImpulseConstraintSolver::operator new;
  using btSequentialImpulseConstraintSolver::operator delete;

  BulletContacts(const BodyTopology& topology, std::size_t collider_count)
      : first_proxy_(static_cast<Index>(collider_count)) {
    const std::size_t count =
        collider_count + (topology.rider_sets.empty() ? 0 : topology.bodies.size());
    // Bullet numbers its rigid bodies from one unguarded counter.
    static std::mutex numbering;
    const std::scoped_lock lock(numbering);
    for (std::size_t i = 0; i < count; ++i) {
      rigid_bodies_.emplace_back(0.0F, nullptr, nullptr);
    }
    enlisted_.reserve(count);
    // With an error reduction of 1, Bullet aims each contact at the speed −distance / step.
    info_.m_erp2 = 1.0F;
    info_.m_splitImpulse = 0;
    info_.m_warmstartingFactor = 1.0F;
    info_.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS |
                         SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  }

  void warm_start(const BodyStep& step) override {
    for (const Index body : enlisted_) {
      rigid_bodies_[body].setCompanionId(-1);
    }
    enlisted_.clear();
    m_tmpSolverBodyPool.resizeNoInitialize(0);
    m_tmpSolverContactConstraintPool.resizeNoInitialize(0);
    m_tmpSolverContactFrictionConstraintPool.resizeNoInitialize(0);
    info_.m_timeStep = step.parameters.step;
    for (const BodyContact& contact : step.state.contacts) {
      add_contact(step, contact);
    }
    write_velocities(step);
  }

  void iterate(const BodyStep& step) override {
    for (int place = 0; place < m_tmpSolverBodyPool.size(); ++place) {
      read_velocity(step, place);
    }
    for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); ++index) {
      btSolverConstraint& row = m_tmpSolverContactConstraintPool[index];
      btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
      btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
      const bool was_pressed = row.m_appliedImpulse > 0.0F;
      resolveSingleConstraintRowLowerLimit(a, b, row);
      if (was_pressed || row.m_appliedImpulse > 0.0F) {  // Most contacts are speculative.
        solve_friction(row, a, b);
      }
    }
    write_velocities(step);
  }

  void begin_position_correction(const BodyStep& step) override {
    int index = 0;
    for (BodyContact& contact : step.state.contacts) {
      btSolverConstraint& row = m_tmpSolverContactConstraintPool[index++];
      row.m_rhs += contact.bias_speed * row.m_jacDiagABInv;
      contact.impulse = row.m_appliedImpulse;
      contact.friction_impulse = glm::vec3(0.0F);
      for (int tangent = 0; tangent < 2; ++tangent) {
        const btSolverConstraint& friction = friction_row(row, tangent);
        contact.friction_impulse +=
            from_bullet(friction.m_contactNormal1 * friction.m_appliedImpulse);
      }
    }
  }

 private:
  btSolverConstraint& friction_row(const btSolverConstraint& contact, int tangent) {
    return m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex + tangent];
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

  void solve_friction(const btSolverConstraint& contact, btSolverBody& a, btSolverBody& b) {
    btSolverConstraint& first = friction_row(contact, 0);
    btSolverConstraint& second = friction_row(contact, 1);
    const float coupling = first.m_relpos1CrossNormal.dot(second.m_angularComponentA) +
                           first.m_relpos2CrossNormal.dot(second.m_angularComponentB);
    const float mass =
        1.0F / (1.0F / std::min(first.m_jacDiagABInv, second.m_jacDiagABInv) + std::abs(coupling));
    const auto unclamped = [&](const btSolverConstraint& row) {
      const float slip = row.m_contactNormal1.dot(a.m_deltaLinearVelocity) +
                         row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
                         row.m_contactNormal2.dot(b.m_deltaLinearVelocity) +
                         row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
      return row.m_appliedImpulse - slip * mass;
    };
    glm::vec2 impulse(unclamped(first), unclamped(second));
    if (const float limit = contact.m_friction * contact.m_appliedImpulse;
        glm::length(impulse) > limit) {
      impulse *= limit / glm::length(impulse);
    }
    set_impulse(first, impulse.x);
    set_impulse(second, impulse.y);
  }

  [[nodiscard]] Index collider_of(Index body) const {
    return body < first_proxy_ ? body : body - first_proxy_;
  }

  /// Only bodies that touch something are brought up to date and given to Bullet.
  btRigidBody& enlist(const BodyStep& step, Index index) {
    btRigidBody& body = rigid_bodies_[index];
    if (body.getCompanionId() < 0) {
      const bool dynamic = step.topology.is_dynamic(index);
      const InverseMass inverse = dynamic ? step.inverse_masses[index] : InverseMass{};
      body.setMassProps(dynamic ? 1.0F / inverse.inverse_mass : 0.0F, {0.0F, 0.0F, 0.0F});
      body.setInvInertiaDiagLocal(to_bullet(glm::vec3(inverse.inverse_principal_moments)));
      body.setCollisionFlags(dynamic ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
      body.setWorldTransform(to_bullet(step.state.colliders[collider_of(index)].pose));
      body.updateInertiaTensor();
      enlisted_.push_back(index);
      read_velocity(step, getOrInitSolverBody(body, info_.m_timeStep));
    }
    return body;
  }

  void add_contact(const BodyStep& step, const BodyContact& contact) {
    const auto [position, normal, distance] = contact.point;
    const glm::vec3 side = any_perpendicular(normal);

    const bool is_carrier = step.topology.is_dynamic(contact.other) &&
                            step.topology.carries(contact.other, contact.body);
    manifold_.setBodies(&enlist(step, contact.body),
                        &enlist(step, contact.other + (is_carrier ? first_proxy_ : 0)));
    manifold_.setNumContacts(1);
    btManifoldPoint& point = manifold_.getContactPoint(0);
    point.m_positionWorldOnA = to_bullet(position);
    point.m_positionWorldOnB = to_bullet(position - normal * distance);
    point.m_normalWorldOnB = to_bullet(normal);
    point.m_distance1 = -contact.min_speed * info_.m_timeStep;
    point.m_combinedFriction = contact.friction;
    point.m_appliedImpulse = contact.impulse;
    point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    point.m_lateralFrictionDir1 = to_bullet(glm::cross(side, normal));
    point.m_lateralFrictionDir2 = to_bullet(side);
    convertContact(&manifold_, info_);

    // Bullet does not warm start friction, which lets a jointed body creep.
    const int last = m_tmpSolverContactConstraintPool.size() - 1;
    for (int tangent = 0; tangent < 2; ++tangent) {
      btSolverConstraint& row = friction_row(m_tmpSolverContactConstraintPool[last], tangent);
      set_impulse(row, row.m_contactNormal1.dot(to_bullet(contact.friction_impulse)));
    }
  }

  void read_velocity(const BodyStep& step, int place) {
    const Velocity& velocity = step.velocities[collider_of(enlisted_[place])];
    btSolverBody& body = m_tmpSolverBodyPool[place];
    body.m_deltaLinearVelocity = to_bullet(glm::vec3(velocity.linear));
    body.m_deltaAngularVelocity = to_bullet(glm::vec3(velocity.angular));
  }

  void write_velocities(const BodyStep& step) const {
    for (int place = 0; place < m_tmpSolverBodyPool.size(); ++place) {
      if (const Index index = enlisted_[place]; step.topology.is_dynamic(index)) {
        const btSolverBody& body = m_tmpSolverBodyPool[place];
        step.velocities[index] = {{from_bullet(body.m_deltaLinearVelocity), 0.0F},
                                  {from_bullet(body.m_deltaAngularVelocity), 0.0F}};
      }
    }
  }

  /// One for each collider; then for each body a kinematic proxy, which its own riders hit.
  std::deque<btRigidBody> rigid_bodies_;
  Index first_proxy_;
  std::vector<Index> enlisted_;  ///< The rigid body of each of Bullet's solver bodies.
  btContactSolverInfo info_;
  btPersistentManifold manifold_{nullptr, nullptr, 0, BT_LARGE_FLOAT, SIMD_INFINITY};
};

}  // namespace

std::unique_ptr<ContactSolver> make_bullet_contacts(const BodyTopology& topology,
                                                    std::size_t collider_count) {
  return std::make_unique<BulletContacts>(topology, collider_count);
}

}  // namespace flounce
