// Reads `VRMC_springBone` and VRM 0.x's `secondaryAnimation`.
#include "assets/vrm/vrm_springs.hpp"

#include <algorithm>

#include "assets/vrm/vrm_entry.hpp"
#include "base/math.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// A value that was exported comes back as it was written, and not a rounding away.
float to_six_digits(float value) {
  return static_cast<float>(parse_number(to_text(value)).value_or(value));
}

class SpringReader {
 public:
  SpringReader(std::span<const GltfNode> nodes, float metres_per_unit)
      : nodes_(nodes), unit_(metres_per_unit) {}

  VrmSprings read_version_1(const VrmEntry& extension) {
    if (const VrmEntry version = extension["specVersion"];
        version.exists() && !version.text().starts_with("1.0")) {
      version.warn(in_quotes(version.text()) + " is not known, so it is read as 1.0");
    }
    std::vector<Index> colliders;
    for (const VrmEntry& entry : extension["colliders"].items()) {
      colliders.push_back(add_collider(entry));
    }
    for (const VrmEntry& entry : extension["colliderGroups"].items()) {
      VrmColliderGroup& group = found_.groups.emplace_back(VrmColliderGroup{entry["name"].text()});
      for (const VrmEntry& member : entry["colliders"].items()) {
        const Index place = member.index(colliders.size(), "collider", "the group goes without");
        if (place != no_index && colliders[place] != no_index) {
          group.colliders.push_back(colliders[place]);
        }
      }
    }
    for (const VrmEntry& entry : extension["springs"].items()) {
      VrmSpring& spring = add_spring(entry, entry["name"].text());
      for (const VrmEntry& source : entry["joints"].items()) {
        VrmJoint joint = read_joint(source, "stiffness", 0.5F);
        joint.bone = source["node"].bone(nodes_, "the joint is skipped");
        if (joint.bone != no_index) {
          spring.joints.push_back(std::move(joint));
        }
      }
    }
    return std::move(found_);
  }

  VrmSprings read_version_0(const VrmEntry& animation) {
    found_.joints_are_roots = true;
    for (const VrmEntry& entry : animation["colliderGroups"].items()) {
      VrmColliderGroup& group = found_.groups.emplace_back();
      const Index bone = entry["node"].bone(nodes_, "its colliders are skipped");
      for (const VrmEntry& sphere : entry["colliders"].items()) {
        if (bone != no_index) {
          group.colliders.push_back(add_shape(sphere, bone, ShapeType::sphere));
        }
      }
    }
    for (const VrmEntry& entry : animation["boneGroups"].items()) {
      VrmSpring& spring = add_spring(entry, entry["comment"].text());
      // The format misspells it, and a few exporters do not.
      const bool is_misspelt = entry["stiffiness"].exists();
      VrmJoint joint = read_joint(entry, is_misspelt ? "stiffiness" : "stiffness", 0.4F);
      for (const VrmEntry& root : entry["bones"].items()) {
        joint.path = root.path();
        joint.bone = root.bone(nodes_, "that chain is skipped");
        if (joint.bone != no_index) {
          spring.joints.push_back(joint);
        }
      }
    }
    return std::move(found_);
  }

 private:
  /// A length, or a speed, that the rig takes from `least` to `most`.
  [[nodiscard]] float metres(const VrmEntry& entry, float otherwise, float least,
                             float most) const {
    return std::clamp(unit_ * entry.number(otherwise, least / unit_, most / unit_), least, most);
  }

  Index add_shape(const VrmEntry& shape, Index bone, ShapeType type) {
    found_.colliders.push_back({.path = shape.path(),
                                .bone = bone,
                                .type = type,
                                .offset = unit_ * shape["offset"].vector(),
                                .tail = unit_ * shape["tail"].vector(),
                                .normal = shape["normal"].vector({0.0F, 0.0F, 1.0F}),
                                .radius = metres(shape["radius"], 0.0F, 0.0F, 1e4F),
                                .inside = type != ShapeType::plane && shape["inside"].is_true()});
    return static_cast<Index>(found_.colliders.size() - 1);
  }

  /// An extended shape takes the place of the plain one, which is there for older readers.
  Index add_collider(const VrmEntry& entry) {
    const Index bone = entry["node"].bone(nodes_, "the collider is skipped");
    if (bone == no_index) {
      return no_index;
    }
    for (const VrmEntry& shapes :
         {entry["extensions"]["VRMC_springBone_extended_collider"]["shape"], entry["shape"]}) {
      for (const auto& [key, type] : {std::pair("sphere", ShapeType::sphere),
                                      {"capsule", ShapeType::capsule},
                                      {"plane", ShapeType::plane}}) {
        if (shapes[key].exists()) {
          return add_shape(shapes[key], bone, type);
        }
      }
    }
    entry.warn("has no sphere, capsule or plane, so the collider is skipped");
    return no_index;
  }

  VrmSpring& add_spring(const VrmEntry& entry, std::string name) {
    VrmSpring& spring = found_.springs.emplace_back(VrmSpring{entry.path(), std::move(name)});
    for (const VrmEntry& group : entry["colliderGroups"].items()) {
      spring.groups.push_back(
          group.index(found_.groups.size(), "collider group", "the spring goes without"));
    }
    std::erase(spring.groups, no_index);
    if (const VrmEntry center = entry["center"]; !center.is_unset()) {
      spring.center = center.bone(nodes_, "the spring has no center");
    }
    return spring;
  }

  [[nodiscard]] VrmJoint read_joint(const VrmEntry& entry, const char* stiffness_key,
                                    float usual_drag) const {
    constexpr float most_gravities = 10'000.0F;
    VrmJoint joint{.path = entry.path(),
                   .stiffness = metres(entry[stiffness_key], 1.0F, 0.0F, 1000.0F),
                   .drag = entry["dragForce"].number(usual_drag, 0.0F, 1.0F),
                   .radius = metres(entry["hitRadius"], 0.0F, 0.0F, 1e4F)};
    read_limit(entry["extensions"]["VRMC_springBone_limit"], joint);
    const glm::vec3 pull = entry["gravityDir"].vector(joint.gravity_direction);
    const float power = metres(entry["gravityPower"], 0.0F, -1000.0F, 1000.0F) * glm::length(pull);
    joint.gravity_scale =
        std::clamp(to_six_digits(gravities_per_power * power), -most_gravities, most_gravities);
    joint.gravity_direction = direction_or(pull, joint.gravity_direction);
    return joint;
  }

  static void read_limit(const VrmEntry& extension, VrmJoint& joint) {
    const auto degrees = [](const VrmEntry& angle, float widest) {
      return std::min(to_six_digits(glm::degrees(angle.number(pi, 0.0F))), widest);
    };
    VrmEntry limit = extension["limit"]["cone"];
    if (limit.exists()) {
      joint.max_angle = degrees(limit["angle"], 180.0F);
    } else if (limit = extension["limit"]["hinge"]; limit.exists()) {
      joint.max_pitch = degrees(limit["angle"], 180.0F);
      joint.max_yaw = 0.0F;
    } else if (limit = extension["limit"]["spherical"]; limit.exists()) {
      joint.max_pitch = degrees(limit["pitch"], 180.0F);
      joint.max_yaw = degrees(limit["yaw"], 90.0F);
    } else if (extension.exists()) {
      extension.warn("has no cone, hinge or spherical limit, so this joint swings freely");
    }
    if (const std::vector<VrmEntry> parts = limit["rotation"].items(); parts.size() == 4) {
      joint.limit_rotation =
          glm::normalize(glm::quat(parts[3].number(1.0F), parts[0].number(0.0F),
                                   parts[1].number(0.0F), parts[2].number(0.0F)));
    }
  }

  std::span<const GltfNode> nodes_;
  float unit_;
  VrmSprings found_;
};

}  // namespace

void read_vrm_springs(const GltfJson& root, std::span<const GltfNode> nodes, float metres_per_unit,
                      SourceModel& source) {
  const VrmEntry file(root, "", source.import_warnings);
  const VrmEntry current = file["extensions"]["VRMC_springBone"];
  const VrmEntry old = file["extensions"]["VRM"]["secondaryAnimation"];
  SpringReader reader(nodes, metres_per_unit);
  VrmSprings springs =
      current.exists() ? reader.read_version_1(current) : reader.read_version_0(old);
  if (springs.springs.empty()) {
    return;
  }
  // Loose nodes that are no avatar were made for three-vrm, which takes every radius for metres.
  springs.scales_radii = old.exists() || file["extensions"]["VRMC_vrm"].exists() ||
                         std::ranges::count(source.model.bones, no_index, &Bone::parent) == 1;
  if (Rig rig = to_rig(springs, source.model, source.import_warnings); !rig.strands.empty()) {
    source.embedded_rig = std::move(rig);
    source.embedded_physics = current.exists() ? "VRM 1.0 spring bones" : "VRM 0.x spring bones";
  }
}

}  // namespace flounce
