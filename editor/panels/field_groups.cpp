#include "panels/field_groups.hpp"

#include <algorithm>

namespace flounce::editor {
namespace {

std::vector<FieldGroup> groups_for(ItemKind kind) {
  switch (kind) {
    case ItemKind::body:
      return {{"", {"name", "bone", "mass", "linearDamping", "angularDamping", "shape"}},
              {"Placement", {"offset"}},
              {"Collision",
               {"group", "collidesWith", "friction", "restitution", "collideProps", "allowOverlap",
                "margin"}},
              {"Force and bone", {"externalForce", "applyLinear", "applyAngular"}}};
    case ItemKind::constraint:
      return {{"", {"name", "type", "a", "b", "swingSpan", "twistSpan", "angular"}},
              {"Sliding", {"linear"}},
              {"Frames", {"pivot", "frameA", "frameB"}},
              {"Motor", {"angular.equilibrium", "angular.motorVelocity", "angular.motorMaxForce"}},
              {"Limits and collision",
               {"angular.compliance", "middleAxis", "softness", "bias", "relaxation",
                "collideConnected"}}};
    case ItemKind::body_chain:
      return {{"", {"name", "body", "constraint"}},
              {"Bones", {"roots", "chains", "tipLength", "links"}},
              {"Collision",
               {"body.group", "body.collidesWith", "body.friction", "body.restitution",
                "body.collideProps", "body.allowOverlap", "body.margin",
                "constraint.collideConnected"}},
              {"Force and bone", {"body.externalForce", "body.applyLinear", "body.applyAngular"}},
              {"Sliding", {"constraint.linear"}},
              {"Motor",
               {"constraint.angular.equilibrium", "constraint.angular.motorVelocity",
                "constraint.angular.motorMaxForce"}},
              {"Limits",
               {"constraint.angular.compliance", "constraint.middleAxis", "constraint.softness",
                "constraint.bias", "constraint.relaxation"}}};
    case ItemKind::strand:
      return {{"", {"name", "stiffness", "drag", "gravityScale", "maxAngle", "radius"}},
              {"Bones", {"roots", "chains", "tipLength", "links"}},
              {"Collision", {"colliders", "over", "friction", "allowOverlap", "collideSegments"}},
              {"Limits", {"maxPitch", "maxYaw", "limitRotation", "stretch"}},
              {"Forces", {"windScale", "gravityDirection", "inertiaBone"}}};
    case ItemKind::tissue:
      return {{"", {"name", "spring", "damper", "mass", "distanceLimit", "region"}},
              {"Skin", {"mesh", "material", "joints", "center"}},
              {"Dents", {"linkStiffness", "meshPressure", "pressureMultiplier"}},
              {"Collision", {"colliders", "colliderRadius", "colliderDepth", "colliderFriction"}},
              {"Responses", {"depthPhysics", "depthRange", "localDistortion", "distortionRange"}}};
    case ItemKind::cloth:
      return {{"",
               {"name", "density", "bendStiffness", "poseStiffness", "damping", "maxDistance",
                "thickness", "rods", "grid", "pins", "strokes"}},
              {"Surface", {"mesh", "material", "bones", "pieces", "spacing", "subdivide"}},
              {"Stretch", {"stretchStiffness", "shearStiffness", "maxStretch"}},
              {"Collision", {"colliders", "friction", "selfCollision", "allowOverlap", "backstop"}},
              {"Forces", {"gravityScale", "airDrag", "airLift"}}};
    case ItemKind::settings:
      return {{"", {"gravity", "stepRate", "rootInertia"}},
              {"Scale and teleports", {"scaling", "teleportDistance", "teleportAngle"}}};
    case ItemKind::bone:
    case ItemKind::environment:
    case ItemKind::path:
    case ItemKind::path_point:
      break;
  }
  return {};
}

/// The longest of the groups' tops that a field lies in, or "".
std::string top_of(const std::string& path, const std::vector<FieldGroup>& groups) {
  std::string longest;
  for (const FieldGroup& group : groups) {
    for (const std::string& top : group.tops) {
      if (top.size() > longest.size() && lies_in(path, top)) {
        longest = top;
      }
    }
  }
  return longest;
}

}  // namespace

bool lies_in(std::string_view path, std::string_view top) {
  return path.starts_with(top) &&
         (path.size() == top.size() || path[top.size()] == '.' || path[top.size()] == '[');
}

std::vector<FieldGroup> grouped(ItemKind kind, std::span<const Field> fields) {
  std::vector<FieldGroup> groups = groups_for(kind);
  groups.push_back({groups.empty() ? "" : "More"});
  std::map<std::string, std::vector<const Field*>> by_top;
  for (const Field& field : fields) {
    if (top_of(field.path, groups).empty()) {
      groups.back().tops.push_back(field.path);
    }
    by_top[top_of(field.path, groups)].push_back(&field);
    if (field.path == "type" && field.value == FieldValue(std::string("distance"))) {
      groups[1].title.clear();  // It does nothing but slide.
    }
  }
  for (FieldGroup& group : groups) {
    for (const std::string& top : group.tops) {
      group.fields.insert(group.fields.end(), by_top[top].begin(), by_top[top].end());
    }
  }
  std::erase_if(groups, [](const FieldGroup& group) { return group.fields.empty(); });
  return groups;
}

}  // namespace flounce::editor
