#include "renderer/path_marks.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

/// Calls `visit` with each route and its role, which is no_index for a prop's.
template <typename Visit>
void for_each_route(const Stage& stage, const Visit& visit) {
  for (Index role = 0; role < stage.scene().roles.size(); ++role) {
    if (const Route* route = stage.route(role)) {
      visit(*route, role);
    }
  }
  for (const SceneProp& prop : stage.scene().scene.props) {
    if (prop.motion.path) {
      visit(Route(*prop.motion.path), no_index);
    }
  }
}

void add_curve(const Route& route, std::span<const Index> selected, DrawList& list) {
  const std::vector<glm::dvec3> curve = curve_of(route);
  for (std::size_t i = 1; i < curve.size(); ++i) {
    list.in_scene.lines.push_back({curve[i - 1], curve[i], palette::path, 2.0F});
  }
  const std::vector<PathPoint>& points = route.path().points;
  for (Index point = 0; point < points.size(); ++point) {
    const bool lit = std::ranges::count(selected, point) > 0;
    list.on_top.dots.push_back({points[point].position, lit ? palette::selected : palette::path,
                                point == 0 ? 13.0F : 9.0F});
  }
}

void add_frames(const Route& route, Marks& marks) {
  constexpr Index frames_a_segment = 5;
  const Index count = frames_a_segment * route.segment_count();
  const double spacing = route.length() / count;
  for (Index i = 0; i < count + (route.path().loop ? 0 : 1); ++i) {
    const auto [origin, rotation] = route.at_distance(spacing * i);
    const glm::dmat3 axes = glm::dmat3(glm::mat3_cast(rotation)) * (0.45 * spacing);
    marks.lines.insert(marks.lines.end(), {{origin, origin + axes[0], palette::axis_x, 1.8F},
                                           {origin, origin + axes[1], palette::axis_y, 1.8F},
                                           {origin, origin + axes[2], palette::axis_z, 1.8F}});
  }
}

}  // namespace

std::vector<glm::dvec3> curve_of(const Route& route) {
  std::vector<glm::dvec3> curve(route.segment_count() * lines_a_segment + 1);
  for (std::size_t i = 0; i < curve.size(); ++i) {
    curve[i] = route.at_progress(static_cast<double>(i) / lines_a_segment).position;
  }
  return curve;
}

std::vector<glm::dvec3> path_points(const Stage& stage) {
  std::vector<glm::dvec3> points;
  for_each_route(stage, [&](const Route& route, Index /*role*/) {
    std::ranges::copy(curve_of(route), std::back_inserter(points));
  });
  return points;
}

void add_path_marks(const Stage& stage, const ViewOptions& options, DrawList& list) {
  if (!options.paths && !options.path_axes) {
    return;
  }
  for_each_route(stage, [&](const Route& route, Index role) {
    if (options.paths) {
      add_curve(route, role == 0 ? options.selected_points : std::span<const Index>(), list);
    }
    if (options.path_axes) {
      add_frames(route, list.in_scene);
    }
  });
}

}  // namespace flounce::editor
