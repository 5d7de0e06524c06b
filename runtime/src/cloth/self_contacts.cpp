#include "cloth/self_contacts.hpp"

namespace flounce {
namespace {

using Corners = glm::mat3;

/// The shares of a triangle's corners that give its point nearest to the origin.
glm::vec3 nearest_shares(const Corners& corners) {
  const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const glm::vec3 areas(glm::dot(glm::cross(corners[1], corners[2]), normal),
                        glm::dot(glm::cross(corners[2], corners[0]), normal),
                        glm::dot(glm::cross(corners[0], corners[1]), normal));
  if (std::min({areas.x, areas.y, areas.z}) > 0.0F) {
    return areas / (areas.x + areas.y + areas.z);
  }
  glm::vec3 best(1.0F, 0.0F, 0.0F);
  float least = length_squared(corners[0]);
  for (int corner = 0; corner < 3; ++corner) {
    const int from = (corner + 1) % 3;
    const int to = (corner + 2) % 3;
    const glm::vec3 edge = corners[to] - corners[from];
    const float along =
        std::clamp(-glm::dot(corners[from], edge) / (length_squared(edge) + 1e-30F), 0.0F, 1.0F);
    if (const float squared = length_squared(corners[from] + edge * along); squared < least) {
      least = squared;
      best[corner] = 0.0F;
      best[from] = 1.0F - along;
      best[to] = along;
    }
  }
  return best;
}

Corners corners_from(const simd::PointTable& table, const glm::uvec3& triangle,
                     const glm::vec3& origin) {
  return {glm::vec3(table[triangle.x]) - origin, glm::vec3(table[triangle.y]) - origin,
          glm::vec3(table[triangle.z]) - origin};
}

float distance_to(const Corners& corners) { return glm::length(corners * nearest_shares(corners)); }

/// How fast particles may close on one another, as a distance in the step; m.
float closing_of(const ClothLayout& layout, const simd::PointTable& travels) {
  glm::vec3 low(travels.front());
  glm::vec3 high = low;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    if (layout.areas[particle] > 0.0F) {
      low = glm::min(low, glm::vec3(travels[particle]));
      high = glm::max(high, glm::vec3(travels[particle]));
    }
  }
  return glm::distance(low, high);
}

}  // namespace

void SelfContacts::reserve(const ClothLayout& layout) {
  constexpr std::size_t most_for_a_particle = 24;
  grid_.reserve(layout.spare());
  pairs_.reserve(layout.spare() * most_for_a_particle);
}

void SelfContacts::find(const ClothLayout& layout, const ClothParameters& cloth,
                        const simd::PointTable& points, const simd::PointTable& travels) {
  pairs_.clear();
  if (pairs_.capacity() == 0) {
    return;
  }
  const float gap = 2.0F * cloth.thickness;
  const float leeway = gap + 0.05F * cloth.mean_edge;
  const float reach = leeway + std::min(closing_of(layout, travels), cloth.mean_edge);
  grid_.fill(layout.spare(), 1.5F * cloth.mean_edge + 2.0F * reach,
             [&](Index particle) { return glm::vec3(points[particle]); });
  for (const glm::uvec3& triangle : layout.triangles) {
    const Corners placed = corners_from(points, triangle, glm::vec3(0.0F));
    const glm::vec3 middle = (placed[0] + placed[1] + placed[2]) / 3.0F;
    const float radius =
        std::sqrt(std::max({length_squared(placed[0] - middle), length_squared(placed[1] - middle),
                            length_squared(placed[2] - middle)}));
    grid_.for_each_within(middle, radius + reach, [&](Index particle) {
      if (particle == triangle.x || particle == triangle.y || particle == triangle.z ||
          layout.areas[particle] == 0.0F || pairs_.size() == pairs_.capacity()) {
        return;
      }
      const Corners corners = corners_from(points, triangle, points[particle]);
      const glm::vec3 shares = nearest_shares(corners);
      const glm::vec3 apart = -(corners * shares);
      const float distance = glm::length(apart);
      const float closing =
          glm::dot(corners_from(travels, triangle, travels[particle]) * shares, apart) / distance;
      if (!(distance < leeway + std::max(closing, 0.0F))) {
        return;
      }
      // Neighbours lie within the gap even when the cloth is flat.
      if (distance_to(corners_from(cloth.rest_table, triangle, cloth.rest_of(particle))) <
          gap * 1.02F) {
        return;
      }
      const glm::vec4 signed_shares(-shares, 1.0F);
      const float yield = glm::dot(signed_shares * signed_shares,
                                   glm::vec4(points[triangle.x].w, points[triangle.y].w,
                                             points[triangle.z].w, points[particle].w));
      if (yield > 0.0F) {
        const float lightest =
            std::max({points[triangle.x].w, points[triangle.y].w, points[triangle.z].w});
        pairs_.push_back({{triangle, particle},
                          signed_shares,
                          apart / distance,
                          1.0F / std::max(yield, 0.1F * lightest)});
      }
    });
  }
}

void SelfContacts::solve(const ClothParameters& cloth, simd::PointTable& points,
                         const simd::PointTable& starts) const {
  const float opening = cloth_opening_speed * cloth.size * cloth.substep;
  for (const auto& [particles, shares, normal, per_yield] : pairs_) {
    const auto apart_in = [&](const simd::PointTable& table) {
      const glm::vec3 lone(table[particles.w]);
      return corners_from(table, glm::uvec3(particles), lone) * glm::vec3(shares);
    };
    const glm::vec3 apart = apart_in(points);
    const float depth = 2.0F * cloth.thickness - glm::dot(apart, normal);
    if (depth <= 0.0F) {
      continue;
    }
    const glm::vec3 slide = apart - apart_in(starts);
    const float rise = glm::dot(slide, normal);
    const float push = std::max(std::min(depth, opening - rise), 0.0F);
    const glm::vec3 along = slide - normal * rise;
    const glm::vec3 move =
        normal * push -
        along * std::min(push * cloth.friction / (glm::length(along) + 1e-18F), 1.0F);
    for (int corner = 0; corner < 4; ++corner) {
      glm::vec4& point = points[particles[corner]];
      point += glm::vec4(move * (shares[corner] * point.w * per_yield), 0.0F);
    }
  }
}

}  // namespace flounce
