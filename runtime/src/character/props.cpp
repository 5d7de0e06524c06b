#include "character/props.hpp"

#include "base/text.hpp"
#include "collision/geometry.hpp"
#include "collision/hull.hpp"

namespace flounce {

Result<Props> Props::make(std::span<const Prop> props) {
  Result<Props> result{Props{}};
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
    result->hulls_.push_back(std::move(hull));
  }
  result->props_.assign(props.begin(), props.end());
  result->colliders_.resize(props.size());
  return result;
}

void Props::resize(const Sizing& sizing) {
  mirror_ = sizing.mirror;
  for (std::size_t i = 0; i < props_.size(); ++i) {
    colliders_[i].geometry =
        make_geometry(props_[i].shape, hulls_[i].get(), sizing.mirror / sizing.size);
  }
}

std::span<const Collider> Props::place(std::span<const Place> places, const Space& space) {
  for (std::size_t i = 0; i < props_.size(); ++i) {
    Place place = space.from_world(places[i]);
    if (props_[i].shape.type == ShapeType::plane) {
      if (mirror_.y < 0.0) {  // The one shape that is not its own mirror image.
        place.rotation *= glm::dquat(0.0, 1.0, 0.0, 0.0);
      }
      place.position -=
          place.rotation * whole_plane_strides(glm::conjugate(place.rotation) * place.position);
    }
    colliders_[i].pose = {place.position, glm::quat(place.rotation)};
  }
  return colliders_;
}

}  // namespace flounce
