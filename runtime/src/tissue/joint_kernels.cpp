// The soft joints' step, compiled once for each of Highway's targets.
#include "tissue/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tissue/joint_kernels.cpp"
#include <hwy/foreach_target.h>

#include "tissue/contacts_inl.hpp"
#include "tissue/pressure_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

// One copy of the code serves every caller, so that one pose always gives the same bits.
HWY_NOINLINE void place_block(const TissueLayout& layout, const BoundPose& pose, std::size_t block,
                              JointTargets& target) {
  for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
    const Skinned joint = skin(layout.joint_binding, pose, {block, lane});
    const Mat3 for_normals = cofactors(joint.linear);
    const Vec3 normal = for_normals * load(layout.joints[block].normal, lane) *
                        copy_sign(1.0F, dot(joint.linear.x, for_normals.x));
    store(joint.position, target.position, lane);
    store(normalize(normal), target.normal, lane);
    store(joint.linear, target.linear, lane);
    store(joint.load, target.load, lane);
    store(joint.size, target.size, lane);
  }
}

void place(const TissueLayout& layout, const BoundPose& pose, std::span<JointTargets> targets) {
  for (std::size_t block = 0; block < layout.joints.size(); ++block) {
    place_block(layout, pose, block, targets[block]);
  }
}

void teleport(TissueState& state, const BoundPose& pose) {
  for (std::size_t block = 0; block < state.targets.size(); ++block) {
    const JointTargets before = state.targets[block];
    place_block(*state.layout, pose, block, state.targets[block]);
    JointMotion& motion = state.motion[block];
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      // Adding the change leaves the motion exactly as it was where the pose is the same.
      const Mat3 linear = load(before.linear, lane);
      const Mat3 change = load(state.targets[block].linear, lane) - linear;
      const Vec3 velocity = load(motion.velocity, lane);
      store(load(motion.offset, lane) + change * load(motion.shown, lane), motion.offset, lane);
      store(velocity + change * to_rest_space(velocity, linear, load(before.size, lane)),
            motion.velocity, lane);
    }
  }
}

/// Symplectic Euler with implicit damping, which rings at the spring's true pitch:
///   v' = (m·(v − Δv_target) − drag·v + h·F) / (m + h·c),  x' = x + h·v'.
/// The mass has a floor of (k + 2·Σ links)·h²/3, below which that step would be unstable.
/// Effects add the slope of the spring to its stiffness, so with them the floor is half as high
/// again.
void integrate(TissueState& state, const BoundPose& pose, float h) {
  const float link_stiffness = state.parameters.link_stiffness;
  const float mass_per_stiffness = h * h / (state.parameters.has_effects ? 2.0F : 3.0F);
  // In a long step a pressed joint sinks so far into its collider that the way out turns, and it
  // would circle for ever. So at low rates it is damped, by as much as it would sink further.
  // That fades slowly, or a joint that only just touches would chatter.
  constexpr float steady_rate = 120.0F;  // Hz.
  constexpr float fading_steps = 16.0F;
  const float contact_damping = std::max(h * h * (steady_rate * steady_rate) - 1.001F, 0.0F);
  for (std::size_t block = 0; block < state.targets.size(); ++block) {
    JointTargets& target = state.targets[block];
    JointMotion& motion = state.motion[block];
    JointWork& work = state.work[block];
    const simd::Vectors before = target.position;
    place_block(*state.layout, pose, block, target);
    for (std::size_t lane = 0; lane < simd::block_size; lane += width) {
      const Slot at{block, lane};
      const Vec3 target_velocity = (load(target.position, lane) - load(before, lane)) * (1.0F / h);
      const Vec3 jolt = target_velocity - load(motion.target_velocity, lane);
      const Vec3 offset = load(motion.offset, lane);
      const Real spring = live(state, parameter::spring, at);
      const Real mass = live(state, parameter::mass, at);
      const Vec3 force = load(target.load, lane) * mass - offset * spring +
                         load(state.senses[block].pull, lane) * link_stiffness;

      const Real links = load(state.layout->joints[block].links, lane) * link_stiffness;
      const Real stable_mass = max(mass, (spring + 2.0F * links) * mass_per_stiffness + 1e-12F);
      const Real pressed =
          select(load(work.contact_impulse, lane) > 0.0F, contact_damping,
                 max(load(motion.pressed, lane) - contact_damping / fading_steps, 0.0F));
      store(pressed, motion.pressed, lane);
      const Real inertia = stable_mass * (1.0F + pressed) + live(state, parameter::damper, at) * h;
      const Real drag = drain_surplus(state, at, spring, stable_mass);
      const Vec3 velocity = load(motion.velocity, lane);
      const Vec3 momentum = (velocity - jolt) * stable_mass - velocity * drag + force * h;
      store(target_velocity, motion.target_velocity, lane);
      store(offset, work.start, lane);
      store(offset + momentum * (h / inertia), motion.offset, lane);
      store(inertia, work.inertia, lane);
      store(0.0F, work.contact_impulse, lane);
    }
  }
}

/// Brings each joint within its distance limit. True if any was beyond it by more than rounding.
bool limit(TissueState& state) {
  bool beyond = false;
  for (const Slot at : Slots{state.targets.size()}) {
    simd::Vectors& offsets = state.motion[at.block].offset;
    const Vec3 offset = load(offsets, at.lane);
    const Real reach = live_length(state, parameter::limit, at);
    if (any(dot(offset, offset) > reach * reach * 1.00001F)) {
      store(clamp_length(offset, reach), offsets, at.lane);
      beyond = true;
    }
  }
  return beyond;
}

/// Takes velocity from the step's whole move. False if a number is not finite.
bool finish(TissueState& state, float h) {
  Real zero_if_finite;
  for (const Slot at : Slots{state.targets.size()}) {
    const JointTargets& target = state.targets[at.block];
    JointMotion& motion = state.motion[at.block];
    const Vec3 offset = load(motion.offset, at.lane);
    const Vec3 move = offset - load(state.work[at.block].start, at.lane);
    zero_if_finite += dot(move, move) * 0.0F;
    // Motion that has died away stops, before it decays into slow subnormal numbers.
    const Mask still = dot(offset, offset) + dot(move, move) < 1e-20F;
    const Vec3 kept = select(still, Vec3(), offset);
    store(kept, motion.offset, at.lane);
    store(select(still, Vec3(), move * (1.0F / h)), motion.velocity, at.lane);
    store(load(motion.shown, at.lane), motion.shown_before, at.lane);
    store(to_rest_space(kept, load(target.linear, at.lane), load(target.size, at.lane)),
          motion.shown, at.lane);
  }
  return !any(zero_if_finite != 0.0F);
}

bool step(TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
          float seconds, std::span<Impulse> impulses) {
  integrate(state, pose, seconds);
  const float contact_force = collide(state, colliders, seconds, impulses);
  if (state.parameters.mesh_pressure && contact_force > 0.0F &&
      inflate(state, contact_force, seconds)) {
    collide(state, colliders, seconds, impulses);
  }
  limit(state);
  sense(state);
  // The limit is live too, and may have shrunk with this step's move.
  if (limit(state)) {
    sense(state);
    limit(state);
  }
  return finish(state, seconds);
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(place);
HWY_EXPORT(teleport);
HWY_EXPORT(sense);
HWY_EXPORT(step);

void place_targets(const TissueLayout& layout, const BoundPose& pose,
                   std::span<JointTargets> targets) {
  HWY_DYNAMIC_DISPATCH(place)(layout, pose, targets);
}

void teleport_joints(TissueState& state, const BoundPose& pose) {
  HWY_DYNAMIC_DISPATCH(teleport)(state, pose);
}

void sense_joints(TissueState& state) { HWY_DYNAMIC_DISPATCH(sense)(state); }

bool step_joints(TissueState& state, const BoundPose& pose, const TissueColliders& colliders,
                 float seconds, std::span<Impulse> impulses) {
  return HWY_DYNAMIC_DISPATCH(step)(state, pose, colliders, seconds, impulses);
}

}  // namespace flounce
#endif
