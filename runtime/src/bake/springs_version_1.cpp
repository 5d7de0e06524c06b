// Writes VRMC_springBone, in which a spring is one line of nodes, and no two share a node.
#include <set>

#include "bake/spring_source.hpp"

namespace flounce {
namespace {

/// To the micrometre, so that a capsule's ends come back as they were from its middle and its turn.
GltfJson rounded_numbers_of(const glm::vec3& v) {
  const glm::dvec3 steps = glm::round(glm::dvec3(v) * 1e6) / 1e6 + 0.0;  // Zero turns -0 into 0.
  return {steps.x, steps.y, steps.z};
}

class SpringBoneWriter {
 public:
  SpringBoneWriter(SpringSource& source, Glb& glb) : source_(source), glb_(glb) {
    for (const GltfJson& spring : list_in(extension_in(glb.root, "VRMC_springBone"), "springs")) {
      const GltfJson& joints = list_in(spring, "joints");
      for (std::size_t joint = 1; joint < joints.size(); ++joint) {
        old_pairs_.emplace(lenient(joints[joint - 1], "node", GltfJson()),
                           lenient(joints[joint], "node", GltfJson()));
      }
    }
  }

  GltfJson write() {
    glb_.declare("VRMC_springBone");
    GltfJson extension = {{"specVersion", "1.0"}};
    for (Index body = 0; body < source_.blueprint().bodies().size(); ++body) {
      extension["colliders"].push_back(collider_of(body));
    }
    for (const ColliderRun& run : source_.runs()) {
      extension["colliderGroups"].push_back({{"name", run.name}, {"colliders", run.bodies}});
    }
    std::set<Index> followers;
    for (const StrandJoint& joint : source_.joints()) {
      if (next_of(joint) != nullptr) {
        followers.insert(joint.tip);
      }
    }
    for (const StrandJoint& joint : source_.joints()) {
      if (!followers.contains(joint.bone)) {
        extension["springs"].push_back(spring_from(joint));
      }
    }
    return extension;
  }

 private:
  /// A shape of VRMC_springBone_extended_collider has a plain one too, for apps that lack it.
  GltfJson collider_of(Index index) {
    const Body& body = source_.blueprint().bodies()[index];
    const Index bone = source_.blueprint().bone_of(index);
    const glm::vec3 up = to_quaternion(body.offset.rotation) * glm::vec3(0.0F, 1.0F, 0.0F);
    const auto sphere = [&](const glm::vec3& centre, float radius) -> GltfJson {
      return {{"sphere",
               {{"offset", numbers_of(source_.point_in(bone, centre))},
                {"radius", widen(source_.radius_in(bone, radius))}}}};
    };
    const glm::vec3& middle = body.offset.position;
    GltfJson shape = sphere(middle, body.shape.radius);
    GltfJson collider = {{"node", source_.node_of(bone)}};
    if (body.shape.type == ShapeType::capsule) {
      const glm::vec3 half = up * (body.shape.height / 2.0F);
      shape = {{"capsule",
                {{"offset", rounded_numbers_of(source_.point_in(bone, middle - half))},
                 {"tail", rounded_numbers_of(source_.point_in(bone, middle + half))},
                 {"radius", shape["sphere"]["radius"]}}}};
    }
    constexpr float far = 1000.0F;  // m.
    if (body.shape.type == ShapeType::plane) {
      shape = {{"plane",
                {{"offset", shape["sphere"]["offset"]},
                 {"normal", rounded_numbers_of(source_.normal_in(bone, up))}}}};
      collider["shape"] = sphere(middle - far * up, far);
    } else if (body.shape.inside) {
      shape.front()["inside"] = true;
      collider["shape"] = sphere({0.0F, -far, 0.0F}, 0.0F);
    } else {
      collider["shape"] = shape;
      return collider;
    }
    extend(collider, "VRMC_springBone_extended_collider", {{"shape", shape}});
    return collider;
  }

  void extend(GltfJson& holder, const char* extension, GltfJson contents) {
    glb_.declare(extension);
    contents["specVersion"] = "1.0";
    holder["extensions"][extension] = std::move(contents);
  }

  /// three-vrm takes the next joint for a child, so a node is skipped only where the file did so.
  [[nodiscard]] bool reaches_tip(const StrandJoint& joint) const {
    return source_.is_child(joint.tip, joint.bone) ||
           (joint.tip != no_index &&
            old_pairs_.contains({source_.node_of(joint.bone), source_.node_of(joint.tip)}));
  }

  /// The joint that carries its spring on, or null.
  [[nodiscard]] const StrandJoint* next_of(const StrandJoint& joint) const {
    const StrandJoint* next = reaches_tip(joint) ? source_.joint_on(joint.tip) : nullptr;
    const bool is_alike = next != nullptr && source_.runs_of(*next) == source_.runs_of(joint) &&
                          source_.center_of(*next) == source_.center_of(joint);
    return is_alike ? next : nullptr;
  }

  [[nodiscard]] GltfJson values_of(const StrandJoint& joint, std::size_t node) const {
    const SpringValues values = source_.values_of(joint);
    return {{"node", node},
            {"stiffness", widen(values.stiffness)},
            {"dragForce", widen(values.drag)},
            {"gravityPower", widen(values.gravity_power)},
            {"gravityDir", numbers_of(values.gravity_direction)},
            {"hitRadius", widen(values.radius)}};
  }

  /// A joint has one kind of limit, so a cone gives way to a pitch or a yaw.
  void add_limit(const StrandJoint& joint, GltfJson& entry) {
    const Strand& strand = source_.strand_of(joint);
    const float cone = sample_profile(strand.max_angle, joint.along);
    const float pitch = sample_profile(strand.max_pitch, joint.along);
    const float yaw = sample_profile(strand.max_yaw, joint.along);
    const auto within_cone = [&](float degrees) {
      return glm::radians(widen(std::min(degrees, cone)));
    };
    GltfJson limit;
    if (yaw == 0.0F) {
      limit["hinge"]["angle"] = within_cone(pitch);
    } else if (pitch < 180.0F || yaw < 90.0F) {
      limit["spherical"] = {{"pitch", within_cone(pitch)}, {"yaw", within_cone(yaw)}};
    } else if (cone < 180.0F) {
      limit["cone"]["angle"] = within_cone(cone);
    } else {
      return;
    }
    if (const glm::quat q = to_quaternion(strand.limit_rotation); q != no_rotation) {
      limit.front()["rotation"] = {widen(q.x), widen(q.y), widen(q.z), widen(q.w)};
    }
    extend(entry, "VRMC_springBone_limit", {{"limit", limit}});
  }

  GltfJson spring_from(const StrandJoint& first) {
    GltfJson spring = {{"name", source_.strand_of(first).name}};
    const StrandJoint* last = nullptr;
    for (const StrandJoint* joint = &first; joint != nullptr; joint = next_of(*joint)) {
      last = joint;
      add_limit(*joint,
                spring["joints"].emplace_back(values_of(*joint, source_.node_of(joint->bone))));
    }
    const bool ends_at_bone = reaches_tip(*last) && source_.joint_on(last->tip) == nullptr;
    spring["joints"].push_back(
        values_of(*last, ends_at_bone ? source_.node_of(last->tip) : source_.add_tip(*last)));
    if (!source_.runs_of(first).empty()) {
      spring["colliderGroups"] = source_.runs_of(first);
    }
    if (const std::optional<std::size_t> center = source_.center_of(first)) {
      spring["center"] = *center;
    }
    return spring;
  }

  SpringSource& source_;
  Glb& glb_;
  std::set<std::pair<GltfJson, GltfJson>> old_pairs_;  ///< Each joint's node, and the next one's.
};

}  // namespace

GltfJson springs_of_version_1(SpringSource& source, FigureFile& file) {
  return SpringBoneWriter(source, file.glb).write();
}

}  // namespace flounce
