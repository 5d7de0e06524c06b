#include "renderer/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace flounce::editor {
namespace {

constexpr double half_opening = glm::radians(15.0);
constexpr double min_distance = 1e-6;  // m.
constexpr double max_distance = 1e7;

/// How far `point` is in front of the eye. What lies behind counts as just in front.
double depth_of(const Camera& camera, const glm::dvec3& point) {
  return std::max(camera.distance - glm::dot(point - camera.target, camera.axes()[2]),
                  camera.distance * 1e-6);
}

}  // namespace

glm::dmat3 Camera::axes() const {
  const double around = glm::radians(yaw);
  const double above = glm::radians(pitch);
  const glm::dvec3 right(std::cos(around), 0.0, -std::sin(around));
  const glm::dvec3 back(std::sin(around) * std::cos(above), std::sin(above),
                        std::cos(around) * std::cos(above));
  return {right, glm::cross(back, right), back};
}

double Camera::focal_length() const { return std::max(size.y, 1.0) / 2.0 / std::tan(half_opening); }

glm::dvec3 Camera::eye() const { return target + axes()[2] * distance; }

Ray Camera::ray(const glm::dvec2& pixel) const {
  const glm::dvec2 offset = pixel - size / 2.0;
  return {eye(), glm::normalize(axes() * glm::dvec3(offset.x, -offset.y, -focal_length()))};
}

glm::dvec2 Camera::project(const glm::dvec3& point) const {
  const glm::dvec3 seen = (point - target) * axes();
  return size / 2.0 + glm::dvec2(seen.x, -seen.y) / pixel_size(point);
}

double Camera::pixel_size(const glm::dvec3& point) const {
  return depth_of(*this, point) / focal_length();
}

void Camera::orbit(const glm::dvec2& pixels) {
  constexpr double degrees_a_pixel = 0.4;
  yaw = std::remainder(yaw - pixels.x * degrees_a_pixel, 360.0);
  pitch = std::clamp(pitch + pixels.y * degrees_a_pixel, -89.0, 89.0);
}

void Camera::pan(const glm::dvec2& pixels) {
  target += axes() * glm::dvec3(-pixels.x, pixels.y, 0.0) * pixel_size(target);
}

void Camera::zoom(double factor) {
  distance = std::clamp(distance * factor, min_distance, max_distance);
}

void Camera::frame(const Ball& ball) {
  constexpr double margin = 1.05;
  const double narrower = std::max(std::min(size.x, size.y), 1.0);
  const double half_angle = std::atan(narrower / 2.0 / focal_length());
  target = ball.center;
  distance = std::clamp(margin * ball.radius / std::sin(half_angle), min_distance, max_distance);
}

}  // namespace flounce::editor
