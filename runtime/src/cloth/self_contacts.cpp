#include "cloth/self_contacts.hpp"

#include <algorithm>

#include "collision/triangle.hpp"

namespace flounce {
namespace {

glm::mat3 corners_from(const simd::PointTable& table, const glm::uvec3& triangle,
                       const glm::vec3& origin) {
  return {glm::vec3(table[triangle.x]) - origin, glm::vec3(table[triangle.y]) - origin,
          glm::vec3(table[triangle.z]) - origin};
}

/// The sum of four points by weights that add up to nothing.
glm::vec3 apart_in(const simd::PointTable& table, const glm::uvec4& particles,
                   const glm::vec4& weights) {
  return corners_from(table, glm::uvec3(particles), table[particles.w]) * glm::vec3(weights);
}

float distance_to(const glm::mat3& corners) {
  return glm::length(corners * nearest_barycentric(corners));
}

bool has_corner(const glm::uvec3& triangle, Index particle) {
  return glm::any(glm::equal(triangle, glm::uvec3(particle)));
}

}  // namespace

void SelfContacts::reserve(const ClothLayout& layout) {
  constexpr std::size_t most_for_a_particle = 32;
  pairs_.reserve(layout.spare() * most_for_a_particle);
  is_tangled_.resize(layout.spare());
}

void SelfContacts::clear() {
  pairs_.clear();
  is_tangled_.assign(is_tangled_.size(), false);
}

void SelfContacts::mark_tangle(Index from, Index to, const glm::uvec3& triangle) {
  if (!has_corner(triangle, from) && !has_corner(triangle, to)) {
    for (const Index tangled : {from, to, triangle.x, triangle.y, triangle.z}) {
      is_tangled_[tangled] = true;
    }
  }
}

void SelfContacts::release_tangles() {
  std::erase_if(pairs_, [&](const Pair& pair) {
    bool in_front = false;
    bool behind = false;
    for (int corner = 0; corner < 4; ++corner) {
      (pair.weights[corner] > 0.0F ? in_front : behind) |= is_tangled_[pair.particles[corner]];
    }
    return in_front && behind;
  });
}

template <typename RestDistance>
void SelfContacts::add(Pair pair, const Input& input, const RestDistance& rest_distance) {
  const glm::vec3 apart = apart_in(input.points, pair.particles, pair.weights);
  const float distance = glm::length(apart);
  const ClothParameters& cloth = input.cloth;
  const float least = 1.02F * pair.gap;
  const float neighbourhood = least + 2.0F * cloth.longest_edge;
  // Neighbours may lie within the gap even when the cloth is flat.
  const bool is_neighbour =
      length_squared(cloth.rest_of(pair.particles.x) - cloth.rest_of(pair.particles.w)) <
          neighbourhood * neighbourhood &&
      rest_distance() < least;
  if (!(distance > 0.0F) || pairs_.size() == pairs_.capacity() || is_neighbour) {
    return;
  }
  float total_inverse_mass = 0.0F;
  float most_inverse_mass = 0.0F;
  for (int corner = 0; corner < 4; ++corner) {
    const float inverse_mass = input.points[pair.particles[corner]].w;
    total_inverse_mass += inverse_mass * pair.weights[corner] * pair.weights[corner];
    most_inverse_mass = std::max(most_inverse_mass, inverse_mass);
  }
  if (most_inverse_mass > 0.0F) {
    pair.normal = apart / distance;
    pair.effective_mass = 1.0F / std::max(total_inverse_mass, 0.1F * most_inverse_mass);
    pairs_.push_back(pair);
  }
}

void SelfContacts::consider(Index particle, const glm::uvec3& triangle,
                            const glm::vec3& barycentric, const Input& input) {
  const Pair pair{.particles = {triangle, particle},
                  .weights = {-barycentric, 1.0F},
                  .gap = 2.0F * input.cloth.thickness};
  add(pair, input, [&] {
    return distance_to(
        corners_from(input.cloth.rest_table, triangle, input.cloth.rest_of(particle)));
  });
}

void SelfContacts::consider(const glm::uvec4& ends, const glm::vec2& along, const Input& input) {
  const Pair pair{.particles = ends,
                  .weights = {1.0F - along.x, along.x, along.y - 1.0F, -along.y},
                  .gap = input.cloth.thickness};
  add(pair, input,
      [&] { return glm::length(apart_in(input.cloth.rest_table, pair.particles, pair.weights)); });
}

template <typename Move>
void SelfContacts::for_each_touching(const ClothParameters& cloth, const simd::PointTable& points,
                                     const simd::PointTable& starts, const Move& move) const {
  const float opening = cloth_opening_speed * cloth.size * cloth.substep;
  for (const Pair& pair : pairs_) {
    const glm::vec3 apart = apart_in(points, pair.particles, pair.weights);
    if (const float depth = pair.gap - glm::dot(apart, pair.normal); depth > 0.0F) {
      const glm::vec3 slide = apart - apart_in(starts, pair.particles, pair.weights);
      move(pair, std::max(std::min(depth, opening - glm::dot(slide, pair.normal)), 0.0F), slide);
    }
  }
}

void SelfContacts::solve(const ClothParameters& cloth, simd::PointTable& points,
                         const simd::PointTable& starts) const {
  for_each_touching(
      cloth, points, starts, [&](const Pair& pair, float push, const glm::vec3& slide) {
        const glm::vec3 along = slide - pair.normal * glm::dot(slide, pair.normal);
        const glm::vec3 move =
            pair.normal * push -
            along * std::min(push * cloth.friction / (glm::length(along) + 1e-18F), 1.0F);
        for (int corner = 0; corner < 4; ++corner) {
          glm::vec4& point = points[pair.particles[corner]];
          point += glm::vec4(move * (pair.weights[corner] * point.w * pair.effective_mass), 0.0F);
        }
      });
}

void SelfContacts::settle(const ClothParameters& cloth, simd::PointTable& points,
                          const simd::PointTable& starts, Grips& grips) const {
  constexpr float backed_fraction = 0.1F;
  constexpr int passes = 3;  // A crease is crushed by its own springs as well as by its load.
  for (int pass = 0; pass < passes; ++pass) {
    for_each_touching(
        cloth, points, starts, [&](const Pair& pair, float push, const glm::vec3& /*slide*/) {
          // What lies on a solid hardly yields toward it, or the whole heap would sink into that
          // layer.
          glm::vec4 responses(0.0F);
          for (int corner = 0; corner < 4; ++corner) {
            const Index particle = pair.particles[corner];
            const bool is_backed =
                glm::dot(glm::vec3(grips.supports[particle]), pair.normal) * pair.weights[corner] <
                0.0F;
            responses[corner] =
                pair.weights[corner] * points[particle].w * (is_backed ? backed_fraction : 1.0F);
          }
          const float effective_mass = std::min(1.0F / glm::dot(responses, pair.weights),
                                                pair.effective_mass / backed_fraction);
          for (int corner = 0; corner < 4; ++corner) {
            const Index particle = pair.particles[corner];
            const float own = push * responses[corner] * effective_mass;
            points[particle] += glm::vec4(pair.normal * own, 0.0F);
            grips.pushes[particle] += glm::vec4(pair.normal * own, 0.0F);
            grips.carries[particle].w += std::abs(own);
          }
        });
  }
}

}  // namespace flounce
