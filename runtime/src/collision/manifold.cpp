#include "collision/manifold.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "collision/segment_query_inl.hpp"

namespace flounce {
namespace {

constexpr std::uint32_t nearest_feature = 0;
constexpr std::uint32_t second_shape_features = 1U << 31U;

/// A round shape against any shape whose distance is exact, by the segment at the round one's core.
/// GJK's answer would be rough enough to jitter.
class CoreContacts {
 public:
  CoreContacts(const Collider& round, const Collider& other)
      : round_(round.geometry), other_(other) {
    const glm::quat back = glm::conjugate(other.pose.rotation);
    start_ = back * (round.pose.position - other.pose.position);
    if (has_ends()) {
      span_ = back * (round.pose.rotation * glm::vec3(0.0F, 2.0F * round_.half_height, 0.0F));
      start_ -= span_ / 2.0F;
    }
  }

  [[nodiscard]] bool has_ends() const { return round_.half_height > 0.0F; }

  /// From 0 at the core's lower end to 1 at its upper.
  [[nodiscard]] float nearest() const {
    if (round_.taper == 0.0F) {
      return has_ends() ? nearest_t(other_.geometry, start_, start_ + span_) : 0.0F;
    }
    // The gap is the core's distance less the radius there, which is still convex.
    namespace shapes = HWY_NAMESPACE::shapes;
    return shapes::least_by_bisection<float>(shapes::fine_halvings, [&](float t) {
      return glm::dot(nearest_surface(other_.geometry, start_ + span_ * t).normal, span_) -
             round_.taper;
    });
  }

  [[nodiscard]] ContactPoint at(float t) const {
    const glm::vec3 core = start_ + span_ * t;
    const auto [distance, normal] = nearest_surface(other_.geometry, core);
    const float radius = round_.radius_at(t);
    return {other_.pose * (core - normal * radius), other_.pose.rotation * normal,
            distance - radius};
  }

 private:
  const Geometry& round_;
  const Collider& other_;
  glm::vec3 start_;  ///< In the other's axes.
  glm::vec3 span_{0.0F};
};

ContactPoint round_contact(const Collider& round, const Collider& other) {
  const CoreContacts core(round, other);
  return core.at(core.nearest());
}

void collide_rounds(const Collider& first, const Collider& second, float margin,
                    Manifold& manifold) {
  const CoreContacts core(first, second);
  const auto try_point = [&](float t, std::uint32_t feature) {
    const ContactPoint contact = core.at(t);
    if (contact.distance < margin) {
      manifold.add(contact, feature);
    }
    return contact.distance < margin;
  };
  const float nearest = core.nearest();
  if (!try_point(nearest, nearest_feature) || !core.has_ends()) {
    return;
  }
  // Side by side, the nearest point flits from end to end, so both ends are held as well.
  constexpr float same_point = 0.025F;  // As a fraction of the core's length.
  if (nearest > same_point) {
    try_point(0.0F, 1);
  }
  if (nearest < 1.0F - same_point) {
    try_point(1.0F, 2);
  }
}

template <typename Visit>
void visit_contact_points(const Geometry& geometry, const glm::vec3& down, const Visit& visit) {
  HWY_NAMESPACE::shapes::visit_shape(
      geometry, [&](const auto& shape) { shape.visit_contact_points(down, visit); });
}

void collide_with_plane(const Collider& shape, const Collider& plane, float margin,
                        Manifold& manifold) {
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

/// Adds the corners of `shape` that lie over the face of `other` at `contact`. A corner that
/// overhangs the face is drawn back to its edge, so an edge that lies across the face is held at
/// both sides. At one point it would rock from side to side for ever.
template <typename View>
void add_corners_over(const View& view, const Collider& shape, const Collider& other,
                      const ContactPoint& contact, float margin, std::uint32_t first_feature,
                      Manifold& manifold) {
  const auto surface_at = [&](const glm::vec3& point) {
    return HWY_NAMESPACE::shapes::nearest_in_own_axes(view, point);
  };
  // The work is done in the other's axes.
  const Rigid seen = inverse(other.pose) * shape.pose;
  const glm::mat3 axes = glm::mat3_cast(seen.rotation);
  const glm::vec3 nearest = inverse(other.pose) * contact.position;
  const glm::vec3 up = glm::conjugate(other.pose.rotation) * contact.normal;
  constexpr float least_cosine = 0.995F;  // Of 0.1 rad, between two normals of one face.
  const auto over_face = [&](const auto& surface) {
    return glm::dot(surface.normal, up) > least_cosine;
  };
  const auto visit = [&](const glm::vec3& corner, std::uint32_t feature) {
    glm::vec3 point = seen.position + axes * corner;
    const float height = glm::dot(point - nearest, up);
    constexpr float level = 0.1F;  // The steepest slope of an edge that lies on the face.
    if ((contact.distance + height > margin && height > level * glm::distance(point, nearest)) ||
        height > 0.5F * shape.geometry.reach) {
      return;
    }
    auto surface = surface_at(point);
    if (!over_face(surface)) {
      glm::vec3 beyond = std::exchange(point, nearest);
      for (int halving = 0; halving < 6; ++halving) {
        const glm::vec3 middle = (point + beyond) / 2.0F;
        (over_face(surface_at(middle)) ? point : beyond) = middle;
      }
      if (point == nearest) {
        return;
      }
      surface = surface_at(point);
    }
    // A point on an edge has no clear normal, but the centre of a ball that touches there has.
    if (is_round(shape.geometry)) {
      const float radius = shape.geometry.least_radius();
      surface = surface_at(point + up * radius);
      surface.distance -= radius;
      point += (up - surface.normal) * radius;
    }
    if (surface.distance < margin) {
      manifold.add({other.pose * point, other.pose.rotation * surface.normal, surface.distance},
                   first_feature + feature);
    }
  };
  visit_contact_points(shape.geometry, -up * axes, visit);
}

void add_corners(const Collider& shape, const Collider& other, const ContactPoint& contact,
                 float margin, std::uint32_t first_feature, Manifold& manifold) {
  // A round shape is flat only along its core, where its own ends hold it. Across that, corners
  // would all be drawn back to nearly one point, unless it is far the larger.
  if (is_round(other.geometry) && other.geometry.radius < shape.geometry.reach) {
    return;
  }
  HWY_NAMESPACE::shapes::visit_shape(other.geometry, [&](const auto& view) {
    add_corners_over(view, shape, other, contact, margin, first_feature, manifold);
  });
}

/// Whether any part of the smaller shape can reach the other within the step, by how fast it closes
/// along the normal where they are nearest. A corner's own normal is within 0.1 rad of that.
bool may_close(const Collider& small, const Collider& large, const ContactPoint& nearest,
               const Speculation& kept) {
  const glm::vec3 approach = velocity_at(large, small.pose.position) - small.linear_velocity;
  const glm::vec3 spin = large.angular_velocity - small.angular_velocity;
  const float turning = (glm::length(glm::cross(spin, nearest.normal)) + 0.1F * glm::length(spin)) *
                        (small.geometry.reach + std::abs(nearest.distance));
  const float closing = glm::dot(approach, nearest.normal) + 0.1F * glm::length(approach) + turning;
  return nearest.distance < kept.gap + std::max(closing, 0.0F) * kept.step;
}

ContactPoint swapped(const ContactPoint& contact) {
  return {contact.position - contact.normal * contact.distance, -contact.normal, contact.distance};
}

bool has_exact_contact(const Collider& round, const Collider& other) {
  return is_round(round.geometry) && other.geometry.type != ShapeType::mesh;
}

void collide_convex(const Collider& small, const Collider& large, float margin,
                    const Speculation& kept, Manifold& manifold) {
  // Rounding can hide this much of a corner from the first, rough look.
  const float rounding = 0.1F * small.geometry.reach;
  const bool exact = has_exact_contact(small, large) || has_exact_contact(large, small);
  const std::optional<ContactPoint> contact = !exact ? gjk_contact(small, large)
                                              : is_round(small.geometry)
                                                  ? round_contact(small, large)
                                                  : swapped(round_contact(large, small));
  if (!contact || contact->distance > margin + rounding ||
      (exact && !may_close(small, large, *contact, kept))) {
    return;
  }
  add_corners(large, small, swapped(*contact), margin, second_shape_features, manifold);
  manifold.swap_shapes();
  add_corners(small, large, *contact, margin, 0, manifold);
  // Where edges cross, no corner is the nearest point. It must be nearer than they are by more
  // than its own error, as a fraction of the shape's reach.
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

void find_manifold(const Collider& first, const Collider& second, float margin, Manifold& manifold,
                   const Speculation& kept) {
  const bool swap = first.geometry.reach > second.geometry.reach;
  const Collider& small = swap ? second : first;
  const Collider& large = swap ? first : second;
  if (large.geometry.type == ShapeType::plane) {
    collide_with_plane(small, large, margin, manifold);
  } else if (is_round(small.geometry) && is_round(large.geometry)) {
    collide_rounds(small, large, margin, manifold);
  } else {
    collide_convex(small, large, margin, kept, manifold);
  }
  if (swap) {
    manifold.swap_shapes();
  }
}

}  // namespace flounce
