#define GLM_ENABLE_EXPERIMENTAL
#include "document/painting.hpp"

#include <algorithm>
#include <glm/gtx/closest_point.hpp>

#include "document/rounding.hpp"
#include "flounce/garments.hpp"

namespace flounce::editor {
namespace {

/// Adds the path's points after its first, less those that the line hardly needs (Douglas-Peucker).
void add_simplified(std::span<const glm::vec3> path, float tolerance,
                    std::vector<glm::vec3>& points) {
  const auto off_line = [&](const glm::vec3& point) {
    return glm::distance(point, path.front() == path.back()
                                    ? path.front()
                                    : glm::closestPointOnLine(point, path.front(), path.back()));
  };
  const auto furthest = std::ranges::max_element(path, {}, off_line);
  if (off_line(*furthest) > tolerance) {
    add_simplified({path.begin(), furthest + 1}, tolerance, points);
    add_simplified({furthest, path.end()}, tolerance, points);
  } else if (path.size() > 1) {
    points.push_back(path.back());
  }
}

}  // namespace

PaintMap::PaintMap(const Blueprint& blueprint, Index cloth, Painted field) {
  const ClothMesh& mesh = blueprint.cloth_mesh(cloth);
  const std::vector<float> distances = unpainted_distances(blueprint, cloth);
  slots_.resize(mesh.rest_positions.size());
  for (Index vertex = 0; vertex < slots_.size(); ++vertex) {
    if (!std::ranges::binary_search(mesh.outside, vertex)) {
      slots_[vertex] = static_cast<Index>(vertices_.size());
      vertices_.push_back(vertex);
      places_.push_back(mesh.rest_positions[vertex]);
      unpainted_.push_back(field == Painted::pins       ? static_cast<float>(!mesh.is_free(vertex))
                           : field == Painted::softness ? unpainted_softness
                                                        : distances[vertex]);
    }
  }
  values_ = unpainted_;
  for (const BrushStroke& stroke : blueprint.cloths()[cloth].strokes) {
    if (stroke.paints == field && field != Painted::pins) {  // The mesh shows those already.
      stroke.apply(places_, unpainted_, values_);
    }
  }
}

Index PaintMap::vertex_near(const glm::vec3& point, float reach) const {
  const auto distance = [&](const glm::vec3& place) { return glm::distance(place, point); };
  const auto nearest = std::ranges::min_element(places_, {}, distance);
  return distance(*nearest) < reach ? vertices_[nearest - places_.begin()] : no_index;
}

float PaintMap::mean_near(const glm::vec3& point, float radius) const {
  // The nearest counts a little from anywhere, for a brush that is smaller than a triangle.
  float weights = 1e-3F;
  float sum = weights * at(vertex_near(point, std::numeric_limits<float>::infinity()));
  for (std::size_t slot = 0; slot < places_.size(); ++slot) {
    const float weight = std::max(1.0F - glm::distance(places_[slot], point) / radius, 0.0F);
    sum += weight * values_[slot];
    weights += weight;
  }
  return static_cast<float>(to_digits_of(sum / weights, sum / weights, 3));
}

std::optional<BrushStroke> PaintMap::paint(std::span<const glm::vec3> path,
                                           const BrushSettings& brush) {
  BrushStroke stroke{.paints = brush.paints, .radius = brush.radius, .points = {path.front()}};
  const bool is_pins = brush.paints == Painted::pins;
  const bool smooths = brush.mode == BrushMode::smooth && !is_pins;
  if (smooths) {
    stroke.points.assign(path.begin(), path.end());
  } else {
    add_simplified(path, 0.1F * brush.radius, stroke.points);
  }
  // Rounded to a power of ten that is a fiftieth of the radius or less, to keep the file short.
  const double per_metre = std::pow(10.0, std::ceil(std::log10(50.0 / brush.radius)));
  for (glm::vec3& point : stroke.points) {
    point = to_multiples(point, per_metre);
  }
  stroke.strength = is_pins ? 1.0F : brush.strength;
  if (is_pins) {
    stroke.value = Profile{brush.mode == BrushMode::erase ? 0.0F : 1.0F};
  } else if (smooths) {
    // It is kept as the values that it blends toward, so that it too holds on any mesh.
    std::ranges::transform(path, std::back_inserter(stroke.value.emplace()),
                           [&](const glm::vec3& point) { return mean_near(point, brush.radius); });
  } else if (brush.mode == BrushMode::paint) {
    stroke.value = Profile{brush.paints == Painted::softness ? brush.softness : brush.max_distance};
  }
  const std::vector<float> before = values_;
  stroke.apply(places_, unpainted_, values_);
  // No value has changed by over half a percent.
  const bool is_idle = std::ranges::equal(
      before, values_, [](float was, float is) { return std::abs(is - was) <= 0.005F * was; });
  return is_idle ? std::nullopt : std::optional(std::move(stroke));
}

}  // namespace flounce::editor
