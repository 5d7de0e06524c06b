#pragma once

#include <cstdint>

namespace flounce::stock {

enum class Springs : std::uint8_t {
  /// btGeneric6DofSpring2Constraint's own, as a user of Bullet has them. Their stiffness depends on
  /// the step and on the iterations.
  spring2,
  /// Soft constraints (ERP and CFM), which converge to the rig's stiffness and damping.
  soft_constraints,
};

/// The defaults are Bullet's own, at a rig's default rate.
struct Options {
  int iterations = 10;
  double step_rate = 120.0;  ///< Hz.
  /// Of a 6DOF's limits. A body takes 1/ERP steps to stop at one, so at 1 the stop is exact.
  float limit_erp = 0.2F;
  Springs springs = Springs::spring2;
};

}  // namespace flounce::stock
