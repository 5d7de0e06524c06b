#pragma once

namespace flounce {

// A link between neighbouring chains may shrink and stretch by these shares of its rest length.
inline constexpr float link_slack = 0.5F;
inline constexpr float link_stretch = 0.1F;

}  // namespace flounce
