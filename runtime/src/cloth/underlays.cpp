#include "cloth/underlays.hpp"

#include "collision/triangle.hpp"

namespace flounce {
namespace {

/// Walks downhill from neighbour to neighbour.
Index nearest_particle(const ClothView& cloth, Index start, const glm::vec3& point) {
  const auto distance_of = [&](Index particle) {
    return length_squared(glm::vec3(cloth.state.points[particle]) - point);
  };
  Index nearest = start;
  float least = distance_of(start);
  for (Index from = no_index; from != nearest;) {
    from = nearest;
    for (const Index next : cloth.layout.neighbours[from]) {
      if (const float distance = distance_of(next); distance < least) {
        least = distance;
        nearest = next;
      }
    }
  }
  return nearest;
}

struct SheetPoint {
  glm::uvec3 corners{0U};
  glm::vec3 weights{0.0F};
  glm::vec3 apart{std::numeric_limits<float>::infinity()};  ///< From it to the point sought.
};

/// `weights_of` takes a triangle's corners as the point sees them, and may refuse it.
template <typename WeightsOf>
SheetPoint nearest_in_fan(const ClothView& cloth, Index particle, const glm::vec3& point,
                          const WeightsOf& weights_of) {
  SheetPoint best;
  for (const Index triangle : cloth.layout.particle_triangles[particle]) {
    const glm::uvec3& corners = cloth.layout.triangles[triangle];
    const auto seen = [&](Index corner) { return glm::vec3(cloth.state.points[corner]) - point; };
    const glm::mat3 points(seen(corners.x), seen(corners.y), seen(corners.z));
    const std::optional<glm::vec3> weights = weights_of(points);
    if (weights && length_squared(points * *weights) < length_squared(best.apart)) {
      best = {corners, *weights, -(points * *weights)};
    }
  }
  return best;
}

/// The nearest triangle need not touch the nearest particle, so this looks across the fan's rim.
SheetPoint nearest_point(const ClothView& cloth, Index particle, const glm::vec3& point) {
  const SheetPoint under = nearest_in_fan(cloth, particle, point, projected_barycentric);
  if (under.weights != glm::vec3(0.0F)) {
    return under;
  }
  const SheetPoint first = nearest_in_fan(cloth, particle, point, nearest_barycentric);
  SheetPoint best = first;
  for (int corner = 0; corner < 3; ++corner) {
    if (first.corners[corner] != particle) {
      best = std::ranges::min(
          best, nearest_in_fan(cloth, first.corners[corner], point, nearest_barycentric), {},
          [](const SheetPoint& each) { return length_squared(each.apart); });
    }
  }
  return best;
}

float thickness_of(const ClothView& cloth, Index particle) {
  const auto [block, lane] = simd::slot_of(particle);
  return cloth.parameters.thicknesses[block][lane];
}

}  // namespace

void back_with_underlay(const ClothView& outer, const Underlay& underlay, const ClothView& inner,
                        const simd::PointTable& normals, std::span<BackstopBlock> stops) {
  const float edge = inner.parameters.mean_edge;
  const float radius = 4.0F * edge;  // All but flat across a triangle.
  for (Index particle = 0; particle < outer.layout.spare(); ++particle) {
    if (!outer.layout.is_free(particle)) {
      continue;
    }
    const glm::vec3 point =
        glm::vec3(outer.state.points[particle]) +
        outer.state.move_of(particle) * static_cast<float>(outer.parameters.substeps);
    const Index near = nearest_particle(inner, underlay.nearest[particle], point);
    const float gap = std::min(thickness_of(outer, particle) + thickness_of(inner, near),
                               underlay.gaps[particle] * outer.parameters.size);
    const glm::vec3 from_near = point - glm::vec3(inner.state.points[near]);
    if (length_squared(from_near) > radius * radius ||
        glm::dot(from_near, glm::vec3(normals[near])) * underlay.sides[near] > gap + edge / 2.0F) {
      continue;
    }
    const SheetPoint under = nearest_point(inner, near, point);
    glm::vec3 normal(0.0F);
    glm::vec3 move(0.0F);
    for (int corner = 0; corner < 3; ++corner) {
      const Index own = under.corners[corner];
      normal += glm::vec3(normals[own]) * (underlay.sides[own] * under.weights[corner]);
      move += inner.state.move_of(own) * under.weights[corner];
    }
    normal = direction_or(normal, glm::vec3(0.0F));
    const float height = glm::dot(under.apart, normal);
    // Past a hem or through a slit, there is nothing to be on a side of.
    // The push fades on the way there, or a particle would be thrown off the edge and fall back.
    const float beside = glm::length(under.apart - normal * height) / (gap + edge / 4.0F);
    const float held = glm::mix(gap, std::min(gap, height), glm::smoothstep(0.2F, 1.0F, beside));
    const auto [block, lane] = simd::slot_of(particle);
    BackstopBlock& stop = stops[block];
    const float other_depth = stop.radius[lane] - glm::distance(point, stop.centre.get(lane));
    if (beside < 1.0F && height > -edge && normal != glm::vec3(0.0F) &&
        (stop.radius[lane] == 0.0F || held - height > other_depth)) {
      stop.centre.set(lane, point - under.apart - normal * radius);
      stop.travel.set(lane, move * static_cast<float>(inner.parameters.substeps));
      stop.radius[lane] = radius + held;
    }
  }
}

}  // namespace flounce
