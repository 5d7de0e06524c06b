#include "bake/images.hpp"

// Private copies, which cannot clash with a host's own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_PNM
#define STBI_ONLY_PSD
#define STBI_ONLY_TGA
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <cstdint>
#include <limits>
#include <memory>

namespace flounce {

std::string media_type(std::string_view image) {
  for (const auto& [start, type] : {std::pair("\x89PNG", "image/png"),
                                    {"\xFF\xD8\xFF", "image/jpeg"},
                                    {"\xABKTX 20", "image/ktx2"},
                                    {"DDS ", "image/vnd-ms.dds"}}) {
    if (image.starts_with(start)) {
      return type;
    }
  }
  if (image.starts_with("RIFF") && image.find("WEBP") == 8) {
    return "image/webp";
  }
  return image.substr(0, 12).ends_with("ftypavif") ? "image/avif" : "";
}

std::optional<std::string> as_png_or_jpeg(std::string image) {
  if (const std::string type = media_type(image); type == "image/png" || type == "image/jpeg") {
    return image;
  }
  constexpr std::int64_t most_pixels = std::int64_t{16384} * 16384;
  const auto* bytes = reinterpret_cast<const stbi_uc*>(image.data());
  const auto size = static_cast<int>(image.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (image.size() > std::numeric_limits<int>::max() ||
      stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0 ||
      std::abs(std::int64_t{width} * height) > most_pixels) {
    return std::nullopt;
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &width, &height, &channels, 0), stbi_image_free);
  std::string png;
  const auto take = [](void* target, void* data, int length) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), length);
  };
  if (!pixels || width == 0 || height == 0 ||
      stbi_write_png_to_func(take, &png, width, height, channels, pixels.get(), 0) == 0) {
    return std::nullopt;
  }
  return png;
}

}  // namespace flounce
