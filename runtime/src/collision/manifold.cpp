#include "collision/manifold.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "collision/shapes/shapes_inl.hpp"

namespace flounce {
namespace {

constexpr std::uint32_t nearest_feature = 0;
constexpr std::uint32_t second_shape_features = 1U << 31U;

/// Sphere or capsule against sphere or capsule, by the segments at their cores.
void touch_rounds(const Collider& first, const Collider& second, float margin, Manifold& manifold) {
  const glm::vec3 up(0.0F, 1.0F, 0.0F);
  const glm::vec3 axis_a = first.pose.rotation * up;
  const glm::vec3 axis_b = second.pose.rotation * up;
  const float half_a = first.geometry.half_height;
  const float half_b = second.geometry.half_height;
  const glm::vec3 between = first.pose.position - second.pose.position;
  const auto nearest_on_b = [&](float along_a) {
    return std::clamp(glm::dot(between + axis_a * along_a, axis_b), -half_b, half_b);
  };
  const auto try_point = [&](float along_a, std::uint32_t feature) {
    const glm::vec3 apart = between + axis_a * along_a - axis_b * nearest_on_b(along_a);
    const float distance = glm::length(apart) - first.geometry.radius - second.geometry.radius;
    if (distance < margin) {
      const glm::vec3 normal = direction_or(apart, any_perpendicular(axis_b));
      const glm::vec3 core = first.pose.position + axis_a * along_a;
      manifold.add({core - normal * first.geometry.radius, normal, distance}, feature);
    }
    return distance < margin;
  };

  const float cosine = glm::dot(axis_a, axis_b);
  const float sine_squared = 1.0F - cosine * cosine;
  float along = 0.0F;
  if (sine_squared > 1e-6F) {
    along = (cosine * glm::dot(between, axis_b) - glm::dot(between, axis_a)) / sine_squared;
  }
  along = nearest_on_b(std::clamp(along, -half_a, half_a)) * cosine - glm::dot(between, axis_a);
  along = std::clamp(along, -half_a, half_a);
  if (!try_point(along, nearest_feature)) {
    return;
  }
  // Side by side, the nearest point flits from end to end, so both ends are held as well.
  for (const float end : {-half_a, half_a}) {
    if (std::abs(end - along) > 0.05F * half_a) {
      try_point(end, end < 0.0F ? 1 : 2);
    }
  }
}

template <typename Visit>
void visit_contact_points(const Geometry& geometry, const glm::vec3& down, const Visit& visit) {
  HWY_NAMESPACE::shapes::visit_shape(
      geometry, [&](const auto& shape) { shape.visit_contact_points(down, visit); });
}

void touch_plane(const Collider& shape, const Collider& plane, float margin, Manifold& manifold) {
  const glm::vec3 normal = plane.pose.rotation * glm::vec3(0.0F, 1.0F, 0.0F);
  visit_contact_points(shape.geometry, glm::conjugate(shape.pose.rotation) * -normal,
                       [&](const glm::vec3& corner, std::uint32_t feature) {
                         const glm::vec3 point = shape.pose * corner;
                         const float distance = glm::dot(point - plane.pose.position, normal);
                         if (distance < margin) {
                           manifold.add({point, normal, distance}, feature);
                         }
                       });
}

/// Adds the corners of `shape` that lie over the face of `other` at `contact`. With `clip`, a
/// corner that overhangs the face is drawn back to its edge.
void add_corners(const Collider& shape, const Collider& other, const ContactPoint& contact,
                 float margin, bool clip, std::uint32_t first_feature, Manifold& manifold) {
  // The work is done in the other's axes.
  const Rigid seen = inverse(other.pose) * shape.pose;
  const glm::mat3 axes = glm::mat3_cast(seen.rotation);
  const glm::vec3 nearest = inverse(other.pose) * contact.position;
  const glm::vec3 up = glm::conjugate(other.pose.rotation) * contact.normal;
  const auto over_face = [&](const SurfacePoint& surface) {
    return glm::dot(surface.normal, up) > 0.995F;
  };
  const auto visit = [&](const glm::vec3& corner, std::uint32_t feature) {
    glm::vec3 point = seen.position + axes * corner;
    const float height = glm::dot(point - nearest, up);
    if (contact.distance + height > margin || height > 0.5F * shape.geometry.reach) {
      return;
    }
    SurfacePoint surface = nearest_surface(other.geometry, point);
    if (!over_face(surface)) {
      if (!clip) {
        return;
      }
      glm::vec3 beyond = std::exchange(point, nearest);
      for (int halving = 0; halving < 6; ++halving) {
        const glm::vec3 middle = (point + beyond) / 2.0F;
        (over_face(nearest_surface(other.geometry, middle)) ? point : beyond) = middle;
      }
      if (point == nearest) {
        return;
      }
      surface = nearest_surface(other.geometry, point);
    }
    if (surface.distance < margin) {
      manifold.add({other.pose * point, other.pose.rotation * surface.normal, surface.distance},
                   first_feature + feature);
    }
  };
  visit_contact_points(shape.geometry, -up * axes, visit);
}

ContactPoint swapped(const ContactPoint& contact) {
  return {contact.position - contact.normal * contact.distance, -contact.normal, contact.distance};
}

/// A sphere or a capsule against a box or a cylinder. Their distance is exact, and convex along
/// the capsule's core, so its least is found by halving. GJK's would be rough enough to jitter.
ContactPoint round_contact(const Collider& round, const Collider& other) {
  const Rigid seen = inverse(other.pose) * round.pose;
  const glm::vec3 axis = seen.rotation * glm::vec3(0.0F, round.geometry.half_height, 0.0F);
  const glm::vec3& half = other.geometry.extents;
  const auto outward = [&](const glm::vec3& point) {
    const glm::vec3 beyond = point - glm::clamp(point, -half, half);
    return other.geometry.type == ShapeType::box && beyond != glm::vec3(0.0F)
               ? beyond
               : nearest_surface(other.geometry, point).normal;
  };
  glm::vec3 core = seen.position;
  float along = 0.0F;
  for (float stride = round.geometry.type == ShapeType::capsule ? 1.0F : 0.0F; stride > 1e-4F;) {
    stride /= 2.0F;
    along -= std::copysign(stride, glm::dot(outward(core), axis));
    core = seen.position + axis * along;
  }
  const auto [distance, normal] = nearest_surface(other.geometry, core);
  return {other.pose * (core - normal * round.geometry.radius), other.pose.rotation * normal,
          distance - round.geometry.radius};
}

bool has_exact_contact(const Collider& round, const Collider& other) {
  return is_round(round.geometry) && other.geometry.type != ShapeType::mesh;
}

void touch_convex(const Collider& small, const Collider& large, float margin, Manifold& manifold) {
  // Rounding can hide this much of a corner from the first, rough look.
  const float rounding = 0.1F * small.geometry.reach;
  const bool exact = has_exact_contact(small, large) || has_exact_contact(large, small);
  const std::optional<ContactPoint> contact = !exact ? gjk_contact(small, large)
                                              : is_round(small.geometry)
                                                  ? round_contact(small, large)
                                                  : swapped(round_contact(large, small));
  if (!contact || contact->distance > margin + rounding) {
    return;
  }
  add_corners(large, small, swapped(*contact), margin, false, second_shape_features, manifold);
  manifold.swap_shapes();
  add_corners(small, large, *contact, margin, true, 0, manifold);
  // Where edges cross, no corner is the nearest point.
  const float doubt = exact ? 1e-4F : 0.01F;
  if (contact->distance < std::min(margin, manifold.distance() - doubt * small.geometry.reach)) {
    manifold.add(*contact, nearest_feature);
  }
}

}  // namespace

void Manifold::add(const ContactPoint& contact, std::uint32_t feature) {
  if (count_ < points_.size()) {
    points_[count_++] = {contact, feature};
    return;
  }
  ManifoldPoint& furthest = *std::ranges::max_element(
      points_, {}, [](const ManifoldPoint& point) { return point.contact.distance; });
  if (contact.distance < furthest.contact.distance) {
    furthest = {contact, feature};
  }
}

void Manifold::swap_shapes() {
  for (ManifoldPoint& point : std::span(points_).first(count_)) {
    point.contact = swapped(point.contact);
  }
}

float Manifold::distance() const {
  float least = std::numeric_limits<float>::infinity();
  for (const ManifoldPoint& point : points()) {
    least = std::min(least, point.contact.distance);
  }
  return least;
}

void find_manifold(const Collider& first, const Collider& second, float margin,
                   Manifold& manifold) {
  const bool swap = first.geometry.reach > second.geometry.reach;
  const Collider& small = swap ? second : first;
  const Collider& large = swap ? first : second;
  if (large.geometry.type == ShapeType::plane) {
    touch_plane(small, large, margin, manifold);
  } else if (is_round(small.geometry) && is_round(large.geometry)) {
    touch_rounds(small, large, margin, manifold);
  } else {
    touch_convex(small, large, margin, manifold);
  }
  if (swap) {
    manifold.swap_shapes();
  }
}

}  // namespace flounce
