#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "flounce/limits.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

void check_pin(const Pin& pin, Diagnostics& diagnostics) {
  if (std::ranges::count(std::array{pin.side.has_value(), pin.above.has_value(),
                                    pin.position.has_value(), !pin.bone.empty()},
                         true) != 1) {
    diagnostics.error("", R"(a pin needs just one of "side", "above", "position" and "bone")");
  }
}

constexpr const char* pin_schema_rules = R"({"oneOf": [
  {"required": ["side"]}, {"required": ["above"]}, {"required": ["position"]},
  {"required": ["bone"], "properties": {"bone": {"minLength": 1}}}]})";

void check_cloth(const Cloth& cloth, Diagnostics& diagnostics) {
  const bool has_mesh = !cloth.mesh.empty() || !cloth.material.empty() || !cloth.bones.empty() ||
                        !cloth.pieces.empty();
  if (has_mesh == cloth.grid.has_value()) {
    diagnostics.error("mesh", fmt::format(R"(a cloth needs a "grid", or else any of "mesh", )"
                                          R"("material", "bones" and "pieces"{})",
                                          has_mesh ? "; not both" : ""));
  }
  if (cloth.grid && cloth.subdivide > 0) {
    diagnostics.error("subdivide", R"(is for a mesh; give the grid a higher "resolution")");
  }
  for (std::size_t i = 0; has_mesh && i < cloth.pins.size(); ++i) {
    if (cloth.pins[i].side) {
      diagnostics.error(indexed("pins", i),
                        R"(only a grid has sides; pin a mesh by "above", "position" or "bone")");
    }
  }
  const Names edges{"top", "bottom", "left", "right"};
  for (std::size_t i = 0; i < cloth.rods.size(); ++i) {
    if (has_mesh) {
      diagnostics.error(indexed("rods", i), "only a grid has rods");
    } else if (std::ranges::count(edges, cloth.rods[i]) == 0) {
      diagnostics.error(indexed("rods", i),
                        fmt::format("expected {}, not {}{}", one_of(edges),
                                    in_quotes(cloth.rods[i]), did_you_mean(cloth.rods[i], edges)));
    }
  }
}

// A pin that is a word, such as "top", passes `required`, and so counts as having a side.
constexpr const char* cloth_schema_rules = R"({
  "if": {"required": ["grid"]},
  "then": {"properties": {
    "mesh": {"const": ""}, "material": {"const": ""}, "subdivide": {"const": 0},
    "bones": {"maxItems": 0}, "pieces": {"maxItems": 0},
    "rods": {"items": {"enum": ["top", "bottom", "left", "right"]}}}},
  "else": {
    "anyOf": [{"required": ["mesh"], "properties": {"mesh": {"minLength": 1}}},
              {"required": ["material"], "properties": {"material": {"minLength": 1}}},
              {"required": ["bones"], "properties": {"bones": {"minItems": 1}}},
              {"required": ["pieces"], "properties": {"pieces": {"minItems": 1}}}],
    "properties": {"pins": {"items": {"not": {"required": ["side"]}}}, "rods": {"maxItems": 0}}}})";

FieldTable grid_table() {
  FieldRow resolution = field("resolution", &ClothGrid::resolution, "Columns and rows of vertices.")
                            .range(2, limits::cloth_vertices);
  resolution.info.whole = true;
  return table_of<ClothGrid>(
      "Grid",
      {
          field("bone", &ClothGrid::bone, "The bone that carries its pins.")
              .names(Referent::bone)
              .when_unset("the model's axes"),
          object("offset", &ClothGrid::offset, placement_table(),
                 "The sheet lies in this frame's XY plane, and hangs from the middle of its top "
                 "edge."),
          field("size", &ClothGrid::size, "Width and height.").unit("m").range(0.001, max_length),
          resolution,
      });
}

FieldTable pin_table() {
  const Names sides{"top",     "bottom",   "left",       "right",
                    "topLeft", "topRight", "bottomLeft", "bottomRight"};
  FieldTable table = table_of<Pin>(
      "Pin",
      {
          choice(field("side", &Pin::side, "An edge or a corner of a grid. Left is toward −X."),
                 sides),
          field("above", &Pin::above, "The vertices at this height or higher, at rest.")
              .unit("m")
              .within(max_length),
          field("position", &Pin::position,
                "The vertices near this point, in the model's axes at rest.")
              .unit("m")
              .within(max_length),
          field("radius", &Pin::radius, "How near.").unit("m").range(0, max_length),
          field("bone", &Pin::bone, "The vertices that are skinned to this bone.")
              .names(Referent::bone),
          field("minWeight", &Pin::min_weight, "By at least this weight.").positive(1),
      },
      check_pin, pin_schema_rules);
  std::vector<std::pair<std::string, Pin>> words;
  for (const std::string& side : sides) {
    words.emplace_back(side, Pin{.side = static_cast<GridSide>(words.size())});
  }
  add_words(table, words);
  return table;
}

FieldTable stroke_table() {
  return table_of<BrushStroke>(
      "Stroke",
      {
          choice(field("paints", &BrushStroke::paints, "What it paints."),
                 {"pins", "maxDistance", "softness"}),
          field("value", &BrushStroke::value,
                "A pin is 1 and a free vertex 0, a distance is in metres, and softness runs from 0 "
                "to 1. A list runs along the points.")
              .kind(FieldKind::profile)
              .range(0, max_length)
              .when_unset("it erases earlier strokes"),
          field("radius", &BrushStroke::radius, "Its outer half fades, except for pins.")
              .unit("m")
              .positive(max_length),
          field("strength", &BrushStroke::strength, "The fraction of the way to the value.")
              .range(0, 1),
          field("points", &BrushStroke::points,
                "The line that it follows, in the model's axes at rest.")
              .unit("m")
              .within(max_length)
              .when_unset("none"),
      });
}

}  // namespace

const FieldTable& cloth_table() {
  static const FieldTable table = table_of<Cloth>(
      "Cloth",
      {
          field("name", &Cloth::name, "Hosts and traces know the cloth by it.")
              .structural()
              .required(),
          field("mesh", &Cloth::mesh,
                "A node or a mesh, as the model's file names it, skinned or not.")
              .structural()
              .names(Referent::mesh),
          field("material", &Cloth::material, "Takes only the primitives of this material.")
              .structural()
              .names(Referent::material)
              .when_unset("all"),
          field("bones", &Cloth::bones,
                "Takes only the triangles that these bones, and all below them, move. It is pinned "
                "where they cannot move it.")
              .structural()
              .names(Referent::bone)
              .when_unset("all"),
          field("pieces", &Cloth::pieces,
                "Takes only the connected pieces nearest to these points, in the model's axes at "
                "rest.")
              .structural()
              .unit("m")
              .within(max_length)
              .when_unset("all"),
          field("spacing", &Cloth::spacing,
                "Between the particles of the proxy that is simulated in place of the mesh. At 0 "
                "there is no proxy.")
              .structural()
              .unit("m")
              .range(0, max_length)
              .when_unset("to suit the mesh"),
          field("subdivide", &Cloth::subdivide, "Halves each edge of the mesh so many times.")
              .structural()
              .range(0, 6),
          object("grid", &Cloth::grid, grid_table(), "In place of a mesh: a flat sheet.")
              .structural()
              .in_place_of("mesh"),
          list("pins", &Cloth::pins, pin_table(), limits::bones,
               "Vertices that go where the animation takes them.")
              .structural()
              .when_unset("none"),
          field("rods", &Cloth::rods,
                "Edges of a grid that stay straight: top, bottom, left or right.")
              .structural()
              .when_unset("none"),
          field("density", &Cloth::density, "Silk has 0.05, denim 0.45, leather 1.")
              .unit("kg/m²")
              .range(0.001, 1000),
          field("stretchStiffness", &Cloth::stretch_stiffness,
                "Of a square of any size, pulled along its threads.")
              .unit("N/m")
              .range(0, 1e9),
          field("shearStiffness", &Cloth::shear_stiffness,
                "Of a square of any size, pushed out of square.")
              .unit("N/m")
              .range(0, 1e9),
          field("bendStiffness", &Cloth::bend_stiffness,
                "Of a square of 10 cm, held at one edge and pushed at the other.")
              .unit("N/m")
              .range(0, 1e9),
          field("poseStiffness", &Cloth::pose_stiffness,
                "The pull toward its animated place, in m/s² for each metre away.")
              .unit("1/s²")
              .range(0, 1e4),
          field("gravityScale", &Cloth::gravity_scale, "Multiplies the rig's gravity.").within(100),
          field("damping", &Cloth::damping,
                "The fraction of its velocity that is lost each second.")
              .range(0, 1),
          field("maxStretch", &Cloth::max_stretch,
                "The fraction of its length that an edge may gain.")
              .range(0, 100),
          field(
              "maxDistance", &Cloth::max_distance,
              "How far a vertex strays from its animated place. A list runs from the pins outward.")
              .kind(FieldKind::profile)
              .unit("m")
              .range(0, max_length)
              .when_unset("any"),
          field("thickness", &Cloth::thickness,
                "How far it stays from colliders, and half as far as it stays from itself.")
              .unit("m")
              .range(0, 10),
          field("friction", &Cloth::friction, "Against whatever it touches.").range(0, 100),
          field("selfCollision", &Cloth::self_collision, "Keeps its folds apart."),
          field("airDrag", &Cloth::air_drag, "Scales the push along the flow of air or water.")
              .range(0, 100),
          field("airLift", &Cloth::air_lift,
                "Scales the push across that flow, which makes it flutter.")
              .range(0, 100),
          field("colliders", &Cloth::colliders,
                "The bodies or groups that it hits. It always hits props and the ground.")
              .structural()
              .names(Referent::collider)
              .when_unset("all"),
          field("allowOverlap", &Cloth::allow_overlap,
                "Whether it may stay as near to a body as it is at rest.")
              .structural()
              .when_unset("true, unless it has colliders"),
          field("backstop", &Cloth::backstop,
                "Keeps each particle of a mesh out of the skin that lies under it at rest.")
              .structural(),
          list("strokes", &Cloth::strokes, stroke_table(), limits::bones,
               "Pins, maxDistance and softness as a brush has painted them, in order.")
              .structural()
              .when_unset("none"),
      },
      check_cloth, cloth_schema_rules);
  return table;
}

}  // namespace flounce
