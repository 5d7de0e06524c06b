// Contacts and their friction, in lanes.
#if defined(FLOUNCE_BODIES_WIDE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_BODIES_WIDE_CONTACTS_INL
#undef FLOUNCE_BODIES_WIDE_CONTACTS_INL
#else
#define FLOUNCE_BODIES_WIDE_CONTACTS_INL
#endif

#include "bodies/wide/pairs_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A lane's worth of contacts. It lies in a workspace, so it starts with no values.
class WideContacts {
 public:
  void clear() {
    count_ = 0;
    bodies_.fill(no_index);
    others_.fill(no_index);
  }

  [[nodiscard]] bool is_full() const { return count_ == width; }

  /// Takes the contact if there is room, and no lane has either of its dynamic bodies.
  bool add(BodyContact& contact, const BodyTopology& topology) {
    const Index other = topology.is_dynamic(contact.other) ? contact.other : contact.body;
    int clashes = is_full() ? 1 : 0;  // A sum has no branches to guess.
    for (std::size_t lane = 0; lane < width; ++lane) {
      clashes += int{bodies_[lane] == contact.body} + int{bodies_[lane] == other} +
                 int{others_[lane] == contact.body} + int{others_[lane] == other};
    }
    if (clashes == 0) {
      contacts_[count_] = &contact;
      bodies_[count_] = contact.body;
      others_[count_++] = contact.other;
    }
    return clashes == 0;
  }

  /// Sets up the rows, and gives the bodies the last step's impulses.
  HWY_NOINLINE void begin(WideStep& step, BodyContact& spare) {
    std::fill(contacts_.begin() + count_, contacts_.end(), &spare);
    std::array<Index, width> yielding = others_;
    for (std::size_t lane = 0; lane < count_; ++lane) {
      yielding[lane] =
          step.topology.gives_way(others_[lane], bodies_[lane]) ? others_[lane] : no_index;
    }
    pairs_.begin(step, others_.data(), bodies_.data(), yielding.data());
    const auto contact = gather<Mirror>(contacts_, &BodyContact::gap);
    const WideCollider body = step.colliders_at(bodies_.data());
    const WideCollider other = step.colliders_at(others_.data());
    const WideYield body_yield = step.yields_at(bodies_.data());
    const WideYield other_yield = step.yields_at(yielding.data());
    const Vec3 arm = contact.position - body.pose.position;
    const Vec3 other_arm =
        contact.position - contact.normal * contact.distance - other.pose.position;
    const auto begin_row = [&](PairRow& row, const Vec3& axis) HWY_ATTR {
      row.begin(momentum_from({axis, Vec3()}, other_arm), other_yield,
                momentum_from({axis, Vec3()}, arm), body_yield);
    };
    const Vec3 side = any_perpendicular(contact.normal);
    begin_row(normal_, contact.normal);
    begin_row(tangents_[0], cross(side, contact.normal));
    begin_row(tangents_[1], side);
    const auto& [first, second] = tangents_;
    const Real coupling = dot(first.on_a, second.yield_a) + dot(first.on_b, second.yield_b);
    grip_mass_ = 1.0F / max(max(first.response, second.response) + abs(coupling), 1e-20F);
    friction_ = contact.friction;
    least_speed_ = contact.least_speed;
    mending_speed_ = contact.mending_speed;
    pairs_.update([&](Twofold& a, Twofold& b) HWY_ATTR {
      normal_.set_impulse(contact.impulses.normal, a, b);
      for (PairRow& row : tangents_) {
        row.set_impulse(dot(row.on_b.linear, contact.impulses.friction), a, b);
      }
      return true;
    });
  }

  /// Friction steps against the sliding, and is then drawn back into its disc.
  HWY_NOINLINE void sweep() {
    pairs_.update([&](Twofold& a, Twofold& b) HWY_ATTR {
      const Real wanted = normal_.impulse + (least_speed_ - normal_.speed(a, b)) * normal_.mass;
      if (!any((wanted > 0.0F) | (normal_.impulse > 0.0F))) {
        return false;  // Most contacts are only foreseen.
      }
      normal_.set_impulse(max(wanted, 0.0F), a, b);
      auto& [first, second] = tangents_;
      const Vec3 grip = clamp_length({first.impulse - first.speed(a, b) * grip_mass_,
                                      second.impulse - second.speed(a, b) * grip_mass_, 0.0F},
                                     friction_ * normal_.impulse);
      first.set_impulse(grip.x, a, b);
      second.set_impulse(grip.y, a, b);
      return true;
    });
  }

  /// Keeps the impulses for the next step. Sweeps after this also open overlaps, and it says
  /// whether there are any.
  HWY_NOINLINE bool begin_mending() {
    scatter(Impulses{normal_.impulse, tangents_[0].on_b.linear * tangents_[0].impulse +
                                          tangents_[1].on_b.linear * tangents_[1].impulse},
            contacts_, &BodyContact::impulse);
    least_speed_ += mending_speed_;
    return any(mending_speed_ > 0.0F);
  }

 private:
  struct Impulses {
    Real normal;
    Vec3 friction;
  };

  struct Mirror {
    Vec3 position;
    Vec3 normal;
    Real distance;
    Real friction;
    Real least_speed;
    Real mending_speed;
    Vec3 patience;
    Real impact_speed;
    Impulses impulses;
  };
  static_assert(spans<Mirror, glm::vec3>(offsetof(BodyContact, gap),
                                         offsetof(BodyContact, friction_impulse)));

  std::size_t count_;
  std::array<Index, width> bodies_;
  std::array<Index, width> others_;
  Lanes<BodyContact> contacts_;
  Pairs pairs_;
  PairRow normal_;
  std::array<PairRow, 2> tangents_;
  Real grip_mass_;  ///< The least that friction meets, in any direction.
  Real friction_;
  Real least_speed_;
  Real mending_speed_;
};

/// Sorts the step's contacts into batches, and gives those in use. A contact that fits none is left
/// out of this step.
inline std::span<WideContacts> colour_contacts(const BodyStep& step, std::span<WideContacts> room) {
  std::size_t used = 0;
  std::size_t first_open = 0;
  for (BodyContact& contact : step.state.contacts) {
    for (std::size_t batch = first_open; batch < room.size(); ++batch) {
      if (batch == used) {
        room[used++].clear();
      }
      if (room[batch].add(contact, step.topology)) {
        break;
      }
    }
    while (first_open < used && room[first_open].is_full()) {
      ++first_open;
    }
  }
  return room.first(used);
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
