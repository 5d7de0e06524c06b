// The contact back end of Solver::wide. Greedy graph colouring puts the contacts in batches that
// share no dynamic body, and a batch is solved in lanes.
#if defined(FLOUNCE_BODIES_CONTACTS_WIDE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_CONTACTS_WIDE_CONTACTS_INL
#undef FLOUNCE_BODIES_CONTACTS_WIDE_CONTACTS_INL
#else
#define FLOUNCE_BODIES_CONTACTS_WIDE_CONTACTS_INL
#endif

#include "bodies/contacts/contact_solver.hpp"
#include "bodies/solver/pairs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A vector's worth of contacts. It lies in scratch memory, so it starts with no values.
class ContactBatch {
 public:
  void clear() {
    count_ = 0;
    bodies_.fill(no_index);
    others_.fill(no_index);
  }

  [[nodiscard]] bool is_full() const { return count_ == width; }

  /// No lane may have either of its dynamic bodies.
  void add(BodyContact& contact) {
    contacts_[count_] = &contact;
    bodies_[count_] = contact.body;
    others_[count_++] = contact.other;
  }

  /// Sets up the rows, and gives the bodies the last step's impulses.
  HWY_NOINLINE void begin(WideStep& step, BodyContact& spare) {
    std::fill(contacts_.begin() + count_, contacts_.end(), &spare);
    std::array<Index, width> movable = others_;
    for (std::size_t lane = 0; lane < count_; ++lane) {
      movable[lane] =
          step.topology.gives_way(others_[lane], bodies_[lane]) ? others_[lane] : no_index;
    }
    pairs_.begin(step, others_.data(), bodies_.data(), movable.data());
    const auto contact = gather<View>(contacts_, &BodyContact::point);
    const WideCollider body = step.colliders_at(bodies_.data());
    const WideCollider other = step.colliders_at(others_.data());
    const WideInverseMass body_inverse = step.inverse_masses_at(bodies_.data());
    const WideInverseMass other_inverse = step.inverse_masses_at(movable.data());
    const Vec3 arm = contact.point.position - body.pose.position;
    const Vec3 other_arm = contact.point.position - contact.point.normal * contact.point.distance -
                           other.pose.position;
    const auto begin_row = [&](PairRow& row, const Vec3& axis) HWY_ATTR {
      row.begin(momentum_from({axis, Vec3()}, other_arm), other_inverse,
                momentum_from({axis, Vec3()}, arm), body_inverse);
    };
    const Vec3 side = any_perpendicular(contact.point.normal);
    begin_row(normal_, contact.point.normal);
    begin_row(tangents_[0], cross(side, contact.point.normal));
    begin_row(tangents_[1], side);
    const auto& [first, second] = tangents_;
    const Real coupling =
        dot(first.jacobian_a, second.response_a) + dot(first.jacobian_b, second.response_b);
    friction_mass_ =
        1.0F / max(max(first.inverse_effective_mass, second.inverse_effective_mass) + abs(coupling),
                   1e-20F);
    friction_ = contact.friction;
    min_speed_ = contact.min_speed;
    bias_speed_ = contact.bias_speed;
    pairs_.update([&](SpatialVector& a, SpatialVector& b) HWY_ATTR {
      normal_.set_impulse(contact.impulse, a, b);
      for (PairRow& row : tangents_) {
        row.set_impulse(dot(row.jacobian_b.linear, contact.friction_impulse), a, b);
      }
      return true;
    });
  }

  HWY_NOINLINE void iterate() {
    pairs_.update([&](SpatialVector& a, SpatialVector& b) HWY_ATTR {
      const Real wanted =
          normal_.impulse + (min_speed_ - normal_.speed(a, b)) * normal_.effective_mass;
      if (!any((wanted > 0.0F) | (normal_.impulse > 0.0F))) {
        return false;  // Most contacts are speculative.
      }
      normal_.set_impulse(max(wanted, 0.0F), a, b);
      auto& [first, second] = tangents_;
      const Vec3 clamped =
          clamp_length({first.impulse - first.speed(a, b) * friction_mass_,
                        second.impulse - second.speed(a, b) * friction_mass_, 0.0F},
                       friction_ * normal_.impulse);
      first.set_impulse(clamped.x, a, b);
      second.set_impulse(clamped.y, a, b);
      return true;
    });
  }

  HWY_NOINLINE void begin_position_correction() {
    scatter(Impulses{normal_.impulse, tangents_[0].jacobian_b.linear * tangents_[0].impulse +
                                          tangents_[1].jacobian_b.linear * tangents_[1].impulse},
            contacts_, &BodyContact::impulse);
    min_speed_ += bias_speed_;
  }

 private:
  struct Impulses {
    Real normal;
    Vec3 friction;
  };

  struct WideContactPoint {
    Vec3 position;
    Vec3 normal;
    Real distance;
  };
  static_assert(is_view_of<WideContactPoint, ContactPoint>(FLOUNCE_MEMBER(position),
                                                           FLOUNCE_MEMBER(normal),
                                                           FLOUNCE_MEMBER(distance)));

  struct View {
    WideContactPoint point;
    Real friction;
    Real min_speed;
    Real bias_speed;
    Real impulse;
    Vec3 friction_impulse;
  };
  static_assert(is_view_of<View, BodyContact>(FLOUNCE_MEMBER(point), FLOUNCE_MEMBER(friction),
                                              FLOUNCE_MEMBER(min_speed), FLOUNCE_MEMBER(bias_speed),
                                              FLOUNCE_MEMBER(impulse),
                                              FLOUNCE_MEMBER(friction_impulse)));

  std::size_t count_;
  std::array<Index, width> bodies_;
  std::array<Index, width> others_;
  Lanes<BodyContact> contacts_;
  Pairs pairs_;
  PairRow normal_;
  std::array<PairRow, 2> tangents_;
  Real friction_mass_;  ///< The least that friction meets, in any direction.
  Real friction_;
  Real min_speed_;
  Real bias_speed_;
};

class WideContacts final : public ContactSolver {
 public:
  /// Both spans are scratch, and `colours` has an entry for each body.
  WideContacts(WideStep& step, std::span<ContactBatch> scratch, std::span<Index> colours)
      : step_(step), scratch_(scratch), next_batches_(colours) {}

  void warm_start(const BodyStep& /*step*/) override {
    colour();
    for (ContactBatch& batch : batches_) {
      batch.begin(step_, spare_);
    }
  }

  void iterate(const BodyStep& /*step*/) override {
    for (ContactBatch& batch : batches_) {
      batch.iterate();
    }
  }

  void begin_position_correction(const BodyStep& /*step*/) override {
    for (ContactBatch& batch : batches_) {
      batch.begin_position_correction();
    }
  }

 private:
  /// A contact that fits no batch is left out of this step.
  void colour() {
    std::ranges::fill(next_batches_, 0);
    Index used = 0;
    Index first_open = 0;
    for (BodyContact& contact : step_.state.contacts) {
      const Index other = step_.topology.is_dynamic(contact.other) ? contact.other : contact.body;
      Index batch = std::max({first_open, next_batches_[contact.body], next_batches_[other]});
      while (batch < used && scratch_[batch].is_full()) {
        first_open += batch++ == first_open ? 1 : 0;
      }
      if (batch < scratch_.size()) {
        if (batch == used) {
          scratch_[used++].clear();
        }
        scratch_[batch].add(contact);
        next_batches_[contact.body] = next_batches_[other] = batch + 1;
      }
    }
    batches_ = scratch_.first(used);
  }

  WideStep& step_;
  std::span<ContactBatch> scratch_;
  std::span<Index> next_batches_;    ///< For each body, the one after the last that holds it.
  std::span<ContactBatch> batches_;  ///< Those in use.
  BodyContact spare_;
};

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
