#include <algorithm>
#include <cmath>

#include "rig/chain_fields.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

FieldRow profile(const char* key, Profile Strand::* member, const char* help) {
  return field(key, member, help).kind(FieldKind::profile);
}

void check_strand(const Strand& strand, Diagnostics& diagnostics) {
  check_selectors(strand, "a strand", diagnostics);
  if (strand.gravity_direction == glm::vec3(0.0F)) {
    diagnostics.error("gravityDirection", "has no length; for no gravity set gravityScale to 0");
  }
}

std::string strand_schema_rules() {
  return std::string(selectors_schema) +
         R"(, {"properties": {"gravityDirection": {"not": {"const": [0, 0, 0]}}}})";
}

std::vector<FieldRow> strand_rows() {
  std::vector<FieldRow> rows = selector_rows<Strand>("Reports and the API know it by this.");
  rows.insert(
      rows.end(),
      {
          profile("stiffness", &Strand::stiffness,
                  "The pull toward the animated direction, as in VRM: 1 is 60 m/s², or 6 g.")
              .range(0, 1000),
          profile(
              "drag", &Strand::drag,
              "The fraction of its speed through the air that a tip loses in 1/60 s, as in VRM.")
              .range(0, 1),
          profile("gravityScale", &Strand::gravity_scale, "Multiplies the rig's gravity.")
              .within(10'000),
          field("gravityDirection", &Strand::gravity_direction,
                "The way that gravity pulls this strand, in world axes.")
              .within(max_length)
              .when_unset("gravity's own"),
          profile("radius", &Strand::radius, "How far it stays from colliders.")
              .unit("m")
              .range(0, max_length),
          profile("maxAngle", &Strand::max_angle,
                  "The furthest that a bone swings from its animated direction, unless a collider "
                  "needs more.")
              .unit("degrees")
              .range(0, 180),
          profile("maxPitch", &Strand::max_pitch,
                  "The furthest that it swings about the limits' X.")
              .unit("degrees")
              .range(0, 180),
          profile("maxYaw", &Strand::max_yaw,
                  "The furthest that it swings out of the limits' YZ plane; 0 makes a hinge.")
              .unit("degrees")
              .range(0, 90),
          field("limitRotation", &Strand::limit_rotation,
                "Turns the axes of all three limits. Unturned, they are the bone's own, with Y "
                "brought to its tip by the shortest arc.")
              .unit("degrees")
              .within(max_angle),
          profile("friction", &Strand::friction, "Against whatever it touches.").range(0, 100),
          profile("windScale", &Strand::wind_scale, "Multiplies the wind.").range(0, 100),
          profile("stretch", &Strand::stretch,
                  "The fraction of its length that a bone gains under a pull of 3 g, and at most.")
              .range(0, 10),
          field("colliders", &Strand::colliders,
                "The bodies or groups that it hits. It always hits props and the ground.")
              .structural()
              .names(Referent::collider)
              .when_unset("all"),
          field("allowOverlap", &Strand::allow_overlap,
                "Whether it may stay as near to a body as it is at rest.")
              .when_unset("true, unless it has colliders"),
          field("over", &Strand::over, "Linked strands whose sheets it does not pass through.")
              .structural()
              .when_unset("none"),
          field("inertiaBone", &Strand::inertia_bone,
                "A bone whose own motion the strand does not feel.")
              .structural()
              .names(Referent::bone),
          field("collideSegments", &Strand::collide_segments,
                "Whole bones and links collide. Without it only their tips meet the rig's bodies, "
                "as in VRM."),
      });
  return rows;
}

}  // namespace

const FieldTable& strand_table() {
  static const FieldTable table =
      table_of<Strand>("Strand", strand_rows(), check_strand, strand_schema_rules());
  return table;
}

float sample_profile(std::span<const float> profile, float fraction) {
  return profile.empty()
             ? 0.0F
             : sample_evenly(profile.size(), fraction, [&](auto i) { return profile[i]; });
}

}  // namespace flounce
