#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flounce/character.hpp"
#include "renderer/marks.hpp"

// What to draw, as plain data in world space. Colours are sRGB with straight alpha.
namespace flounce::editor {

/// A cloth of a figure, in the model's space.
struct DrawnCloth {
  const ClothMesh* mesh = nullptr;  ///< Never null. Its pieces replace the model's meshes.
  ClothVertices vertices;
  glm::vec4 color{1.0F};   ///< Of a grid, which has no material.
  glm::vec2 checks{0.0F};  ///< How many squares of a grid's pattern go across it and down it.
};

/// A model in a pose. Its spans must last until it is drawn.
struct Figure {
  std::shared_ptr<const Model> model;
  glm::dmat4 to_world{1.0};
  std::span<const Transform> pose;
  std::span<const float> morph_weights;
  const Character* tissue = nullptr;  ///< Gives vertex offsets, if it is set.
  bool ghost = false;                 ///< See-through and of one colour.
  std::vector<DrawnCloth> cloths;
  float metres_per_unit = 1.0F;  ///< Of the model's file, in which outlines are measured.
};

/// Whether nothing of a material shows, as of a blush that a morph brings out.
[[nodiscard]] inline bool is_clear(const Material& material) {
  return material.blended && material.base_color.a <= 0.0F;
}

/// A drop or a flake.
struct ParticleSprite {
  glm::vec3 position{0.0F};  ///< From its batch's origin; m.
  float radius = 0.0F;       ///< m.
  /// For a streak, the way from its tail to its head in metres; for a flake, its unit normal.
  glm::vec3 axis{0.0F, 0.0F, 1.0F};
  glm::vec4 color{1.0F};
};

struct ParticleBatch {
  glm::dvec3 origin{0.0};
  bool streaks = false;
  std::vector<ParticleSprite> sprites;
};

/// An opaque colour, or `no_background`, in place of the floor with its grid and shadow.
using Background = std::optional<glm::vec4>;
inline constexpr glm::vec4 no_background{0.0F};

struct DrawList {
  std::vector<Figure> figures;
  Marks in_scene;       ///< Hidden by what is in front of them.
  Marks on_top;         ///< Over the scene. Only these may have tints, or be `on_surface`.
  Marks gizmos;         ///< Over everything, in the order given.
  double ground = 0.0;  ///< The height of the grid; m.
  std::vector<ParticleBatch> particles;
  Medium medium = Medium::air;  ///< A liquid tints what is in it, and shows its surface.
  double time = 0.0;            ///< Of its waves, and of materials' animation; s.
  Marks poking_ball;            ///< Triangles that are drawn as glass, and light the skin nearby.
  Background background;
};

}  // namespace flounce::editor
