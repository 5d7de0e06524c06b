#include "renderer/material_images.hpp"

#include <algorithm>

#include "renderer/bitmap.hpp"
#include "renderer/shared_toons.hpp"

namespace flounce::editor {

gl::Object upload_image(const void* pixels, const glm::ivec2& size, GLint format) {
  gl::Object texture(gl::Kind::texture);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  // Smaller levels than this bleed the patches of an atlas into one another.
  constexpr GLint coarsest_level = 4;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest_level);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return texture;
}

const ModelImages::Image& ModelImages::find(const Model& model, Index texture, GLint format) {
  const auto [entry, is_new] = images_.try_emplace({texture, format});
  if (is_new && texture < model.textures.size()) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (const Bitmap bitmap = read_bitmap(model.textures[texture], largest);
        !bitmap.pixels.empty()) {
      entry->second = {upload_image(bitmap.pixels.data(), bitmap.size, format),
                       std::ranges::any_of(bitmap.pixels, [](auto each) { return each.a < 255; })};
    }
  }
  return entry->second;
}

GLuint ModelImages::find_shared_toon(int number) {
  gl::Object& texture = shared_toons_[number];
  if (texture.name() == 0) {
    const Bitmap ramp = shared_toon(number);
    texture = upload_image(ramp.pixels.data(), ramp.size);
  }
  return texture.name();
}

MaterialImages ModelImages::of(const Model& model, const Material& material) {
  const auto color = [&](Index texture) {
    return find(model, texture, GL_SRGB8_ALPHA8).texture.name();
  };
  const auto stored = [&](Index texture) { return find(model, texture, GL_RGBA8).texture.name(); };
  const Image& base =
      find(model, material.base_color_texture, material.mmd ? GL_RGBA8 : GL_SRGB8_ALPHA8);
  MaterialImages images{.base = base.texture.name(),
                        .base_has_alpha = base.has_alpha,
                        .emissive = color(material.emissive_texture)};
  if (const std::optional<MToon>& toon = material.mtoon) {
    images.shade = color(toon->shade_texture);
    images.shading_shift = stored(toon->shading_shift_texture);
    images.sphere = color(toon->matcap_texture);
    images.rim = color(toon->rim_texture);
    images.outline_width = stored(toon->outline_width_texture);
    images.uv_animation_mask = stored(toon->uv_animation_mask_texture);
  } else if (const std::optional<MmdShading>& mmd = material.mmd) {
    images.sphere = stored(mmd->sphere_texture);
    images.toon =
        mmd->shared_toon != 0 ? find_shared_toon(mmd->shared_toon) : stored(mmd->toon_texture);
  }
  return images;
}

}  // namespace flounce::editor
