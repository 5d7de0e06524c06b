#include <algorithm>
#include <tuple>
#include <utility>

#include "bodies/contact_finder.hpp"
#include "bodies/contact_solver.hpp"
#include "bodies/fluid_load.hpp"
#include "bodies/loop_solver.hpp"
#include "bodies/rebound_limit.hpp"
#include "bodies/solver.hpp"
#include "bodies/tree_solver.hpp"

namespace flounce {
namespace {

// A pull T on an arm r turns a body like a spring of T·r, which an explicit step cannot follow once
// h²·T·r passes the inertia: a taut chain with a heavy end would buzz, then burst. Just then the
// spring is taken implicitly, which raises the inertia to h²·T·r but not the momentum (Andrews,
// Teichmann and Kry, Geometric Stiffness for Real-time Constrained Multibody Dynamics, 2017).
Mobility mobility_of(const BodyParameters& body, const FluidLoad& fluid, const glm::quat& rotation,
                     float tension, float step) {
  const float mass = body.mass + fluid.mass;
  Mobility mobility{mass, 1.0F / mass, glm::max(body.inertia + fluid.inertia, step * tension)};
  const glm::vec3 moments = mobility.moments;
  if (moments.x == moments.y && moments.y == moments.z) {
    mobility.inertia = glm::mat3(moments.x);
    mobility.inverse_inertia = glm::mat3(1.0F / moments.x);
    return mobility;
  }
  const glm::mat3 axes = glm::mat3_cast(rotation);
  for (int i = 0; i < 3; ++i) {
    const glm::mat3 along = glm::outerProduct(axes[i], axes[i]);
    mobility.inertia += along * moments[i];
    mobility.inverse_inertia += along * (1.0F / moments[i]);
  }
  return mobility;
}

// Euler's equation I·(ω' − ω) + h·ω' × I·ω' = 0 by one Newton step, which unlike the explicit
// form never gains energy (Catto, Numerical Methods, GDC 2015).
glm::vec3 precessed(const glm::vec3& spin, const Mobility& mobility, float step) {
  if (mobility.moments.x == mobility.moments.y && mobility.moments.y == mobility.moments.z) {
    return spin;
  }
  const glm::mat3 inertia = mobility.inertia * (1.0F / mobility.moments.x);  // Only ratios matter.
  const glm::vec3 momentum = inertia * spin;
  glm::mat3 slope = inertia;
  for (int i = 0; i < 3; ++i) {
    slope[i] += step * (glm::cross(spin, inertia[i]) - glm::cross(momentum, glm::mat3(1.0F)[i]));
  }
  return spin - glm::inverse(slope) * (step * glm::cross(spin, momentum));
}

void limit_spin(Collider& body, float step) {
  const float turn = glm::length(body.angular_velocity) * step;
  if (turn > most_turn) {
    body.angular_velocity *= most_turn / turn;
  }
}

void integrate(Collider& body, float step) {
  limit_spin(body, step);
  body.pose.position += body.linear_velocity * step;
  body.pose.rotation =
      glm::normalize(from_rotation_vector(body.angular_velocity * step) * body.pose.rotation);
}

class BulletSolver final : public BodySolver {
 public:
  BulletSolver(const BodyTopology& topology, std::size_t collider_count)
      : topology_(topology),
        mobilities_(collider_count),
        fluids_(topology.bodies.size()),
        tensions_(topology.bodies.size()),
        kept_velocities_(topology.bodies.size()),
        kept_joints_(topology.joints.size()),
        rows_(topology.joints.size()),
        loop_errors_(topology.joints.size()),
        has_loops_(std::ranges::any_of(topology.islands,
                                       [](const Island& island) { return !island.loops.empty(); })),
        trees_(topology),
        finder_(topology, collider_count),
        contacts_(topology, collider_count),
        rebounds_(topology) {}

  void step(const BodyLayerParameters& parameters, const Loads& loads,
            BodyLayerState& state) override {
    const StepContext context{{topology_, parameters, state, loads.gravity}, mobilities_, rows_};
    meet_flow(context, loads);
    set_up(context);
    add_loads(context, loads);
    const bool mended = solve(context);
    for (const Index body : topology_.dynamic_bodies().indices()) {
      Collider& collider = state.colliders[body];
      integrate(collider, parameters.step);
      if (mended) {
        std::tie(collider.linear_velocity, collider.angular_velocity) = kept_velocities_[body];
      }
      limit_spin(collider, parameters.step);
      state.tensions[body] = std::max(tensions_[body], tension_kept * state.tensions[body]);
    }
  }

 private:
  void meet_flow(const StepContext& context, const Loads& loads) {
    const bool was_in_flow = std::exchange(in_flow_, !loads.flow->is_still_air());
    if (in_flow_) {
      for (const Index body : topology_.dynamic_bodies().indices()) {
        fluids_[body] =
            fluid_load_on(context.state.colliders[body], context.parameters.bodies[body], loads,
                          context.parameters.step);
      }
    } else if (was_in_flow) {
      std::ranges::fill(fluids_, FluidLoad{});
    }
  }

  void set_up(const StepContext& context) {
    const BodyLayerParameters& parameters = context.parameters;
    BodyLayerState& state = context.state;
    for (const Index body : topology_.dynamic_bodies().indices()) {
      mobilities_[body] =
          mobility_of(parameters.bodies[body], fluids_[body], state.colliders[body].pose.rotation,
                      state.tensions[body], parameters.step);
      mobilities_[body].spin_lost = context.spin_lost(body);
    }

    for (std::size_t joint = 0; joint < rows_.size(); ++joint) {
      const auto [a, b] = topology_.joints[joint];
      if (topology_.is_dynamic(a) || topology_.is_dynamic(b)) {
        build_rows(parameters.joints[joint], context.end(a), context.end(b), parameters.step,
                   state.joints[joint], rows_[joint]);
      }
    }
  }

  void add_loads(const StepContext& context, const Loads& loads) const {
    const float step = context.parameters.step;
    for (const Index index : topology_.dynamic_bodies().indices()) {
      const BodyParameters& body = context.parameters.bodies[index];
      const Mobility& mobility = mobilities_[index];
      Impulse impulse = loads.impulses[index];
      Collider& collider = context.state.colliders[index];
      glm::vec3 coasting =
          collider.linear_velocity * body.linear_keep + loads.gravity * (body.scale * step);
      if (in_flow_) {
        coasting *= body.mass / mobility.mass;
        impulse.linear += fluids_[index].impulse.linear;
        impulse.angular += fluids_[index].impulse.angular;
      }
      collider.linear_velocity =
          coasting +
          (loads.world_axes * body.force * step + impulse.linear) * mobility.inverse_mass;
      glm::vec3 spin = collider.angular_velocity * body.angular_keep;
      if (mobility.moments != body.inertia) {
        const glm::quat rotation = collider.pose.rotation;
        spin = rotation * (glm::conjugate(rotation) * spin * body.inertia / mobility.moments);
      }
      collider.angular_velocity =
          precessed(spin, mobility, step) + mobility.inverse_inertia * impulse.angular;
    }
  }

  // Contacts are sought once the joints have had their say, when velocities are nearly final. The
  // trees have the last word, so that whatever is left unsolved never opens their joints.
  // Gives true if the bodies are to move at velocities that are not theirs to keep.
  bool solve(const StepContext& context) {
    warm_start_loops(context, loop_errors_);
    trees_.begin(context);
    trees_.solve(context);
    catch_snaps(context);
    finder_.find(context);
    rebounds_.begin(context);
    if (!has_loops_ && context.state.contacts.empty()) {
      return false;
    }
    contacts_.begin(context);
    trees_.solve(context);
    sweep(context, solver_sweeps, false);
    rebounds_.finish(context);
    measure_tensions(context);
    contacts_.begin_mending(context);
    const bool mends =
        has_loops_ || std::ranges::any_of(context.state.contacts, [](const BodyContact& contact) {
          return contact.mending_speed > 0.0F;
        });
    if (mends) {
      mend(context);
    }
    contacts_.finish();
    return mends;
  }

  void sweep(const StepContext& context, int count, bool mending) {
    for (int pass = 0; pass < count; ++pass) {
      sweep_loops(context, mending);
      contacts_.sweep(context);
      trees_.solve(context);
    }
  }

  // Overlaps and stretched loops are mended by moving the bodies, and neither that speed nor its
  // impulse is remembered. If they were, an error that six sweeps cannot remove would be summed
  // step after step, and would shake a resting skirt for ever.
  void mend(const StepContext& context) {
    for (const Index body : topology_.dynamic_bodies().indices()) {
      const Collider& collider = context.state.colliders[body];
      kept_velocities_[body] = {collider.linear_velocity, collider.angular_velocity};
    }
    kept_joints_ = context.state.joints;
    sweep(context, mending_sweeps, true);
    context.state.joints.swap(kept_joints_);
  }

  void measure_tensions(const StepContext& context) {
    std::ranges::fill(tensions_, 0.0F);
    trees_.add_tensions(context, tensions_);
    add_loop_tensions(context, tensions_);
  }

  /// A slack chain that snaps taut meets a tension that no earlier step foretold.
  void catch_snaps(const StepContext& context) {
    measure_tensions(context);
    const float step = context.parameters.step;
    for (const Index body : topology_.dynamic_bodies().indices()) {
      const glm::vec3 moments = mobilities_[body].moments;
      if (step * tensions_[body] > 2.0F * std::max({moments.x, moments.y, moments.z})) {
        mobilities_[body] =
            mobility_of(context.parameters.bodies[body], fluids_[body],
                        context.state.colliders[body].pose.rotation, tensions_[body], step);
        context.state.tensions[body] = tensions_[body];
        trees_.restart(topology_.bodies[body].tree);
      }
    }
    trees_.solve(context);
  }

  const BodyTopology& topology_;
  std::vector<Mobility> mobilities_;
  std::vector<FluidLoad> fluids_;
  bool in_flow_ = false;  ///< If not, those are all 0.
  std::vector<float> tensions_;
  std::vector<std::pair<glm::vec3, glm::vec3>> kept_velocities_;
  std::vector<JointMemory> kept_joints_;
  std::vector<JointRows> rows_;
  std::vector<float> loop_errors_;
  bool has_loops_;
  TreeSolver trees_;
  ContactFinder finder_;
  ContactSolver contacts_;
  ReboundLimit rebounds_;
};

}  // namespace

std::unique_ptr<BodySolver> make_bullet_solver(const BodyTopology& topology,
                                               std::size_t collider_count) {
  return std::make_unique<BulletSolver>(topology, collider_count);
}

}  // namespace flounce
