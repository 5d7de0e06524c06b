#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flounce {

/// Such as "image/png", for the kinds that glTF and its extensions hold; else empty.
[[nodiscard]] std::string media_type(std::string_view image);

/// PNG and JPEG without what follows their end, and BMP, TGA, GIF, PSD and PNM as PNG. Nothing for
/// the rest, or for bytes that only begin like an image.
[[nodiscard]] std::optional<std::string> as_png_or_jpeg(std::string_view image);

/// Likewise, and the kinds that glTF's extensions hold as they are.
[[nodiscard]] std::optional<std::string> as_gltf_image(std::string_view image);

/// A PNG of an image with a grey one for its alpha. Nothing unless both decode to one size.
[[nodiscard]] std::optional<std::string> with_alpha(std::string_view image, std::string_view alpha);

struct AlphaImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> alpha;  ///< Row by row from the top.
};

/// Empty unless it is a PNG that can be decoded.
[[nodiscard]] AlphaImage alpha_of(std::string_view image);

}  // namespace flounce
