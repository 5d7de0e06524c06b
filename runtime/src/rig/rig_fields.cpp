#include "rig/rig_fields.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <unordered_map>

#include "base/text.hpp"
#include "fields/document.hpp"
#include "fields/field_check.hpp"
#include "flounce/limits.hpp"
#include "model/humanoid_roles.hpp"
#include "rig/part_lists.hpp"

namespace flounce {
namespace {

template <typename Part>
void check_names_differ(const std::vector<Part>& parts, const char* key, Diagnostics& diagnostics) {
  std::unordered_map<std::string_view, std::size_t> first_use;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto [first, is_new] = first_use.emplace(parts[i].name, i);
    if (!is_new && !parts[i].name.empty()) {
      diagnostics.error(indexed(key, i) + ".name",
                        fmt::format("{} is already the name of {}", in_quotes(parts[i].name),
                                    indexed(key, first->second)));
    }
  }
}

std::size_t joint_count(const Tissue& tissue) {
  if (const int* count = std::get_if<int>(&tissue.joints)) {
    // A count out of range has an error of its own.
    return *count > 0 && static_cast<std::size_t>(*count) <= limits::soft_joints ? *count : 0;
  }
  return std::get<Points>(tissue.joints).size();
}

void check_rig(const Rig& rig, Diagnostics& diagnostics) {
  if (rig.version > rig_version) {
    diagnostics.error("version", newer_version_message(rig.version, rig_version));
  }
  check_role_names(rig.humanoid, diagnostics);
  for_each_part_list(
      [&](const char* key, auto parts) { check_names_differ(rig.*parts, key, diagnostics); });
  std::size_t joints = 0;
  for (const Tissue& tissue : rig.tissues) {
    joints += joint_count(tissue);
  }
  if (joints > limits::soft_joints) {
    diagnostics.error("tissues", fmt::format("{} soft joints are too many; the limit is {}", joints,
                                             limits::soft_joints));
  }
  double vertices = 0.0;
  for (const Cloth& cloth : rig.cloths) {
    vertices +=
        cloth.grid ? static_cast<double>(cloth.grid->resolution.x) * cloth.grid->resolution.y : 0.0;
  }
  if (vertices > limits::cloth_vertices) {
    diagnostics.error("cloths", too_many_cloth_vertices(vertices));
  }
}

FieldTable root_inertia_table() {
  return table_of<RootInertia>(
      "Root inertia",
      {
          field("linear", &RootInertia::linear, "The fraction of its travel.").range(0, 1),
          field("angular", &RootInertia::angular, "The fraction of its turning.").range(0, 1),
      });
}

FieldTable make_rig_table() {
  return table_of<Rig>(
      "Rig",
      {
          field("$schema", &Rig::schema, "Where a text editor finds rig.schema.json."),
          field("version", &Rig::version, "The format's version, which is 1.")
              .range(1, std::numeric_limits<int>::max())
              .required(),
          field("name", &Rig::name, "A title for people."),
          field("model", &Rig::model, "The model's file, so that the rig can be run by itself.")
              .names(Referent::file),
          field("modelScale", &Rig::model_scale,
                "Metres in one of the model's units, where its format's own is wrong or missing.")
              .positive(1e6)
              .when_unset("the format's"),
          object("humanoid", &Rig::humanoid, humanoid_table(),
                 "The bone in each humanoid role, where the one that is found is wrong or missing. "
                 "Clips are retargeted by these."),
          object("settings", &Rig::settings, settings_table(), "What holds for the whole rig."),
          list("bodies", &Rig::bodies, body_table(), limits::bodies,
               "Rigid bodies, which follow bones or move them."),
          list("constraints", &Rig::constraints, constraint_table(), limits::constraints,
               "Joints between bodies."),
          list("bodyChains", &Rig::body_chains, body_chain_table(), limits::bodies,
               "Shorthand for many jointed capsules: hair, tails, skirts."),
          list("strands", &Rig::strands, strand_table(), limits::bones,
               "Light chains of bones, far cheaper than bodies: hair, tails, skirts."),
          list("tissues", &Rig::tissues, tissue_table(), limits::soft_joints,
               "Soft regions of skin: a belly, cheeks, a plush toy."),
          list("cloths", &Rig::cloths, cloth_table(), limits::bodies,
               "Sheets of point masses and springs: capes, skirts, banners."),
          field("extras", &Rig::extras, "Your own data, kept as it is.").kind(FieldKind::json),
      },
      check_rig);
}

}  // namespace

const FieldTable& settings_table() {
  static const FieldTable table = table_of<Settings>(
      "Settings",
      {
          field("gravity", &Settings::gravity, "In world axes.").unit("m/s²").within(10'000),
          field("stepRate", &Settings::step_rate,
                "Fixed steps a second, whatever the frame rate. More are stiffer and cost more.")
              .unit("Hz")
              .range(10, 10'000),
          choice(field("scaling", &Settings::scaling,
                       "similar gives the same angles over time at any size. physical plays that "
                       "motion 1/√scale as fast, as real gravity would."),
                 {"similar", "physical"}),
          object("rootInertia", &Settings::root_inertia, root_inertia_table(),
                 "How much of the root's motion the rig feels."),
          field("teleportDistance", &Settings::teleport_distance,
                "How far off its course the root or a bone must land to have jumped, which the rig "
                "does not feel: in quarters of the model's size. For a prop, in metres.")
              .positive(1e12),
          field("teleportAngle", &Settings::teleport_angle, "The same for a sudden turn.")
              .unit("degrees")
              .positive(360),
      });
  return table;
}

const FieldTable& rig_table() {
  static const FieldTable table = make_rig_table();
  return table;
}

std::string too_many_cloth_vertices(double count) {
  return fmt::format("{} cloth vertices are too many; the limit is {}", std::llround(count),
                     limits::cloth_vertices);
}

Diagnostics validate(const Rig& rig) { return check_fields(rig_table(), &rig); }

Diagnostics validate(const Settings& settings) { return check_fields(settings_table(), &settings); }

Diagnostics validate(const Shape& shape) { return check_fields(shape_table(), &shape); }

Diagnostics validate(const Body& body) { return check_fields(body_table(), &body); }

Diagnostics validate(const Constraint& constraint) {
  return check_fields(constraint_table(), &constraint);
}

Diagnostics validate(const BodyChain& chain) { return check_fields(body_chain_table(), &chain); }

Diagnostics validate(const Strand& strand) { return check_fields(strand_table(), &strand); }

Diagnostics validate(const Tissue& tissue) { return check_fields(tissue_table(), &tissue); }

Diagnostics validate(const Cloth& cloth) { return check_fields(cloth_table(), &cloth); }

}  // namespace flounce
