#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flounce {

/// Such as "image/png", for the kinds that glTF and its extensions hold; else empty.
[[nodiscard]] std::string media_type(std::string_view image);

/// PNG and JPEG as they are, and BMP, TGA, GIF, PSD and PNM as PNG. Nothing for the rest.
[[nodiscard]] std::optional<std::string> as_png_or_jpeg(std::string image);

}  // namespace flounce
