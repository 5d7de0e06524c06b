#pragma once

#include <limits>
#include <optional>

#include "flounce/garments.hpp"
#include "flounce/stage.hpp"
#include "renderer/camera.hpp"

// Where a ray meets the edited character.
namespace flounce::editor {

/// Keeps the nearest of the triangles that a ray meets.
struct NearestHit {
  Ray ray;
  double distance = std::numeric_limits<double>::infinity();
  glm::dvec2 weights{0.0};  ///< Of the second and third corners.

  bool improves(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

  [[nodiscard]] glm::dvec3 position() const { return ray.origin + ray.direction * distance; }
  /// Blends what the triangle's vertices have.
  [[nodiscard]] glm::vec3 among(std::span<const glm::vec3> values, const glm::uvec3& corners) const;
};

struct SkinHit {
  glm::dvec3 position{0.0};
  Index bone = 0;                    ///< The one that moves that skin most.
  glm::vec3 position_in_bone{0.0F};  ///< At rest, along that bone's axes; m.
  MeshTriangle triangle{};
};

/// The nearest skin along the ray, as morphs and bones shape it. Cloth and tissue are left out, so
/// that a poke does not chase its own dent.
[[nodiscard]] std::optional<SkinHit> hit_skin(const Stage& stage, const Ray& ray);

struct ClothHit {
  Index cloth = 0;
  glm::dvec3 position{0.0};
  glm::vec3 normal{0.0F};         ///< In the model's axes; of any length.
  glm::vec3 rest_position{0.0F};  ///< Likewise; m.
};

/// The nearest cloth along the ray, unless the skin that it meets is in front.
[[nodiscard]] std::optional<ClothHit> hit_cloth(const Stage& stage, const Ray& ray,
                                                const std::optional<SkinHit>& skin);

}  // namespace flounce::editor
