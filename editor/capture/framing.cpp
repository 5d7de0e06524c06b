#include "capture/framing.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace flounce::editor {

Framing::Framing(const Camera& camera, double fraction)
    : camera_(camera), slope_(fraction * camera.size / 2.0 / camera.focal_length()) {}

void Framing::include(std::span<const glm::dvec3> points) {
  const glm::dmat3 axes = camera_.axes();
  for (const glm::dvec3& point : points) {
    const glm::dvec3 seen = point * axes;
    const glm::dvec3 lean(slope_ * seen.z, 0.0);
    upper_ = glm::max(upper_, lean + seen);
    lower_ = glm::max(lower_, lean - seen);
  }
}

// A point is in view when |x - eye.x| <= slope·(eye.z - z). The two sides of that, at their
// tightest, give eye.x = (upper - lower) / 2 and eye.z = (upper + lower) / (2·slope).
Camera Framing::camera() const {
  if (upper_.z == none) {
    return camera_;
  }
  const glm::dvec3 middle = (upper_ - lower_) / 2.0;
  const glm::dvec2 back = glm::dvec2(upper_ + lower_) / (2.0 * slope_);
  const double distance = std::max({back.x, back.y, upper_.z}) - middle.z;
  Camera camera = camera_;
  camera.target = camera_.axes() * middle;
  camera.distance = distance > 1e-6 ? distance : camera_.distance;
  return camera;
}

std::vector<glm::dvec3> near_prop_points(const Stage& stage) {
  std::vector<glm::dvec3> points;
  if (stage.scene().scene.props.empty()) {
    return points;
  }
  const Ball bounds = bounds_of(stage);
  StageDrawing drawing;
  for (const Triangle& triangle : drawing.draw(stage, {}).in_scene.triangles) {
    for (const glm::dvec3& corner : triangle.corners) {
      if (glm::distance(corner, bounds.center) < 2.0 * bounds.radius) {
        points.push_back(corner);
      }
    }
  }
  return points;
}

}  // namespace flounce::editor
