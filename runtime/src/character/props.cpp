#include "character/props.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "collision/geometry.hpp"
#include "collision/hull.hpp"

namespace flounce {

Result<SharedProps> SharedProps::make(std::span<const Prop> props) {
  Result<SharedProps> result;
  const auto shapes = std::make_shared<PropShapes>();
  for (std::size_t i = 0; i < props.size(); ++i) {
    const Shape& shape = props[i].shape;
    const std::string path = indexed("props", i) + ".shape";
    const Diagnostics faults = validate(shape);
    for (Diagnostic fault : faults) {
      fault.path = fault.path.empty() ? path : path + '.' + fault.path;
      result.diagnostics.add(std::move(fault));
    }
    if (!shape.to.empty()) {
      result.diagnostics.error(path + ".to", "a prop has no bone to reach from");
    }
    std::shared_ptr<const Hull> hull;
    if (shape.type == ShapeType::mesh && !faults.has_errors()) {
      hull = make_hull(shape.points, path, result.diagnostics);
    }
    shapes->hulls.push_back(std::move(hull));
  }
  if (!result.diagnostics.has_errors()) {
    shapes->props.assign(props.begin(), props.end());
    result.value = SharedProps(shapes);
  }
  return result;
}

std::span<const Prop> SharedProps::list() const { return shapes_->props; }

void Props::set_own(std::shared_ptr<const PropShapes> shapes) {
  own_ = std::move(shapes);
  colliders_.assign(own_count() + worn_bodies_.size(), {});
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
  colliders_.assign(own_count() + worn_bodies_.size(), {});
}

bool Props::set_worn_geometry(std::size_t worn, const Geometry& geometry) {
  return std::exchange(worn_geometry_[worn], geometry) != geometry;
}

void Props::resize(const Sizing& sizing) {
  mirror_ = sizing.mirror;
  for (std::size_t i = 0; i < own_count(); ++i) {
    colliders_[i].geometry =
        make_geometry(own_->props[i].shape, own_->hulls[i].get(), sizing.mirror / sizing.size);
  }
  for (std::size_t i = 0; i < worn_geometry_.size(); ++i) {
    colliders_[own_count() + i].geometry =
        resized(worn_geometry_[i], static_cast<float>(1.0 / sizing.size), sizing.mirror);
  }
}

void Props::number_from(Index first) {
  first_ = first;
  near_colliders_.resize(colliders_.size());
  std::iota(near_colliders_.begin(), near_colliders_.end(), first);
  number_near();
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
  return wearer_ && prop < count() ? wearer_->bodies()[worn_bodies_[prop - own_count()]].name
                                   : std::string_view();
}

}  // namespace flounce
