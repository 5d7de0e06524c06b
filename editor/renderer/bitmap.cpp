#include "renderer/bitmap.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <span>

namespace flounce::editor {
namespace {

constexpr std::size_t max_image_bytes = std::numeric_limits<int>::max();

std::vector<std::byte> read_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > max_image_bytes) {
    return {};
  }
  std::vector<std::byte> bytes(size);
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  return bytes;
}

Bitmap decode(std::span<const std::byte> bytes, int largest) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto length = static_cast<int>(std::min(bytes.size(), max_image_bytes));
  int width = 0;
  int height = 0;
  int channels = 0;
  const bool is_webp = WebPGetInfo(data, bytes.size(), &width, &height) != 0;
  if (bytes.empty() ||
      (!is_webp && stbi_info_from_memory(data, length, &width, &height, &channels) == 0) ||
      std::max(width, height) > largest) {
    return {};
  }
  const std::unique_ptr<std::uint8_t, void (*)(void*)> decoded(
      is_webp ? WebPDecodeRGBA(data, bytes.size(), &width, &height)
              : stbi_load_from_memory(data, length, &width, &height, &channels, 4),
      is_webp ? WebPFree : stbi_image_free);
  if (!decoded) {
    return {};
  }
  const auto* first = reinterpret_cast<const glm::u8vec4*>(decoded.get());
  return {{width, height}, {first, first + static_cast<std::ptrdiff_t>(width) * height}};
}

}  // namespace

Bitmap read_bitmap(const Texture& texture, int largest) {
  if (!texture.bytes.empty()) {
    return decode(texture.bytes, largest);
  }
  Bitmap bitmap = decode(read_bytes(texture.file), largest);
  const Bitmap alpha = decode(read_bytes(texture.alpha_file()), largest);
  for (std::size_t i = 0; alpha.size == bitmap.size && i < bitmap.pixels.size(); ++i) {
    bitmap.pixels[i].a = alpha.pixels[i].r;
  }
  return bitmap;
}

}  // namespace flounce::editor
