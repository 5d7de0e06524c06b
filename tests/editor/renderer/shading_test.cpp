// Each shading model against its formula, at the middle of a card that is seen head on.
#include <gmock/gmock.h>

#include <glm/gtc/color_space.hpp>

#include "pictures.hpp"
#include "renderer/surface_shaders.hpp"

namespace flounce::editor {
namespace {

using glm::vec3;

MATCHER_P(is_srgb, expected,
          "is " + ::testing::PrintToString(
                      QColor::fromRgbF(expected.r, expected.g, expected.b).name().toStdString())) {
  *result_listener << arg.name().toStdString();
  const vec3 seen(arg.red(), arg.green(), arg.blue());
  return glm::all(
      glm::lessThan(glm::abs(seen - 255.0F * glm::clamp(expected, 0.0F, 1.0F)), vec3(2.0F)));
}

auto is_linear(const vec3& color) { return is_srgb(glm::convertLinearToSRGB(color)); }

/// The normal whose cosine with the light is this, on the way from the light past the eye.
vec3 normal_at(float cosine) {
  const vec3 aside = glm::normalize(vec3(0, 0, 1) - shaders::key_light * shaders::key_light.z);
  return cosine * shaders::key_light + std::sqrt(1.0F - cosine * cosine) * aside;
}

class Shades : public Pixels {
 protected:
  Shades() {
    camera = {.target = {0, 1, 0}, .yaw = 0, .pitch = 0, .distance = 4, .size = camera.size};
  }

  QColor seen(const Material& material, const vec3& normal = {0, 0, 1}, double time = 0.0) {
    auto model = std::make_shared<Model>(card(material));
    model->meshes[0].normals.assign(4, normal);
    model->meshes[0].uvs.assign(4, {0.5F, 0.25F});
    model->textures = {halves({128, 64, 192}, {32, 160, 96})};
    const std::vector<Transform> pose = rest_pose(*model);
    return at(draw(DrawList{.figures = {{.model = model, .pose = pose}}, .time = time}),
              camera.target);
  }

  const vec3 top = vec3(128, 64, 192) / 255.0F;  ///< Of texture 0, where the card samples it.
  const vec3 bottom = vec3(32, 160, 96) / 255.0F;
  const vec3 base{0.8F, 0.6F, 0.4F};
  const glm::vec4 black{0, 0, 0, 1};
};

TEST_F(Shades, UnlitIsItsColourAtAnyAngle) {
  for (const float cosine : {1.0F, -0.3F}) {
    EXPECT_THAT(
        seen({.base_color = {base, 1}, .base_color_texture = 0, .unlit = true}, normal_at(cosine)),
        is_linear(base * glm::convertSRGBToLinear(top)));
  }
}

TEST_F(Shades, PlainSkinTurnsRosyInTheShadeAndAGlowAdds) {
  const Material skin{.base_color = {1.0F, 0.8F, 0.7F, 1.0F}};
  const QColor cheek = seen(skin);
  const QColor jaw = seen(skin, glm::normalize(vec3(0, -1, 0.6)));
  EXPECT_LT(jaw.value(), cheek.value() - 10);
  EXPECT_GT(jaw.hsvSaturation(), 1.3 * cheek.hsvSaturation());

  const Material lamp{.base_color = black, .emissive_color = base, .emissive_texture = 0};
  EXPECT_THAT(seen(lamp, glm::normalize(vec3(0.4, -0.4, 1))),
              is_linear(base * glm::convertSRGBToLinear(top)));
}

TEST_F(Shades, MToonBlendsFromShadeToLitByItsShiftAndToony) {
  const vec3 shade(0.1F, 0.2F, 0.7F);
  const auto linearstep = [](float a, float b, float t) {
    return std::clamp((t - a) / (b - a), 0.0F, 1.0F);
  };
  for (const auto& [cosine, shift, toony, from_image] :
       std::vector<std::array<float, 4>>{{0.9F, 0, 0.9F, 0},
                                         {-0.2F, 0, 0.9F, 0},
                                         {0.05F, 0, 0.9F, 0},
                                         {0.5F, -0.4F, 0.5F, 0},
                                         {0.1F, 0, 0, -0.8F},
                                         {0.02F, 0, 1, 0}}) {
    const MToon toon{.shade_color = shade,
                     .shade_texture = 0,
                     .shading_shift = shift,
                     .shading_shift_texture = 0,
                     .shading_shift_scale = from_image,
                     .shading_toony = toony};
    const float lit = linearstep(toony - 1, 1 - toony, cosine + shift + from_image * top.r);
    EXPECT_THAT(seen({.base_color = {base, 1}, .mtoon = toon}, normal_at(cosine)),
                is_linear(glm::mix(shade * glm::convertSRGBToLinear(top), base, lit)))
        << cosine;
  }
}

TEST_F(Shades, MToonAddsItsRimMatcapAndEmission) {
  const MToon toon{.shade_color = vec3(0),
                   .matcap_color = vec3(0.5F),
                   .matcap_texture = 0,
                   .rim_color = base,
                   .rim_texture = 0,
                   .rim_fresnel_power = 2,
                   .rim_lift = 0.3F};
  const vec3 glow(0.1F, 0.02F, 0.0F);
  for (const float up : {0.8F, -0.8F}) {
    const vec3 matcap = glm::convertSRGBToLinear(up > 0 ? top : bottom);
    const vec3 rim = 0.5F * matcap + base * std::pow(1 - 0.6F + 0.3F, 2.0F);
    EXPECT_THAT(seen({.base_color = black, .emissive_color = glow, .mtoon = toon}, {0, up, 0.6F}),
                is_linear(rim * glm::convertSRGBToLinear(top) + glow));
  }
}

TEST_F(Shades, MToonScrollsAndTurnsItsImage) {
  const Material scrolls{.base_color_texture = 0, .mtoon = MToon{.uv_scroll_speed = {0, 0.25F}}};
  EXPECT_THAT(seen(scrolls, {0, 0, 1}, 2.0), is_srgb(bottom));
  const Material turns{.base_color_texture = 0, .mtoon = MToon{.uv_rotation_speed = 1}};
  EXPECT_THAT(seen(turns, {0, 0, 1}, 3.0), is_srgb(bottom));
  EXPECT_THAT(seen(turns, {0, 0, 1}, 6.0), is_srgb(top));
}

TEST_F(Shades, MToonsQueueAndDepthWritesDecideWhatIsOnTop) {
  // Red is in front of blue, and first in the file.
  const auto on_top = [&](const MToon& red, const MToon& blue) {
    Model model = card({.base_color = {1, 0, 0, 1}, .blended = true, .mtoon = red});
    model.materials.push_back({.base_color = {0, 0, 1, 1}, .blended = true, .mtoon = blue});
    Mesh behind = model.meshes[0];
    behind.material = 1;
    behind.skin[0].inverse_bind[3].z = -0.1F;
    model.meshes.push_back(behind);
    return at(draw(model), camera.target);
  };
  EXPECT_EQ(on_top({}, {}), Qt::blue);
  EXPECT_EQ(on_top({}, {.render_queue_offset = -1}), Qt::red);
  EXPECT_EQ(on_top({.transparent_with_z_write = true}, {}), Qt::red);
  EXPECT_EQ(on_top({.render_queue_offset = -9},
                   {.transparent_with_z_write = true, .render_queue_offset = 9}),
            Qt::red);
}

TEST_F(Shades, MmdMultipliesItsImageSphereAndToonInSrgbAndAddsItsHighlight) {
  const glm::vec4 lit = glm::convertSRGBToLinear(glm::vec4(base, 1));
  const auto mmd = [&](const MmdShading& shading, const vec3& normal) {
    return seen({.base_color = lit, .base_color_texture = 0, .blended = true, .mmd = shading},
                normal);
  };
  EXPECT_THAT(mmd({}, normal_at(-0.3F)), is_srgb(base * top));
  EXPECT_THAT(mmd({.toon_texture = 0}, normal_at(0.3F)), is_srgb(base * top * top));
  EXPECT_THAT(mmd({.toon_texture = 0}, normal_at(-0.3F)), is_srgb(base * top * bottom));
  EXPECT_THAT(mmd({.shared_toon = 1}, normal_at(0.3F)), is_srgb(base * top));
  EXPECT_THAT(mmd({.shared_toon = 1}, normal_at(-0.3F)), is_srgb(base * top * 205.0F / 255.0F));
  EXPECT_THAT(mmd({.sphere_map = SphereMap::multiply, .sphere_texture = 0}, {0, 0.6F, 0.8F}),
              is_srgb(base * top * top));
  MmdShading adds{.sphere_map = SphereMap::add, .sphere_texture = 0};
  EXPECT_THAT(mmd(adds, {0, -0.6F, 0.8F}), is_srgb(base * top + bottom));
  adds.colors.sphere_tint = {1, 0.5F, 0, 0.5F};
  EXPECT_THAT(mmd(adds, {0, -0.6F, 0.8F}), is_srgb(base * top + bottom * vec3(0.5F, 0.25F, 0)));
  const float halfway = glm::normalize(shaders::key_light + vec3(0, 0, 1)).z;
  EXPECT_THAT(mmd({.colors = {.specular = vec3(0.5F), .shininess = 20}}, {0, 0, 1}),
              is_srgb(base * top + 0.5F * 0.6F * std::pow(halfway, 20.0F)));
}

TEST_F(Shades, AToonWhoseImageIsLostIsLitAsPlain) {
  const Material lost{
      .base_color = {base, 1}, .base_color_texture = 0, .blended = true, .mmd = MmdShading{}};
  Model model = card(lost);
  model.textures = {{.file = "absent.png"}};
  model.meshes[0].normals.assign(4, normal_at(0.2F));
  EXPECT_EQ(at(draw(model), camera.target), seen({.base_color = {base, 1}}, normal_at(0.2F)));
}

TEST_F(Shades, NoBackgroundLeavesStraightAlphaAndAColourIsFlat) {
  const auto model = std::make_shared<Model>(
      textured_card({255, 128, 0, 102}, {255, 128, 0}, {.blended = true, .unlit = true}));
  const std::vector<Transform> pose = rest_pose(*model);
  camera.yaw = camera.pitch = 20;
  DrawList list{.figures = {{.model = model, .pose = pose}}, .background = no_background};
  const QImage clear = draw(list);
  EXPECT_EQ(at(clear, upper).alpha(), 102);
  EXPECT_EQ(at(clear, lower).alpha(), 255);
  list.background = glm::vec4(0, 0, 1, 1);
  const QImage keyed = draw(list);
  int edges = 0;
  for (int i = 0; i < 160 * 160; ++i) {
    const QColor pixel = clear.pixelColor(i % 160, i / 160);
    const float alpha = pixel.alphaF();
    ASSERT_THAT(keyed.pixelColor(i % 160, i / 160), is_srgb(vec3(alpha, 0.5F * alpha, 1 - alpha)));
    if (alpha > 0.0F) {  // Both it and alpha were rounded to 8 bits before the division.
      ASSERT_NEAR(pixel.red(), 255, 1.0F / alpha);
      ASSERT_NEAR(pixel.green(), 128, 1.5F / alpha);
      ASSERT_EQ(pixel.blue(), 0);
    }
    edges += alpha > 0.45F && alpha < 0.9F ? 1 : 0;
  }
  EXPECT_GT(edges, 20);
}

}  // namespace
}  // namespace flounce::editor
