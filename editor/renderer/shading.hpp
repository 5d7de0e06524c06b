#pragma once

#include "renderer/fog.hpp"
#include "renderer/surfaces.hpp"

namespace flounce::editor {

/// One drawing of a surface.
struct Pass {
  static constexpr float any_alpha = 1e9F;

  float from = 0.0F;  ///< Draws only where alpha is at least this, and below `to`.
  float to = any_alpha;
  bool is_opaque = false;   ///< Writes an alpha of 1.
  bool is_outline = false;  ///< The material must have one.
};

[[nodiscard]] bool has_outline(const Material& material);

/// Gives each surface the shading that its material asks for. The light rides with the camera, so
/// no side is ever dark.
class Shading {
 public:
  explicit Shading(Diagnostics& diagnostics);

  /// Takes what holds for a whole frame.
  void begin(const DrawList& list, const View& view, const Fog& fog);

  /// Puts the surface's program in use, with its uniforms and textures.
  void use(const Surface& surface, const Pass& pass) const;

 private:
  [[nodiscard]] const gl::Program& program_for(const Surface& surface, const Pass& pass) const;
  void set_mtoon(const Surface& surface, const MToon& toon) const;
  void set_mmd(const Surface& surface, const MmdShading& mmd) const;
  void set_glass(const Surface& surface, const Pass& pass) const;
  /// An image of 0 is white.
  void bind(const gl::Program& program, const char* sampler, int unit, GLuint image,
            const std::array<TextureWrap, 2>& wrap) const;

  gl::Program studio_;
  gl::Program unlit_;
  gl::Program mtoon_;
  gl::Program mmd_;
  gl::Program glass_;
  gl::Object white_;
  float time_ = 0.0F;     ///< s.
  glm::vec4 poke_{0.0F};  ///< The ball's centre and radius, in local space.
};

}  // namespace flounce::editor
