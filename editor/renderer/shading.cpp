#include "renderer/shading.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_inverse.hpp>

#include "renderer/stage_drawing.hpp"
#include "renderer/surface_shaders.hpp"

namespace flounce::editor {
namespace {

constexpr std::uint32_t white_pixel = 0xFFFFFFFF;
constexpr std::array clamped{TextureWrap::clamp, TextureWrap::clamp};

gl::Program program_of(const char* shading_model, Diagnostics& diagnostics) {
  return {shaders::surface_vertex, shaders::surface_fragment(shading_model), diagnostics};
}

/// The length of one of the model's metres in local space.
float metre_of(const Surface& surface) {
  return static_cast<float>(std::cbrt(std::abs(glm::determinant(glm::dmat3(surface.to_local)))));
}

}  // namespace

bool has_outline(const Material& material) {
  if (const std::optional<MToon>& toon = material.mtoon) {
    return !material.unlit && toon->outline_mode != OutlineWidth::none &&
           toon->outline_width > 0.0F;
  }
  return material.mmd && material.mmd->has_outline && material.mmd->colors.outline_width > 0.0F;
}

Shading::Shading(Diagnostics& diagnostics)
    : studio_(program_of(shaders::studio, diagnostics)),
      unlit_(program_of(shaders::unlit, diagnostics)),
      mtoon_(program_of(shaders::mtoon, diagnostics)),
      mmd_(program_of(shaders::mmd, diagnostics)),
      glass_(program_of(shaders::glass, diagnostics)),
      white_(upload_image(&white_pixel, {1, 1})) {}

void Shading::begin(const DrawList& list, const View& view, const Fog& fog) {
  time_ = static_cast<float>(list.time);
  std::vector<glm::dvec3> corners;
  for (const Triangle& triangle : list.poking_ball.triangles) {
    corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
  }
  const Ball ball = ball_around(corners);
  poke_ = {view.local(ball.center), ball.radius / view.camera.distance};
  for (const gl::Program* program : {&studio_, &unlit_, &mtoon_, &mmd_, &glass_}) {
    program->use();
    fog.apply(*program);
    program->set("to_clip", view.to_clip);
    program->set("axes", view.axes);
    program->set("lens", static_cast<float>(view.camera.size.y / view.camera.focal_length()));
    program->set("key", shaders::key_light);
    program->set("up", glm::vec3(0.0F, 1.0F, 0.0F) * view.axes);
  }
}

const gl::Program& Shading::program_for(const Surface& surface, const Pass& pass) const {
  const Material& material = *surface.material;
  if (surface.layer == Layer::ghosts || surface.layer == Layer::poking_ball) {
    return glass_;
  }
  // Flat shading counts on a painted image. Where that is lost, only light can show the form.
  if (material.base_color_texture != no_index && surface.images.base == 0 && !pass.is_outline) {
    return studio_;
  }
  if (material.unlit || surface.layer == Layer::gizmos) {
    return unlit_;
  }
  return material.mtoon ? mtoon_ : material.mmd ? mmd_ : studio_;
}

void Shading::use(const Surface& surface, const Pass& pass) const {
  // Screen widths hold until the view is this tall, and then shrink, or a far crowd would be all
  // ink; m.
  constexpr float tallest_view = 2.0F;
  const Material& material = *surface.material;
  const MaterialImages& images = surface.images;
  const gl::Program& program = program_for(surface, pass);
  program.use();
  program.set("to_local", surface.to_local);
  program.set("normal_to_local", glm::mat3(glm::inverseTranspose(glm::dmat3(surface.to_local))));
  program.set("uv_transform", material.uv_transform);
  program.set("base_color", material.base_color * surface.dye);
  const bool glow_is_lost = material.emissive_texture != no_index && images.emissive == 0;
  program.set("emissive_color", glow_is_lost ? glm::vec3(0.0F) : material.emissive_color);
  program.set("checks", surface.checks);
  program.set("alpha_range", glm::vec2(pass.from, pass.to));
  program.set("is_opaque", pass.is_opaque);
  program.set("is_outline", pass.is_outline);
  program.set("tallest_view", tallest_view * metre_of(surface));
  program.set("is_fogged", surface.layer != Layer::gizmos && &program != &glass_);
  program.set("poke", surface.layer == Layer::figures ? poke_ : glm::vec4(0.0F));
  bind(program, "base_image", 0, images.base, material.wrap);
  bind(program, "emissive_image", 1, images.emissive, material.wrap);
  bind(program, "outline_image", 2, images.outline_width, material.wrap);
  if (&program == &mtoon_ && material.mtoon) {
    set_mtoon(surface, *material.mtoon);
  } else if (&program == &mmd_ && material.mmd) {
    set_mmd(surface, *material.mmd);
  } else if (&program == &glass_) {
    set_glass(surface, pass);
  }
  glActiveTexture(GL_TEXTURE0);
}

void Shading::set_mtoon(const Surface& surface, const MToon& toon) const {
  const MaterialImages& images = surface.images;
  const std::array<TextureWrap, 2>& wrap = surface.material->wrap;
  bind(mtoon_, "shade_image", 3, images.shade, wrap);
  bind(mtoon_, "shift_image", 4, images.shading_shift, wrap);
  bind(mtoon_, "sphere_image", 5, images.sphere, clamped);
  bind(mtoon_, "rim_image", 6, images.rim, wrap);
  bind(mtoon_, "uv_mask_image", 7, images.uv_animation_mask, wrap);
  mtoon_.set("shade_color", toon.shade_color);
  mtoon_.set("shift", toon.shading_shift);
  mtoon_.set("shift_scale", images.shading_shift != 0 ? toon.shading_shift_scale : 0.0F);
  mtoon_.set("toony", toon.shading_toony);
  mtoon_.set("matcap_color", images.sphere != 0 ? toon.matcap_color : glm::vec3(0.0F));
  mtoon_.set("rim_color", toon.rim_color);
  mtoon_.set("rim_power", toon.rim_fresnel_power);
  mtoon_.set("rim_lift", toon.rim_lift);
  mtoon_.set("uv_motion", glm::vec3(toon.uv_scroll_speed, toon.uv_rotation_speed) * time_);
  const bool is_world = toon.outline_mode == OutlineWidth::world;
  const float unit = surface.metres_per_unit * metre_of(surface);
  mtoon_.set("world_width", is_world ? toon.outline_width * unit : 0.0F);
  mtoon_.set("screen_width", is_world ? 0.0F : toon.outline_width);
  mtoon_.set("outline_color", glm::vec4(toon.outline_color, 1.0F));
  mtoon_.set("outline_lighting", toon.outline_lighting_mix);
}

void Shading::set_mmd(const Surface& surface, const MmdShading& mmd) const {
  constexpr float light = 154.0F / 255.0F;  // MMD's own, which the base colour has had.
  // An edge of 1 is about a pixel wide on a whole figure, and two on a face.
  constexpr float edge_metres = 0.0006F;
  constexpr float edge_of_view = 1.0F / 800.0F;
  const MmdColors& colors = mmd.colors;
  const bool has_sphere = mmd.sphere_map != SphereMap::none && surface.images.sphere != 0;
  bind(mmd_, "sphere_image", 3, surface.images.sphere, clamped);
  bind(mmd_, "toon_image", 4, surface.images.toon, clamped);
  mmd_.set("base_color", glm::convertLinearToSRGB(surface.material->base_color));
  mmd_.set("image_weight", colors.texture_tint.a);
  mmd_.set("sphere_adds", mmd.sphere_map == SphereMap::add);
  mmd_.set("sphere_tint", has_sphere ? colors.sphere_tint : glm::vec4(0.0F));
  mmd_.set("toon_tint", colors.toon_tint);
  mmd_.set("specular", colors.specular * light);
  mmd_.set("shininess", std::max(colors.shininess, 0.0F));
  mmd_.set("world_width", colors.outline_width * edge_metres * metre_of(surface));
  mmd_.set("screen_width", colors.outline_width * edge_of_view);
  mmd_.set("outline_color", colors.outline_color);
}

void Shading::set_glass(const Surface& surface, const Pass& pass) const {
  constexpr glm::vec3 ghost(0.2F, 0.7F, 2.0F);
  constexpr glm::vec3 bubble(0.03F, 1.0F, 2.5F);
  glass_.set("opacity", surface.layer == Layer::ghosts ? ghost : bubble);
  glass_.set("cutoff", pass.from);
  glass_.set("alpha_range", glm::vec2(0.0F, Pass::any_alpha));
}

void Shading::bind(const gl::Program& program, const char* sampler, int unit, GLuint image,
                   const std::array<TextureWrap, 2>& wrap) const {
  constexpr std::array<GLint, 3> codes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  program.set(sampler, unit);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, image != 0 ? image : white_.name());
  if (image != 0) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, codes[static_cast<std::size_t>(wrap[0])]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, codes[static_cast<std::size_t>(wrap[1])]);
  }
}

}  // namespace flounce::editor
