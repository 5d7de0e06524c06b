// The joints that close loops, in lanes. They obey the same rules as in loop_solver.cpp.
#if defined(FLOUNCE_BODIES_WIDE_LOOPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_LOOPS_INL
#undef FLOUNCE_BODIES_WIDE_LOOPS_INL
#else
#define FLOUNCE_BODIES_WIDE_LOOPS_INL
#endif

#include "bodies/loop_solver.hpp"
#include "bodies/wide/pairs_inl.hpp"
#include "bodies/wide/rows_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A lane's worth of loops. It lies in a workspace, so it starts with no values.
class WideLoops {
 public:
  /// Notes in `errors` how far each joint is out of its limits.
  HWY_NOINLINE void begin(WideStep& step, const JointBatch& batch, std::size_t lane,
                          std::span<float> errors) {
    batch_ = &batch;
    lane_ = lane;
    pairs_.begin(step, &batch.a[lane], &batch.b[lane], &batch.a[lane]);
    const WideJoint joint(step, batch, lane);
    const WideYield a = step.yields_at(&batch.a[lane]);
    const WideYield b = step.yields_at(&batch.b[lane]);
    memory_ = joint.memory;
    arm_a_ = length(joint.pivot - joint.a.pose.position);
    arm_b_ = length(joint.pivot - joint.b.pose.position);
    row_count_ = 0;
    Real error;
    for (int index = 0; index < rows_per_joint; ++index) {
      const Law& law = joint.laws[index];
      error += abs(law.mending_speed) * (index < 3 ? 1.0F / joint.scale() : Real(error_lever));
      const Mask acts = (law.max_speed != unbounded) | (law.impedance > 0.0F) |
                        (law.drive != 0.0F) | (law.motor_impulse > 0.0F);
      memory_.impulses[index] = select(acts, memory_.impulses[index], 0.0F);
      if (any(acts)) {
        Row& row = rows_[row_count_++];
        row.index = index;
        row.pair.begin(joint.leverage(index, joint.a), a, joint.leverage(index, joint.b), b);
        row.law = law;
        row.softness = 1.0F / (1.0F + row.pair.response * law.impedance);
      }
    }
    for (std::size_t own = 0; own < count(); ++own) {
      errors[batch.joints[lane + own]] = lane_of(error, own);
    }
  }

  /// Gives the bodies the last step's impulses.
  HWY_NOINLINE void warm_start(const WideStep& step) {
    const auto greatest = [&](bool turning) HWY_ATTR {
      return each_lane([&](std::size_t own) {
        return step.greatest_impulse(batch_->a[lane_ + own], batch_->b[lane_ + own], turning);
      });
    };
    const Real linear = greatest(false);
    const Real angular = greatest(true);
    pairs_.update([&](Twofold& a, Twofold& b) HWY_ATTR {
      for (Row& row : rows()) {
        const Real most = row.index < 3 ? linear : angular;
        row.pair.set_impulse(clamp(memory_.impulses[row.index], -most, most), a, b);
      }
      return true;
    });
    mend_by(0.0F);
  }

  HWY_NOINLINE void sweep() {
    pairs_.update([&](Twofold& a, Twofold& b) HWY_ATTR {
      for (Row& row : rows()) {
        const Law& law = row.law;
        const Real response = row.pair.response;
        const Real unforced = row.pair.speed(a, b) - response * row.pair.impulse;
        const Real sprung = (unforced + response * law.drive) * row.softness;
        const Real reach = law.motor_impulse * response * row.softness;
        const Real driven = clamp(law.motor_speed, sprung - reach, sprung + reach);
        const Real speed = max(row.least, min(driven, row.most));
        row.pair.set_impulse((speed - unforced) * row.pair.mass, a, b);
      }
      return true;
    });
  }

  HWY_NOINLINE void add_tensions(std::span<float> tensions) {
    Real impulse;
    for (const Row& row : rows()) {
      impulse += row.index < 3 ? abs(row.pair.impulse) : Real();
    }
    for (std::size_t own = 0; own < count(); ++own) {
      tensions[batch_->a[lane_ + own]] += lane_of(impulse, own) * lane_of(arm_a_, own);
      tensions[batch_->b[lane_ + own]] += lane_of(impulse, own) * lane_of(arm_b_, own);
    }
  }

  /// Keeps the impulses for the next step. Sweeps after this also mend the joints' errors.
  HWY_NOINLINE void begin_mending(WideStep& step) {
    for (const Row& row : rows()) {
      memory_.impulses[row.index] = row.pair.impulse;
    }
    const Index* joints = &batch_->joints[lane_];
    step.remember(memory_, joints);
    mend_by(each_lane([&](std::size_t own) {
      return own < count() ? step.state.joints[joints[own]].patience.share() : 0.0F;
    }));
  }

 private:
  struct Row {
    PairRow pair;
    Law law;
    Real softness;  ///< The share of a speed that its damper leaves.
    Real least;     ///< Its bounds, with as much mending as is being done.
    Real most;
    int index;
  };

  [[nodiscard]] std::size_t count() const { return std::min(width, batch_->lanes - lane_); }
  [[nodiscard]] std::span<Row> rows() { return {rows_.data(), row_count_}; }

  HWY_INLINE void mend_by(Real share) {
    for (Row& row : rows()) {
      const Real left_out = row.law.mending_speed * (1.0F - share);
      row.least = row.law.min_speed - select(row.law.locked(), left_out, max(left_out, 0.0F));
      row.most = row.law.max_speed - select(row.law.locked(), left_out, min(left_out, 0.0F));
    }
  }

  const JointBatch* batch_;
  std::size_t lane_;
  std::size_t row_count_;  ///< Those that act in any lane.
  Pairs pairs_;
  std::array<Row, rows_per_joint> rows_;
  WideMemory memory_;
  Real arm_a_;
  Real arm_b_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
