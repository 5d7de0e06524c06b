#include "panels/icon_shapes.hpp"

#include <map>
#include <vector>

namespace flounce::editor {
namespace {

using IconTable = std::map<std::string_view, std::vector<IconShape>>;

/// Through points, each given as x and y.
IconShape line(const std::vector<double>& points) {
  QPainterPath path({points[0], points[1]});
  for (std::size_t i = 2; i < points.size(); i += 2) {
    path.lineTo(points[i], points[i + 1]);
  }
  return {path};
}

/// From a point, by cubic Bézier spans of three more each.
IconShape curve(const std::vector<double>& points) {
  QPainterPath path({points[0], points[1]});
  for (std::size_t i = 2; i < points.size(); i += 6) {
    path.cubicTo(points[i], points[i + 1], points[i + 2], points[i + 3], points[i + 4],
                 points[i + 5]);
  }
  return {path};
}

IconShape box(double left, double top, double width, double height, double corner) {
  QPainterPath path;
  path.addRoundedRect(left, top, width, height, corner, corner);
  return {path};
}

IconShape ring(double x, double y, double radius) {
  return box(x - radius, y - radius, 2.0 * radius, 2.0 * radius, radius);
}

IconShape closed(IconShape shape) {
  shape.path.closeSubpath();
  return shape;
}

IconShape solid(IconShape shape) {
  shape.solid = true;
  return closed(std::move(shape));
}

IconShape accent(IconShape shape) {
  shape.accent = true;
  return shape;
}

IconShape dot(double x, double y, double radius) { return solid(ring(x, y, radius)); }

IconShape speck(double x, double y) { return line({x, y - 0.2, x, y + 0.2}); }

IconShape plus(double x, double y) { return line({x - 3, y, x + 3, y, x, y, x, y - 3, x, y + 3}); }

void add_job_icons(IconTable& icons) {
  icons["autorig"] = {line({4, 20, 12, 12}),
                      accent(solid(line({16.5, 3.5, 17.4, 6.6, 20.5, 7.5, 17.4, 8.4, 16.5, 11.5,
                                         15.6, 8.4, 12.5, 7.5, 15.6, 6.6}))),
                      accent(speck(7.5, 6)), accent(speck(18, 16.5))};
  icons["fit"] = {closed(line({9, 4, 12, 5.5, 15, 4, 14, 10, 18, 20, 6, 20, 10, 10})),
                  accent(line({2.5, 7, 5.5, 10, 2.5, 13})),
                  accent(line({21.5, 7, 18.5, 10, 21.5, 13}))};
  icons["clipping"] = {ring(9, 12, 6.5), ring(15, 12, 6.5),
                       accent(solid(curve({12, 6.3, 16.6, 8.8, 16.6, 15.2, 12, 17.7, 7.4, 15.2, 7.4,
                                           8.8, 12, 6.3})))};
  icons["export_vrm"] = {line({4, 14, 4, 20, 20, 20, 20, 14}), accent(line({12, 15, 12, 4})),
                         accent(line({8, 8, 12, 4, 16, 8}))};
  icons["tracker"] = {ring(12, 10, 7), accent(dot(12, 10, 2)), line({12, 17, 12, 21}),
                      line({7, 21, 17, 21})};
  icons["open"] = {line({3, 19, 3, 5, 9, 5, 11, 7, 18, 7, 18, 11}),
                   closed(line({3, 19, 7, 11, 22, 11, 18, 19}))};
  icons["undo"] = {line({9, 4, 4, 9, 9, 14}), curve({4,  9,  8,  9,  11, 9,  14, 9,  22, 9,
                                                     22, 20, 14, 20, 13, 20, 12, 20, 10, 20})};
  icons["redo"] = {line({15, 4, 20, 9, 15, 14}), curve({20, 9,  16, 9,  13, 9,  10, 9,  2,  9,
                                                        2,  20, 10, 20, 11, 20, 12, 20, 14, 20})};
  icons["copy_values"] = {box(9, 9, 12, 12, 2), line({15, 5, 15, 3, 3, 3, 3, 15, 5, 15})};
  icons["paste_values"] = {line({8, 5, 5, 5, 5, 21, 19, 21, 19, 5, 16, 5}), box(8, 3, 8, 4, 1),
                           accent(line({9, 12, 15, 12})), accent(line({9, 16, 13, 16}))};
}

void add_tool_icons(IconTable& icons) {
  icons["tool_select"] = {closed(line({6, 3.5, 19, 13, 12, 14, 8, 20.5}))};
  icons["tool_move"] = {line({12, 3, 12, 21}),      line({3, 12, 21, 12}),
                        line({9, 6, 12, 3, 15, 6}), line({9, 18, 12, 21, 15, 18}),
                        line({6, 9, 3, 12, 6, 15}), line({18, 9, 21, 12, 18, 15})};
  icons["tool_turn"] = {curve({19.5, 15, 17, 21.5, 6.5, 22, 4.3, 14, 2.5, 5, 14, 0, 20, 9}),
                        line({20, 4, 20, 9, 15, 9}), accent(dot(12, 12, 1))};
  icons["tool_size"] = {accent(box(4, 13, 7, 7, 1)), line({14, 10, 20, 4}),
                        line({14, 4, 20, 4, 20, 10}), line({4, 9, 4, 4, 9, 4}),
                        line({15, 20, 20, 20, 20, 15})};
  icons["tool_poke"] = {accent(dot(12, 10, 3.6)),
                        curve({2, 14, 7, 12, 6, 19, 12, 19, 18, 19, 17, 12, 22, 14})};
  icons["tool_add_tissue"] = {closed(curve({3, 20, 3, 7, 19, 7, 19, 20})), accent(plus(19, 6))};
  icons["tool_pin"] = {closed(line({8, 3, 16, 3, 15, 10, 18, 14, 6, 14, 9, 10})),
                       accent(line({12, 15.5, 12, 21}))};
  icons["tool_path"] = {curve({5, 19, 22, 19, 2, 5, 19, 5}), accent(dot(5, 19, 1.6)),
                        accent(dot(19, 5, 1.6))};
  icons["tool_garment"] = {closed(line(
      {8.5, 4, 12, 6, 15.5, 4, 21.5, 8, 19.5, 12, 17, 11, 17, 20, 7, 20, 7, 11, 4.5, 12, 2.5, 8}))};
  icons["tool_paint"] = {
      closed(line({20.5, 3.5, 10.5, 10.5, 13.5, 13.5})),
      accent(solid(curve({3.5, 20.5, 6, 18, 3.5, 14, 7.5, 13.8, 12, 15, 11, 21, 3.5, 20.5})))};
  icons["tool_add_bones"] = {line({6, 4.5, 6, 12, 11, 19}), dot(6, 4.5, 1.5), dot(6, 12, 1.5),
                             dot(11, 19, 1.5), accent(plus(17, 9))};
}

void add_transport_icons(IconTable& icons) {
  icons["play"] = {solid(line({8, 5, 19, 12, 8, 19}))};
  icons["pause"] = {solid(box(7, 5, 2, 14, 0.2)), solid(box(15, 5, 2, 14, 0.2))};
  icons["step"] = {solid(line({6, 6, 14, 12, 6, 18})), line({18, 6, 18, 18})};
  icons["reset"] = {solid(line({18, 6, 10, 12, 18, 18})), line({6, 6, 6, 18})};
  icons["physics"] = {line({4, 4, 17, 4}), line({7, 4, 7, 14}), ring(7, 17, 3),
                      line({13, 4, 17, 12.5}), accent(dot(18.3, 15.3, 2.6))};
  icons["motion"] = {accent(dot(15.5, 4.5, 1.4)), line({13.5, 9, 11, 14, 15, 16.5, 14, 21}),
                     line({6.5, 11, 9, 8, 13.5, 9, 16, 12, 19.5, 12}),
                     line({11, 14, 9, 18, 4.5, 18})};
}

void add_part_icons(IconTable& icons) {
  icons["skeleton"] = {line({7, 17, 17, 7}), line({6, 16, 16, 6}), line({8, 18, 18, 8}),
                       dot(4.7, 16, 1.5),    dot(8, 19.3, 1.5),    dot(16, 4.7, 1.5),
                       dot(19.3, 8, 1.5)};
  icons["colliders"] = {box(7, 3, 10, 18, 5), accent(curve({7, 11, 9, 13.5, 15, 13.5, 17, 11}))};
  icons["body"] = {dot(12, 12, 6)};
  icons["kinematic_body"] = {ring(12, 12, 6)};
  icons["constraints"] = {line({5, 4, 8, 13}), line({12, 16, 21, 16}), accent(ring(9, 16, 3))};
  icons["chain"] = {dot(6, 5, 2), dot(9.5, 13, 2), dot(18, 18, 2), line({6, 5, 9.5, 13, 18, 18})};
  icons["strands"] = {curve({5, 4, 11, 9, 1, 15, 7, 20}),
                      accent(curve({11, 4, 17, 9, 7, 15, 13, 20})),
                      curve({17, 4, 23, 9, 13, 15, 19, 20})};
  icons["tissue"] = {solid(curve({4, 18, 4, 4, 20, 4, 20, 18}))};
  icons["soft_joints"] = {accent(dot(12, 12, 1.6)), dot(4.5, 12, 1), dot(19.5, 12, 1),
                          dot(8, 5.5, 1),           dot(16, 5.5, 1), dot(8, 18.5, 1),
                          dot(16, 18.5, 1)};
  icons["cloth"] = {
      line({3, 20, 6, 5, 18, 5, 21, 20}),
      curve({3, 20, 5, 17, 7, 17, 9, 19, 11, 21, 13, 21, 15, 19, 17, 17, 19, 17, 21, 20}),
      line({10, 11, 9, 19}),
      line({14, 11, 15, 19}),
      accent(dot(6, 5, 1)),
      accent(dot(18, 5, 1))};
  icons["contacts"] = {ring(12, 10, 6.5), line({3, 19, 21, 19}), accent(dot(12, 18, 2))};
  icons["ghost"] = {
      curve({5, 20, 5, 17, 5, 14, 5, 11, 5, 1, 19, 1, 19, 11, 19, 14, 19, 17, 19, 20}),
      line({5, 20, 8.5, 17.5, 12, 20, 15.5, 17.5, 19, 20}), accent(speck(9.5, 10.5)),
      accent(speck(14.5, 10.5))};
  icons["settings"] = {line({4, 7.5, 20, 7.5}), dot(9, 7.5, 2), line({4, 16.5, 20, 16.5}),
                       dot(15, 16.5, 2)};
}

void add_sign_icons(IconTable& icons) {
  icons["close"] = {line({6, 6, 18, 18}), line({18, 6, 6, 18})};
  icons["folded"] = {line({9.5, 6, 15.5, 12, 9.5, 18})};
  icons["unfolded"] = {line({6, 9.5, 12, 15.5, 18, 9.5})};
  icons["warning"] = {closed(line({12, 3, 22, 20, 2, 20})), line({12, 9.5, 12, 13}),
                      speck(12, 16.5)};
  icons["error"] = {ring(12, 12, 9), line({9, 9, 15, 15}), line({15, 9, 9, 15})};
}

}  // namespace

std::span<const IconShape> icon_shapes(std::string_view name) {
  static const IconTable icons = [] {
    IconTable all;
    for (const auto add :
         {add_job_icons, add_tool_icons, add_transport_icons, add_part_icons, add_sign_icons}) {
      add(all);
    }
    return all;
  }();
  const auto found = icons.find(name);
  return found != icons.end() ? found->second : std::span<const IconShape>();
}

}  // namespace flounce::editor
