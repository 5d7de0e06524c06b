#pragma once

#include "renderer/shading.hpp"

namespace flounce::editor {

/// Draws surfaces and their outlines, in the order that their alpha needs. Each function expects
/// blending and depth writes to be on, and leaves them so.
class SurfacePainter {
 public:
  /// Both must outlive it.
  SurfacePainter(const Surfaces& surfaces, const Shading& shading)
      : surfaces_(surfaces), shading_(shading) {}

  /// What is opaque of the figures.
  void paint_solid() const;
  /// The rest of them, over all that is opaque.
  void paint_blended(const View& view) const;
  /// Any layer but the figures.
  void paint(Layer layer) const;

 private:
  void paint(const Surface& surface, const Pass& pass) const;

  const Surfaces& surfaces_;
  const Shading& shading_;
};

}  // namespace flounce::editor
