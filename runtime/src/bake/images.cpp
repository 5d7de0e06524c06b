#include "bake/images.hpp"

// Private copies, which cannot clash with a host's own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_PNM
#define STBI_ONLY_PSD
#define STBI_ONLY_TGA
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>

namespace flounce {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// Bytes past the end count for nothing.
std::size_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), count)) {
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

/// Up to the end of its IEND chunk.
std::optional<std::string> whole_png(std::string_view image) {
  constexpr std::size_t framing = 12;  // A chunk's length, type and checksum.
  for (std::size_t at = png_signature.size(); at + framing <= image.size();
       at += framing + std::min(big_endian(image, at, 4), image.size())) {
    if (image.substr(at + 4, 4) == "IEND") {
      return std::string(image.substr(0, at + framing));
    }
  }
  return std::nullopt;
}

/// Up to its end-of-image marker. Segments are skipped whole, since a thumbnail has its own.
std::optional<std::string> whole_jpeg(std::string_view image) {
  constexpr std::size_t end_of_image = 0xD9;
  constexpr std::size_t first_restart = 0xD0;
  for (std::size_t at = image.find('\xFF'); at < image.size(); at = image.find('\xFF', at)) {
    const std::size_t marker = big_endian(image, ++at, 1);
    if (marker == end_of_image) {
      return std::string(image.substr(0, at + 1));
    }
    const bool stands_alone =
        marker <= 0x01 || marker == 0xFF || (marker >= first_restart && marker < end_of_image);
    at += stands_alone ? 0 : 1 + big_endian(image, at + 1, 2);
  }
  return std::nullopt;
}

struct Pixels {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> bytes{nullptr, stbi_image_free};
};

/// `channels` is how many to give for each pixel, or 0 for the image's own.
Pixels decode(std::string_view image, int channels) {
  constexpr std::int64_t most_pixels = std::int64_t{16384} * 16384;
  const auto* bytes = reinterpret_cast<const stbi_uc*>(image.data());
  const auto size = static_cast<int>(image.size());
  Pixels pixels;
  if (image.size() <= std::numeric_limits<int>::max() &&
      stbi_info_from_memory(bytes, size, &pixels.width, &pixels.height, &pixels.channels) != 0 &&
      pixels.width != 0 && pixels.height != 0 &&
      std::abs(std::int64_t{pixels.width} * pixels.height) <= most_pixels) {
    pixels.bytes.reset(stbi_load_from_memory(bytes, size, &pixels.width, &pixels.height,
                                             &pixels.channels, channels));
    pixels.channels = channels != 0 ? channels : pixels.channels;
  }
  return pixels;
}

std::optional<std::string> encode_png(const Pixels& pixels) {
  std::string png;
  const auto take = [](void* target, void* data, int length) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), length);
  };
  if (!pixels.bytes || stbi_write_png_to_func(take, &png, pixels.width, pixels.height,
                                              pixels.channels, pixels.bytes.get(), 0) == 0) {
    return std::nullopt;
  }
  return png;
}

}  // namespace

AlphaImage alpha_of(std::string_view image) {
  const Pixels pixels =
      image.starts_with(png_signature) ? decode(image, STBI_grey_alpha) : Pixels();
  if (!pixels.bytes) {
    return {};
  }
  std::vector<std::uint8_t> alpha(static_cast<std::size_t>(pixels.width) * pixels.height);
  for (std::size_t pixel = 0; pixel < alpha.size(); ++pixel) {
    alpha[pixel] = pixels.bytes.get()[2 * pixel + 1];
  }
  return {pixels.width, pixels.height, std::move(alpha)};
}

std::string media_type(std::string_view image) {
  using std::string_view_literals::operator""sv;
  for (const auto& [start, type] : {std::pair(png_signature, "image/png"),
                                    {"\xFF\xD8\xFF"sv, "image/jpeg"},
                                    {"\xABKTX 20\xBB\r\n\x1A\n"sv, "image/ktx2"},
                                    {"DDS \x7C\0\0\0"sv, "image/vnd-ms.dds"}}) {
    if (image.starts_with(start)) {
      return type;
    }
  }
  if (image.starts_with("RIFF") && image.find("WEBPVP8") == 8) {
    return "image/webp";
  }
  return image.substr(0, 12).ends_with("ftypavif") ? "image/avif" : "";
}

std::optional<std::string> as_gltf_image(std::string_view image) {
  const std::string type = media_type(image);
  const bool needs_extension = !type.empty() && type != "image/png" && type != "image/jpeg";
  return needs_extension ? std::string(image) : as_png_or_jpeg(image);
}

std::optional<std::string> as_png_or_jpeg(std::string_view image) {
  if (const std::string type = media_type(image); type == "image/png" || type == "image/jpeg") {
    return type == "image/png" ? whole_png(image) : whole_jpeg(image);
  }
  return encode_png(decode(image, 0));
}

std::optional<std::string> with_alpha(std::string_view image, std::string_view alpha) {
  const Pixels pixels = decode(image, STBI_rgb_alpha);
  const Pixels grey = decode(alpha, STBI_grey);
  if (!pixels.bytes || !grey.bytes || pixels.width != grey.width || pixels.height != grey.height) {
    return std::nullopt;
  }
  for (std::size_t pixel = 0; pixel < static_cast<std::size_t>(grey.width) * grey.height; ++pixel) {
    pixels.bytes.get()[4 * pixel + 3] = grey.bytes.get()[pixel];
  }
  return encode_png(pixels);
}

}  // namespace flounce
