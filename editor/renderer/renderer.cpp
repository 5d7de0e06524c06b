#include "renderer/renderer.hpp"

#include <algorithm>

#include "renderer/floor_painter.hpp"
#include "renderer/particle_painter.hpp"
#include "renderer/stroke_painter.hpp"
#include "renderer/surface_painter.hpp"
#include "renderer/wave_painter.hpp"

namespace flounce::editor {
namespace {

/// Colour and depth with several samples a pixel.
class SampledTarget {
 public:
  void bind(const glm::ivec2& size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (size != size_) {
      size_ = size;
      attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
      attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    glViewport(0, 0, size.x, size.y);
  }

  void resolve_into(GLuint framebuffer) const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  }

 private:
  void attach(const gl::Object& buffer, GLenum format, GLenum place) const {
    constexpr GLsizei samples = 4;  // OpenGL 3.3 promises this many.
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_.x, size_.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.name());
  }

  gl::Object framebuffer_{gl::Kind::framebuffer};
  gl::Object color_{gl::Kind::renderbuffer};
  gl::Object depth_{gl::Kind::renderbuffer};
  glm::ivec2 size_{0};
};

/// Undoes whatever another painter in the same context may have left.
void reset_state() {
  for (const GLenum feature :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(feature);
  }
  glActiveTexture(GL_TEXTURE0);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
  // Shaders give straight alpha, and the framebuffer holds it premultiplied.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

struct Renderer::Impl {
  explicit Impl(Diagnostics& diagnostics)
      : floor(diagnostics),
        shading(diagnostics),
        strokes(diagnostics),
        sprites(diagnostics),
        waves(diagnostics) {}

  SampledTarget target;
  Surfaces surfaces;
  FloorPainter floor;
  Shading shading;
  StrokePainter strokes;
  ParticlePainter sprites;
  WavePainter waves;
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create() {
  Result<Renderer> result;
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    result.diagnostics.error("", "OpenGL 3.3 is needed, and this display does not offer it");
    return result;
  }
  GLint framebuffer = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
  auto impl = std::make_unique<Impl>(result.diagnostics);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  if (!result.diagnostics.has_errors()) {
    result.value = Renderer(std::move(impl));
  }
  return result;
}

void Renderer::draw(const DrawList& list, const Camera& camera, unsigned framebuffer,
                    double pixel_ratio) {
  auto& [target, surfaces, floor, shading, strokes, sprites, waves] = *impl_;
  const View view(camera, pixel_ratio);
  const Fog fog(list.medium, view);
  reset_state();
  surfaces.gather(list, view);
  if (const Background& color = list.background) {
    target.bind(view.pixels);
    glClearColor(color->r, color->g, color->b, color->a);
    glClear(GL_COLOR_BUFFER_BIT);
  } else {
    floor.cast_shadow(surfaces, list.ground, view);
    target.bind(view.pixels);
    floor.paint(list.ground, view, fog);
  }
  glClear(GL_DEPTH_BUFFER_BIT);

  glEnable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  shading.begin(list, view, fog);
  const SurfacePainter skins(surfaces, shading);
  skins.paint_solid();
  skins.paint(Layer::in_scene);
  skins.paint_blended(view);
  strokes.paint(list.in_scene, view);
  for (const ParticleBatch& batch : list.particles) {
    sprites.paint(batch, view, fog);
  }
  skins.paint(Layer::ghosts);
  skins.paint(Layer::poking_ball);
  waves.paint(list.medium, list.time, view, fog);
  strokes.paint_on_surfaces(list.on_top, view);

  if (!list.on_top.triangles.empty()) {
    glClear(GL_DEPTH_BUFFER_BIT);
    skins.paint(Layer::on_top);
  }
  glDisable(GL_DEPTH_TEST);
  strokes.paint(list.on_top, view);
  skins.paint(Layer::gizmos);
  strokes.paint(list.gizmos, view);

  glDisable(GL_BLEND);
  glFrontFace(GL_CCW);
  glBindVertexArray(0);
  glUseProgram(0);
  target.resolve_into(framebuffer);
}

}  // namespace flounce::editor
