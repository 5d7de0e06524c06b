#include <fmt/core.h>

#include "base/text.hpp"
#include "flounce/scene.hpp"
#include "rig/rig_fields.hpp"
#include "stage/scene_fields.hpp"

namespace flounce {
namespace {

constexpr std::size_t max_keys = 1'000'000;
constexpr double max_path_speed = 1e6;  ///< m/s.

void check_path(const Path& path, Diagnostics& diagnostics) {
  if (path.points.size() < 2) {
    diagnostics.error(
        "points", fmt::format("a path needs at least 2 points, and has {}", path.points.size()));
  }
}

constexpr const char* path_schema_rules =
    R"({"required": ["points"], "properties": {"points": {"minItems": 2}}})";

void check_motion(const Motion& motion, Diagnostics& diagnostics) {
  if (motion.path && !motion.keys.empty()) {
    diagnostics.error("path", R"(a motion has "keys" or a "path", not both)");
  }
  for (std::size_t i = 1; i < motion.keys.size(); ++i) {
    if (motion.keys[i].time < motion.keys[i - 1].time) {
      diagnostics.error(
          indexed("keys", i) + ".time",
          fmt::format("comes before the key above it, at {} s; keys go in order of time",
                      to_text(motion.keys[i - 1].time)));
    }
  }
}

constexpr const char* motion_schema_rules =
    R"({"if": {"required": ["path"]}, "then": {"properties": {"keys": {"maxItems": 0}}}})";

FieldTable key_table() {
  return table_of<MotionKey>(
      "Key",
      {
          field("time", &MotionKey::time, "When the motion gets here.")
              .unit("s")
              .within(max_time)
              .required(),
          field("position", &MotionKey::position, "In the world.").unit("m").within(max_distance),
          field("rotation", &MotionKey::rotation,
                "Degrees about fixed X, then Y, then Z; or a quaternion. It turns the shorter way.")
              .within(max_angle),
          field("scale", &MotionKey::scale, "Multiplies the character's own scale. Not for props.")
              .kind(FieldKind::axes)
              .within(max_scale),
          choice(field("teleport", &MotionKey::teleport,
                       "Holds the key before and jumps at this time. With keep the rig's motion "
                       "carries on; with reset it starts again at rest."),
                 {"keep", "reset"}),
      });
}

}  // namespace

const FieldTable& path_point_table() {
  static const FieldTable table = table_of<PathPoint>(
      "Path point",
      {
          field("position", &PathPoint::position, "In the world.").unit("m").within(max_distance),
          field("velocity", &PathPoint::velocity,
                "As it passes. With a speed, this only shapes the curve.")
              .unit("m/s")
              .within(max_path_speed)
              .when_unset("half the way from the point before to the point after"),
      });
  return table;
}

const FieldTable& path_table() {
  static const FieldTable table = table_of<Path>(
      "Path",
      {
          list("points", &Path::points, path_point_table(), max_path_points,
               "At least two, in the order of travel."),
          field(
              "loop", &Path::loop,
              "Runs on from the last point to the first, for ever. An open path holds at its end."),
          field("speed", &Path::speed, "A constant speed along the curve.")
              .unit("m/s")
              .range(0, max_path_speed)
              .when_unset("a second for each segment"),
          field("roll", &Path::roll, "A right-handed turn about the direction of travel.")
              .unit("degrees")
              .within(max_angle),
      },
      check_path, path_schema_rules);
  return table;
}

const FieldTable& motion_table() {
  static const FieldTable table = table_of<Motion>(
      "Motion",
      {
          list("keys", &Motion::keys, key_table(), max_keys,
               "In order of time. The motion runs straight between them and holds at the ends."),
          object("path", &Motion::path, path_table(),
                 "A Hermite spline for +Z to follow, in place of keys.")
              .when_unset("none"),
      },
      check_motion, motion_schema_rules);
  return table;
}

}  // namespace flounce
