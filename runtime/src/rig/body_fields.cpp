#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

void check_body(const Body& body, Diagnostics& diagnostics) {
  if (!(body.mass > 0.0F)) {
    return;
  }
  const ShapeType type = body.shape.type;
  if (type == ShapeType::plane) {
    diagnostics.error("shape.type", R"(a plane must be kinematic; give its body "mass": 0)");
  }
  if (body.shape.inside && is_round(type)) {
    diagnostics.error("shape.inside", R"(only a kinematic body can have it; give it "mass": 0)");
  }
}

constexpr const char* body_schema_rules = R"({
  "if": {"required": ["shape"], "properties": {"shape": {"anyOf": [
    {"required": ["type"], "properties": {"type": {"const": "plane"}}},
    {"required": ["inside"], "properties": {"inside": {"const": true}}}]}}},
  "then": {"required": ["mass"], "properties": {"mass": {"const": 0}}}})";

}  // namespace

const FieldTable& placement_table() {
  static const FieldTable table = table_of<Placement>(
      "Transform",
      {
          field("position", &Placement::position, "Where it is.").unit("m").within(max_length),
          field("rotation", &Placement::rotation,
                "Degrees about fixed X, then Y, then Z; or a quaternion.")
              .within(max_angle),
      });
  return table;
}

const FieldTable& shape_table() {
  static const FieldTable table = table_of<Shape>(
      "Shape",
      {
          choice(
              field("type", &Shape::type,
                    "An empty shape hits nothing. A mesh is a convex hull. A plane faces +Y and "
                    "must be kinematic. A tapered capsule is the hull of two spheres."),
              {"empty", "sphere", "box", "capsule", "cylinder", "mesh", "plane", "taperedCapsule"})
              .structural(),
          field("radius", &Shape::radius, "From its centre or axis to its surface.")
              .unit("m")
              .positive(max_length)
              .only({"sphere", "capsule", "cylinder", "taperedCapsule"}),
          field("endRadius", &Shape::end_radius,
                "The radius at +Y, or at the bone that it reaches to. Its radius is at the other "
                "end.")
              .unit("m")
              .positive(max_length)
              .only({"taperedCapsule"}),
          field("height", &Shape::height,
                "The length of the straight part, or between the spheres' centres, along Y.")
              .unit("m")
              .range(0, max_length)
              .only({"capsule", "cylinder", "taperedCapsule"})
              .replaced_by("to"),
          field("to", &Shape::to, "A bone that it reaches to from its body's own.")
              .structural()
              .names(Referent::bone)
              .only({"capsule", "cylinder", "taperedCapsule"}),
          field("size", &Shape::size, "The full length of each side.")
              .unit("m")
              .positive(max_length)
              .only({"box"}),
          field("file", &Shape::file, "An OBJ file, in metres, whose vertices give the hull.")
              .names(Referent::file)
              .only({"mesh"}),
          field("points", &Shape::points, "The points that the hull wraps.")
              .structural()
              .unit("m")
              .within(max_length)
              .only({"mesh"})
              .replaced_by("file"),
          field(
              "inside", &Shape::inside,
              "Keeps strands and soft joints in rather than out; bodies ignore it. Kinematic only.")
              .only({"sphere", "capsule", "taperedCapsule"}),
      });
  return table;
}

const FieldTable& body_table() {
  static const FieldTable table = table_of<Body>(
      "Body",
      {
          field("name", &Body::name, "Constraints and traces know the body by it.")
              .structural()
              .required(),
          field("bone", &Body::bone, "The bone that it follows or moves.")
              .structural()
              .names(Referent::bone),
          object("offset", &Body::offset, placement_table(),
                 "Its place in the bone's axes; with no bone, in the model's."),
          object("shape", &Body::shape, shape_table(), "What it collides with, centred on it.")
              .when_unset("empty"),
          field("mass", &Body::mass,
                "At 0 the body is kinematic and follows its bone. Above 0 the bone follows it.")
              .unit("kg")
              .range(0, 10'000),
          field("friction", &Body::friction, "A contact uses the product of its two bodies'.")
              .range(0, 100),
          field("restitution", &Body::restitution,
                "Bounce. A contact uses the product of its two bodies'.")
              .range(0, 1),
          field("linearDamping", &Body::linear_damping,
                "The fraction of its speed through the world that it loses each second.")
              .range(0, 1),
          field("angularDamping", &Body::angular_damping,
                "The fraction of its spin that it loses each second.")
              .range(0, 1),
          field("externalForce", &Body::external_force,
                "A constant push in world axes, such as a balloon's lift.")
              .unit("N")
              .within(1e6),
          field("applyLinear", &Body::apply_linear, "Whether its position reaches the bone."),
          field("applyAngular", &Body::apply_angular, "Whether its rotation reaches the bone."),
          field("group", &Body::group, "The collision group that it belongs to.")
              .structural()
              .names(Referent::group),
          field("collidesWith", &Body::collides_with,
                "The groups that it hits. Two bodies collide only if each accepts the other.")
              .structural()
              .names(Referent::group)
              .when_unset("all"),
          field("collideProps", &Body::collide_props, "Whether it hits props and the ground.")
              .structural(),
          field("allowOverlap", &Body::allow_overlap,
                "For a kinematic body: dynamic ones may stay as near to it as they are at rest.")
              .structural(),
          field("margin", &Body::margin,
                "For a dynamic body: how far it stays from bodies with allowOverlap.")
              .unit("m")
              .range(0, max_length),
      },
      check_body, body_schema_rules);
  return table;
}

}  // namespace flounce
