// One step of the bodies, compiled once for each of Highway's targets. Independent chains and loops
// lie side by side in lanes.
#include <cassert>

#include "base/arena.hpp"
#include "bodies/solver/body_solver.hpp"
#include "bodies/solver/loop_stalls.hpp"
#include "bodies/solver/pressures.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bodies/solver/step_kernels.cpp"
#include <hwy/foreach_target.h>

#include "bodies/contacts/broad_phase_inl.hpp"
#include "bodies/contacts/sweep_inl.hpp"
#include "bodies/contacts/wide_contacts_inl.hpp"
#include "bodies/solver/loops_inl.hpp"
#include "bodies/solver/trees_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

/// Gauss-Seidel passes over loops and contacts in a step; then further ones with their bias.
constexpr int velocity_iterations = 6;
constexpr int position_iterations = 3;

/// A step's arrays, in the thread's scratch memory.
struct Scratch {
  Scratch(const BodySolver::Parts& parts, std::size_t colliders, Arena& arena) {
    const BodyTopology& topology = parts.topology;
    const auto vectors_in = [](const auto& batches) {
      std::size_t count = 0;
      for (const JointBatch& batch : batches) {
        count += (batch.lanes + width - 1) / width;
      }
      return count;
    };
    // One body may need a batch for each of its contacts, and the rest fill theirs by half.
    constexpr std::size_t most_on_one_body = 128;
    const std::size_t capacity = topology.contact_capacity;
    velocities = arena.take<Velocity>(colliders);
    inverse_masses = arena.take<InverseMass>(colliders);
    pressures = arena.take<Impulse>(topology.bodies.size());
    loop_tensions = arena.take<float>(topology.lanes.loops.empty() ? 0 : colliders);
    loop_errors = arena.take<float>(topology.joints.size());
    places = arena.take<Link*>(topology.lanes.rows.size() * simd::block_size / width);
    fresh_trees = arena.take<bool>(topology.trees.size());
    shapes = arena.take<SweptObstacle>(colliders);
    boxes = arena.take<BoundingBox>(topology.bodies.size());
    links = arena.take<Link>(vectors_in(topology.lanes.rows));
    loops = arena.take<WideLoops>(vectors_in(topology.lanes.loops));
    earlier_contacts = arena.take<BodyContact>(capacity);
    colours = arena.take<Index>(topology.bodies.size());
    contacts = arena.take<ContactBatch>(
        parts.bullet ? 0 : std::min(capacity, most_on_one_body + 2 * capacity / width));
  }

  std::span<Velocity> velocities;
  std::span<InverseMass> inverse_masses;
  std::span<Impulse> pressures;
  std::span<float> loop_tensions;
  std::span<float> loop_errors;
  std::span<Link*> places;
  std::span<bool> fresh_trees;
  std::span<SweptObstacle> shapes;
  std::span<BoundingBox> boxes;
  std::span<Link> links;
  std::span<WideLoops> loops;
  std::span<BodyContact> earlier_contacts;
  std::span<Index> colours;
  std::span<ContactBatch> contacts;
};

std::byte* scratch_for(const BodySolver::Parts& parts, std::size_t colliders) {
  Arena counter;
  const Scratch scratch(parts, colliders, counter);
  return thread_scratch(counter.used());
}

class Stepper {
 public:
  Stepper(WideStep& step, const Scratch& scratch, BodySolver::Parts& parts, ContactSolver& contacts)
      : step_(step),
        scratch_(scratch),
        parts_(parts),
        contacts_(contacts),
        trees_(step, scratch.links, scratch.places, scratch.fresh_trees) {}

  // Contacts are sought once the joints have been solved, when velocities are nearly final.
  void run() {
    begin_loops();
    solve_afresh();
    measure_tensions();
    if (trees_.catch_snaps()) {
      solve_afresh();
    }
    find_contacts();
    parts_.rebounds.begin(step_);
    if (!scratch_.loops.empty() || !step_.state.contacts.empty()) {
      trees_.publish();
      contacts_.warm_start(step_);
      trees_.gather_impulses();
      trees_.settle();
      iterate(velocity_iterations);
      limit_rebounds();
      measure_tensions();
      contacts_.begin_position_correction(step_);
    }
    correct_positions();
    for (const Link& link : trees_.links()) {
      integrate(link, step_);
    }
  }

 private:
  // Split impulses: overlaps and stretched loops are corrected by moving the bodies, and neither
  // that speed nor its impulse is kept. If they were, an error that the iterations cannot remove
  // would be summed step after step, and would shake a resting skirt for ever.
  void correct_positions() {
    for (WideLoops& batch : scratch_.loops) {
      batch.begin_position_correction(step_);
    }
    for (Link& link : trees_.links()) {
      link.kept = link.at_centre();
      store_joints(link, step_);
    }
    const auto overlaps = [](const BodyContact& contact) { return contact.bias_speed > 0.0F; };
    if (!scratch_.loops.empty() || std::ranges::any_of(step_.state.contacts, overlaps)) {
      iterate(position_iterations);
    }
  }

  void solve_afresh() {
    trees_.settle();
    trees_.revise_drift();
    trees_.settle();
  }

  void begin_loops() {
    if (scratch_.loops.empty()) {
      return;
    }
    auto next = scratch_.loops.begin();
    for (const JointBatch& batch : step_.topology.lanes.loops) {
      for (std::size_t lane = 0; lane < batch.lanes; lane += width) {
        (next++)->begin(step_, batch, lane, scratch_.loop_errors);
      }
      for (std::size_t lane = 0; lane < batch.lanes; ++lane) {
        trees_.pair(batch.a[lane]);
        trees_.pair(batch.b[lane]);
      }
    }
    detect_loop_stalls(step_, scratch_.loop_errors);
    for (const Link& link : trees_.links()) {
      write(link.solved, link.velocities);
    }
    for (WideLoops& batch : scratch_.loops) {
      batch.warm_start(step_);
    }
    trees_.gather_impulses();
  }

  void measure_tensions() {
    std::ranges::fill(scratch_.loop_tensions, 0.0F);
    for (WideLoops& batch : scratch_.loops) {
      batch.add_tensions(scratch_.loop_tensions);
    }
    trees_.measure_tensions(scratch_.loop_tensions);
  }

  /// For the scalar code that finds contacts and limits rebounds.
  void give_colliders_velocities() {
    Collider spare;
    for (const Link& link : trees_.links()) {
      scatter(link.at_centre(), pick(step_.state.colliders, link.bodies(), spare),
              &Collider::linear_velocity);
    }
  }

  void find_contacts() {
    give_colliders_velocities();
    ContactCache cache(step_, scratch_.earlier_contacts);
    find_obstacles(step_, trees_.links(), scratch_.shapes, scratch_.boxes, cache);
    find_dynamic_pairs(parts_.dynamic_pairs, scratch_.boxes, cache);
    cache.finish();
    for (const BodyContact& contact : step_.state.contacts) {
      trees_.pair(contact.body);
      trees_.pair(contact.other);
    }
  }

  /// The trees are solved last, so that whatever is left unsolved never opens their joints. Until
  /// the final pass their active set lags a pass behind.
  void iterate(int count) {
    for (int pass = 1; pass <= count; ++pass) {
      trees_.publish();
      for (WideLoops& batch : scratch_.loops) {
        batch.iterate();
      }
      contacts_.iterate(step_);
      trees_.gather_impulses();
      if (pass < count) {
        trees_.solve({.activate = true, .release = true});
      } else {
        trees_.settle();
      }
    }
  }

  void limit_rebounds() {
    if (!parts_.rebounds.has_bouncers()) {
      return;
    }
    give_colliders_velocities();
    parts_.rebounds.finish(step_);
    for (Link& link : trees_.links()) {
      link.push(step_.colliders_at(link.bodies()).velocity - link.at_centre());
    }
    trees_.solve({});
  }

  WideStep& step_;
  const Scratch& scratch_;
  BodySolver::Parts& parts_;
  ContactSolver& contacts_;
  WideTrees trees_;
};

void step_bodies(BodySolver::Parts& parts, const BodyLayerParameters& parameters,
                 const Loads& loads, BodyLayerState& state) {
  const BodyTopology& topology = parts.topology;
  const std::vector<Collider>& colliders = state.colliders;
  assert(parameters.step > 0.0F && parameters.bodies.size() == topology.bodies.size());
  Arena arena(scratch_for(parts, colliders.size()));
  const Scratch scratch(parts, colliders.size(), arena);
  WideStep step{{topology, parameters, state, loads, scratch.velocities, scratch.inverse_masses}};
  const auto enter_kinematic = [&](Index index) {
    scratch.inverse_masses[index] = {};
    scratch.velocities[index] = {{colliders[index].linear_velocity, 0.0F},
                                 {colliders[index].angular_velocity, 0.0F}};
  };
  std::ranges::for_each(IndexRange{0, topology.first_dynamic}.indices(), enter_kinematic);
  std::ranges::for_each(loads.near_props, enter_kinematic);
  step.pressures = sum_pressures(step, scratch.pressures);
  WideContacts wide(step, scratch.contacts, scratch.colours);
  Stepper(step, scratch, parts, parts.bullet ? *parts.bullet : wide).run();
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(scratch_for);
HWY_EXPORT(step_bodies);

BodySolver::BodySolver(const BodyTopology& topology, std::size_t collider_count, Solver solver)
    : parts_{topology, SweepAndPrune(topology), ReboundLimit(topology),
             solver == Solver::bullet ? make_bullet_contacts(topology, collider_count) : nullptr} {
  HWY_DYNAMIC_DISPATCH(scratch_for)(parts_, collider_count);  // So that a step finds it made.
}

void BodySolver::step(const BodyLayerParameters& parameters, const Loads& loads,
                      BodyLayerState& state) {
  HWY_DYNAMIC_DISPATCH(step_bodies)(parts_, parameters, loads, state);
}

}  // namespace flounce
#endif
