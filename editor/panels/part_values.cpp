#include "panels/part_values.hpp"

#include <algorithm>
#include <cctype>

#include "document/lookup.hpp"
#include "flounce/fields.hpp"
#include "flounce/rig_file.hpp"
#include "panels/field_groups.hpp"

namespace flounce::editor {
namespace {

/// Each stands for the fields inside it too.
Names value_paths(ItemKind kind) {
  Names of_body{"mass",          "friction",    "restitution",  "linearDamping", "angularDamping",
                "externalForce", "applyLinear", "applyAngular", "collideProps",  "margin"};
  switch (kind) {
    case ItemKind::body:
      return of_body;
    case ItemKind::constraint:
      return {"type",      "collideConnected", "linear",   "angular", "middleAxis",
              "swingSpan", "twistSpan",        "softness", "bias",    "relaxation"};
    case ItemKind::body_chain:
      for (std::string& path : of_body) {
        path.insert(0, "body.");
      }
      of_body.insert(of_body.end(), {"body.radius", "constraint"});
      return of_body;
    case ItemKind::strand:
      return {"stiffness", "drag",     "gravityScale",   "gravityDirection", "radius",
              "maxAngle",  "maxPitch", "maxYaw",         "limitRotation",    "friction",
              "windScale", "stretch",  "collideSegments"};
    case ItemKind::tissue:
      return {"linkStiffness",
              "depthRange",
              "distortionRange",
              "meshPressure",
              "depthPhysics",
              "localDistortion",
              "spring",
              "damper",
              "mass",
              "distanceLimit",
              "pressureMultiplier",
              "colliderRadius",
              "colliderDepth",
              "colliderFriction"};
    case ItemKind::cloth:
      return {"density",       "stretchStiffness", "shearStiffness", "bendStiffness",
              "poseStiffness", "gravityScale",     "damping",        "maxStretch",
              "maxDistance",   "thickness",        "friction",       "selfCollision",
              "airDrag",       "airLift",          "backstop"};
    default:
      return {};
  }
}

bool is_value(const Names& values, std::string_view path) {
  return std::ranges::any_of(values, [&](const std::string& top) { return lies_in(path, top); });
}

std::string in_lower_case(std::string title) {
  title[0] = static_cast<char>(std::tolower(title[0]));
  return title;
}

/// Such as "a strand and 2 cloths".
std::string contents_of(const Rig& rig) {
  std::string contents;
  for (const ListedKind& listed : listed_kinds) {
    if (const Index count = count_of(rig, listed.kind); count > 0) {
      contents += contents.empty() ? "" : " and ";
      contents += count == 1 ? "a " + in_lower_case(listed.one)
                             : std::to_string(count) + ' ' + in_lower_case(listed.many);
    }
  }
  return contents;
}

Result<RigFile> parse_rig_or_part(std::string_view json, const ListedKind& listed) {
  const bool is_rig = json.find("\"version\"") != std::string_view::npos;
  // A part starts on the first line, so that a mistake keeps its line's number.
  return parse_rig(is_rig ? std::string(json)
                          : R"({"version": 1, ")" + std::string(listed.key) + "\": [" +
                                std::string(json) + "\n]}",
                   "clipboard");
}

/// The errors that may touch a part's values. A missing name or bone does not.
Diagnostics errors_in_values(const Diagnostics& found, const ListedKind& listed,
                             const std::vector<Field>& fields) {
  const Names values = value_paths(listed.kind);
  Diagnostics errors;
  for (const Diagnostic& mistake : found) {
    const auto excuses = [&](const Field& field) {
      return field.info->kind != FieldKind::object && !is_value(values, field.path) &&
             lies_in(mistake.path, std::string(listed.key) + "[0]." + field.path);
    };
    if (mistake.severity == Severity::error && std::ranges::none_of(fields, excuses)) {
      errors.add(mistake);
    }
  }
  return errors;
}

}  // namespace

std::string part_json(const Rig& rig, Item item) {
  Rig alone;
  with_list(alone, item.kind, [&]<typename List>(List& copies) {
    with_list(rig, item.kind, [&]<typename Other>(const Other& list) {
      if constexpr (std::is_same_v<List, Other>) {
        copies.push_back(list[item.index]);
      }
    });
  });
  return to_json(alone);
}

Diagnostics paste_values(Rig& rig, std::span<const Item> items, std::string_view json) {
  const ListedKind& listed = *listing_of(items.front().kind);
  Result<RigFile> parsed = parse_rig_or_part(json, listed);
  Diagnostics refused;
  if (!parsed.value) {
    refused.error("",
                  "the clipboard is not a part's JSON (" + to_string(parsed.diagnostics[0]) + ')');
    return refused;
  }
  if (count_of(parsed->rig, listed.kind) != 1) {
    const std::string contents = contents_of(parsed->rig);
    refused.error("", "this needs one " + in_lower_case(listed.one) + ", and the clipboard holds " +
                          (contents.empty() ? "none" : contents));
    return refused;
  }
  std::vector<Field> fields;
  with_list(parsed->rig, listed.kind, [&](auto& list) { fields = FieldView(list[0]).list(); });
  refused = errors_in_values(parsed.diagnostics, listed, fields);
  if (!refused.empty()) {
    return refused;
  }
  std::erase_if(fields, [values = value_paths(listed.kind)](const Field& field) {
    return field.info->kind == FieldKind::object || !is_value(values, field.path);
  });
  with_list(rig, listed.kind, [&](auto& list) {
    for (const Item item : items) {
      for (const Field& field : fields) {
        FieldView(list[item.index]).set(field.path, field.value);
      }
    }
  });
  return refused;
}

}  // namespace flounce::editor
