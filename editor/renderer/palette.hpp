#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

// What each colour of the overlays means; sRGB.
namespace flounce::editor::palette {

inline constexpr glm::vec4 bone{0.93F, 0.95F, 1.0F, 0.9F};
inline constexpr glm::vec4 kinematic_body{0.25F, 0.68F, 1.0F, 0.9F};
inline constexpr glm::vec4 dynamic_body{0.4F, 0.95F, 0.42F, 0.9F};
inline constexpr glm::vec4 strand{1.0F, 0.3F, 0.8F, 0.95F};
inline constexpr glm::vec4 strand_link{0.72F, 0.5F, 1.0F, 0.85F};
inline constexpr glm::vec4 prop{0.62F, 0.76F, 0.88F, 1.0F};
inline constexpr glm::vec4 constraint{0.98F, 0.98F, 0.98F, 0.8F};
inline constexpr glm::vec4 axis_x{1.0F, 0.3F, 0.32F, 1.0F};
inline constexpr glm::vec4 axis_y{0.45F, 0.9F, 0.25F, 1.0F};
inline constexpr glm::vec4 axis_z{0.3F, 0.55F, 1.0F, 1.0F};
inline constexpr glm::vec4 limit{0.88F, 0.55F, 1.0F, 0.85F};
inline constexpr glm::vec4 contact{1.0F, 0.2F, 0.4F, 1.0F};
inline constexpr glm::vec4 selected{1.0F, 0.84F, 0.1F, 1.0F};
inline constexpr glm::vec4 hovered{1.0F, 1.0F, 0.8F, 1.0F};
inline constexpr glm::vec4 cloth_particle{0.55F, 0.95F, 0.9F, 0.95F};
inline constexpr glm::vec4 pin{1.0F, 0.25F, 0.2F, 1.0F};
inline constexpr glm::vec4 path{1.0F, 0.62F, 0.25F, 0.9F};

/// Grids take these in turn.
inline constexpr std::array<glm::vec4, 6> cloths{{{0.86F, 0.33F, 0.3F, 1.0F},
                                                  {0.25F, 0.66F, 0.64F, 1.0F},
                                                  {0.93F, 0.72F, 0.3F, 1.0F},
                                                  {0.58F, 0.47F, 0.82F, 1.0F},
                                                  {0.5F, 0.72F, 0.38F, 1.0F},
                                                  {0.9F, 0.56F, 0.68F, 1.0F}}};

inline constexpr glm::vec4 rain{0.76F, 0.86F, 1.0F, 0.6F};
inline constexpr glm::vec4 snow{1.0F, 1.0F, 1.0F, 0.95F};
inline constexpr glm::vec4 marine_snow{0.9F, 0.94F, 0.82F, 0.85F};
inline constexpr glm::vec4 water{0.09F, 0.4F, 0.54F, 1.0F};
inline constexpr glm::vec4 thick_liquid{0.62F, 0.4F, 0.08F, 1.0F};

/// Soft joints and particles run from `low` through `middle` to `high`.
inline constexpr glm::vec4 low{0.15F, 0.45F, 1.0F, 1.0F};
inline constexpr glm::vec4 middle{0.95F, 0.95F, 0.92F, 1.0F};
inline constexpr glm::vec4 high{1.0F, 0.18F, 0.12F, 1.0F};

/// From -1 to 1.
[[nodiscard]] inline glm::vec4 low_to_high(float fraction) {
  return glm::mix(middle, fraction < 0.0F ? low : high, glm::abs(fraction));
}

}  // namespace flounce::editor::palette
