#pragma once

#include <QPainterPath>
#include <span>
#include <string_view>

namespace flounce::editor {

/// Icons are drawn in a square of this side, with Y down, and with a round pen of this width.
inline constexpr double icon_grid = 24.0;
inline constexpr double icon_stroke = 1.8;

struct IconShape {
  QPainterPath path;
  bool solid = false;
  bool accent = false;  ///< In the theme's second colour.
};

/// Empty if no icon has the name. They last as long as the program.
[[nodiscard]] std::span<const IconShape> icon_shapes(std::string_view name);

}  // namespace flounce::editor
