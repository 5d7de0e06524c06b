#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "flounce/character.hpp"

// What to draw, as plain data in world space. Colours are sRGB with straight alpha.
namespace flounce::editor {

/// A model in a pose. Its spans must last until it is drawn.
struct Figure {
  std::shared_ptr<const Model> model;
  glm::dmat4 to_world{1.0};
  std::span<const Transform> pose;
  std::span<const float> morph_weights;
  const Character* tissue = nullptr;  ///< Gives vertex offsets, if it is set.
  bool ghost = false;                 ///< See-through and of one colour.
};

struct Line {
  glm::dvec3 from{0.0};
  glm::dvec3 to{0.0};
  glm::vec4 color{1.0F};
  float width = 1.5F;  ///< Pixels.
};

struct Triangle {
  std::array<glm::dvec3, 3> corners{};
  glm::vec4 color{1.0F};
  std::array<glm::vec3, 3> normals{};  ///< For smooth shading; left at 0, the face is flat.
};

struct Dot {
  glm::dvec3 position{0.0};
  glm::vec4 color{1.0F};
  float diameter = 6.0F;  ///< Pixels.
};

struct Marks {
  std::vector<Triangle> triangles;
  std::vector<Line> lines;
  std::vector<Dot> dots;
};

struct DrawList {
  std::vector<Figure> figures;
  Marks in_scene;       ///< Hidden by what is in front of them.
  Marks on_top;         ///< Over the scene.
  Marks gizmos;         ///< Over everything, in the order given.
  double ground = 0.0;  ///< The height of the grid; m.
};

}  // namespace flounce::editor
