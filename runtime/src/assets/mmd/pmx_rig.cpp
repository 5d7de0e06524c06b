#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "assets/fresh_names.hpp"
#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "flounce/limits.hpp"

namespace flounce::pmx {
namespace {

constexpr float mmd_gravity = 98.0F;  // Units/s².
constexpr int group_count = 16;

/// In the model, right-handed and in the file's units.
struct Stand {
  glm::dvec3 position{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
};

template <typename Part>
Stand stand_of(const Part& part) {
  return {part.position * mmd_mirror, mirrored(to_rotation(part.angles), glm::dvec3(mmd_mirror))};
}

/// To a micrometre at the usual scale, and a ten-thousandth of a degree.
Placement placement_in(const Stand& base, const Stand& stand, double metres_per_unit) {
  const glm::dquat back = glm::conjugate(base.rotation);
  const glm::dvec3 position = glm::round(back * (stand.position - base.position) * 8e4) / 8e4;
  // Rz·Ry·Rx. X is found from the Z that was chosen, so it makes up for any error near Y = ±90°.
  const glm::dmat3 axes = glm::mat3_cast(back * stand.rotation);
  const double z = std::atan2(axes[0].y, axes[0].x);
  const glm::dvec3 across(-std::sin(z), std::cos(z), 0.0);
  const glm::dvec3 angles(std::atan2(-glm::dot(across, axes[2]), glm::dot(across, axes[1])),
                          std::atan2(-axes[0].z, std::hypot(axes[0].x, axes[0].y)), z);
  return {tidy(position * metres_per_unit), tidy(glm::round(glm::degrees(angles) * 1e4) / 1e4)};
}

/// Numbered from 1, as MMD's editors show them.
std::string group_name(int group) { return fmt::format("group{}", group + 1); }

bool hits(const Body& body, const Body& other) {
  return (body.mask >> (other.group % group_count) & 1) != 0;
}

Shape shape_of(const Body& body, double metres_per_unit) {
  constexpr double thinnest = 1e-3;  // A flat box collides by Bullet's margin; units.
  const glm::dvec3 size = glm::abs(body.size);
  if (body.shape == BodyShape::box) {
    return {.type = ShapeType::box, .size = tidy(glm::max(2.0 * size, thinnest) * metres_per_unit)};
  }
  const float radius = tidy(std::max(size.x, thinnest) * metres_per_unit);
  if (body.shape == BodyShape::capsule) {
    return {.type = ShapeType::capsule, .radius = radius, .height = tidy(size.y * metres_per_unit)};
  }
  return {.type = ShapeType::sphere, .radius = radius};
}

class RigMaker {
 public:
  RigMaker(const Document& file, const Model& model, const BoneOrder& order, float metres_per_unit,
           Diagnostics& warnings)
      : file_(file),
        order_(order),
        unit_(metres_per_unit),
        warnings_(warnings),
        bone_names_(unique_bone_names(model)),
        places_(file.bodies.size(), no_index) {}

  Rig make() {
    rig_.settings.gravity.y = tidy(-mmd_gravity * unit_);
    for (Index body = 0; body < file_.bodies.size(); ++body) {
      add_body(body);
    }
    name_groups();
    for (Index joint = 0; joint < file_.joints.size(); ++joint) {
      add_joint(joint);
    }
    for (const auto& [body, change] : fit_masses(rig_, ends_)) {
      warn_of(warnings_, "rigidBodies", std::ranges::find(places_, body) - places_.begin(),
              rig_.bodies[body].name, change);
    }
    for (std::size_t index = 0; index < file_.soft_bodies.size(); ++index) {
      warn_of(warnings_, "softBodies", index, file_.soft_bodies[index],
              "is a soft body, and is left out");
    }
    for (std::size_t index = 0; index < file_.morphs.size(); ++index) {
      if (file_.morphs[index].pushes_bodies) {
        warn_of(warnings_, "morphs", index, file_.morphs[index].name,
                "is an impulse morph, and pushes nothing");
      }
    }
    return std::move(rig_);
  }

 private:
  /// The first thing that a rig would refuse in a part, or "". Masses and springs are fitted later.
  static std::string fault_in(const Diagnostics& faults) {
    const auto error = std::ranges::find(faults, Severity::error, &Diagnostic::severity);
    return error == faults.end() ? ""
                                 : fmt::format("has a bad {} ({})", error->path, error->message);
  }

  [[nodiscard]] std::string fault_of(const Body& source) const {
    if (source.shape > BodyShape::capsule || source.mode > BodyMode::turns_bone) {
      return "has a shape or a mode that PMX does not define";
    }
    if (source.bone != no_index && order_[source.bone] == no_index) {
      return fmt::format("names bone {}, which does not exist", source.bone);
    }
    if (source.mode != BodyMode::follows_bone && !std::isfinite(source.mass)) {
      return "has a mass that is not finite";
    }
    return rig_.bodies.size() < limits::bodies ? "" : "is past the limit on bodies";
  }

  [[nodiscard]] flounce::Body body_of(const Body& source) const {
    flounce::Body body{.name = "body",
                       .shape = shape_of(source, unit_),
                       .mass = 0.0F,
                       .friction = std::clamp(source.friction, 0.0F, 100.0F),
                       .restitution = std::clamp(source.restitution, 0.0F, 1.0F),
                       .group = group_name(source.group % group_count)};
    const bool dynamic = source.mode != BodyMode::follows_bone && source.mass > 0.0F;
    if (dynamic) {
      body.mass = 1.0F;  // The file's own may be out of range until it is fitted.
      body.linear_damping = std::clamp(source.linear_damping, 0.0F, 1.0F);
      body.angular_damping = std::clamp(source.angular_damping, 0.0F, 1.0F);
      body.apply_linear = source.mode == BodyMode::drives_bone;
      // Authors hang hidden counterweights far below the model, where the floor must not lift them.
      const float reach = source.mask == 0 ? 0.0F : glm::length(source.size);
      body.collide_props = source.position.y + reach >= 0.0F;
    }
    // With no bone, a kinematic body still goes where the model does.
    const Index bone = source.bone == no_index && !dynamic ? 0 : source.bone;
    Stand base;
    if (order_[bone] != no_index) {
      body.bone = bone_names_[order_[bone]];
      base.position = file_.bones[bone].position * mmd_mirror;
    }
    body.offset = placement_in(base, stand_of(source), unit_);
    return body;
  }

  void add_body(Index index) {
    const Body& source = file_.bodies[index];
    flounce::Body body = body_of(source);
    std::string fault = fault_of(source);
    fault = fault.empty() ? fault_in(validate(body)) : fault;
    if (!fault.empty()) {
      warn_of(warnings_, "rigidBodies", index, source.name, fault + "; it is left out");
      return;
    }
    const std::string& fallback = body.bone.empty() ? body.name : body.bone;
    body.name = body_names_.take(source.name.empty() ? fallback : source.name);
    places_[index] = static_cast<Index>(rig_.bodies.size());
    body.mass = body.mass > 0.0F ? source.mass : 0.0F;
    if (body.mass > 0.0F && !body.bone.empty()) {
      take_over(source.bone, places_[index]);
    }
    rig_.bodies.push_back(std::move(body));
  }

  /// In MMD the last body on a bone moves it.
  void take_over(Index bone, Index body) {
    if (const auto [driver, is_new] = drivers_.try_emplace(bone, body); !is_new) {
      flounce::Body& earlier = rig_.bodies[std::exchange(driver->second, body)];
      earlier.apply_linear = earlier.apply_angular = false;
    }
  }

  /// A mask names only the groups that are in use, and nothing if it hits them all.
  void name_groups() {
    unsigned in_use = 0;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      in_use |= places_[index] == no_index ? 0U : 1U << (file_.bodies[index].group % group_count);
    }
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const unsigned mask = file_.bodies[index].mask & in_use;
      if (places_[index] == no_index || mask == in_use) {
        continue;
      }
      std::vector<std::string>& groups = rig_.bodies[places_[index]].collides_with.emplace();
      for (int group = 0; group < group_count; ++group) {
        if ((mask >> group & 1U) != 0) {
          groups.push_back(group_name(group));
        }
      }
    }
  }

  [[nodiscard]] std::string fault_of(const Joint& source) const {
    if (source.kind > JointKind::hinge) {
      return "is of a kind that PMX does not define";
    }
    if (std::max(source.a, source.b) >= places_.size() ||
        std::max(places_[source.a], places_[source.b]) == no_index) {
      return "lacks one of its bodies";
    }
    if (source.a == source.b) {
      return "joins a body to itself";
    }
    return rig_.constraints.size() < limits::constraints ? "" : "is past the limit on joints";
  }

  void add_joint(Index index) {
    const Joint& source = file_.joints[index];
    std::vector<std::string> losses;
    Constraint joint = constraint_of(source, unit_, losses);
    std::string fault = fault_of(source);
    if (fault.empty()) {
      const Body& a = file_.bodies[source.a];
      const Body& b = file_.bodies[source.b];
      joint.a = rig_.bodies[places_[source.a]].name;
      joint.b = rig_.bodies[places_[source.b]].name;
      joint.frame_a = placement_in(stand_of(a), stand_of(source), unit_);
      soften(joint, source, a, b, unit_);
      joint.collide_connected = hits(a, b) && hits(b, a);
      fault = fault_in(validate(with_strength(joint, 1.0F)));
    }
    if (!fault.empty()) {
      warn_of(warnings_, "joints", index, source.name, fault + "; it is left out");
      return;
    }
    for (const std::string& loss : losses) {
      warn_of(warnings_, "joints", index, source.name, loss);
    }
    joint.name = joint_names_.take(source.name.empty() ? fmt::format("{}-{}", joint.a, joint.b)
                                                       : source.name);
    rig_.constraints.push_back(std::move(joint));
    ends_.emplace_back(places_[source.a], places_[source.b]);
  }

  const Document& file_;
  const BoneOrder& order_;
  float unit_;  ///< m.
  Diagnostics& warnings_;
  std::vector<std::string> bone_names_;
  std::vector<Index> places_;                  ///< Of each of the file's bodies, in the rig.
  std::vector<std::pair<Index, Index>> ends_;  ///< The bodies of each of the rig's constraints.
  std::map<Index, Index> drivers_;             ///< The rig's bodies, by the file's bones.
  FreshNames body_names_;
  FreshNames joint_names_;
  Rig rig_;
};

}  // namespace

glm::dquat to_rotation(glm::vec3 angles) {
  if (glm::any(glm::isnan(angles))) {
    angles = {pi / 2.0F, pi, pi};  // Real models have these, and nanoem reads them so.
  }
  const auto about = [&](int axis) {
    return glm::angleAxis<double>(angles[axis], glm::dmat3(1.0)[axis]);
  };
  return about(1) * about(0) * about(2);
}

Rig make_rig(const Document& file, const Model& model, const BoneOrder& order,
             float metres_per_unit, Diagnostics& warnings) {
  return RigMaker(file, model, order, metres_per_unit, warnings).make();
}

}  // namespace flounce::pmx
