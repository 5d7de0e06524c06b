#include "renderer/surface_painter.hpp"

#include <algorithm>
#include <tuple>

namespace flounce::editor {
namespace {

constexpr float nearly_clear = 0.004F;
constexpr float nearly_opaque = 0.98F;

/// MToon's authors order their blended materials. The solid parts of others are drawn as opaque, so
/// that only their soft edges depend on the order of the meshes.
bool is_blended_whole(const Material& material) { return material.blended && material.mtoon; }

bool writes_depth(const Material& material) {
  return material.mtoon ? material.mtoon->transparent_with_z_write : material.mmd.has_value();
}

/// MMD calls every material blended, though most are not.
bool is_all_solid(const Surface& surface) {
  const Material& material = *surface.material;
  return material.mmd && material.base_color.a >= nearly_opaque && !surface.images.base_has_alpha;
}

bool has_faint_outline(const Material& material) {
  return material.mmd && material.mmd->colors.outline_color.a < nearly_opaque;
}

}  // namespace

void SurfacePainter::paint_solid() const {
  glDisable(GL_BLEND);
  for (const Surface& surface : surfaces_.all()) {
    const Material& material = *surface.material;
    if (surface.layer != Layer::figures || is_blended_whole(material)) {
      continue;
    }
    Pass pass{.from = material.blended ? nearly_opaque : material.alpha_cutoff, .is_opaque = true};
    paint(surface, pass);
    if (has_outline(material) && !has_faint_outline(material)) {
      pass.is_outline = true;
      paint(surface, pass);
    }
  }
  glEnable(GL_BLEND);
}

void SurfacePainter::paint_blended(const View& view) const {
  std::vector<const Surface*> queue;
  for (const Surface& surface : surfaces_.all()) {
    if (surface.layer == Layer::figures && surface.material->blended) {
      queue.push_back(&surface);
    }
  }
  // MToon's render queue, then the farthest figure first, and then the file's order.
  std::ranges::stable_sort(queue, {}, [&](const Surface* surface) {
    const Material& material = *surface->material;
    return std::tuple(!writes_depth(material),
                      material.mtoon ? material.mtoon->render_queue_offset : 0,
                      glm::dot(glm::vec3(surface->to_local[3]), view.axes[2]));
  });
  for (const Surface* surface : queue) {
    const Material& material = *surface->material;
    glDepthMask(writes_depth(material) ? GL_TRUE : GL_FALSE);
    Pass pass{.from = std::max(material.alpha_cutoff, nearly_clear),
              .to = is_blended_whole(material) ? Pass::any_alpha : nearly_opaque};
    if (!is_all_solid(*surface)) {
      paint(*surface, pass);
    }
    if (has_outline(material) && (!is_all_solid(*surface) || has_faint_outline(material))) {
      pass.is_outline = true;
      paint(*surface, pass);
    }
  }
  glDepthMask(GL_TRUE);
}

// Depth first and then colour, so that a see-through shape shows only its nearest skin.
void SurfacePainter::paint(Layer layer) const {
  const auto paint_layer = [&] {
    for (const Surface& surface : surfaces_.all()) {
      if (surface.layer == layer) {
        const Material& material = *surface.material;
        paint(surface, {.from = material.blended ? 0.5F : material.alpha_cutoff});
      }
    }
  };
  if (layer == Layer::ghosts) {
    // Pushed back, a ghost shows only where the physics has moved the skin away.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0F, 64.0F);
  }
  if (layer != Layer::gizmos) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    paint_layer();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }
  paint_layer();
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void SurfacePainter::paint(const Surface& surface, const Pass& pass) const {
  if (pass.is_outline || !(surface.material->double_sided || surface.is_cloth)) {
    glEnable(GL_CULL_FACE);
    glCullFace(pass.is_outline ? GL_FRONT : GL_BACK);
  }
  shading_.use(surface, pass);
  surfaces_.draw(surface);
  glDisable(GL_CULL_FACE);
}

}  // namespace flounce::editor
