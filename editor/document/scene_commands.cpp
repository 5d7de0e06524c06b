#include "document/scene_commands.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "document/rounding.hpp"

namespace flounce::editor {
namespace {

std::optional<Path>& path_slot(Scene& scene) { return scene.characters.front().motion.path; }

}  // namespace

const Path* path_in(const Scene& scene) {
  const std::optional<Path>& path = scene.characters.front().motion.path;
  return path ? &*path : nullptr;
}

bool exists(const Scene& scene, Item item) {
  const Path* path = path_in(scene);
  return item.kind == ItemKind::environment ||
         (path != nullptr && (item.kind == ItemKind::path || (item.kind == ItemKind::path_point &&
                                                              item.index < path->points.size())));
}

std::string scene_path_of(Item item) {
  switch (item.kind) {
    case ItemKind::environment:
      return "environment";
    case ItemKind::path:
      return "characters[0].motion.path";
    case ItemKind::path_point:
      return scene_path_of({ItemKind::path}) + ".points[" + std::to_string(item.index) + ']';
    default:
      return "";
  }
}

void add_particles(Scene& scene, ParticlePreset preset, const ParticleBox& box) {
  constexpr int usual_count = 5000;
  std::vector<Particles>& sets = scene.environment.particles;
  Particles added{.preset = preset, .count = usual_count, .box = box};
  const auto name_of = [](const Particles& set) { return with_preset(set).name; };
  const std::string stem = name_of(added);
  for (int number = 2; std::ranges::count(sets, name_of(added), name_of) > 0; ++number) {
    added.name = stem + ' ' + std::to_string(number);
  }
  sets.push_back(std::move(added));
}

void add_wind_layer(Scene& scene) {
  std::vector<WindLayer>& layers = scene.environment.wind.layers;
  WindLayer added{.velocity = {3.0F, 0.0F, 0.0F}};
  if (!layers.empty()) {
    constexpr double spacing = 2.0;  // m.
    added = std::ranges::max(layers, {}, &WindLayer::height);
    added.height += spacing;
  }
  layers.push_back(added);
}

void add_loop(Scene& scene, const glm::dvec3& start, double radius) {
  constexpr int corners = 6;
  constexpr double lap_time = 8.0;  // s.
  constexpr double turn = 2.0 * std::numbers::pi;
  Path loop{.loop = true,
            .speed = std::max(std::round(10.0 * turn * radius / lap_time), 1.0) / 10.0};
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = turn * corner / corners;
    loop.points.push_back(
        {to_millimetres(start + radius * glm::dvec3(1.0 - std::cos(angle), 0.0, std::sin(angle)))});
  }
  scene.characters.front().motion = {.path = std::move(loop)};
}

Item add_path_point(Scene& scene, Index index, const glm::dvec3& position,
                    const glm::dvec3& start) {
  Path path = path_slot(scene).value_or(Path{{{to_millimetres(start)}}});
  index = std::min(index, static_cast<Index>(path.points.size()));
  path.points.insert(path.points.begin() + index, {to_millimetres(position)});
  scene.characters.front().motion = {.path = std::move(path)};
  return {ItemKind::path_point, index};
}

void extend_path(Scene& scene) {
  if (std::optional<Path>& path = path_slot(scene); path && path->points.size() > 1) {
    std::vector<PathPoint>& points = path->points;
    const glm::dvec3 last = points.back().position;
    points.push_back({to_millimetres(path->loop ? (last + points.front().position) / 2.0
                                                : 2.0 * last - points.end()[-2].position)});
  }
}

void remove(Scene& scene, std::span<const Item> items) {
  std::optional<Path>& path = path_slot(scene);
  // Last first, so that the other indices hold.
  for (const Item item : std::set<Item, std::greater<>>(items.begin(), items.end())) {
    if (path && item.kind == ItemKind::path_point && exists(scene, item)) {
      path->points.erase(path->points.begin() + item.index);
    }
    if (path && (item.kind == ItemKind::path || path->points.size() < 2)) {
      path.reset();
    }
  }
}

}  // namespace flounce::editor
