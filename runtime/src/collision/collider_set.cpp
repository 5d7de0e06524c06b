#include "collision/collider_set.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace flounce {

void ColliderSet::resize(std::size_t count) {
  shapes_.resize(count);
  next_.resize(count);
}

void ColliderSet::reset(const PosedColliders& colliders) {
  std::ranges::fill(shapes_, MovingShape{});
  teleport(colliders);
}

void ColliderSet::teleport(const PosedColliders& colliders) {
  assert(colliders.all.size() == shapes_.size());
  teleport_last(colliders.all);
}

void ColliderSet::teleport_last(std::span<const Collider> colliders) {
  if (shapes_.empty()) {
    return;
  }
  const std::span last = std::span(shapes_).last(colliders.size());
  for (std::size_t index = 0; index < last.size(); ++index) {
    last[index].put(colliders[index].geometry, colliders[index].pose);
  }
}

void ColliderSet::advance(const PosedColliders& colliders) {
  std::ignore = predict(colliders, 0.0F);
  shapes_.swap(next_);
}

std::span<const MovingShape> ColliderSet::predict(const PosedColliders& colliders,
                                                  float remainder) {
  assert(colliders.all.size() == shapes_.size());
  const auto follow = [&](Index index) {
    next_[index].follow(shapes_[index], colliders.all[index], remainder);
  };
  std::ranges::for_each(IndexRange{0, colliders.body_count}.indices(), follow);
  std::ranges::for_each(colliders.near_props, follow);
  return next_;
}

void ColliderSet::stop() {
  for (MovingShape& shape : shapes_) {
    shape.shift = shape.spin = glm::vec3(0.0F);
  }
}

void ColliderSet::shift_origin(const glm::vec3& shift) {
  for (MovingShape& shape : shapes_) {
    shape.position += shift;
  }
}

void ColliderSet::transfer(Archive& archive) {
  for (MovingShape& shape : shapes_) {
    shape.transfer(archive);
  }
}

}  // namespace flounce
