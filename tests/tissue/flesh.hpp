#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "support/rigs.hpp"

namespace flounce::testing {

inline constexpr float ball_radius = 0.15F;

/// The vertex of the default ball that lies on +X.
inline constexpr std::size_t pole = 10 * 21 + 10;

/// The ball_mesh "Ball", on bone "Middle".
Model ball_model(int cells = 20);

/// Tissue round the ball's +X pole.
Rig soft_rig(float region_radius = 0.18F);

/// A character with tissue, its input, and measures of its skin in model space.
struct Flesh {
  explicit Flesh(const Rig& rig = soft_rig(), const Model& model = ball_model());

  void update(double seconds);
  /// Calls `move` with the time before each update.
  void run(double seconds, const std::function<void(double)>& move = {}, double fps = 60.0);
  /// Swings the root about for a second.
  void shake(double fps = 60.0);
  /// Brings a prop along -X until its face, `reach` from its centre, is `depth` in; then holds it.
  void press(const Shape& shape, double reach, double depth);

  [[nodiscard]] const Mesh& mesh() const { return character.blueprint().model().meshes[0]; }
  [[nodiscard]] std::vector<glm::vec3> skin(std::vector<glm::vec3>* normals = nullptr) const;
  [[nodiscard]] std::vector<SoftJointState> joints() const;
  [[nodiscard]] float largest_offset() const;
  [[nodiscard]] double volume() const;

  Character character;
  std::vector<Transform> pose;
  std::vector<float> morphs;
  WorldTransform root;
  WorldTransform prop{{1.0, 0.0, 0.0}};
};

/// The greatest distance between matching points; NaN if any is not finite.
float farthest_apart(std::span<const glm::vec3> a, std::span<const glm::vec3> b);

/// Where shake() has the root.
glm::dvec3 swing(double time);

}  // namespace flounce::testing
