#include "renderer/shared_toons.hpp"

#include <glm/common.hpp>

namespace flounce::editor {
namespace {

/// Colours are sRGB, and places are fractions of the way down.
struct Ramp {
  glm::vec3 lit{1.0F};
  glm::vec3 shade{1.0F};
  float edge = 0.5F;
  float softness = 0.01F;  ///< Half the edge's width.
  float glint = 0.0F;      ///< How white it turns a third of the way down, as metal does.
};

Ramp ramp_of(int number) {
  switch (number) {
    case 1:
      return {.shade = glm::vec3(0.8F)};
    case 2:
      return {.shade = {0.96F, 0.88F, 0.88F}};
    case 3:
      return {.shade = glm::vec3(0.6F)};
    case 4:
      return {.shade = {0.97F, 0.94F, 0.92F}};
    case 5:
      return {.shade = {1.0F, 0.9F, 0.87F}, .edge = 0.7F, .softness = 0.11F};
    case 6:
      return {{1.0F, 0.93F, 0.38F}, {0.76F, 0.67F, 0.01F}, 0.74F, 0.05F, 0.9F};
    default:
      return {};  // MMD leaves the last four white.
  }
}

}  // namespace

Bitmap shared_toon(int number) {
  constexpr int rows = 32;
  const Ramp ramp = ramp_of(number);
  Bitmap column{.size = {1, rows}};
  for (int row = 0; row < rows; ++row) {
    const float down = (static_cast<float>(row) + 0.5F) / rows;
    const float glint = 1.0F - glm::smoothstep(0.0F, 0.06F, glm::abs(down - 0.325F));
    const glm::vec3 color =
        glm::mix(glm::mix(ramp.lit, glm::vec3(1.0F), ramp.glint * glint), ramp.shade,
                 glm::smoothstep(-ramp.softness, ramp.softness, down - ramp.edge));
    column.pixels.emplace_back(glm::round(255.0F * glm::vec4(color, 1.0F)));
  }
  return column;
}

}  // namespace flounce::editor
