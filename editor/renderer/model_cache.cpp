#include "renderer/model_cache.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <fstream>
#include <limits>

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

/// Rows of RGBA from the top. Null if it is no image, or a side is longer than `largest`.
std::unique_ptr<std::uint8_t, void (*)(void*)> decode(std::span<const std::byte> bytes, int largest,
                                                      int& width, int& height) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto length = static_cast<int>(std::min(bytes.size(), max_image_bytes));
  const bool is_webp = WebPGetInfo(data, bytes.size(), &width, &height) != 0;
  int channels = 0;
  if (bytes.empty() ||
      (!is_webp && stbi_info_from_memory(data, length, &width, &height, &channels) == 0) ||
      std::max(width, height) > largest) {
    return {nullptr, stbi_image_free};
  }
  if (is_webp) {
    return {WebPDecodeRGBA(data, bytes.size(), &width, &height), WebPFree};
  }
  return {stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free};
}

gl::Object upload_image(std::span<const std::byte> bytes) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  int width = 0;
  int height = 0;
  const auto pixels = decode(bytes, largest, width, height);
  if (!pixels) {
    return {};
  }
  gl::Object texture(gl::Kind::texture);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               pixels.get());
  // Smaller levels than this bleed the patches of an atlas into one another.
  constexpr GLint coarsest_level = 4;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest_level);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return texture;
}

template <typename Element>
gl::Object upload(const std::vector<Element>& elements) {
  if (elements.empty()) {
    return {};
  }
  gl::Object buffer(gl::Kind::buffer);
  gl::fill(buffer, elements, GL_STATIC_DRAW);
  return buffer;
}

}  // namespace

const ModelBuffers& ModelCache::buffers_of(const std::shared_ptr<const Model>& model) {
  for (const ModelBuffers& entry : entries_) {
    if (entry.model.lock() == model) {
      return entry;
    }
  }
  ModelBuffers& entry = entries_.emplace_back(ModelBuffers{.model = model});
  for (const Mesh& mesh : model->meshes) {
    entry.meshes.push_back({upload(mesh.triangles), upload(mesh.uvs), upload(mesh.colors)});
  }
  entry.textures.resize(model->textures.size());
  for (const Material& material : model->materials) {
    const Index index = material.base_color_texture;
    if (index != no_index && entry.textures[index].name() == 0) {
      const Texture& texture = model->textures[index];
      entry.textures[index] = texture.bytes.empty() ? upload_image(read_bytes(texture.file))
                                                    : upload_image(texture.bytes);
    }
  }
  return entry;
}

void ModelCache::sweep() {
  entries_.remove_if([](const ModelBuffers& entry) { return entry.model.expired(); });
}

}  // namespace flounce::editor
