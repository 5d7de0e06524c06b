#include "bodies/tree_solver.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace flounce {
namespace {

/// Modes can cycle, so later passes only take rules up. The last only lets go, because a limit that
/// is wrongly held pulls, while one that is missed is mended gently in the next step.
constexpr std::array revisions{Revision::any,     Revision::any,     Revision::any,
                               Revision::take_up, Revision::take_up, Revision::let_go};

/// The joint's impulse on the child is drive − impedance·(its velocity less the parent's).
struct LinearLaw {
  glm::dmat3 impedance{0.0};
  glm::dvec3 drive{0.0};
};

LinearLaw law_of(std::span<const Row, 3> rows, std::span<const RowMode, 3> modes, double held,
                 double sign) {
  LinearLaw law;
  for (int i = 0; i < 3; ++i) {
    const Row& row = rows[i];
    double impedance = row.impedance;
    double drive = row.drive;
    const auto hold_at = [&](double speed) {
      impedance += held;
      drive += held * speed;
    };
    if (row.locked() || modes[i].limit != 0) {
      hold_at(modes[i].limit < 0 ? row.min_speed : row.max_speed);
    }
    if (modes[i].motor != 0) {
      drive += modes[i].motor * static_cast<double>(row.motor_impulse);
    } else if (row.motor_impulse > 0.0F) {
      hold_at(row.motor_speed);
    }
    const glm::dvec3 axis = row.axis;
    law.impedance += glm::outerProduct(axis * impedance, axis);
    law.drive += axis * (drive * sign);
  }
  return law;
}

/// The mode that fits a row which was solved to this speed.
RowMode revised(const Row& row, RowMode mode, double speed, double held, Revision revision) {
  if (row.locked()) {
    return {};
  }
  const bool may_release = revision != Revision::take_up;
  if (mode.limit == 0 && revision != Revision::let_go) {
    mode.limit = static_cast<float>(int{speed > row.max_speed} - int{speed < row.min_speed});
  } else if (may_release && (mode.limit > 0 ? speed < row.max_speed : speed > row.min_speed)) {
    mode.limit = 0;
  }
  const double wanted = held * (row.motor_speed - speed);
  if (row.motor_impulse > 0.0F && mode.motor == 0 && std::abs(wanted) > row.motor_impulse) {
    mode.motor = wanted > 0.0 ? 1.0F : -1.0F;
  } else if (may_release && wanted * mode.motor < 0.0) {
    mode.motor = 0;
  }
  return mode;
}

}  // namespace

TreeSolver::TreeSolver(const BodyTopology& topology)
    : first_dynamic_(topology.first_dynamic),
      links_(topology.body_count() - topology.first_dynamic),
      fresh_(topology.trees.size()) {}

void TreeSolver::begin(const StepContext& context) {
  for (const Index body : context.topology.dynamic_bodies().indices()) {
    const Index joint = context.topology.bodies[body].joint;
    Link& own = link(body);
    own.own_momentum = {};
    own.redrift = {};
    own.solved_linear = own.solved_angular = glm::vec3(0.0F);
    if (joint == no_index) {
      own.pivot = context.state.colliders[body].pose.position;
      continue;
    }
    own.pivot = context.joints[joint].pivot;
    own.sign = context.topology.joints[joint].b == body ? 1.0 : -1.0;
    own.slides = context.parameters.joints[joint].slides;
    for (int i = 0; i < rows_per_joint; ++i) {
      if (std::isinf(context.joints[joint].rows[i].max_speed)) {
        context.state.joints[joint].modes[i].limit = 0;
      }
    }
  }
  pull_ = pull_of(context);
  fresh_.assign(fresh_.size(), true);
}

void TreeSolver::solve(const StepContext& context) {
  for (Index index = 0; index < fresh_.size(); ++index) {
    const IndexRange tree = context.topology.trees[index];
    if (gather_pushes(context, tree) || fresh_[index]) {
      solve_tree(context, tree, fresh_[index]);
      fresh_[index] = false;
    }
  }
}

void TreeSolver::solve_tree(const StepContext& context, IndexRange tree, bool fresh) {
  const auto settle = [&] {
    reduce(context, tree);
    expand(context, tree);
    for (const Revision revision : revisions) {
      if (!revise_modes(context, tree, revision)) {
        if (revision != Revision::take_up) {
          return;
        }
        continue;
      }
      factor(context, tree);
      reduce(context, tree);
      expand(context, tree);
    }
  };
  if (fresh) {
    factor(context, tree);
    settle();
    revise_drift(context, tree);
  }
  settle();
  for (const Index body : tree.indices()) {
    Collider& collider = context.state.colliders[body];
    Link& own = link(body);
    const Spatial at_centre =
        velocity_moved(own.velocity, glm::dvec3(collider.pose.position) - own.pivot);
    collider.linear_velocity = own.solved_linear = at_centre.linear;
    collider.angular_velocity = own.solved_angular = at_centre.angular;
  }
}

bool TreeSolver::gather_pushes(const StepContext& context, IndexRange tree) {
  bool pushed = false;
  for (const Index body : tree.indices()) {
    const Collider& collider = context.state.colliders[body];
    Link& own = link(body);
    if (collider.linear_velocity == own.solved_linear &&
        collider.angular_velocity == own.solved_angular) {
      continue;
    }
    const double mass = context.mobilities[body].mass;
    const Spatial push{
        glm::dvec3(collider.linear_velocity - own.solved_linear) * mass,
        context.mobilities[body].inertia * (collider.angular_velocity - own.solved_angular)};
    add_momentum(own.own_momentum, push, glm::dvec3(collider.pose.position) - own.pivot);
    pushed = true;
  }
  return pushed;
}

void TreeSolver::factor(const StepContext& context, IndexRange tree) {
  for (const Index body : tree.indices()) {
    Link& own = link(body);
    own.inertia = {.angular = context.mobilities[body].inertia};
    own.inertia.add_point_mass(context.mobilities[body].mass,
                               glm::dvec3(context.state.colliders[body].pose.position) - own.pivot);
    if (body == context.state.grab.body) {
      own.inertia.add_point_mass(pull_.mass, glm::dvec3(pull_.point) - own.pivot);
    }
  }
  for (Index body = tree.end; body-- > tree.begin;) {
    const BodyPlan& plan = context.topology.bodies[body];
    Link& own = link(body);
    LinearLaw turning;
    LinearLaw sliding;
    if (plan.joint != no_index) {
      const std::span rows(context.joints[plan.joint].rows);
      const std::span modes(std::as_const(context.state.joints[plan.joint].modes));
      const Burden& burden = context.parameters.burdens[body];
      turning = law_of(rows.last<3>(), modes.last<3>(), hardness * burden.inertia, own.sign);
      if (own.slides) {
        sliding = law_of(rows.first<3>(), modes.first<3>(), hardness * burden.mass, own.sign);
      } else {
        for (const Row& row : rows.first<3>()) {
          sliding.drive += glm::dvec3(row.axis * row.max_speed) * own.sign;
        }
      }
    }
    own.turn_drive = turning.drive;
    own.slide_drive = sliding.drive;

    auto& [linear, coupling, angular] = own.inertia;
    own.turn.factor(angular, coupling, linear, turning.impedance);
    if (own.slides) {
      coupling = glm::transpose(coupling);
      own.slide.factor(linear, coupling, angular, sliding.impedance);
      coupling = glm::transpose(coupling);
    }
    if (body > tree.begin) {
      Link& parent = link(plan.parent);
      parent.inertia.add(own.inertia, own.pivot - parent.pivot);
    }
  }
}

void TreeSolver::reduce(const StepContext& context, IndexRange tree) {
  for (const Index body : tree.indices()) {
    Link& own = link(body);
    own.momentum = own.own_momentum;
    if (body == context.state.grab.body) {
      add_momentum(own.momentum, {pull_.velocity * pull_.mass},
                   glm::dvec3(pull_.point) - own.pivot);
    }
  }
  for (Index body = tree.end; body-- > tree.begin;) {
    Link& own = link(body);
    auto& [linear, angular] = own.momentum;
    own.turn.reduce(angular, linear, own.turn_drive);
    if (own.slides) {
      own.slide.reduce(linear, angular, own.slide_drive);
    } else {
      const glm::dvec3 slip = own.slide_drive + own.redrift;
      linear -= own.inertia.linear * slip;
      angular -= slip * own.inertia.coupling;
    }
    if (body > tree.begin) {
      Link& parent = link(context.topology.bodies[body].parent);
      add_momentum(parent.momentum, own.momentum, own.pivot - parent.pivot);
    }
  }
}

void TreeSolver::expand(const StepContext& context, IndexRange tree) {
  for (const Index body : tree.indices()) {
    const Index parent = context.topology.bodies[body].parent;
    Link& own = link(body);
    Spatial& base = own.parent_velocity;
    if (body > tree.begin) {
      base = velocity_moved(link(parent).velocity, own.pivot - link(parent).pivot);
    } else if (parent != no_index) {
      const Collider& anchor = context.state.colliders[parent];
      base = velocity_moved({anchor.linear_velocity, anchor.angular_velocity},
                            own.pivot - glm::dvec3(anchor.pose.position));
    }
    own.velocity.linear =
        base.linear + (own.slides ? own.slide.relative_velocity(base.linear, base.angular)
                                  : own.slide_drive + own.redrift);
    own.velocity.angular =
        base.angular + own.turn.relative_velocity(base.angular, own.velocity.linear);
  }
}

// The rows allowed for arcs at the last step's spins. Allowing for this step's instead is SHAKE
// (Ryckaert, Ciccotti and Berendsen, 1977), under which a swing neither gains nor loses energy.
void TreeSolver::revise_drift(const StepContext& context, IndexRange tree) {
  const float step = context.parameters.step;
  for (const Index body : tree.indices()) {
    Link& own = link(body);
    if (own.slides) {
      continue;
    }
    const BodyPlan& plan = context.topology.bodies[body];
    const JointRows& joint = context.joints[plan.joint];
    const auto drift_of = [&](Index end, glm::vec3 spin) {
      spin /= std::max(1.0F, glm::length(spin) * step / most_turn);
      return arc_drift(spin, joint.pivot - context.state.colliders[end].pose.position, step);
    };
    own.redrift = glm::dvec3(joint.drift) * own.sign -
                  glm::dvec3(drift_of(body, own.velocity.angular) -
                             drift_of(plan.parent, own.parent_velocity.angular));
  }
}

bool TreeSolver::revise_modes(const StepContext& context, IndexRange tree, Revision revision) {
  bool changed = false;
  for (const Index body : tree.indices()) {
    const Index joint = context.topology.bodies[body].joint;
    if (joint == no_index) {
      continue;
    }
    const Link& own = link(body);
    const Burden& burden = context.parameters.burdens[body];
    const glm::dvec3 sliding = (own.velocity.linear - own.parent_velocity.linear) * own.sign;
    const glm::dvec3 turning = (own.velocity.angular - own.parent_velocity.angular) * own.sign;
    for (int i = own.slides ? 0 : 3; i < rows_per_joint; ++i) {
      const Row& row = context.joints[joint].rows[i];
      RowMode& mode = context.state.joints[joint].modes[i];
      const double speed = glm::dot(glm::dvec3(row.axis), i < 3 ? sliding : turning);
      const double held = hardness * (i < 3 ? burden.mass : burden.inertia);
      const double bound = mode.limit < 0 ? row.min_speed : row.max_speed;
      context.state.joints[joint].impulses[i] =
          mode.limit == 0 && !row.locked() ? 0.0F : static_cast<float>(held * (bound - speed));
      const RowMode next = revised(row, mode, speed, held, revision);
      changed = changed || next != mode;
      mode = next;
    }
  }
  return changed;
}

void TreeSolver::add_tensions(const StepContext& context, std::span<float> tensions) const {
  const auto bear = [&](Index body, double impulse, const glm::dvec3& point) {
    const glm::dvec3 centre = context.state.colliders[body].pose.position;
    tensions[body] += static_cast<float>(impulse * glm::distance(point, centre));
  };
  for (const Index body : context.topology.dynamic_bodies().indices()) {
    const Link& own = link(body);
    if (const Index parent = context.topology.bodies[body].parent; parent != no_index) {
      const double impulse =
          glm::length(own.inertia.linear * own.parent_velocity.linear +
                      own.inertia.coupling * own.parent_velocity.angular - own.momentum.linear);
      bear(body, impulse, own.pivot);
      bear(parent, impulse, own.pivot);
    }
    if (body == context.state.grab.body) {
      bear(body, pull_.mass * glm::length(pull_.velocity), pull_.point);
    }
  }
}

}  // namespace flounce
