#pragma once

#include <gtest/gtest.h>

#include <QImage>

#include "capture/studio.hpp"

namespace flounce::editor {

/// How many pixels of two pictures of one size differ plainly: by over a tenth, in some channel.
int differing_pixels(const QImage& a, const QImage& b);

/// An image whose upper half is of one colour and lower half of another.
Texture halves(QColor upper, QColor lower);

/// A square of side 1 that faces +Z, a metre above the ground.
Model card(const Material& material);
/// One with such an image.
Model textured_card(QColor upper, QColor lower, Material material = {});

class Pixels : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(studio_) << to_string(studio_.diagnostics); }

  QImage draw(const DrawList& list) { return (*studio_)->shoot(list, camera); }
  QImage draw(Model model, const glm::dmat4& to_world = glm::dmat4(1.0)) {
    const std::vector<Transform> pose = rest_pose(model);
    return draw(DrawList{.figures = {{std::make_shared<Model>(std::move(model)), to_world, pose}}});
  }
  [[nodiscard]] QColor at(const QImage& image, const glm::dvec3& point) const {
    const glm::ivec2 pixel(camera.project(point));
    return image.pixelColor(pixel.x, pixel.y);
  }

  Camera camera{.target = {0, 0.7, 0}, .yaw = 0, .pitch = 15, .distance = 4, .size = {160, 160}};
  const glm::dvec3 upper{0.1, 1.25, 0.0};
  const glm::dvec3 lower{0.1, 0.75, 0.0};

 private:
  Result<std::unique_ptr<Studio>> studio_ = Studio::open(camera.size);
};

}  // namespace flounce::editor
