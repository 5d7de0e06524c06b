#include "character/character_impl.hpp"
#include "collision/facets.hpp"

namespace flounce {

void Character::debug_triangles(std::vector<DebugTriangle>& triangles) const {
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.shown());
  triangles.clear();
  for (Index index = 0; index < layers.collider_count(); ++index) {
    const Collider collider = layers.shown_collider(index, impl_->clock.shown());
    const auto placed = [&](const glm::vec3& point) {
      return space.to_world(collider.pose * point);
    };
    const auto add = [&](const Facet& facet) {
      triangles.push_back({{placed(facet[0]), placed(facet[1]), placed(facet[2])},
                           layers.kind_of(index),
                           layers.part_of(index)});
    };
    visit_facets(collider.geometry, most_sides, std::ref(add));
  }
}

}  // namespace flounce
