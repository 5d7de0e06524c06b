#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <vector>

#include "flounce/material.hpp"

namespace flounce::editor {

struct Bitmap {
  glm::ivec2 size{0};
  std::vector<glm::u8vec4> pixels;  ///< Rows of RGBA from the top.
};

/// Empty if the image is missing or unreadable, or a side is longer than `largest`.
[[nodiscard]] Bitmap read_bitmap(const Texture& texture, int largest);

}  // namespace flounce::editor
