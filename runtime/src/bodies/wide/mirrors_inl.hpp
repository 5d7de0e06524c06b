// The records that both solvers share, as the wide one holds them in lanes.
#if defined(FLOUNCE_BODIES_WIDE_MIRRORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_MIRRORS_INL
#undef FLOUNCE_BODIES_WIDE_MIRRORS_INL
#else
#define FLOUNCE_BODIES_WIDE_MIRRORS_INL
#endif

#include <limits>

#include "bodies/body_step.hpp"
#include "bodies/solver.hpp"
#include "bodies/wide/spatial_inl.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

/// What holds a body that hangs from nothing.
inline constexpr JointParameters no_joint{.linear = {free_axis, free_axis, free_axis},
                                          .angular = {free_axis, free_axis, free_axis},
                                          .slides = true};

/// Whether a mirror spans a record from one offset to the end of a member.
template <typename Mirror, typename Last = float>
constexpr bool spans(std::size_t first, std::size_t last) {
  return floats_in<Mirror> * sizeof(float) == last + sizeof(Last) - first;
}

struct WideCollider {
  Pose pose;
  Twofold velocity;

  [[nodiscard]] HWY_INLINE Vec3 velocity_at(const Vec3& point) const {
    return velocity.linear + cross(velocity.angular, point - pose.position);
  }
};
static_assert(spans<WideCollider, glm::vec3>(offsetof(Collider, pose),
                                             offsetof(Collider, angular_velocity)));

struct WideBody {
  Real scale;
  Real mass;
  Vec3 inertia;
  Real friction;
  Real restitution;
  Real linear_keep;
  Real angular_keep;
  Vec3 force;
};
static_assert(spans<WideBody, glm::vec3>(offsetof(BodyParameters, scale),
                                         offsetof(BodyParameters, force)));

struct WideAxis {
  Real lower;
  Real upper;
  Real stiffness;
  Real damping;
  Real mass;
  Real equilibrium;
  Real motor_speed;
  Real motor_force;

  [[nodiscard]] HWY_INLINE Mask locked() const { return lower == upper; }
  [[nodiscard]] HWY_INLINE Mask free() const { return upper == unbounded; }
};
static_assert(spans<WideAxis, AxisParameters>(0, 0));

/// How a joint's limits give.
struct WideGive {
  Real scale;
  Real softness;
  Real bias;
  Real relaxation;
};
static_assert(spans<WideGive>(offsetof(JointParameters, scale),
                              offsetof(JointParameters, relaxation)));

struct WideMode {
  Real limit;
  Real motor;
};

struct WideMemory {
  Vec3 angles;
  Real peak_impulse;
  std::array<WideMode, rows_per_joint> modes;
  std::array<Real, rows_per_joint> impulses;
};
static_assert(spans<WideMemory>(0, offsetof(JointMemory, patience) - sizeof(float)));

/// A body's velocity while contacts and loops work on it. Each half is one load.
struct alignas(32) Velocity {
  glm::vec4 linear{0.0F};
  glm::vec4 angular{0.0F};
};

HWY_INLINE Twofold read(const Lanes<Velocity>& velocities) {
  return {gather<Fours>(velocities, &Velocity::linear).first,
          gather<Fours>(velocities, &Velocity::angular).first};
}

HWY_INLINE void write(const Twofold& velocity, const Lanes<Velocity>& velocities) {
  scatter(Fours{velocity.linear, 0.0F}, velocities, &Velocity::linear);
  scatter(Fours{velocity.angular, 0.0F}, velocities, &Velocity::angular);
}

/// How easily an impulse moves a body in this step. All zero for a kinematic one.
struct Yield {
  float inverse_mass = 0.0F;
  std::array<float, 6> inverse_inertia{};
};

struct WideYield {
  Real inverse_mass;
  Symmetric inverse_inertia;

  /// The velocity that an impulse about its centre gives it.
  [[nodiscard]] HWY_INLINE Twofold to(const Twofold& impulse) const {
    return {impulse.linear * inverse_mass, inverse_inertia * impulse.angular};
  }
};
static_assert(spans<WideYield, Yield>(0, 0));

/// What the parts of the wide solver share during one step. The tables hold an entry for each
/// collider.
struct WideStep : BodyStep {
  const Loads& loads;
  std::span<Velocity> velocities;
  std::span<Yield> yields;
  std::span<float> loop_tensions;
  /// \name What lanes that are not in use read, and where they write
  /// \{
  static constexpr Collider no_collider{};
  static constexpr Yield no_yield{};
  static constexpr JointMemory no_memory{};
  Velocity still_velocity;
  Velocity spare_velocity;
  JointMemory spare_memory;
  /// \}

  [[nodiscard]] HWY_INLINE WideCollider colliders_at(const Index* bodies) const {
    return gather<WideCollider>(pick(state.colliders, bodies, no_collider), &Collider::pose);
  }
  [[nodiscard]] HWY_INLINE WideYield yields_at(const Index* bodies) const {
    return gather<WideYield>(pick(yields, bodies, no_yield), &Yield::inverse_mass);
  }
  [[nodiscard]] HWY_INLINE WideMemory memories_at(const Index* joints) const {
    return gather<WideMemory>(pick(state.joints, joints, no_memory), &JointMemory::angles);
  }
  HWY_INLINE void remember(const WideMemory& memory, const Index* joints) {
    scatter(memory, pick(state.joints, joints, spare_memory), &JointMemory::angles);
  }
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
