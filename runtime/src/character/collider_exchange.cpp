// Gives each character the colliders of those about it, between their updates.
#include <algorithm>
#include <ranges>

#include "character/character_impl.hpp"
#include "compile/surface_colliders.hpp"

namespace flounce {

class ColliderExchange {
 public:
  /// `characters` gives a pointer to each.
  template <typename Characters>
  static void run(const Characters& characters) {
    if (characters.empty()) {
      return;
    }
    Exchange& scratch = characters.front()->impl_->exchange;
    scratch.entries.clear();
    double widest = 0.0;
    for (Character* character : characters) {
      const auto index = static_cast<Index>(scratch.entries.size());
      scratch.entries.push_back(
          {character, outermost(*character->impl_), index, publish(*character->impl_, index)});
      widest = std::max(widest, scratch.entries.back().bounds.radius);
    }
    std::ranges::sort(scratch.entries, {}, x_of);
    scratch.near.reserve(scratch.entries.size());
    for (const Entry& entry : scratch.entries) {
      find_near(entry, scratch.entries, widest, scratch.near);
      receive(*entry.character->impl_, scratch.near);
    }
  }

 private:
  using Entry = Exchange::Entry;
  using Impl = Character::Impl;

  static double x_of(const Entry& entry) { return entry.bounds.centre.x; }

  static const void* outermost(const Impl& impl) {
    const std::shared_ptr<const Impl> wearer = impl.wearer();
    return wearer ? outermost(*wearer) : &impl;
  }

  /// Until its first update it is nowhere.
  static bool is_placed(const Impl& impl) { return !impl.clock.controls().reset; }

  /// Lists the colliders that others may feel, and gives their bounds.
  static Sphere publish(Impl& impl, Index index) {
    const Layers& layers = *impl.layers;
    const glm::dvec3 root = impl.clock.shown().root.world.position;
    BoundingBox box;  // About the root.
    std::vector<Guest>& shown = impl.exchange.shown;
    shown.clear();
    for (const Index body : surface_colliders(layers.blueprint())) {
      const auto [geometry, place] = impl.body_in_world(body);
      if (!is_solid(geometry) || !layers.values().bodies[body].collide_props) {
        continue;
      }
      box.include(place.position - root, geometry.reach);
      shown.push_back({layers.blueprint(), index, body, impl.exchange.groups, geometry, place});
    }
    return shown.empty() ? Sphere{root}
                         : Sphere{root + glm::dvec3(box.low + box.high) / 2.0,
                                  glm::distance(box.low, box.high) / 2.0};
  }

  /// Sweep and prune along X. Those that it finds are in the order of the host's list.
  static void find_near(const Entry& own, std::span<const Entry> sorted, double widest,
                        std::vector<const Entry*>& near) {
    constexpr double frame_time = 1.0 / 30.0;  // s.
    near.clear();
    const Impl& impl = *own.character->impl_;
    const Layers& layers = *impl.layers;
    if (!is_placed(impl) || !layers.lod().runs_any()) {
      return;
    }
    BoundingBox box = layers.bounding_box(frame_time);
    for (const Guest& sensor : impl.exchange.shown) {
      const Collider& body = layers.shown_body(sensor.body);
      box.include(body.pose.position, body.geometry.reach);
    }
    if (box.longest_side() == 0.0F) {
      return;
    }
    const Space space = layers.space(impl.clock.shown());
    const double size = layers.sizing().size;
    const auto reaches = [&](const glm::dvec3& centre, double radius) {
      return box.distance_to(space.from_world(centre)) < Layers::swing_margin + radius / size;
    };
    const double x = space.to_world(glm::dvec3(box.low + box.high) / 2.0).x;
    const double window = (glm::length(box.sides()) / 2.0 + Layers::swing_margin) * size + widest;
    for (const Entry& other :
         std::ranges::subrange(std::ranges::lower_bound(sorted, x - window, {}, x_of),
                               std::ranges::upper_bound(sorted, x + window, {}, x_of))) {
      if (other.wearer == own.wearer || !reaches(other.bounds.centre, other.bounds.radius)) {
        continue;
      }
      const Impl& theirs = *other.character->impl_;
      if (is_placed(theirs) && (theirs.exchange.groups & layers.props().filter().mask()) != 0 &&
          std::ranges::any_of(theirs.exchange.shown, [&](const Guest& each) {
            return reaches(each.place.position, each.geometry.reach);
          })) {
        near.push_back(&other);
      }
    }
    std::ranges::sort(near, {}, &Entry::index);
  }

  /// It differs after any jump of either character, so that the collider lands and does not sweep.
  static std::uint64_t id_of(const Guest& guest, const Impl& owner, const Impl& feeler) {
    std::uint64_t id = guest.character + 1;
    for (const std::uint32_t part :
         {guest.body, static_cast<Index>(owner.exchange.shown.size()), owner.clock.jumps().starts,
          owner.clock.jumps().teleports, feeler.clock.jumps().teleports}) {
      id = id * 0x100000001B3U + part;  // FNV's prime.
    }
    return id;
  }

  static void receive(Impl& impl, std::span<const Entry* const> near) {
    std::size_t count = 0;
    for (const Entry* other : near) {
      count += other->character->impl_->exchange.shown.size();
    }
    impl.set_guest_room(std::max(count, impl.layers->props().guest_room()));
    Props& props = impl.layers->props();
    const glm::dvec3 root = impl.clock.shown().root.world.position;
    bool reshaped = false;
    Index slot = 0;
    for (const Entry* other : near) {
      const Impl& owner = *other->character->impl_;
      for (const Guest& guest : owner.exchange.shown) {
        impl.clock.identify_prop(props.first_guest() + slot, id_of(guest, owner, impl));
        reshaped |= props.set_guest(slot++, guest, root);
      }
    }
    impl.dismiss_guests(slot);
    if (reshaped) {
      impl.reshape_props();
    }
    impl.exchange.is_fresh = true;
  }
};

void share_colliders(std::span<Character> characters) {
  ColliderExchange::run(
      std::views::transform(characters, [](Character& character) { return &character; }));
}

void share_colliders(std::span<Character* const> characters) { ColliderExchange::run(characters); }

}  // namespace flounce
