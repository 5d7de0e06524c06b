#include "character/space.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flounce {
namespace {

glm::dquat fraction_of_turn(const glm::dquat& turn, double fraction) {
  return fraction == 1.0 ? turn : from_rotation_vector(to_rotation_vector(turn) * fraction);
}

}  // namespace

Place to_place(const WorldTransform& transform) {
  const glm::dquat rotation(transform.rotation);
  // Within a float's rounding of unit length, the series of 1/√x is exact, and takes no root.
  const double excess = glm::dot(rotation, rotation) - 1.0;
  return {transform.position, std::abs(excess) < 1e-6
                                  ? rotation * (1.0 - excess * (0.5 - 0.375 * excess))
                                  : glm::normalize(rotation)};
}

WorldTransform to_world_transform(const Place& place) {
  return {place.position, glm::quat(place.rotation)};
}

bool is_valid(const Place& place) {
  return glm::length(place.position) < 1e30 && std::abs(glm::length(place.rotation) - 1.0) < 0.1;
}

Place blend(const Place& from, const Place& to, double fraction) {
  Place between{from.position + (to.position - from.position) * fraction, from.rotation};
  if (from.rotation != to.rotation) {
    between.rotation *= fraction_of_turn(glm::conjugate(from.rotation) * to.rotation, fraction);
  }
  return between;
}

Place carried(const Place& place, const Place& from, const Place& to) {
  const glm::dquat turn = to.rotation * glm::conjugate(from.rotation);
  return {to.position + turn * (place.position - from.position),
          glm::normalize(turn * place.rotation)};
}

Sizing split_scale(const glm::vec3& scale) {
  // A character scaled to nothing, or squashed flat, is simulated as merely very small or thin.
  constexpr float least = 1e-4F;
  constexpr float thinnest = 0.01F;
  const glm::vec3 lengths = glm::abs(scale);
  const glm::vec3 kept =
      glm::max(lengths, std::max(least, thinnest * std::max({lengths.x, lengths.y, lengths.z})));
  const float size = mean_scale(kept);
  // A scale of 0.3 means 0.3, so that a motion scaled by it comes back to the bit.
  return {size == 1.0F ? 1.0 : widen(size), signs_of(scale), kept / size};
}

bool is_valid(const Sizing& sizing) {
  return sizing.size > 1e-5 && sizing.size < 1e13 && glm::abs(sizing.mirror) == glm::dvec3(1.0) &&
         is_valid_scale(sizing.stretch) && is_valid_scale(1.0F / sizing.stretch);
}

Root moved_to(const Root& root, const Place& world, const Sizing& sizing,
              const RootInertia& inertia) {
  Root moved{world, root.simulated};
  Root halfway = root;
  if (world.rotation != root.world.rotation) {
    const glm::dquat turn = glm::conjugate(root.world.rotation) * world.rotation;
    const glm::dquat felt = mirrored(fraction_of_turn(turn, inertia.angular), sizing.mirror);
    moved.simulated.rotation = glm::normalize(root.simulated.rotation * felt);
    halfway.world.rotation *= fraction_of_turn(turn, 0.5);
    halfway.simulated.rotation *= fraction_of_turn(felt, 0.5);
  }
  const glm::dvec3 travel =
      glm::conjugate(halfway.world.rotation) * (world.position - root.world.position);
  moved.simulated.position +=
      halfway.simulated.rotation * (travel * sizing.mirror * (inertia.linear / sizing.size));
  return moved;
}

Space::Space(const Root& root, const Sizing& sizing)
    : root_(root), sizing_(sizing), axes_(glm::mat3_cast(root.world.rotation)) {
  for (int axis = 0; axis < 3; ++axis) {
    axes_[axis] *= sizing.mirror[axis];
  }
  axes_ *= glm::mat3_cast(glm::conjugate(root.simulated.rotation));
}

glm::dvec3 Space::to_world(const glm::dvec3& point) const {
  return root_.world.position + axes_ * (point - root_.simulated.position) * sizing_.size;
}

WorldTransform Space::to_world(const Rigid& pose) const {
  const glm::dquat in_root = glm::conjugate(root_.simulated.rotation) * glm::dquat(pose.rotation);
  return {to_world(pose.position),
          glm::quat(root_.world.rotation * mirrored(in_root, sizing_.mirror))};
}

glm::vec3 Space::direction_to_world(const glm::vec3& direction) const {
  return axes_ * glm::dvec3(direction);
}

glm::vec3 Space::spin_to_world(const glm::vec3& spin) const {
  return axes_ * glm::dvec3(spin) * (sizing_.mirror.x * sizing_.mirror.y * sizing_.mirror.z);
}

glm::dvec3 Space::from_world(const glm::dvec3& point) const {
  return root_.simulated.position + (point - root_.world.position) * axes_ / sizing_.size;
}

Place Space::from_world(const Place& place) const {
  const glm::dquat in_root = glm::conjugate(root_.world.rotation) * place.rotation;
  return {from_world(place.position), root_.simulated.rotation * mirrored(in_root, sizing_.mirror)};
}

BoneFrame frame_at(const Place& simulated, const glm::vec3& scale) {
  return BoneFrame{}.child({simulated.position, glm::quat(simulated.rotation), scale});
}

}  // namespace flounce
