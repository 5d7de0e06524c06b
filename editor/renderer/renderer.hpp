#pragma once

#include <memory>

#include "flounce/diagnostics.hpp"
#include "renderer/camera.hpp"
#include "renderer/draw_list.hpp"

namespace flounce::editor {

/// Draws with OpenGL 3.3 core. Its context must be current whenever it is made, used or destroyed.
class Renderer {
 public:
  /// An error if the context cannot do what is needed.
  [[nodiscard]] static Result<Renderer> create();

  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Fills a single-sampled framebuffer of the camera's size times `pixel_ratio`, anti-aliased
  /// and with premultiplied alpha.
  void draw(const DrawList& list, const Camera& camera, unsigned framebuffer,
            double pixel_ratio = 1.0);

 private:
  struct Impl;
  explicit Renderer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce::editor
