#pragma once

#include <optional>

#include "cloth/welded_surface.hpp"

namespace flounce {

/// A clean, coarse sheet that is simulated in place of a garment. Its corners are some of the
/// garment's places.
struct ClothProxy {
  std::vector<glm::uvec3> triangles;
  /// For each place, the point of the proxy that it rides; nothing for one that is skinned.
  std::vector<std::optional<SurfaceAttachment>> attachments;
  float thickest_shell = 0.0F;  ///< What stands further off, such as a bow, does not thicken it; m.
};

/// Nothing where the welded surface can be simulated and drawn as it is. `spacing` is the cloth's.
[[nodiscard]] std::optional<ClothProxy> make_proxy(const ClothSurface& surface,
                                                   const WeldedSurface& welded,
                                                   std::optional<float> spacing);

}  // namespace flounce
