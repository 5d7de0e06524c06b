// The renderer's pixels, on models made in memory.
#include <gmock/gmock.h>
#include <webp/encode.h>

#include <glm/ext/matrix_transform.hpp>

#include "pictures.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

MATCHER_P(has_hue, hue, "") {
  return std::abs(std::remainder(arg.hsvHue() - hue, 360.0)) < 10.0 && arg.hsvSaturation() > 180;
}

TEST_F(Pixels, ATextureIsTheRightWayUpAndGoesWithItsModel) {
  for (const int hue : {0, 120, 0, 120}) {
    const QImage image = draw(textured_card(QColor::fromHsv(hue, 255, 255), Qt::blue));
    EXPECT_THAT(at(image, upper), has_hue(hue));
    EXPECT_THAT(at(image, lower), has_hue(240));
  }
}

TEST_F(Pixels, TexturesAreSrgbAndOtherColoursLinear) {
  const float linear = std::pow((128.0F / 255.0F + 0.055F) / 1.055F, 2.4F);
  const glm::vec4 grey(linear, linear, linear, 1.0F);
  Model painted = card({});
  painted.meshes[0].colors.assign(4, grey);
  const int textured = at(draw(textured_card({128, 128, 128}, Qt::black)), upper).green();
  EXPECT_NEAR(at(draw(card({.base_color = grey})), upper).green(), textured, 1);
  EXPECT_NEAR(at(draw(painted), upper).green(), textured, 1);
}

TEST_F(Pixels, ATextureIsMovedAndWrappedAsItsMaterialSays) {
  const glm::mat3 half_down(1, 0, 0, 0, 1, 0, 0, 0.5F, 1);
  const QImage repeated = draw(textured_card(Qt::red, Qt::blue, {.uv_transform = half_down}));
  EXPECT_THAT(at(repeated, upper), has_hue(240));
  EXPECT_THAT(at(repeated, lower), has_hue(0));
  const Material clamped{.uv_transform = half_down,
                         .wrap = {TextureWrap::clamp, TextureWrap::clamp}};
  EXPECT_THAT(at(draw(textured_card(Qt::red, Qt::blue, clamped)), lower), has_hue(240));
}

TEST_F(Pixels, AWebpImageIsDrawn) {
  const std::array<std::uint8_t, 3> green{0, 255, 0};
  std::uint8_t* webp = nullptr;
  const std::size_t size = WebPEncodeLosslessRGB(green.data(), 1, 1, 3, &webp);
  const auto bytes = std::as_bytes(std::span(webp, size));
  Model model = card({.base_color_texture = 0});
  model.textures = {{.bytes = {bytes.begin(), bytes.end()}}};
  WebPFree(webp);
  EXPECT_THAT(at(draw(model), upper), has_hue(120));
}

TEST_F(Pixels, AJpegTakesTheAlphaThatWasSplitFromIt) {
  testing::ScratchFolder folder;
  const auto write = [&](const char* name, const Texture& image) {
    return folder.write(name,
                        {reinterpret_cast<const char*>(image.bytes.data()), image.bytes.size()});
  };
  Model model = card({.base_color_texture = 0, .alpha_cutoff = 0.5F});
  model.textures = {{.file = write("a.b.jpga.jpg", halves(Qt::red, Qt::red))}};
  EXPECT_THAT(at(draw(model), upper), has_hue(0));
  write("a.b.alpha.png", halves(Qt::black, Qt::white));
  EXPECT_EQ(at(draw(model), upper), at(draw(DrawList{}), upper));
  EXPECT_THAT(at(draw(model), lower), has_hue(0));
}

TEST_F(Pixels, MorphsMoveAnImageAndFadeAMaterial) {
  Model model = textured_card(Qt::red, Qt::blue, {.blended = true, .mmd = MmdShading{}});
  model.morphs = {{"scroll"}, {"hide"}};
  model.meshes[0].morph_targets = {
      {.positions = SparseVector<glm::vec3>::of(4), .uvs = std::vector(4, glm::vec2(0, 0.5F))}};
  model.material_morphs = {{.morph = 1, .multiplies = true, .colors = {.diffuse = {1, 1, 1, 0}}}};
  const std::vector<Transform> pose = rest_pose(model);
  const auto seen = [&](const std::vector<float>& weights) {
    return at(draw(DrawList{.figures = {{.model = std::make_shared<Model>(model),
                                         .pose = pose,
                                         .morph_weights = weights}}}),
              upper);
  };
  EXPECT_THAT(seen({1, 0}), has_hue(240));
  EXPECT_EQ(seen({0, 1}), at(draw(DrawList{}), upper));
}

TEST_F(Pixels, AMissingOrBrokenTextureLeavesThePlainColour) {
  for (const Texture& texture : {Texture{.file = "absent.png"}, Texture{.bytes = {std::byte{7}}}}) {
    Model model = card({.base_color = {0, 1, 0, 1}, .base_color_texture = 0});
    model.textures = {texture};
    EXPECT_THAT(at(draw(model), upper), has_hue(120));
  }
}

TEST_F(Pixels, AlphaCutsOrBlendsOnlyWhereTheMaterialSays) {
  const QColor faint(255, 0, 0, 64);
  const QColor backdrop = at(draw(DrawList{}), upper);
  const QColor opaque = at(draw(textured_card(faint, Qt::red)), upper);
  EXPECT_THAT(opaque, has_hue(0));
  const QImage cut = draw(textured_card(faint, Qt::red, {.alpha_cutoff = 0.5F}));
  EXPECT_EQ(at(cut, upper), backdrop);
  EXPECT_THAT(at(cut, lower), has_hue(0));
  EXPECT_NEAR(at(draw(textured_card(faint, Qt::red, {.blended = true})), upper).red(),
              0.25 * opaque.red() + 0.75 * backdrop.red(), 2.0);
}

TEST_F(Pixels, MirroringDistanceAndScaleChangeNothing) {
  const Model model = textured_card(Qt::red, Qt::blue);
  const glm::dmat4 identity(1.0);
  const QImage plain = draw(model);
  EXPECT_EQ(differing_pixels(draw(model, glm::scale(identity, {-1.0, 1.0, 1.0})), plain), 0);

  Model mirrored_bone = model;
  mirrored_bone.bones[0].rest.scale.x = -1.0F;
  EXPECT_EQ(differing_pixels(draw(mirrored_bone), plain), 0);

  const glm::dvec3 far(1e5, 0.0, -1e5);
  camera.target = camera.target * 0.01 + far;
  camera.distance *= 0.01;
  const glm::dmat4 tiny_and_far = glm::scale(glm::translate(identity, far), glm::dvec3(0.01));
  EXPECT_EQ(differing_pixels(draw(model, tiny_and_far), plain), 0);
}

TEST_F(Pixels, ClothTakesItsMeshsPlaceAndTextureAndIsLitOnBothSides) {
  const auto model = std::make_shared<Model>(textured_card(Qt::red, Qt::blue));
  const Mesh& mesh = model->meshes[0];
  const ClothMesh cloth{.pieces = {{0, 0, 4, mesh.triangles}},
                        .uvs = mesh.uvs,
                        .colors = std::vector(4, glm::vec4(1.0F))};
  std::vector<glm::vec3> blown = mesh.positions;
  for (glm::vec3& position : blown) {
    position.x -= 0.6F;
  }
  const std::vector<Transform> pose = rest_pose(*model);
  const DrawList list{
      .figures = {{.model = model, .pose = pose, .cloths = {{&cloth, {blown, mesh.normals}}}}}};
  std::vector<int> reds;
  for (const double yaw : {0.0, 180.0}) {
    camera.yaw = yaw;
    const QImage image = draw(list);
    EXPECT_EQ(at(image, upper), at(draw(DrawList{}), upper));
    EXPECT_THAT(at(image, {-0.6, 0.75, 0.0}), has_hue(240));
    reds.push_back(at(image, {-0.6, 1.25, 0.0}).red());
  }
  EXPECT_NEAR(reds[0], reds[1], 3);
}

TEST_F(Pixels, AFlakeHasItsSizeAndTumblesAndADropIsAStreak) {
  camera.pitch = 0.0;
  const QImage bare = draw(DrawList{});
  const auto area = [&](const ParticleSprite& sprite, bool streak = false) {
    return differing_pixels(draw(DrawList{.particles = {{camera.target, streak, {sprite}}}}), bare);
  };
  const auto pixel = static_cast<float>(camera.pixel_size(camera.target));
  const double disc = 3.1416 * 20 * 20;  // Its soft edge adds up to 30%.
  EXPECT_NEAR(area({.radius = 20 * pixel}), 1.15 * disc, 0.15 * disc);
  EXPECT_LT(area({.radius = 20 * pixel, .axis = {1, 0, 0}}), 0.5 * disc);
  EXPECT_GT(area({.radius = 1e-6F}), 0);
  EXPECT_THAT(area({.radius = 1e-6F, .axis = {0, 40 * pixel, 0}}, true),
              ::testing::AllOf(::testing::Gt(25), ::testing::Lt(100)));
}

TEST_F(Pixels, WaterTintsOnlyWhatIsInItAndItsWavesTravel) {
  camera.pitch = 0.0;
  camera.target.y = 1.0;
  const Triangle wall{{{{-9.0, -9.0, 0.0}, {9.0, -9.0, 0.0}, {0.0, 9.0, 0.0}}}};
  DrawList list{.in_scene = {{wall}}};
  const QImage dry = draw(list);
  list.medium = {.surface = 0.9};
  const QImage wet = draw(list);
  EXPECT_EQ(at(wet, upper), at(dry, upper));
  EXPECT_LT(at(wet, {0, 0.2, 0}).red(), at(dry, {0, 0.2, 0}).red() - 25);

  list.medium.waves = {.amplitude = 0.2F, .frequency = 1.0F};
  const QImage start = draw(list);
  list.time = 0.5;
  EXPECT_GT(differing_pixels(draw(list), start), 100);
  list.time = 1.0;
  EXPECT_EQ(differing_pixels(draw(list), start), 0);
}

TEST_F(Pixels, AShadowLiesUnderWhatCastsIt) {
  const Triangle roof{{{{-0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}, {0.0, 0.5, -0.5}}}};
  const QImage bare = draw(DrawList{});
  const QImage shaded = draw(DrawList{.in_scene = {.triangles = {roof}}});
  EXPECT_LT(at(shaded, {0, 0, 0.1}).value(), at(bare, {0, 0, 0.1}).value() - 10);
  EXPECT_EQ(at(shaded, {0.9, 0, 0}), at(bare, {0.9, 0, 0}));

  const Triangle far_off{{{{0.0, 1e4, 0.0}, {1.0, 1e4, 0.0}, {0.0, 1e4, 1.0}}}};
  EXPECT_EQ(draw(DrawList{.in_scene = {.triangles = {roof, far_off}}}), shaded);
}

TEST_F(Pixels, LinesHaveTheirWidthAndHideOnlyInTheScene) {
  const Triangle wall{{{{-9.0, -9.0, 1.0}, {9.0, -9.0, 1.0}, {0.0, 9.0, 1.0}}}, {0, 0, 0, 1}};
  const Line line{{-50.0, 0.7, 0.0}, {50.0, 0.7, 0.0}, glm::vec4(1.0F), 6.0F};
  const QImage bare = draw(DrawList{.in_scene = {{wall}}});
  EXPECT_EQ(differing_pixels(draw(DrawList{.in_scene = {{wall}, {line}}}), bare), 0);
  EXPECT_EQ(differing_pixels(draw(DrawList{.in_scene = {{wall}}, .on_top = {{}, {line}}}), bare),
            6 * 160);
}

TEST_F(Pixels, PaintOnTheFarSideStaysHiddenWhileSolidsAreShownOnTop) {
  const auto across = [](double z) {
    return std::array<glm::dvec3, 3>{{{-1.0, 0.0, z}, {1.0, 0.0, z}, {0.0, 3.0, z}}};
  };
  constexpr glm::vec4 red(1.0F, 0.0F, 0.0F, 1.0F);
  DrawList list{.on_top = {.triangles = {{{{{0.8, 0.0, 0.0}, {0.9, 0.0, 0.0}, {0.9, 0.1, 0.0}}}}},
                           .tints = {{across(-0.1), {red, red, red}}}}};
  EXPECT_THAT(at(draw(list), lower), has_hue(0));
  list.in_scene.triangles = {{across(0.0), {0.0F, 0.0F, 1.0F, 1.0F}}};
  EXPECT_EQ(at(draw(list), lower), at(draw(DrawList{.in_scene = list.in_scene}), lower));
}

}  // namespace
}  // namespace flounce::editor
