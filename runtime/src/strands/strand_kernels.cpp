// The strands' step, compiled once for each of Highway's targets: Verlet integration, then
// position-based constraints. It goes down the chains a level at a time, so each bone swings about
// a head that is already final and never changes length (follow the leader: Müller, Kim and
// Chentanez, Fast Simulation of Inextensible Hair and Fur, 2012).
#include "strands/strand_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strands/strand_kernels.cpp"
#include <hwy/foreach_target.h>

#include "model/bone_chains.hpp"
#include "simd/rigid_inl.hpp"
#include "strands/broad_phase_inl.hpp"
#include "strands/contacts_inl.hpp"
#include "strands/limits_inl.hpp"
#include "strands/weather_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

constexpr float shortest_bone = 1e-6F;  // m.
/// Of what the link above has been stretched by, the fraction that a skirt's link may take too.
constexpr float inherited_stretch = 0.9F;
constexpr float link_relaxation = 0.4F;  // The fraction of a link's error that each end takes.

/// Fills a bundle's root row with the frames that its chains hang from.
void place_roots(const StrandStep& step, Index bundle) {
  const std::vector<Index>& firsts = step.layout.bundles[bundle].firsts;
  RowFrames& frames = step.frames[step.layout.root_row_of(bundle)];
  if (const Index shared = step.layout.bundles[bundle].shared_base; shared != no_index) {
    for (std::size_t lane = 0; lane < firsts.size(); lane += width) {
      store(Mat3(step.bases[shared].linear), frames.linear, lane);
      store(Vec3(step.bases[shared].position), frames.position, lane);
    }
    return;
  }
  for (std::size_t lane = 0; lane < firsts.size(); ++lane) {
    const StrandJoint& joint = step.layout.joints[firsts[lane]];
    if (joint.parent == no_index) {
      frames.linear.set(lane, step.bases[joint.base].linear);
      frames.position.set(lane, step.bases[joint.base].position);
    } else {
      const StrandJoint& parent = step.layout.joints[joint.parent];
      const RowFrames& above = step.frames[parent.slot.block];
      frames.linear.set(lane, above.linear.get(parent.slot.lane));
      frames.position.set(lane, above.position.get(parent.slot.lane));
      frames.gain[lane] = parent.toward == joint.bone ? above.gain[parent.slot.lane] : 0.0F;
    }
  }
}

/// A bone as the last step left it.
struct Past {
  Vec3 head;
  Vec3 tip;
  Vec3 move;
};

/// An inertia bone takes the past along with it, so that its own motion is not felt.
HWY_INLINE Past recall(const StrandStep& step, simd::Slot at) {
  const RowMotion& motion = step.motion[at.block];
  const Past past{load(step.frames[at.block].position, at.lane), load(motion.tip, at.lane),
                  load(motion.move, at.lane)};
  const Index base = step.layout.bundles[step.layout.rows[at.block].bundle].inertia_base;
  if (base == no_index) {
    return past;
  }
  const Base& from = step.last_bases[base];
  const Base& to = step.bases[base];
  const Mat3 change = change_between(from.linear, to.linear);
  const auto carried = [&](const Vec3& point) HWY_ATTR {
    return point + change * (point - from.position) + (to.position - from.position);
  };
  return {carried(past.head), carried(past.tip), past.move + change * past.move};
}

/// VRM's step, tip' = tip + keep·move + pull·rest + fall, brought back to the bone's length.
/// With `InEvenAir` the flow is the same at every tip, and is not sampled.
template <bool InEvenAir>
HWY_INLINE void swing(const StrandStep& step, simd::Slot at, RowWork& work) {
  const std::size_t lane = at.lane;
  const StrandRow& plan = step.layout.rows[at.block];
  const RowParameters& row = step.parameters.rows[at.block];
  const RowFrames& above = step.frames[plan.above];
  const Mat3 parent = load(above.linear, lane);
  const Vec3 offset = gather_positions(step.locals, plan.bones, lane);
  const Quat rotation = gather_rotations(step.locals, plan.bones, lane);
  const Vec3 head =
      load(above.position, lane) + parent * (offset * (1.0F + load(above.gain, lane)));
  const Vec3 local_arm = rotation * load(row.arm, lane);
  const Vec3 arm = parent * local_arm;
  const Real arm_length = length(arm);
  const Mask swings = arm_length > shortest_bone;
  const Vec3 rest = select(swings, arm * (1.0F / arm_length), Vec3());

  const Past past = recall(step, at);
  const Vec3 move = past.move * step.dynamics;
  const Vec3 about_head = move - (head - past.head);
  const Real calm =
      load(row.calm, lane) +
      min(dot(about_head, about_head) * load(row.brake, lane), 0.5F) * load(row.keep, lane);
  const Vec3 held = past.tip - head;
  Vec3 loose = held + move * load(row.keep, lane) - about_head * calm +
               Mat3(step.world_axes) * load(row.fall, lane);
  Real pull = load(row.pull, lane) * step.dynamics;
  if constexpr (InEvenAir) {
    loose += Vec3(step.even_wind) * load(row.drift, lane);
  } else {
    const auto [push, kept] = immerse(step, at, past.tip, past.move, arm_length);
    loose = held + (loose - held + push) * kept;
    pull = pull * kept;
  }
  const Vec3 direction = normalize(loose + rest * pull);
  Real gain;
  if (row.has_stretch) {
    const Real wanted = (dot(loose, direction) / arm_length - 1.0F) * load(row.give, lane);
    gain = select(swings, clamp(wanted, 0.0F, load(row.stretch, lane)), 0.0F);
  }
  store(load(step.frames[at.block].position, lane), work.last_head, lane);
  store(head, step.frames[at.block].position, lane);
  store(gain, step.frames[at.block].gain, lane);
  store(rotation, work.rotation, lane);
  store(normalize(local_arm), work.local_rest, lane);
  store(rest, work.rest, lane);
  store(direction, work.direction, lane);
  store(select(swings, arm_length * (1.0F + gain), 0.0F), work.length, lane);
}

HWY_INLINE Vec3 tip_of(const StrandStep& step, simd::Slot at, const RowWork& work) {
  return load(step.frames[at.block].position, at.lane) +
         load(work.direction, at.lane) * load(work.length, at.lane);
}

HWY_INLINE void enter(const Line& bone, simd::Slot at, BoneTable& table) {
  store_points(bone.from, 0.0F, &table.heads[at.index()]);
  store_points(bone.to, 0.0F, &table.tips[at.index()]);
}

HWY_INLINE void publish(const StrandStep& step, simd::Slot at, RowWork& work) {
  enter({load(step.frames[at.block].position, at.lane), tip_of(step, at, work)}, at,
        step.scratch.bones);
}

/// A Jacobi pass over the links: moves each tip toward the range that they allow. Both ends do so
/// at once, each by under half, which keeps a ring of them from oscillating.
HWY_INLINE void project_links(const StrandStep& step, simd::Slot at, RowWork& work) {
  const Vec3 tip = tip_of(step, at, work);
  const RowParameters& row = step.parameters.rows[at.block];
  const Vec3 rest_tip = load(row.rest_tip, at.lane);
  const Mask is_skirt = lanes_of(step.scratch.skirts[at.block].lanes, at.lane);
  Vec3 fix;
  for (const simd::Indices& others : step.layout.rows[at.block].linked) {
    const Real rest =
        length(gather(step.parameters.rest_bones.tips.data(), others, at.lane) - rest_tip);
    const Vec3 span = gather(step.scratch.bones.tips.data(), others, at.lane) - tip;
    const Real size = length(span);
    Real longest = 1.0F + link_stretch;
    if (any(is_skirt & (size > rest * longest))) {
      // A skirt that the legs have stretched stays nearly as wide below, or it would ride up.
      const Vec3 heads = gather(step.scratch.bones.heads.data(), others, at.lane) -
                         load(step.frames[at.block].position, at.lane);
      const Vec3 rest_heads = gather(step.parameters.rest_bones.heads.data(), others, at.lane) -
                              load(row.rest_head, at.lane);
      const Real gained = (length(heads) - length(rest_heads)) / max(rest, 1e-9F);
      longest = max(longest, select(is_skirt, 1.0F + inherited_stretch * gained, 0.0F));
    }
    const Real excess = size - clamp(size, rest * (1.0F - link_slack), rest * longest);
    fix += select(points_elsewhere(others, at),
                  span * (link_relaxation * excess / max(size, 1e-9F)), Vec3());
  }
  const Vec3 direction = load(work.direction, at.lane);
  const Vec3 fixed = normalize(direction * load(work.length, at.lane) + fix);
  store(select(dot(fix, fix) > 0.0F, fixed, direction), work.direction, at.lane);
}

HWY_INLINE void hold(const StrandStep& step, simd::Slot at, RowWork& work) {
  for (const HeldBone& bone : step.held) {
    if (const auto [block, lane] = bone.slot; block == at.block && lane - at.lane < width) {
      float& gain = step.frames[block].gain[lane];
      work.direction.set(lane, bone.direction);
      work.length[lane] *= (1.0F + bone.gain) / (1.0F + gain);
      gain = bone.gain;
    }
  }
}

/// A bone that a collider has bent past its limit is led back at a set speed, since snapping back
/// would take it through the collider.
HWY_INLINE void limit(const StrandStep& step, simd::Slot at, RowWork& work) {
  constexpr float return_speed = 4.0F;  // rad/s.
  const RowParameters& row = step.parameters.rows[at.block];
  if (!row.has_limits) {
    return;
  }
  const Real allowed =
      load(step.motion[at.block].excess, at.lane) - return_speed * step.parameters.step;
  Vec3 direction = within_limits(step, at, work);
  if (any(allowed > 0.0F)) {
    const Vec3 on_its_way = within_cone(load(work.direction, at.lane), direction, allowed);
    direction = select(allowed > 0.0F, on_its_way, direction);
  }
  store(direction, work.direction, at.lane);
}

HWY_INLINE bool may_collide(const StrandStep& step, std::size_t row) {
  const Index bundle = step.layout.rows[row].bundle;
  return !step.scratch.near[bundle].empty() || !step.layout.bundles[bundle].underlays.empty();
}

/// The rotation that takes a bone from `rest` to `direction`. VRM's is the shortest arc, which near
/// a half turn whirls about the bone as its direction wanders. There the last swing is carried on
/// by parallel transport instead, and the twist that this leaves unwinds as the bone comes back.
HWY_INLINE Quat swing_toward(const Vec3& rest, const Vec3& direction, const Quat& last,
                             float seconds) {
  constexpr float cos_120 = -0.5F;
  constexpr float cos_150 = -0.866F;
  constexpr float least_twist = 0.01F;  // The sine of half its angle.
  constexpr float unwinding = 6.0F;     // rad/s.
  const Quat arc = shortest_turn(rest, direction, last);
  const Real cosine = dot(rest, direction);
  const Mask twists = (cosine < cos_120) | (abs(dot(last.axis, rest)) > least_twist);
  if (!any(twists)) {
    return arc;
  }
  const Vec3 last_direction = last * rest;
  const Quat transported = shortest_turn(last_direction, direction, Quat()) * last;
  // Up to 120° the arc twists by under twice the change of direction, so this keeps up with it.
  const Real allowed = (2.0F * length(direction - last_direction) + unwinding * seconds) *
                       clamp((cosine - cos_150) / (cos_120 - cos_150), 0.0F, 1.0F);
  const Real twist = 2.0F * length((arc * conjugate(transported)).axis);
  return select(twists & (twist > allowed), blend(transported, arc, allowed / max(twist, 1e-6F)),
                arc);
}

/// Turns the direction into a swing, and that into the frame which the next row hangs from. Gives
/// zero where all is finite.
HWY_INLINE Real finish(const StrandStep& step, simd::Slot at, const RowWork& work) {
  const std::size_t lane = at.lane;
  const RowParameters& row = step.parameters.rows[at.block];
  RowMotion& motion = step.motion[at.block];
  const Mat3 parent = load(step.frames[step.layout.rows[at.block].above].linear, lane);
  const Vec3 direction = load(work.direction, lane);
  const Mat3 inverse_transpose = cofactors(parent);
  const Vec3 local = normalize(direction * inverse_transpose) *
                     copy_sign(1.0F, dot(parent.x, inverse_transpose.x));
  const Quat turn = swing_toward(load(work.local_rest, lane), local,
                                 load(step.motion[at.block].swing, lane), step.parameters.step);
  const Quat swung = select(load(work.length, lane) > 0.0F, turn, Quat());
  const Mat3 axes = mat3_cast(swung * load(work.rotation, lane));
  const Vec3 scale = load(row.scale, lane);
  store(Mat3(parent * axes.x * scale.x, parent * axes.y * scale.y, parent * axes.z * scale.z),
        step.frames[at.block].linear, lane);

  const Vec3 tip = coarsened(tip_of(step, at, work));
  const Vec3 move = tip - recall(step, at).tip;
  store(tip, motion.tip, lane);
  if (step.dynamics > 0.0F) {
    store(move, motion.move, lane);
  }
  store(swung, motion.swing, lane);
  store(row.has_limits ? length(direction - within_limits(step, at, work)) : Real(), motion.excess,
        lane);
  if (!step.layout.underlays.empty()) {
    store(compression_at(step, at, tip), motion.compression, lane);
  }
  return (dot(move, move) + swung.w) * 0.0F;
}

/// Runs one stage of the step on a whole level. Its rows are independent, so the CPU overlaps them.
template <typename Stage>
HWY_INLINE void for_level(const StrandStep& step, const StrandLevel& level, const Stage& stage) {
  for (Index row = level.rows.begin; row < level.rows.end; ++row) {
    for (std::size_t lane = 0; lane < step.layout.rows[row].lanes; lane += width) {
      stage(step, simd::Slot{row, lane}, step.scratch.work[row - level.rows.begin]);
    }
  }
}

HWY_NOINLINE void swing_in_weather(const StrandStep& step, const StrandLevel& level) {
  for_level(step, level, [](auto&&... row) HWY_ATTR { swing<false>(row...); });
}

/// Rows with no links need one pass.
void constrain_lone_rows(const StrandStep& step, const StrandLevel& level) {
  for_level(step, level, [&](const StrandStep&, simd::Slot at, RowWork& work) HWY_ATTR {
    if (!step.layout.rows[at.block].has_links) {
      hold(step, at, work);
      limit(step, at, work);
      if (may_collide(step, at.block)) {
        store(StrandContacts<false>(step, at, work, nullptr).resolve(), work.direction, at.lane);
      }
    }
  });
}

void constrain_linked_rows(const StrandStep& step, const StrandLevel& level) {
  const auto for_linked = [&](const auto& stage) HWY_ATTR {
    for_level(step, level, [&](const StrandStep&, simd::Slot at, RowWork& work) HWY_ATTR {
      if (step.layout.rows[at.block].has_links) {
        stage(at, work);
      }
    });
  };
  const auto publish_all = [&]() HWY_ATTR {
    for_linked([&](simd::Slot at, RowWork& work) HWY_ATTR { publish(step, at, work); });
  };
  for_linked([&](simd::Slot at, RowWork& work) HWY_ATTR { survey_skirt(step, at, work); });
  for (int pass = 0; pass < link_passes; ++pass) {
    publish_all();
    for_linked([&](simd::Slot at, RowWork& work) HWY_ATTR {
      project_links(step, at, work);
      hold(step, at, work);
      limit(step, at, work);
      limit_skirt(step, at, work);
    });
    publish_all();
    for (const Index row : level.rows.indices()) {
      if (step.layout.rows[row].has_links && may_collide(step, row)) {
        const Index own = row - level.rows.begin;
        collide_linked(step, row, pass, step.scratch.work[own], step.planes[own]);
      }
    }
  }
  // No hand may turn a skirt inside out.
  for_linked([&](simd::Slot at, RowWork& work) HWY_ATTR { limit_skirt(step, at, work); });
}

/// Links read their neighbours by slot. One on a later level is taken to carry on as it was.
void publish_past(const StrandStep& step) {
  for (const simd::Slot at : Slots{step.layout.rows.size()}) {
    if (!step.layout.rows[at.block].has_links) {
      continue;
    }
    const RowMotion& motion = step.motion[at.block];
    const Line bone{load(step.frames[at.block].position, at.lane), load(motion.tip, at.lane)};
    const Vec3 move = load(motion.move, at.lane);
    enter(bone, at, step.scratch.bones_before);
    enter({bone.from + move, bone.to + move}, at, step.scratch.bones);
  }
  for (std::size_t index = 0; index < step.layout.underlays.size(); ++index) {
    std::ranges::transform(step.layout.underlays[index].panels,
                           step.scratch.underlays[index].begin(), [&](const auto& slots) {
                             FlatPanel panel = flat_panel(step.scratch.bones, slots);
                             for (const Index slot : slots) {
                               panel.move += glm::vec3(step.scratch.bones.tips[slot] -
                                                       step.scratch.bones_before.tips[slot]) /
                                             2.0F;
                             }
                             return panel;
                           });
  }
}

bool step_all(const StrandStep& step) {
  if (step.layout.has_links) {
    publish_past(step);
  }
  const bool in_even_air = step.flow.is_uniform() && !step.flow.is_thick();
  Real zero_if_finite;
  for (const StrandLevel& level : step.layout.levels) {
    const bool starts_chains = step.layout.rows[level.rows.begin].above >= step.layout.rows.size();
    for (const Index row : level.rows.indices()) {
      step.motion[row].contact_lanes = 0;
      if (starts_chains) {
        place_roots(step, step.layout.rows[row].bundle);
      }
    }
    if (in_even_air) {
      for_level(step, level, [](auto&&... row) HWY_ATTR { swing<true>(row...); });
    } else {
      swing_in_weather(step, level);
    }
    for (Index row = level.rows.begin; starts_chains && row < level.rows.end; ++row) {
      find_near(step, row);
    }
    constrain_lone_rows(step, level);
    if (level.has_links) {
      constrain_linked_rows(step, level);
    }
    for_level(step, level, [&](const StrandStep&, simd::Slot at, RowWork& work) HWY_ATTR {
      const Mask in_use = lanes_of((1U << step.layout.rows[at.block].lanes) - 1U, at.lane);
      zero_if_finite += select(in_use, finish(step, at, work), 0.0F);
    });
  }
  return !any(zero_if_finite != 0.0F);
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(step_all);

bool step_strands(const StrandStep& step) { return HWY_DYNAMIC_DISPATCH(step_all)(step); }

}  // namespace flounce
#endif
