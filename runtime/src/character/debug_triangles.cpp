#include "character/character_impl.hpp"
#include "character/pen.hpp"

namespace flounce {
namespace {

/// Calls `face(a, b, c)` for a sphere, a capsule or a cylinder, by turning its outline about Y.
template <typename Face>
void visit_round_faces(const Geometry& shape, const Face& face) {
  constexpr int sides = 24;
  const int quarter = shape.type == ShapeType::cylinder ? 1 : sides / 4;
  const auto vertex = [&](int ring, int side) {
    const bool upper = ring > quarter;
    const float climb = pi / 2.0F * static_cast<float>(ring - quarter - (upper ? 1 : 0)) /
                        static_cast<float>(quarter);
    const float around = 2.0F * pi * static_cast<float>(side) / sides;
    const float dome = shape.type == ShapeType::cylinder ? 0.0F : std::sin(climb);
    return shape.radius * glm::vec3(std::cos(climb) * std::sin(around), dome,
                                    std::cos(climb) * std::cos(around)) +
           glm::vec3(0.0F, upper ? shape.half_height : -shape.half_height, 0.0F);
  };
  for (int ring = 0; ring <= 2 * quarter; ++ring) {
    for (int side = 0; side < sides && (ring != quarter || shape.half_height > 0.0F); ++side) {
      if (ring > 0) {
        face(vertex(ring, side), vertex(ring, side + 1), vertex(ring + 1, side + 1));
      }
      if (ring < 2 * quarter) {
        face(vertex(ring, side), vertex(ring + 1, side + 1), vertex(ring + 1, side));
      }
    }
  }
}

template <typename Face>
void visit_faces(const Geometry& shape, const Face& face) {
  const auto quad = [&](const glm::vec3& middle, const glm::vec3& u, const glm::vec3& v) {
    face(middle - u - v, middle + u - v, middle + u + v);
    face(middle - u - v, middle + u + v, middle - u + v);
  };
  if (shape.type == ShapeType::box) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto half = [&](int i) { return glm::mat3(1.0F)[i % 3] * shape.extents; };
      quad(half(axis), half(axis + 1), half(axis + 2));
      quad(-half(axis), half(axis + 2), half(axis + 1));
    }
  } else if (shape.type == ShapeType::mesh) {
    const auto vertex = [&](int i) { return shape.hull->vertices[i] * shape.extents; };
    for (const glm::ivec3& corners : shape.hull->triangles) {
      face(vertex(corners.x), vertex(corners.y), vertex(corners.z));
    }
  } else if (shape.type == ShapeType::plane) {
    quad({}, {0.0F, 0.0F, plane_patch}, {plane_patch, 0.0F, 0.0F});
  } else if (shape.type != ShapeType::empty) {
    visit_round_faces(shape, face);
  }
}

}  // namespace

void Character::debug_triangles(std::vector<DebugTriangle>& triangles) const {
  const Layers& layers = *impl_->layers;
  const Space space = layers.space(impl_->clock.shown());
  triangles.clear();
  for (Index index = 0; index < layers.shown_colliders().size(); ++index) {
    const Collider& collider = layers.shown_colliders()[index];
    const auto placed = [&](const glm::vec3& point) {
      return space.to_world(collider.pose * point);
    };
    visit_faces(collider.geometry, [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
      triangles.push_back(
          {{placed(a), placed(b), placed(c)}, layers.kind_of(index), layers.part_of(index)});
    });
  }
}

}  // namespace flounce
