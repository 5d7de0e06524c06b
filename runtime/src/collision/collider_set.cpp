#include "collision/collider_set.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace flounce {

void ColliderSet::resize(std::size_t count) {
  shapes_.resize(count);
  next_.resize(count);
}

void ColliderSet::reset(std::span<const Collider> colliders) {
  std::ranges::fill(shapes_, MovingShape{});
  teleport(colliders);
}

void ColliderSet::teleport(std::span<const Collider> colliders) {
  assert(colliders.size() == shapes_.size());
  teleport_last(colliders);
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

void ColliderSet::advance(std::span<const Collider> colliders) {
  std::ignore = predict(colliders, 0.0F);
  shapes_.swap(next_);
}

std::span<const MovingShape> ColliderSet::predict(std::span<const Collider> colliders,
                                                  float remainder) {
  assert(colliders.size() == shapes_.size());
  for (std::size_t index = 0; index < shapes_.size(); ++index) {
    next_[index].follow(shapes_[index], colliders[index], remainder);
  }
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
