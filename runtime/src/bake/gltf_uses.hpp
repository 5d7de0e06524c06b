#pragma once

#include <cstdint>
#include <vector>

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

enum class GltfUse : std::uint8_t {
  none,
  possible,  ///< Its index stands in an unknown extension or in extras, where it may mean anything.
  certain,
};

/// What a glTF refers to, for each entry of three of its lists.
struct GltfUses {
  std::vector<GltfUse> accessors;
  std::vector<GltfUse> images;
  std::vector<GltfUse> whole_views;  ///< Not through an accessor or an image.
};

[[nodiscard]] GltfUses find_uses(const GltfJson& root);

}  // namespace flounce
