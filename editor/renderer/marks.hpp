#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

// What is drawn over a scene to explain it, in world space. Colours are sRGB with straight alpha.
namespace flounce::editor {

struct Line {
  glm::dvec3 from{0.0};
  glm::dvec3 to{0.0};
  glm::vec4 color{1.0F};
  float width = 1.5F;       ///< Pixels.
  bool on_surface = false;  ///< It lies on a figure, which hides it where that is in front.
};

struct Triangle {
  std::array<glm::dvec3, 3> corners{};
  glm::vec4 color{1.0F};
  std::array<glm::vec3, 3> normals{};  ///< For smooth shading; left at 0, the face is flat.
};

struct Dot {
  glm::dvec3 position{0.0};
  glm::vec4 color{1.0F};
  float diameter = 6.0F;    ///< Pixels.
  bool on_surface = false;  ///< As for a line.
};

/// Colour that is laid over one of a figure's triangles, and hidden as that is.
struct Tint {
  std::array<glm::dvec3, 3> corners{};
  std::array<glm::vec4, 3> colors{};
};

struct Marks {
  std::vector<Triangle> triangles;
  std::vector<Line> lines;
  std::vector<Dot> dots;
  std::vector<Tint> tints{};
};

}  // namespace flounce::editor
