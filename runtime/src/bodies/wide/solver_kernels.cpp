// The wide solver's step, compiled once for each of Highway's targets. It takes the same stages as
// bullet_solver.cpp, with independent chains, loops and contacts side by side in lanes.
#include "base/workspace.hpp"
#include "bodies/contact_finder.hpp"
#include "bodies/rebound_limit.hpp"
#include "bodies/solver.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bodies/wide/solver_kernels.cpp"
#include <hwy/foreach_target.h>

#include "bodies/wide/contacts_inl.hpp"
#include "bodies/wide/loops_inl.hpp"
#include "bodies/wide/search_inl.hpp"
#include "bodies/wide/trees_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

/// A step's arrays, in the thread's workspace.
struct Room {
  Room(const BodyTopology& topology, std::size_t colliders, Carver& carver) {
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
    velocities = carver.take<Velocity>(colliders);
    yields = carver.take<Yield>(colliders);
    loop_tensions = carver.take<float>(colliders);
    loop_errors = carver.take<float>(topology.joints.size());
    places = carver.take<Link*>(topology.wide.rows.size() * simd::block_size / width);
    fresh_trees = carver.take<bool>(topology.trees.size());
    solids = carver.take<PosedShape>(colliders);
    links = carver.take<Link>(vectors_in(topology.wide.rows));
    loops = carver.take<WideLoops>(vectors_in(topology.wide.loops));
    earlier_contacts = carver.take<BodyContact>(capacity);
    contacts =
        carver.take<WideContacts>(std::min(capacity, most_on_one_body + 2 * capacity / width));
  }

  std::span<Velocity> velocities;
  std::span<Yield> yields;
  std::span<float> loop_tensions;
  std::span<float> loop_errors;
  std::span<Link*> places;
  std::span<bool> fresh_trees;
  std::span<PosedShape> solids;
  std::span<Link> links;
  std::span<WideLoops> loops;
  std::span<BodyContact> earlier_contacts;
  std::span<WideContacts> contacts;
};

std::byte* workspace_for(const BodyTopology& topology, std::size_t colliders) {
  Carver counter;
  const Room room(topology, colliders, counter);
  return thread_workspace(counter.used());
}

class WideStepper {
 public:
  WideStepper(WideStep& step, const Room& room)
      : step_(step), room_(room), trees_(step, room.links, room.places, room.fresh_trees) {}

  void run(MutualFinder& mutual, ReboundLimit& rebounds) {
    begin_loops();
    solve_afresh();
    measure_tensions();
    if (trees_.catch_snaps()) {
      solve_afresh();
    }
    find_contacts(mutual);
    rebounds.begin(step_);
    bool mends = !room_.loops.empty();
    if (mends || !contacts_.empty()) {
      trees_.publish();
      for (WideContacts& batch : contacts_) {
        batch.begin(step_, spare_contact_);
      }
      trees_.take_pushes();
      trees_.settle();
      sweep(solver_sweeps);
      limit_rebounds(rebounds);
      measure_tensions();
    }
    for (WideContacts& batch : contacts_) {
      mends |= batch.begin_mending();
    }
    for (WideLoops& batch : room_.loops) {
      batch.begin_mending(step_);
    }
    for (Link& link : trees_.links()) {
      link.kept = link.at_centre();
      remember_joints(link, step_);
    }
    sweep(mends ? mending_sweeps : 0);
    for (const Link& link : trees_.links()) {
      integrate(link, step_);
    }
  }

 private:
  void solve_afresh() {
    trees_.settle();
    trees_.revise_drift();
    trees_.settle();
  }

  void begin_loops() {
    if (room_.loops.empty()) {
      return;
    }
    auto next = room_.loops.begin();
    for (const JointBatch& batch : step_.topology.wide.loops) {
      for (std::size_t lane = 0; lane < batch.lanes; lane += width) {
        (next++)->begin(step_, batch, lane, room_.loop_errors);
      }
      for (std::size_t lane = 0; lane < batch.lanes; ++lane) {
        trees_.pair(batch.a[lane]);
        trees_.pair(batch.b[lane]);
      }
    }
    wait_on_loops(step_, room_.loop_errors);
    for (const Link& link : trees_.links()) {
      write(link.solved, link.velocities);
    }
    for (WideLoops& batch : room_.loops) {
      batch.warm_start(step_);
    }
    trees_.take_pushes();
  }

  void measure_tensions() {
    if (!room_.loops.empty()) {
      std::ranges::fill(step_.loop_tensions, 0.0F);
    }
    for (WideLoops& batch : room_.loops) {
      batch.add_tensions(step_.loop_tensions);
    }
    trees_.measure_tensions(!room_.loops.empty());
  }

  /// For the code that both solvers share.
  void give_colliders_velocities() {
    Collider spare;
    for (const Link& link : trees_.links()) {
      scatter(link.at_centre(), pick(step_.state.colliders, link.bodies(), spare),
              &Collider::linear_velocity);
    }
  }

  void find_contacts(MutualFinder& mutual) {
    give_colliders_velocities();
    ContactBook book(step_, room_.earlier_contacts);
    find_obstacles(step_, trees_.links(), room_.solids, book);
    mutual.find(step_, book);
    book.close();
    contacts_ = colour_contacts(step_, room_.contacts);
    for (const BodyContact& contact : step_.state.contacts) {
      trees_.pair(contact.body);
      trees_.pair(contact.other);
    }
  }

  /// The trees have the last word. Until then, their modes lag a sweep behind.
  void sweep(int count) {
    for (int pass = 1; pass <= count; ++pass) {
      trees_.publish();
      for (WideLoops& batch : room_.loops) {
        batch.sweep();
      }
      for (WideContacts& batch : contacts_) {
        batch.sweep();
      }
      trees_.take_pushes();
      if (pass < count) {
        trees_.solve({.take_up = true, .let_go = true});
      } else {
        trees_.settle();
      }
    }
  }

  void limit_rebounds(ReboundLimit& rebounds) {
    if (!rebounds.has_bouncers()) {
      return;
    }
    give_colliders_velocities();
    rebounds.finish(step_);
    for (Link& link : trees_.links()) {
      link.push(step_.colliders_at(link.bodies()).velocity - link.at_centre());
    }
    trees_.solve({});
  }

  WideStep& step_;
  const Room& room_;
  WideTrees trees_;
  std::span<WideContacts> contacts_;
  BodyContact spare_contact_;
};

void step_wide(const BodyStep& shared, const Loads& loads, MutualFinder& mutual,
               ReboundLimit& rebounds) {
  const std::vector<Collider>& colliders = shared.state.colliders;
  Carver carver(workspace_for(shared.topology, colliders.size()));
  const Room room(shared.topology, colliders.size(), carver);
  WideStep step{shared, loads, room.velocities, room.yields, room.loop_tensions};
  for (const IndexRange kinematic : {IndexRange{0, shared.topology.first_dynamic},
                                     {shared.topology.body_count(), Index(colliders.size())}}) {
    for (const Index index : kinematic.indices()) {
      room.yields[index] = {};
      room.velocities[index] = {{colliders[index].linear_velocity, 0.0F},
                                {colliders[index].angular_velocity, 0.0F}};
    }
  }
  WideStepper(step, room).run(mutual, rebounds);
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(workspace_for);
HWY_EXPORT(step_wide);

namespace {

class WideSolver final : public BodySolver {
 public:
  WideSolver(const BodyTopology& topology, std::size_t collider_count)
      : topology_(topology), mutual_(topology), rebounds_(topology) {
    HWY_DYNAMIC_DISPATCH(workspace_for)(topology, collider_count);  // So that a step finds it made.
  }

  void step(const BodyLayerParameters& parameters, const Loads& loads,
            BodyLayerState& state) override {
    const BodyStep shared{topology_, parameters, state, loads.gravity};
    HWY_DYNAMIC_DISPATCH(step_wide)(shared, loads, mutual_, rebounds_);
  }

 private:
  const BodyTopology& topology_;
  MutualFinder mutual_;
  ReboundLimit rebounds_;
};

}  // namespace

std::unique_ptr<BodySolver> make_wide_solver(const BodyTopology& topology,
                                             std::size_t collider_count) {
  return std::make_unique<WideSolver>(topology, collider_count);
}

}  // namespace flounce
#endif
