#include "flounce/limits.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

FieldTable response_table() {
  return table_of<Response>(
      "Response",
      {
          field("effect", &Response::effect,
                "The fraction that is added to the parameter when the cause is whole.")
              .within(100),
          field("sensitivity", &Response::sensitivity,
                "At 1 the effect grows in a straight line; at 0 it comes late and then sharply.")
              .range(0, 1),
      });
}

FieldRow parameter(const char* key, TissueParameter Tissue::* member, const char* unit, Range range,
                   const char* help) {
  FieldRow value = field("value", &TissueParameter::value, "Before the gradient and the responses.")
                       .unit(unit)
                       .when_unset("from the joints' spacing");
  value.info.range = range;
  FieldTable table = table_of<TissueParameter>(
      "Tissue parameter",
      {
          value,
          field("gradient", &TissueParameter::gradient,
                "Multipliers, spread evenly from the region's middle to its rim.")
              .range(0, 1000),
          object("depthIn", &TissueParameter::depth_in, response_table(),
                 "How it answers the joint being pushed in."),
          object("depthOut", &TissueParameter::depth_out, response_table(),
                 "How it answers the joint being pulled out."),
          object("compression", &TissueParameter::compression, response_table(),
                 "How it answers neighbours coming closer."),
          object("stretching", &TissueParameter::stretching, response_table(),
                 "How it answers neighbours moving apart."),
      });
  table.shorthand = "value";
  return object(key, member, std::move(table), help);
}

FieldTable region_table() {
  return table_of<TissueRegion>(
      "Region", {
                    field("bone", &TissueRegion::bone, "The bone whose axes place the ball.")
                        .names(Referent::bone)
                        .when_unset("the model's axes")
                        .replaced_by("bones"),
                    field("position", &TissueRegion::position, "The middle of the ball.")
                        .unit("m")
                        .within(max_length)
                        .replaced_by("bones"),
                    field("radius", &TissueRegion::radius, "Skin inside the ball is soft.")
                        .unit("m")
                        .positive(max_length)
                        .replaced_by("bones"),
                    field("bones", &TissueRegion::bones,
                          "In place of a ball: the skin that these bones move.")
                        .names(Referent::bone),
                });
}

FieldTable center_table() {
  return table_of<TissueCenter>(
      "Center", {
                    field("bone", &TissueCenter::bone, "The bone whose axes place the point.")
                        .names(Referent::bone)
                        .when_unset("the model's axes"),
                    field("position", &TissueCenter::position, "Where the point is.")
                        .unit("m")
                        .within(max_length),
                });
}

}  // namespace

const FieldTable& tissue_table() {
  static const FieldTable table = table_of<Tissue>(
      "Tissue",
      {
          field("name", &Tissue::name, "Hosts and traces know the tissue by it.")
              .structural()
              .required(),
          field("mesh", &Tissue::mesh, "A node or a mesh, as the model's file names it.")
              .structural()
              .names(Referent::mesh)
              .when_unset("every mesh in the region that is not cloth"),
          field("material", &Tissue::material, "Takes only the primitives of this material.")
              .structural()
              .names(Referent::material)
              .when_unset("all"),
          object("region", &Tissue::region, region_table(), "The skin that is soft.").structural(),
          object("center", &Tissue::center, center_table(),
                 "The point inside the flesh that depth is measured from.")
              .structural()
              .when_unset("from the skin's curvature"),
          field("joints", &Tissue::joints,
                "How many soft joints to spread, or their positions in the model's axes.")
              .structural()
              .range(1, limits::soft_joints),
          field("linkStiffness", &Tissue::link_stiffness,
                "The pull between neighbouring joints, which widens a dent.")
              .unit("N/m")
              .range(0, 1e9),
          field("colliders", &Tissue::colliders, "The bodies or groups that press on it.")
              .structural()
              .names(Referent::collider)
              .when_unset("all shaped bodies, less any overlap at rest"),
          field("depthRange", &Tissue::depth_range, "The depth at which an effect is whole.")
              .unit("m")
              .positive(max_length),
          field("distortionRange", &Tissue::distortion_range,
                "The strain at which an effect is whole.")
              .positive(100),
          field("meshPressure", &Tissue::mesh_pressure,
                "Bulges the skin to give back the volume that a contact takes."),
          field("depthPhysics", &Tissue::depth_physics,
                "Lets depthIn and depthOut change the parameters."),
          field("localDistortion", &Tissue::local_distortion,
                "Lets compression and stretching change the parameters."),
          parameter("spring", &Tissue::spring, "N/m", {0, 1e9},
                    "Pulls each joint to where skinning would put it."),
          parameter("damper", &Tissue::damper, "N·s/m", {0, 1e9}, "Calms each joint's wobble."),
          parameter("mass", &Tissue::mass, "kg", {0, 10'000, true}, "Of each joint."),
          parameter("distanceLimit", &Tissue::distance_limit, "m", {0, max_length},
                    "The furthest that a joint strays from its skinned place."),
          parameter("pressureMultiplier", &Tissue::pressure_multiplier, "", {0, 100},
                    "Scales the push of mesh pressure on each joint."),
          parameter("colliderRadius", &Tissue::collider_radius, "m", {0, max_length},
                    "Of the ball that each joint collides as. Unless it has a value, it follows "
                    "the joints' spacing."),
          parameter("colliderDepth", &Tissue::collider_depth, "m", {-max_length, max_length},
                    "How far under the skin that ball's surface lies. Its effects add, in units of "
                    "the radius."),
          parameter("colliderFriction", &Tissue::collider_friction, "", {0, 100},
                    "The grip of the skin on what presses it."),
      });
  return table;
}

}  // namespace flounce
