#pragma once

#include "base/math.hpp"

// The algebra of articulated bodies (Featherstone, Rigid Body Dynamics Algorithms, chapter 7), in
// 3 × 3 blocks on fixed axes. It is in doubles because a held joint is a very large impedance.
namespace flounce {

/// A velocity, or a momentum, taken at some point.
struct Spatial {
  glm::dvec3 linear{0.0};
  glm::dvec3 angular{0.0};
};

/// The same velocity at a point `offset` further on.
inline Spatial velocity_moved(const Spatial& velocity, const glm::dvec3& offset) {
  return {velocity.linear + glm::cross(velocity.angular, offset), velocity.angular};
}

/// Adds a momentum that is taken at a point `offset` further on.
inline void add_momentum(Spatial& sum, const Spatial& momentum, const glm::dvec3& offset) {
  sum.linear += momentum.linear;
  sum.angular += momentum.angular + glm::cross(offset, momentum.linear);
}

/// [v]·M, where [v] is the matrix of v ×.
inline glm::dmat3 cross_columns(const glm::dvec3& v, const glm::dmat3& m) {
  return {glm::cross(v, m[0]), glm::cross(v, m[1]), glm::cross(v, m[2])};
}

/// Takes a velocity (v, ω) to the momentum (linear·v + coupling·ω, couplingᵀ·v + angular·ω).
struct SpatialInertia {
  glm::dmat3 linear{0.0};
  glm::dmat3 coupling{0.0};
  glm::dmat3 angular{0.0};

  void add_point_mass(double mass, const glm::dvec3& offset) {
    const glm::dvec3 moment = offset * mass;
    linear += glm::dmat3(mass);
    coupling +=
        glm::dmat3(0.0, -moment.z, moment.y, moment.z, 0.0, -moment.x, -moment.y, moment.x, 0.0);
    angular += glm::dmat3(glm::dot(moment, offset)) - glm::outerProduct(moment, offset);
  }

  /// Adds an inertia that is taken at a point `offset` further on.
  void add(const SpatialInertia& other, const glm::dvec3& offset) {
    const glm::dmat3 moved = other.coupling + glm::transpose(cross_columns(offset, other.linear));
    linear += other.linear;
    coupling += moved;
    angular += other.angular + cross_columns(offset, moved) +
               glm::transpose(cross_columns(offset, other.coupling));
  }
};

/// By L·D·Lᵀ. Cofactors would lose every digit when one axis is held and two are free.
inline glm::dmat3 inverse_symmetric(const glm::dmat3& m) {
  const double first = 1.0 / m[0][0];
  const double l10 = m[0][1] * first;
  const double l20 = m[0][2] * first;
  const double second = 1.0 / (m[1][1] - l10 * m[0][1]);
  const double rest = m[1][2] - l20 * m[0][1];
  const double l21 = rest * second;
  const double third = 1.0 / (m[2][2] - l20 * m[0][2] - l21 * rest);
  const double corner = l10 * l21 - l20;
  const double xy = -l10 * second - corner * l21 * third;
  return {first + l10 * l10 * second + corner * corner * third,
          xy,
          corner * third,
          xy,
          second + l21 * l21 * third,
          -l21 * third,
          corner * third,
          -l21 * third,
          third};
}

/// Takes three of a joint's freedoms, its turning or its sliding, out of a body's equations.
///
/// With x the body's velocity in those freedoms, y that in the other three, and the joint giving
/// the impulse p − Z·(x − parent's x):   (own + Z)·x = momentum + p + Z·parent's x − couplingᵀ·y.
class Elimination {
 public:
  /// Replaces the three blocks with what the parent feels through the joint.
  void factor(glm::dmat3& own, glm::dmat3& coupling, glm::dmat3& other,
              const glm::dmat3& impedance) {
    inverse_ = inverse_symmetric(own + impedance);
    slip_ = inverse_ * own;
    sway_ = inverse_ * glm::transpose(coupling);
    other -= coupling * sway_;
    coupling -= coupling * slip_;
    own -= own * slip_;
  }

  /// Likewise for the momentum.
  void reduce(glm::dvec3& own, glm::dvec3& other, const glm::dvec3& drive) {
    const glm::dvec3 total = own + drive;
    unforced_ = inverse_ * total;
    other -= total * sway_;
    own -= total * slip_;
  }

  /// The body's velocity in these freedoms, less the parent's.
  [[nodiscard]] glm::dvec3 relative_velocity(const glm::dvec3& parent,
                                             const glm::dvec3& other) const {
    return unforced_ - slip_ * parent - sway_ * other;
  }

 private:
  glm::dmat3 inverse_{0.0};
  glm::dmat3 slip_{0.0};
  glm::dmat3 sway_{0.0};
  glm::dvec3 unforced_{0.0};
};

}  // namespace flounce
