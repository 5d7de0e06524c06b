#include "pictures.hpp"

#include <gmock/gmock.h>

#include <QBuffer>
#include <QGuiApplication>
#include <algorithm>

namespace flounce::editor {

int differing_pixels(const QImage& a, const QImage& b) {
  EXPECT_FALSE(a.isNull());
  EXPECT_EQ(a.size(), b.size());
  int count = 0;
  for (int y = 0; y < std::min(a.height(), b.height()); ++y) {
    for (int x = 0; x < std::min(a.width(), b.width()); ++x) {
      const QRgb p = a.pixel(x, y);
      const QRgb q = b.pixel(x, y);
      const int most = std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                                 std::abs(qBlue(p) - qBlue(q))});
      count += most > 25 ? 1 : 0;
    }
  }
  return count;
}

Model card(const Material& material) {
  return {.bones = {{.name = "card"}},
          .meshes = {{.node = 0,
                      .material = 0,
                      .positions = {{-0.5, 0.5, 0}, {0.5, 0.5, 0}, {0.5, 1.5, 0}, {-0.5, 1.5, 0}},
                      .normals = std::vector(4, glm::vec3(0, 0, 1)),
                      .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                      .triangles = {{0, 1, 2}, {0, 2, 3}},
                      .skin = {{}},
                      .influences = std::vector(4, Influence{0, 1.0F})}},
          .materials = {material}};
}

Texture halves(QColor upper, QColor lower) {
  QImage image(32, 32, QImage::Format_ARGB32);
  for (int i = 0; i < 32 * 32; ++i) {
    image.setPixelColor(i % 32, i / 32, i / 32 < 16 ? upper : lower);
  }
  QBuffer png;
  image.save(&png, "PNG");
  const auto bytes = std::as_bytes(std::span(png.data().constData(), png.data().size()));
  return {.bytes = {bytes.begin(), bytes.end()}};
}

Model textured_card(QColor upper, QColor lower, Material material) {
  material.base_color_texture = 0;
  Model model = card(material);
  model.textures = {halves(upper, lower)};
  return model;
}

}  // namespace flounce::editor

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  const QGuiApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
