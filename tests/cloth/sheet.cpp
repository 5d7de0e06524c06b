#include "cloth/sheet.hpp"

#include <numeric>

namespace flounce::testing {

Model hanger_model() {
  Model model;
  const Index root = add_bone(model, "Root", no_index, glm::vec3(0.0F));
  add_bone(model, "Neck", root, {0.0F, 1.5F, 0.0F});
  add_bone(model, "Hand", root, {0.5F, 1.5F, 0.0F});
  return model;
}

Cloth square(int resolution, const std::vector<GridSide>& pins, float side) {
  Cloth cloth{.name = "sheet",
              .grid = ClothGrid{"Neck", {}, glm::vec2(side), glm::ivec2(resolution)}};
  for (const GridSide pin : pins) {
    cloth.pins.push_back({.side = pin});
  }
  return cloth;
}

Cloth level_square(int resolution, const glm::vec3& middle, float side) {
  const Placement top{middle + glm::vec3(0.0F, 0.0F, -side / 2.0F), glm::vec3(-90.0F, 0.0F, 0.0F)};
  return {.name = "sheet", .grid = ClothGrid{"", top, glm::vec2(side), glm::ivec2(resolution)}};
}

Body obstacle(const Shape& shape, const Placement& place) {
  return {.name = "obstacle", .offset = place, .shape = shape, .mass = 0.0F};
}

Sheet::Sheet(const Cloth& cloth, std::vector<Body> bodies, const Settings& settings,
             const Model& model)
    : Player(model, {.settings = settings, .bodies = std::move(bodies), .cloths = {cloth}}) {}

void Sheet::add_prop(const Shape& shape, const WorldTransform& place) {
  shapes_.push_back({"prop", shape});
  props.push_back(place);
  ASSERT_EQ(to_string(character.set_props(shapes_)), "");
}

Points Sheet::in_model() const {
  const std::span<const glm::vec3> positions = character.cloth_vertices(0).positions;
  return {positions.begin(), positions.end()};
}

Points Sheet::in_world() const {
  const glm::dmat4 to_world = to_matrix(root, character.scale());
  Points points = in_model();
  for (glm::dvec3& point : points) {
    point = to_world * glm::dvec4(point, 1.0);
  }
  return points;
}

glm::dvec3 Sheet::middle() const {
  const Points points = in_world();
  return std::accumulate(points.begin(), points.end(), glm::dvec3(0.0)) /
         static_cast<double>(points.size());
}

double Sheet::sag() const {
  const Points points = in_model();
  double most = 0.0;
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    most = std::max(most, mesh().rest_positions[vertex].y - points[vertex].y);
  }
  return most;
}

double Sheet::worst_stretch() const {
  const std::size_t columns = character.cloth(0).grid.value_or(ClothGrid{}).resolution.x;
  const Points points = in_model();
  double worst = 0.0;
  const auto measure = [&](std::size_t from, std::size_t to) {
    const double rest = glm::distance(mesh().rest_positions[from], mesh().rest_positions[to]);
    worst = std::max(worst, glm::distance(points[from], points[to]) / rest - 1.0);
  };
  for (std::size_t vertex = 1; vertex < points.size(); ++vertex) {
    if (vertex % columns > 0) {
      measure(vertex, vertex - 1);
    }
    if (vertex >= columns) {
      measure(vertex, vertex - columns);
    }
  }
  return worst;
}

double Sheet::stirring(double seconds) {
  const Points before = in_model();
  double furthest = 0.0;
  play(seconds, 60.0, [&] { furthest = std::max(furthest, farthest_apart(before, in_model())); });
  return furthest;
}

double farthest_apart(const Points& first, const Points& second) {
  double furthest = 0.0;
  for (std::size_t index = 0; index < first.size(); ++index) {
    const double distance = glm::distance(first[index], second.at(index));
    furthest = std::isfinite(distance) ? std::max(furthest, distance) : HUGE_VAL;
  }
  return furthest;
}

}  // namespace flounce::testing
