// SoA views: the records of a step, as vector lanes hold them.
#if defined(FLOUNCE_BODIES_SOLVER_SOA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_SOA_INL
#undef FLOUNCE_BODIES_SOLVER_SOA_INL
#else
#define FLOUNCE_BODIES_SOLVER_SOA_INL
#endif

#include <limits>
#include <utility>

#include "bodies/solver/body_step.hpp"
#include "bodies/solver/spatial_inl.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

/// What holds a body that hangs from nothing.
inline constexpr JointParameters no_joint{.linear = {free_axis, free_axis, free_axis},
                                          .angular = {free_axis, free_axis, free_axis},
                                          .slides = true};

/// A member's offset and size, in whichever struct it is asked of.
#define FLOUNCE_MEMBER(name) \
  []<typename Owner>(const Owner*) { return std::pair(offsetof(Owner, name), sizeof(Owner::name)); }

/// Whether a view is these members, and a record has the same run of them, float for float.
template <typename View, typename Record, typename First, typename... Rest>
consteval bool is_view_of(First first, Rest... rest) {
  constexpr const View* view = nullptr;
  constexpr const Record* record = nullptr;
  const auto matches = [&](auto member) {
    return member(view).first == (member(record).first - first(record).first) * width &&
           member(view).second == member(record).second * width;
  };
  return (matches(first) && ... && matches(rest)) &&
         (first(view).second + ... + rest(view).second) == sizeof(View);
}

struct WideCollider {
  Pose pose;
  SpatialVector velocity;

  [[nodiscard]] HWY_INLINE Vec3 velocity_at(const Vec3& point) const {
    return velocity.linear + cross(velocity.angular, point - pose.position);
  }
};
static_assert(offsetof(Collider, linear_velocity) == offsetof(Collider, pose) + sizeof(Rigid) &&
              offsetof(Collider, angular_velocity) ==
                  offsetof(Collider, linear_velocity) + sizeof(glm::vec3));

struct WideBody {
  Real scale;
  Real mass;
  Vec3 inertia;
  Real friction;
  Real restitution;
  Real linear_decay;
  Real angular_decay;
  Vec3 force;
};
static_assert(is_view_of<WideBody, BodyParameters>(
    FLOUNCE_MEMBER(scale), FLOUNCE_MEMBER(mass), FLOUNCE_MEMBER(inertia), FLOUNCE_MEMBER(friction),
    FLOUNCE_MEMBER(restitution), FLOUNCE_MEMBER(linear_decay), FLOUNCE_MEMBER(angular_decay),
    FLOUNCE_MEMBER(force)));

struct WideAxis {
  Real lower;
  Real upper;
  Real stiffness;
  Real damping;
  Real mass;
  Real equilibrium;
  Real motor_speed;
  Real motor_force;
  Real compliance;

  [[nodiscard]] HWY_INLINE Mask locked() const { return lower == upper; }
  [[nodiscard]] HWY_INLINE Mask free() const { return upper == unbounded; }
};
static_assert(is_view_of<WideAxis, AxisParameters>(
    FLOUNCE_MEMBER(lower), FLOUNCE_MEMBER(upper), FLOUNCE_MEMBER(stiffness),
    FLOUNCE_MEMBER(damping), FLOUNCE_MEMBER(mass), FLOUNCE_MEMBER(equilibrium),
    FLOUNCE_MEMBER(motor_speed), FLOUNCE_MEMBER(motor_force), FLOUNCE_MEMBER(compliance)));

using WideAxes = std::array<WideAxis, 3>;

/// One of the joints' `linear` or `angular` axes.
template <typename View = WideAxis, typename Member>
HWY_INLINE View axis_of(const Lanes<const JointParameters>& joints, Member member,
                        std::size_t axis) {
  return gather<View>(joints, member, axis * floats_in<WideAxis>);
}

template <typename Member>
HWY_INLINE WideAxes axes_of(const Lanes<const JointParameters>& joints, Member member) {
  return {axis_of(joints, member, 0), axis_of(joints, member, 1), axis_of(joints, member, 2)};
}

HWY_INLINE Mask is_of(const Lanes<const JointParameters>& joints, ConstraintType type) {
  return lanes_where([&](std::size_t lane) { return joints[lane]->type == type; });
}

struct WideLimitResponse {
  Real scale;
  Real softness;
  Real bias;
  Real relaxation;
};
static_assert(is_view_of<WideLimitResponse, JointParameters>(FLOUNCE_MEMBER(scale),
                                                             FLOUNCE_MEMBER(softness),
                                                             FLOUNCE_MEMBER(bias),
                                                             FLOUNCE_MEMBER(relaxation)));

struct WideActiveSet {
  Real limit;
  Real motor;
};
static_assert(is_view_of<WideActiveSet, ActiveSet>(FLOUNCE_MEMBER(limit), FLOUNCE_MEMBER(motor)));

struct WideJointCache {
  Vec3 angles;
  Real peak_impulse;
  std::array<WideActiveSet, rows_per_joint> active;
  std::array<Real, rows_per_joint> impulses;
  std::array<Real, rows_per_joint> yielding;
};
static_assert(is_view_of<WideJointCache, JointCache>(
    FLOUNCE_MEMBER(angles), FLOUNCE_MEMBER(peak_impulse), FLOUNCE_MEMBER(active),
    FLOUNCE_MEMBER(impulses), FLOUNCE_MEMBER(yielding)));

HWY_INLINE SpatialVector read(const Lanes<Velocity>& velocities) {
  return {gather<Fours>(velocities, &Velocity::linear).first,
          gather<Fours>(velocities, &Velocity::angular).first};
}

HWY_INLINE void write(const SpatialVector& velocity, const Lanes<Velocity>& velocities) {
  scatter(Fours{velocity.linear, 0.0F}, velocities, &Velocity::linear);
  scatter(Fours{velocity.angular, 0.0F}, velocities, &Velocity::angular);
}

struct WideInverseMass {
  Real inverse_mass;
  Symmetric inverse_inertia;

  /// The velocity that an impulse about its centre gives it.
  [[nodiscard]] HWY_INLINE SpatialVector operator*(const SpatialVector& impulse) const {
    return {impulse.linear * inverse_mass, inverse_inertia * impulse.angular};
  }
};
static_assert(is_view_of<WideInverseMass, InverseMass>(FLOUNCE_MEMBER(inverse_mass),
                                                       FLOUNCE_MEMBER(inverse_inertia)));

/// A step, with the means to gather its records by index.
struct WideStep : BodyStep {
  /// \name What lanes that are not in use read, and where they write
  /// \{
  static constexpr Collider no_collider{};
  static constexpr InverseMass immovable{};
  static constexpr JointCache empty_cache{};
  Velocity still_velocity;
  Velocity spare_velocity;
  JointCache spare_cache;
  /// \}

  [[nodiscard]] HWY_INLINE WideCollider colliders_at(const Index* bodies) const {
    return gather<WideCollider>(pick(state.colliders, bodies, no_collider), &Collider::pose);
  }
  [[nodiscard]] HWY_INLINE WideInverseMass inverse_masses_at(const Index* bodies) const {
    return gather<WideInverseMass>(pick(inverse_masses, bodies, immovable),
                                   &InverseMass::inverse_mass);
  }
  [[nodiscard]] HWY_INLINE WideJointCache caches_at(const Index* joints) const {
    return gather<WideJointCache>(pick(state.joints, joints, empty_cache), &JointCache::angles);
  }
  HWY_INLINE void store(const WideJointCache& cached, const Index* joints) {
    scatter(cached, pick(state.joints, joints, spare_cache), &JointCache::angles);
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
