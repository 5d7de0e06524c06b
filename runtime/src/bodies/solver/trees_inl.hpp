// Solves all the joints of every tree exactly, in time linear in its bodies, by the
// articulated-body algorithm (Featherstone, Rigid Body Dynamics Algorithms, 2008, chapter 7):
// inertia and momentum are gathered from the tips to the roots, then velocities handed back down.
// Length and mass ratio do not matter, as they do to a solver that iterates.
//
// Limits and motors make the problem piecewise linear, and an active-set method solves that: a pass
// that finds the set wrong changes it, and the next factors again.
#if defined(FLOUNCE_BODIES_SOLVER_TREES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_SOLVER_TREES_INL
#undef FLOUNCE_BODIES_SOLVER_TREES_INL
#else
#define FLOUNCE_BODIES_SOLVER_TREES_INL
#endif

#include "bodies/solver/grab_spring.hpp"
#include "bodies/solver/yield_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

class WideTrees {
 public:
  /// `places` has an entry for each vector's worth of each row, and `fresh` for each tree.
  HWY_NOINLINE WideTrees(WideStep& step, std::span<Link> links, std::span<Link*> places,
                         std::span<bool> fresh)
      : step_(step), layout_(step.topology.lanes), places_(places), fresh_(fresh) {
    std::size_t count = 0;
    for (std::size_t block = 0; block < layout_.rows.size(); ++block) {
      const BodyRow& row = layout_.rows[block];
      for (std::size_t lane = 0; lane < row.lanes; lane += width) {
        Link& link = links[count++];
        places[simd::Slot{block, lane}.index() / width] = &link;
        link.row = &row;
        link.lane = lane;
        link.above = row.above == no_index ? nullptr : &link_at({row.above, lane});
        link.below = nullptr;
        link.is_branch = link.above == nullptr && step.topology.is_dynamic(row.parents[lane]);
        link.is_paired = false;
        link.in_use = lanes_of((1U << row.lanes) - 1U, lane);
        if (link.above != nullptr) {
          link.above->below = &link;
        }
        load_bodies(link, step);
        load_joints(link, step);
        yield_to_contacts(link, step);
      }
    }
    links_ = links.first(count);
    for_each_branch([&](Link& parent, std::size_t lane, Link& child, std::size_t own) HWY_ATTR {
      add_lane(child.lever, own, child.pivot(), own);
      add_lane(child.lever, own, -parent.pivot(), lane);
    });
    attach_grabs();
  }

  [[nodiscard]] std::span<Link> links() const { return links_; }

  /// Has a body's velocity pass through the table in each solve.
  void pair(Index body) {
    if (step_.topology.is_dynamic(body)) {
      link_at(layout_.slots[body]).is_paired = true;
    }
  }

  /// Gives the table the velocities of the bodies that are paired.
  HWY_NOINLINE void publish() {
    for (Link& link : links_) {
      if (link.is_paired && !link.is_published) {
        link.is_published = true;
        link.solved = link.at_centre();
        write(link.solved, link.velocities);
      }
    }
  }

  /// Takes up the impulses that they have been given there since.
  HWY_NOINLINE void gather_impulses() {
    for (Link& link : links_) {
      if (!link.is_paired) {
        continue;
      }
      const SpatialVector change = read(link.velocities) - link.solved;
      if (any(link.in_use & (dot(change, change) != 0.0F))) {
        link.push(change);
      }
    }
  }

  /// One solve, and an update of the active set. Says whether that changed. Chains to which nothing
  /// has happened are passed over.
  HWY_NOINLINE bool solve(ActiveSetUpdate update) {
    for (Link& link : std::views::reverse(links_)) {
      link.has_moved = link.is_stale || link.is_pushed;
      if (!link.has_moved) {
        continue;
      }
      for_each_parent(link, [&](Link& parent) {
        parent.is_stale |= link.is_stale;
        parent.is_pushed = true;
      });
      if (link.is_stale) {
        factor(link);
      }
      reduce(link);
    }
    bool changed = false;
    for (Link& link : links_) {
      for_each_parent(link, [&](const Link& parent) { link.has_moved |= parent.has_moved; });
      if (link.has_moved) {
        link.is_published = false;
        link.is_stale = expand(link, update);
        link.is_pushed = !update.activate || !update.release;  // It may have more to change.
        changed |= link.is_stale;
      }
    }
    return changed;
  }

  /// Solves until the active set holds. It can cycle, so later passes only activate. The last only
  /// releases, because a limit that is wrongly held pulls, while one that is missed is corrected
  /// gently in the next step.
  void settle() {
    for (int pass = 0; pass < 3; ++pass) {
      if (!solve({.activate = true, .release = true})) {
        return;
      }
    }
    if (solve({.activate = true})) {
      solve({.activate = true});
    }
    if (solve({.release = true})) {
      solve({});
    }
  }

  /// The rows allowed for arcs at the last step's spins. Allowing for this step's instead is SHAKE
  /// (Ryckaert, Ciccotti and Berendsen, 1977), under which a swing neither gains nor loses energy.
  HWY_NOINLINE void revise_drift() {
    const float seconds = step_.parameters.step;
    for (Link& link : links_) {
      const Vec3 slip = link.slip;
      allow_for_arcs(link, clamp_length(link.velocity.angular, max_rotation / seconds),
                     clamp_length(link.parent_velocity().angular, max_rotation / seconds), seconds);
      if (has_snapped_) {
        const Mask is_fresh = lanes_where(
            [&](std::size_t lane) { return lane < link.count() && fresh_[tree_of(link, lane)]; });
        link.slip = select(is_fresh, link.slip, slip);
      }
      link.slip_momentum = link.passed_inertia.of_slide(link.slip);
      link.is_pushed = true;
    }
  }

  /// Each body's joints' impulses times their arms, added to `loop_tensions` unless that is empty.
  HWY_NOINLINE void measure_tensions(std::span<const float> loop_tensions) {
    for (Link& link : std::views::reverse(links_)) {
      const SpatialVector& parent = link.parent_velocity();
      const Real impulse =
          length(link.passed_inertia.linear * parent.linear +
                 link.passed_inertia.coupling * parent.angular - link.passed_momentum.linear);
      link.passed_tension = impulse * length(link.parent_arm);
      link.tension = with_children(impulse * length(link.arm), link, &Link::passed_tension);
      if (!loop_tensions.empty()) {
        link.tension += each_lane([&](std::size_t lane) {
          return lane < link.count() ? loop_tensions[link.bodies()[lane]] : 0.0F;
        });
      }
      for_grabs_on(link, [&](const GrabSpring& grab, Real lane) HWY_ATTR {
        link.tension += lane * grab.impulse * length(Vec3(grab.point) - link.pose.position);
      });
    }
  }

  /// A slack chain that snaps taut meets a tension that no earlier step foretold.
  HWY_NOINLINE bool catch_snaps() {
    std::ranges::fill(fresh_, false);
    for (Link& link : links_) {
      const Real taut = link.tension * step_.parameters.step;
      const Vec3& moments = link.moments;
      const Mask snaps = link.in_use & (taut > 2.0F * max(moments.x, max(moments.y, moments.z)));
      if (any(snaps)) {
        link.set_moments(select(snaps, {taut, taut, taut}, moments), step_);
        link.last_tension = select(snaps, link.tension, link.last_tension);
        for_each_lane(snaps, [&](std::size_t lane) { fresh_[tree_of(link, lane)] = true; });
        has_snapped_ = true;
      }
    }
    return has_snapped_;
  }

 private:
  [[nodiscard]] HWY_INLINE Link& link_at(simd::Slot slot) const {
    return *places_[slot.index() / width];
  }

  [[nodiscard]] Index tree_of(const Link& link, std::size_t lane) const {
    return step_.topology.bodies[link.bodies()[lane]].tree;
  }

  template <typename Visit>
  HWY_INLINE void for_each_parent(const Link& link, const Visit& visit) const {
    if (link.above != nullptr) {
      visit(*link.above);
    } else if (link.is_branch) {
      for (std::size_t lane = 0; lane < link.count(); ++lane) {
        visit(link_at(layout_.slots[link.row->parents[link.lane + lane]]));
      }
    }
  }

  /// Calls `visit(parent, its lane, child, its lane)`.
  template <typename Visit>
  HWY_INLINE void for_each_branch(Link& link, const Visit& visit) const {
    for (const auto& [lane, child] : link.row->branches) {
      if (lane - link.lane < width) {
        visit(link, lane - link.lane, link_at(child), child.lane % width);
      }
    }
  }

  template <typename Visit>
  HWY_INLINE void for_each_branch(const Visit& visit) const {
    for (Link& link : links_) {
      for_each_branch(link, visit);
    }
  }

  /// Adds what a link's children pass to it.
  template <typename Sum>
  HWY_INLINE Sum with_children(Sum sum, Link& link, Sum Link::* passed) const {
    if (link.below != nullptr) {
      add_where(link.below->in_use, sum, link.below->*passed);
    }
    if (!link.row->branches.empty()) {
      Sum branches{};
      for_each_branch(link, [&](Link&, std::size_t lane, Link& child, std::size_t own)
                                HWY_ATTR { add_lane(branches, lane, child.*passed, own); });
      add_where(link.in_use, sum, branches);
    }
    return sum;
  }

  /// Calls `visit(grab, lane)`, where `lane` is 1 for the body that is held and 0 for the others.
  template <typename Visit>
  HWY_INLINE void for_grabs_on(const Link& link, const Visit& visit) {
    for (const GrabSpring& grab : std::span(grabs_).first(grab_count_)) {
      if (&link_at(layout_.slots[grab.body]) == &link) {
        visit(grab, each_lane([&](std::size_t lane) {
                return link.bodies()[lane] == grab.body ? 1.0F : 0.0F;
              }));
      }
    }
  }

  HWY_INLINE void attach_grabs() {
    for (const Grab& grab : step_.loads.grabs) {
      if (grab.part.kind == PartKind::body) {
        grabs_[grab_count_++] = grab_spring_of(step_, grab);
      }
    }
    for (Link& link : links_.first(grab_count_ > 0 ? links_.size() : 0)) {
      for_grabs_on(link, [&](const GrabSpring& grab, Real lane) HWY_ATTR {
        link.own_momentum =
            link.own_momentum + momentum_from({Vec3(grab.velocity) * (lane * grab.mass), Vec3()},
                                              Vec3(grab.point) - link.pivot());
      });
    }
  }

  HWY_NOINLINE void factor(Link& link) {
    SpatialInertia inertia =
        with_children(inertia_of(link.mass, link.inertia, link.arm), link, &Link::passed_inertia);
    for_grabs_on(link, [&](const GrabSpring& grab, Real lane) HWY_ATTR {
      add_where(link.in_use, inertia,
                inertia_of(lane * grab.mass, Symmetric(), Vec3(grab.point) - link.pivot()));
    });
    constexpr float least = 1e-3F;  // Of the body's own inertia.
    const Real least_moment = min(link.moments.x, min(link.moments.y, link.moments.z)) * least;
    link.turns.factor(inertia, least_moment);
    if (link.slides) {
      link.slidings.factor(inertia, link.mass * least);
    }
    link.passed_inertia = inertia_from(inertia, link.lever);
    link.slip_momentum = link.passed_inertia.of_slide(link.slip);
  }

  HWY_INLINE void reduce(Link& link) const {
    SpatialVector momentum = with_children(link.own_momentum, link, &Link::passed_momentum);
    link.turns.reduce(momentum);
    if (link.slides) {
      link.slidings.reduce(momentum);
    }
    link.passed_momentum = momentum_from(momentum, link.lever) - link.slip_momentum;
  }

  HWY_INLINE bool expand(Link& link, ActiveSetUpdate update) const {
    SpatialVector velocity = velocity_at(link.parent_velocity(), link.lever);
    velocity.linear += link.slip;
    Mask changed = lanes_of(0, 0);
    if (link.slides) {
      changed = link.slidings.expand(velocity, update, link.has_motors);
    }
    changed = changed | link.turns.expand(velocity, update, link.has_motors);
    link.velocity = velocity;
    for_each_branch(link, [](Link& parent, std::size_t lane, Link& child, std::size_t own)
                              HWY_ATTR { copy_lane(child.base, own, parent.velocity, lane); });
    return any(changed & link.in_use);
  }

  WideStep& step_;
  const LaneLayout& layout_;
  std::span<Link> links_;
  std::span<Link*> places_;
  std::span<bool> fresh_;  ///< After a snap, the trees that are solved again.
  bool has_snapped_ = false;
  std::size_t grab_count_ = 0;
  std::array<GrabSpring, max_grabs> grabs_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
