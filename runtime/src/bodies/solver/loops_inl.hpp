// Loop-closing joints, such as the links round a skirt, are in no tree. They are solved a row at a
// time by projected Gauss-Seidel, in turn with the trees and the contacts.
#if defined(FLOUNCE_BODIES_SOLVER_LOOPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_LOOPS_INL
#undef FLOUNCE_BODIES_SOLVER_LOOPS_INL
#else
#define FLOUNCE_BODIES_SOLVER_LOOPS_INL
#endif

#include "bodies/solver/pairs_inl.hpp"
#include "bodies/solver/rows_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A vector's worth of loop-closing joints. It lies in scratch memory, so it starts with no values.
class WideLoops {
 public:
  /// Notes in `errors` how far each joint is out of its limits.
  HWY_NOINLINE void begin(WideStep& step, const JointBatch& batch, std::size_t lane,
                          std::span<float> errors) {
    batch_ = &batch;
    lane_ = lane;
    pairs_.begin(step, &batch.a[lane], &batch.b[lane], &batch.a[lane]);
    const WideJoint joint(step, batch, lane);
    const WideInverseMass a = step.inverse_masses_at(&batch.a[lane]);
    const WideInverseMass b = step.inverse_masses_at(&batch.b[lane]);
    cached_ = joint.cached;
    arm_a_ = length(joint.pivot - joint.a.pose.position);
    arm_b_ = length(joint.pivot - joint.b.pose.position);
    row_count_ = 0;
    constexpr float error_lever = 0.1F;  // Turns an error of angle into one of length; m.
    Real error;
    for (int index = 0; index < rows_per_joint; ++index) {
      const ConstraintRow& constraint = joint.rows[index];
      error +=
          abs(correction_of(constraint)) * (index < 3 ? 1.0F / joint.scale() : Real(error_lever));
      const Mask acts = (constraint.max_speed != unbounded) | (constraint.impedance > 0.0F) |
                        (constraint.drive != 0.0F) | (constraint.motor_impulse > 0.0F);
      cached_.impulses[index] = select(acts, cached_.impulses[index], 0.0F);
      if (any(acts)) {
        Row& row = rows_[row_count_++];
        row.index = index;
        row.pair.begin(joint.jacobian(index, joint.a), a, joint.jacobian(index, joint.b), b);
        row.constraint = constraint;
        row.softness = 1.0F / (1.0F + row.pair.inverse_effective_mass * constraint.impedance);
        const Real resisting = constraint.give * (row.pair.effective_mass + constraint.impedance);
        row.overshoot = resisting / (1.0F + resisting);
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
        return step.max_warm_start(batch_->a[lane_ + own], batch_->b[lane_ + own], turning);
      });
    };
    const Real linear = greatest(false);
    const Real angular = greatest(true);
    pairs_.update([&](SpatialVector& a, SpatialVector& b) HWY_ATTR {
      for (Row& row : rows()) {
        const Real most = row.index < 3 ? linear : angular;
        row.pair.set_impulse(clamp(cached_.impulses[row.index], -most, most), a, b);
      }
      return true;
    });
    set_bias_weight(0.0F);
  }

  /// Finds the speed at which each row's impulse agrees with speed = unforced + K·impulse.
  HWY_NOINLINE void iterate() {
    pairs_.update([&](SpatialVector& a, SpatialVector& b) HWY_ATTR {
      for (Row& row : rows()) {
        const ConstraintRow& constraint = row.constraint;
        const Real inverse_effective_mass = row.pair.inverse_effective_mass;
        const Real unforced = row.pair.speed(a, b) - inverse_effective_mass * row.pair.impulse;
        const Real sprung = (unforced + inverse_effective_mass * constraint.drive) * row.softness;
        const Real reach = constraint.motor_impulse * inverse_effective_mass * row.softness;
        const Real driven = clamp(constraint.motor_speed, sprung - reach, sprung + reach);
        const Real bounded = max(row.least, min(driven, row.most));
        const Real speed = bounded + (driven - bounded) * row.overshoot;
        row.pair.set_impulse((speed - unforced) * row.pair.effective_mass, a, b);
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

  /// Caches the impulses for the next step. Iterations after this also correct the joints' errors.
  HWY_NOINLINE void begin_position_correction(WideStep& step) {
    for (const Row& row : rows()) {
      cached_.impulses[row.index] = row.pair.impulse;
    }
    const Index* joints = &batch_->joints[lane_];
    step.store(cached_, joints);
    set_bias_weight(each_lane([&](std::size_t own) {
      return own < count() ? step.state.joints[joints[own]].stall.weight() : 0.0F;
    }));
  }

 private:
  struct Row {
    PairRow pair;
    ConstraintRow constraint;
    Real softness;   ///< The fraction of a speed that its damper leaves.
    Real overshoot;  ///< The fraction of a speed past its bounds that a compliant limit leaves.
    Real least;      ///< Its bounds, with as much bias as is being applied.
    Real most;
    int index;
  };

  /// A compliant limit's bias is a spring's real force, so it is no position correction.
  [[nodiscard]] HWY_INLINE static Real correction_of(const ConstraintRow& row) {
    return select(row.give > 0.0F, 0.0F, row.bias_speed);
  }

  [[nodiscard]] std::size_t count() const { return std::min(width, batch_->lanes - lane_); }
  [[nodiscard]] std::span<Row> rows() { return {rows_.data(), row_count_}; }

  HWY_INLINE void set_bias_weight(Real weight) {
    for (Row& row : rows()) {
      const Real left_out = correction_of(row.constraint) * (1.0F - weight);
      row.least =
          row.constraint.min_speed - select(row.constraint.locked(), left_out, max(left_out, 0.0F));
      row.most =
          row.constraint.max_speed - select(row.constraint.locked(), left_out, min(left_out, 0.0F));
    }
  }

  const JointBatch* batch_;
  std::size_t lane_;
  std::size_t row_count_;  ///< Those that act in any lane.
  Pairs pairs_;
  std::array<Row, rows_per_joint> rows_;
  WideJointCache cached_;
  Real arm_a_;
  Real arm_b_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
