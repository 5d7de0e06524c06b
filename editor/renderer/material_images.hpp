#pragma once

#include <map>

#include "flounce/model.hpp"
#include "renderer/gl_objects.hpp"

namespace flounce::editor {

/// A material's textures on the GPU, each 0 where it has none or that cannot be read. Colours are
/// sampled as linear, but MMD's as they are stored.
struct MaterialImages {
  GLuint base = 0;
  bool base_has_alpha = false;
  GLuint emissive = 0;
  GLuint shade = 0;
  GLuint shading_shift = 0;
  GLuint sphere = 0;  ///< MToon's matcap, or MMD's sphere map.
  GLuint rim = 0;
  GLuint outline_width = 0;
  GLuint uv_animation_mask = 0;
  GLuint toon = 0;
};

/// Owns one model's textures, and uploads each when a material first asks for it.
class ModelImages {
 public:
  [[nodiscard]] MaterialImages of(const Model& model, const Material& material);

 private:
  struct Image {
    gl::Object texture;
    bool has_alpha = false;
  };

  [[nodiscard]] const Image& find(const Model& model, Index texture, GLint format);
  [[nodiscard]] GLuint find_shared_toon(int number);

  std::map<std::pair<Index, GLint>, Image> images_;
  std::map<int, gl::Object> shared_toons_;
};

/// Makes a texture, with mipmaps, of rows of RGBA from the top.
[[nodiscard]] gl::Object upload_image(const void* pixels, const glm::ivec2& size,
                                      GLint format = GL_RGBA8);

}  // namespace flounce::editor
