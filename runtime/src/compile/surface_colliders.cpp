#include "compile/surface_colliders.hpp"

#include <algorithm>

#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"
#include "model/rest_size.hpp"

namespace flounce {
namespace {

/// Whether the shape's furthest point toward each corner of a cube is near some vertex.
bool keeps_to(std::span<const glm::vec3> skin, const Collider& collider, float reach) {
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 way = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F;
    const glm::vec3 point = collider.pose * support(collider.geometry, way);
    if (std::ranges::none_of(skin, [&](const glm::vec3& vertex) {
          return length_squared(vertex - point) < reach * reach;
        })) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::span<const Index> surface_colliders(const Blueprint& blueprint) {
  const BlueprintData& data = blueprint.data();
  std::call_once(data.has_surface_colliders, [&] {
    const float reach = 0.1F * data.kinematic.size;
    const std::vector<glm::vec3> skin =
        data.kinematic.has_colliders ? rest_vertices(*data.model) : std::vector<glm::vec3>();
    for (const Index body : data.topology.shaped_kinematic) {
      const Collider& collider = data.rest_bodies.colliders[body];
      if (is_solid(collider.geometry) && collider.geometry.type != ShapeType::plane &&
          (skin.empty() || keeps_to(skin, collider, reach))) {
        data.surface_colliders.push_back(body);
      }
    }
  });
  return data.surface_colliders;
}

}  // namespace flounce
