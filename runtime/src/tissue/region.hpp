#pragma once

#include "model/index_lists.hpp"
#include "model/rest_skin.hpp"

namespace flounce {

/// A point of a skin's surface.
struct SkinPoint {
  Index triangle = 0;
  glm::vec3 corners{0.0F};  ///< Barycentric weights.
};

/// The part of a skin that is soft: where the rim is below 1.
class Region {
 public:
  /// The skin within a ball.
  Region(RestSkin skin, const glm::vec3& middle, float radius);

  /// The skin that these bones move.
  Region(RestSkin skin, const Model& model, std::span<const Index> bones);

  /// Makes a rim of each open edge that meets one of these vertices of other meshes, which stay
  /// still, so that no crack opens there.
  void hold_seams(std::span<const glm::vec3> others);

  [[nodiscard]] const RestSkin& skin() const { return skin_; }
  [[nodiscard]] std::span<const Index> triangles_at(Index place) const { return fans_[place]; }

  [[nodiscard]] glm::vec3 position(const SkinPoint& point) const;
  [[nodiscard]] glm::vec3 outward(const SkinPoint& point) const;

  /// 0 in the middle, and 1 at the edge and beyond.
  [[nodiscard]] float rim(Index vertex) const;
  [[nodiscard]] float rim(const SkinPoint& point) const;

  /// Whether any vertex lies within it.
  [[nodiscard]] bool has_skin() const;

  /// The ball's radius; infinite for a region by bones.
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] const glm::vec3& middle() const { return middle_; }

 private:
  [[nodiscard]] bool on_open_edge(Index place) const;
  void fade_toward(std::span<const Index> edge);

  RestSkin skin_;
  std::vector<glm::uvec3> welded_;  ///< The skin's triangles, with places for corners.
  IndexLists fans_;                 ///< Those at each place.
  glm::vec3 middle_{0.0F};
  float radius_;
  std::vector<float> least_rims_;  ///< For each place, whatever the ball says.
};

/// How much skin follows its joints: wholly in the middle, and smoothly less over the outer `band`.
[[nodiscard]] inline float fade_at(float rim, float band = 0.3F) {
  return glm::smoothstep(0.0F, band, 1.0F - rim);
}

}  // namespace flounce
