#include "character/props.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "collision/geometry.hpp"

namespace flounce {

void Props::make_room() {
  colliders_.assign(first_worn() + worn_bodies_.size(), {});
  filter_.resize(first_, count());
}

void Props::set_own(std::shared_ptr<const PropShapes> shapes, std::size_t count) {
  own_ = std::move(shapes);
  hulls_.resize(count);
  make_room();
}

void Props::set_guest_room(std::size_t count) {
  guests_.resize(count);
  make_room();
}

bool Props::set_guest(Index slot, const Guest& guest, const glm::dvec3& root) {
  Guest& own = guests_[slot];
  const bool has_changed = own.geometry != guest.geometry || own.groups != guest.groups;
  own = guest;
  own.place.position -= root;
  return has_changed;
}

void Props::place_guests(const glm::dvec3& root, std::span<Place> places) const {
  for (std::size_t slot = 0; slot < guests_.size(); ++slot) {
    if (const Guest& guest = guests_[slot]; guest.owner) {
      places[first_guest() + slot] = {root + guest.place.position, guest.place.rotation};
    }
  }
}

void Props::set_wearer(const std::optional<Blueprint>& wearer) {
  wearer_ = wearer;
  worn_bodies_.clear();
  for (Index body = 0; wearer && body < wearer->bodies().size(); ++body) {
    const Shape& shape = wearer->bodies()[body].shape;
    if (shape.type != ShapeType::empty && !shape.inside) {
      worn_bodies_.push_back(body);
    }
  }
  worn_geometry_.assign(worn_bodies_.size(), {});
  make_room();
}

bool Props::set_worn_geometry(std::size_t worn, const Geometry& geometry) {
  return std::exchange(worn_geometry_[worn], geometry) != geometry;
}

void Props::derive_shapes(const Sizing& sizing) {
  mirror_ = sizing.mirror;
  Index prop = 0;
  const auto add = [&](const Geometry& geometry, PropGroups groups) {
    filter_.set_groups(prop, groups);
    colliders_[prop++].geometry = geometry;
  };
  const auto from_world = [&](const Geometry& geometry) {
    return resized(geometry, static_cast<float>(1.0 / sizing.size), sizing.mirror);
  };
  for (const Prop& each : own()) {
    hulls_[prop] = own_->hulls[prop];
    add(make_geometry(each.shape, hulls_[prop].get(), sizing.mirror / sizing.size), each.groups);
  }
  for (const Guest& guest : guests_) {
    add(from_world(guest.geometry), guest.groups);
  }
  for (const Geometry& geometry : worn_geometry_) {
    add(from_world(geometry), all_groups);
  }
}

void Props::number_from(Index first) {
  first_ = first;
  filter_.resize(first, count());
  near_colliders_.reserve(count());
  near_.reserve(count());
  near_.clear();
  choose_near([&](Index prop, const Geometry&) { return filter_.passes(prop); });
}

void Props::number_near() {
  near_.resize(near_colliders_.size());
  std::ranges::transform(near_colliders_, near_.begin(), [&](Index each) { return each - first_; });
}

void Props::transfer(Archive& archive) {
  Index least = first_;
  archive.list(near_colliders_, [&](Index& collider) {
    archive(collider);
    archive.require(collider >= std::exchange(least, collider + 1) && collider < first_ + count());
  });
  if (archive.has_failed()) {
    number_from(first_);
  }
  number_near();
}

Collider Props::placed(Index prop, const Place& place, const Space& space) const {
  const Geometry& geometry = colliders_[prop].geometry;
  auto [position, rotation] = space.from_world(place);
  if (geometry.type == ShapeType::plane) {
    rotation = upright(geometry, rotation, mirror_);
    position -= rotation * whole_plane_strides(glm::conjugate(rotation) * position);
  }
  return {geometry, {position, glm::quat(rotation)}};
}

std::span<const Collider> Props::place(std::span<const Place> places, const Space& space) {
  assert(places.size() >= colliders_.size());
  for (const Index prop : near_) {
    colliders_[prop].pose = placed(prop, places[prop], space).pose;
  }
  return colliders_;
}

std::string_view Props::name_of(Index prop) const {
  if (prop < own_count()) {
    return own_->props[prop].name;
  }
  if (const Guest* guest = guest_at(prop); guest != nullptr) {
    return guest->owner ? guest->owner->bodies()[guest->body].name : std::string_view();
  }
  return wearer_ && prop < count() ? wearer_->bodies()[worn_bodies_[prop - first_worn()]].name
                                   : std::string_view();
}

}  // namespace flounce
