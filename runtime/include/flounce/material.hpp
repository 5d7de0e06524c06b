#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "flounce/glm.hpp"
#include "flounce/index.hpp"

// How a model is shaded, for whoever draws it. Textures count into Model::textures. Plain values
// that own what they hold: any threads may read one while none writes it.
namespace flounce {

/// An image as it is stored (PNG, JPEG, WebP, ...): in a file, or inside the model.
struct Texture {
  std::filesystem::path file;
  std::vector<std::byte> bytes;
  std::vector<std::byte> alpha_bytes{};  ///< Of alpha_file(), where a host has handed that over.

  /// Where a grey image of its alpha may lie, or empty. Models packed for the web by System
  /// Animator keep that of NAME.jpga.jpg in NAME.alpha.png.
  [[nodiscard]] std::filesystem::path alpha_file() const {
    return file.stem().extension() == ".jpga"
               ? (file.parent_path() / file.stem()).replace_extension(".alpha.png")
               : std::filesystem::path();
  }
};

enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

enum class OutlineWidth : std::uint8_t { none, world, screen };

/// The parameters of VRMC_materials_mtoon 1.0, to which VRM 0.x's are converted. Colours are
/// linear.
struct MToon {
  bool transparent_with_z_write = false;
  int render_queue_offset = 0;
  glm::vec3 shade_color{1.0F};
  Index shade_texture = no_index;
  float shading_shift = 0.0F;
  Index shading_shift_texture = no_index;
  float shading_shift_scale = 1.0F;
  float shading_toony = 0.9F;
  float gi_equalization = 0.9F;
  glm::vec3 matcap_color{1.0F};
  Index matcap_texture = no_index;
  glm::vec3 rim_color{0.0F};
  Index rim_texture = no_index;
  float rim_lighting_mix = 1.0F;
  float rim_fresnel_power = 5.0F;
  float rim_lift = 0.0F;
  OutlineWidth outline_mode = OutlineWidth::none;
  float outline_width = 0.0F;  ///< In the file's metres, or as a fraction of the screen's height.
  Index outline_width_texture = no_index;
  glm::vec3 outline_color{0.0F};
  float outline_lighting_mix = 1.0F;
  Index uv_animation_mask_texture = no_index;
  glm::vec2 uv_scroll_speed{0.0F};  ///< 1/s.
  float uv_rotation_speed = 0.0F;   ///< rad/s.
};

/// What an MMD material's morphs can change. Colours are sRGB, in which MMD shades.
struct MmdColors {
  glm::vec4 diffuse{1.0F};
  glm::vec3 specular{0.0F};
  float shininess = 0.0F;
  glm::vec3 ambient{0.0F};
  glm::vec4 outline_color{0.0F};
  float outline_width = 0.0F;
  glm::vec4 texture_tint{1.0F};
  glm::vec4 sphere_tint{1.0F};
  glm::vec4 toon_tint{1.0F};
};

enum class SphereMap : std::uint8_t { none, multiply, add };

struct MmdShading {
  MmdColors colors;
  bool has_outline = false;
  SphereMap sphere_map = SphereMap::none;
  Index sphere_texture = no_index;
  Index toon_texture = no_index;
  int shared_toon = 0;  ///< In place of a texture, MMD's own ramp 1 to 10; or 0.
};

struct Material {
  std::string name;
  glm::vec4 base_color{1.0F};  ///< Linear RGBA.
  Index base_color_texture = no_index;
  float alpha_cutoff = 0.0F;  ///< Less alpha than this is not drawn.
  bool blended = false;
  bool double_sided = false;
  glm::mat3 uv_transform{1.0F};  ///< Takes (u, v, 1) of Mesh::uvs into the base colour's image.
  std::array<TextureWrap, 2> wrap{};  ///< Of that image, across and down.
  bool unlit = false;
  glm::vec3 emissive_color{0.0F};  ///< Linear.
  Index emissive_texture = no_index;
  std::optional<MToon> mtoon{};
  std::optional<MmdShading> mmd{};
};

/// What a morph does to an MMD material at weight 1.
struct MaterialMorph {
  Index morph = 0;
  Index material = no_index;  ///< no_index for all.
  bool multiplies = false;    ///< Else it adds, after all that multiply.
  MmdColors colors;
};

}  // namespace flounce
