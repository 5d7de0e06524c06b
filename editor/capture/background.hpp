#pragma once

#include <QColor>
#include <string>

#include "renderer/draw_list.hpp"

namespace flounce::editor {

/// Any alpha but 0 counts as opaque.
[[nodiscard]] glm::vec4 background_of(const QColor& color);

/// Reads `none`, a CSS colour's name, or RGB or RRGGBB in hexadecimal with or without its `#`.
/// Nothing for any other text.
[[nodiscard]] Background read_background(const std::string& text);

}  // namespace flounce::editor
