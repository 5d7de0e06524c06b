// The host's colliders: a list that never changes, or a set with handles.
#include "character/prop_set.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "collision/hull.hpp"
#include "flounce/rig.hpp"

namespace flounce {
namespace {

/// Reports what is wrong with a prop's shape, under `path`. Gives its hull, if it has one.
std::shared_ptr<const Hull> check_prop(const Shape& shape, const std::string& path,
                                       Diagnostics& diagnostics) {
  const Diagnostics faults = validate(shape);
  for (Diagnostic fault : faults) {
    fault.path = fault.path.empty() ? path : path + '.' + fault.path;
    diagnostics.add(std::move(fault));
  }
  if (!shape.to.empty()) {
    diagnostics.error(path + ".to", "a prop has no bone to reach from");
  }
  return shape.type == ShapeType::mesh && !faults.has_errors()
             ? make_hull(shape.points, path, diagnostics)
             : nullptr;
}

bool is_place(const WorldTransform& place) {
  return is_finite(place.position) && is_finite(place.rotation) &&
         glm::dot(place.rotation, place.rotation) > 1e-12F;
}

}  // namespace

Result<SharedProps> SharedProps::make(std::span<const Prop> props) {
  Result<SharedProps> result;
  const auto shapes = std::make_shared<PropShapes>();
  for (std::size_t i = 0; i < props.size(); ++i) {
    shapes->hulls.push_back(
        check_prop(props[i].shape, indexed("props", i) + ".shape", result.diagnostics));
  }
  if (!result.diagnostics.has_errors()) {
    shapes->props.assign(props.begin(), props.end());
    result.value = SharedProps(shapes);
  }
  return result;
}

std::span<const Prop> SharedProps::list() const { return shapes_->props; }

PropSet::PropSet() : slots_(std::make_shared<PropSlots>()) {}

Result<PropHandle> PropSet::add(const Prop& prop, const WorldTransform& place) {
  Result<PropHandle> result;
  std::shared_ptr<const Hull> hull = check_prop(prop.shape, "shape", result.diagnostics);
  if (!is_place(place)) {
    result.diagnostics.error("place", "must be a finite position and a rotation");
  }
  if (result.diagnostics.has_errors()) {
    return result;
  }
  PropSlots& slots = *slots_;
  const auto is_vacant = [](const PropSlots::Occupancy& each) { return each.generation % 2 == 0; };
  const auto index = static_cast<Index>(std::ranges::find_if(slots.occupancies, is_vacant) -
                                        slots.occupancies.begin());
  if (index == slots.occupancies.size()) {
    slots.props.emplace_back();
    slots.hulls.emplace_back();
    slots.places.emplace_back();
    slots.occupancies.emplace_back();
  }
  slots.props[index] = prop;
  slots.hulls[index] = std::move(hull);
  result.value = PropHandle{index, ++slots.occupancies[index].generation};
  teleport(*result, place);
  return result;
}

Diagnostics PropSet::set(PropHandle handle, const Prop& prop) {
  Diagnostics diagnostics;
  const Prop* old = find(handle);
  if (old == nullptr) {
    diagnostics.error("handle", "there is no such prop; it may have been removed");
    return diagnostics;
  }
  if (*old == prop) {
    return diagnostics;
  }
  std::shared_ptr<const Hull> hull = check_prop(prop.shape, "shape", diagnostics);
  if (!diagnostics.has_errors()) {
    slots_->props[handle.index] = prop;
    slots_->hulls[handle.index] = std::move(hull);
    ++slots_->revision;
  }
  return diagnostics;
}

bool PropSet::move(PropHandle handle, const WorldTransform& place) {
  if (find(handle) == nullptr || !is_place(place)) {
    return false;
  }
  slots_->places[handle.index] = place;
  return true;
}

bool PropSet::teleport(PropHandle handle, const WorldTransform& place) {
  if (!move(handle, place)) {
    return false;
  }
  slots_->occupancies[handle.index].arrival = ++slots_->revision;
  return true;
}

bool PropSet::remove(PropHandle handle) {
  if (find(handle) == nullptr) {
    return false;
  }
  slots_->props[handle.index] = {.groups = 0};
  slots_->hulls[handle.index] = nullptr;
  ++slots_->occupancies[handle.index].generation;
  ++slots_->revision;
  return true;
}

const Prop* PropSet::find(PropHandle handle) const {
  return handle.index != no_index && handle == handle_at(handle.index)
             ? &slots_->props[handle.index]
             : nullptr;
}

PropHandle PropSet::handle_at(Index index) const {
  const std::uint32_t generation =
      index < slots_->occupancies.size() ? slots_->occupancies[index].generation : 0;
  return generation % 2 == 1 ? PropHandle{index, generation} : PropHandle{};
}

}  // namespace flounce
