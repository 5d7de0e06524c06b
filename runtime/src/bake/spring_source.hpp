#pragma once

#include "bake/spring_writer.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce {

/// A bone's values, as both versions of VRM have them and in the file's units.
struct SpringValues {
  float stiffness = 0.0F;
  float drag = 0.0F;
  float gravity_power = 0.0F;
  glm::vec3 gravity_direction{0.0F};
  float radius = 0.0F;

  bool operator==(const SpringValues&) const = default;
};

/// Colliders that are next to one another in the rig's order, and are hit together.
struct ColliderRun {
  std::string name;
  std::vector<Index> bodies;
};

/// A rig in the terms of a file's nodes. The file and the blueprint must outlive it.
class SpringSource {
 public:
  SpringSource(FigureFile& file, const Rig& rig, const Blueprint& springs,
               std::optional<FrozenPose> frozen);

  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }
  [[nodiscard]] const Strand& strand_of(const StrandJoint& joint) const {
    return blueprint_.strands()[joint.strand];
  }
  [[nodiscard]] std::size_t node_of(Index bone) const { return file_.bone_nodes[bone]; }

  /// Those that swing and have a length, in the order of the rig's strands and of their chains.
  [[nodiscard]] std::span<const StrandJoint> joints() const { return joints_; }
  /// Null if none of them is on the bone.
  [[nodiscard]] const StrandJoint* joint_on(Index bone) const;

  [[nodiscard]] SpringValues values_of(const StrandJoint& joint) const;
  /// The node that it moves with.
  [[nodiscard]] std::optional<std::size_t> center_of(const StrandJoint& joint) const;

  /// From metres along a bone's axes to its node's space.
  [[nodiscard]] glm::vec3 point_in(Index bone, const glm::vec3& metres) const;
  [[nodiscard]] glm::vec3 normal_in(Index bone, const glm::vec3& normal) const;
  [[nodiscard]] float radius_in(Index bone, float metres) const;

  [[nodiscard]] bool is_child(Index bone, Index parent) const;
  /// Adds a child where the joint ends, and gives it.
  std::size_t add_tip(const StrandJoint& joint);

  /// The places in runs() of what a joint hits. The order matters to a tip that touches two.
  [[nodiscard]] const std::vector<std::size_t>& runs_of(const StrandJoint& joint) const {
    return runs_by_strand_[joint.strand];
  }
  /// In 0.x each is on one bone.
  [[nodiscard]] std::span<const ColliderRun> runs() const { return runs_; }

 private:
  [[nodiscard]] glm::vec3 axes_of(Index bone) const;
  [[nodiscard]] std::vector<std::vector<Index>> cut_into_runs(std::span<const Index> bodies) const;
  void find_joints(const Rig& rig);
  void find_runs();

  FigureFile& file_;
  const Blueprint& blueprint_;
  std::optional<FrozenPose> frozen_;
  std::vector<StrandJoint> joints_;
  std::map<Index, std::size_t> joint_places_;  ///< By bone.
  std::vector<std::size_t> node_parents_;
  std::vector<ColliderRun> runs_;
  std::vector<std::vector<std::size_t>> runs_by_strand_;
};

/// These give the whole of `secondaryAnimation`, and of VRMC_springBone.
[[nodiscard]] GltfJson springs_of_version_0(SpringSource& source, FigureFile& file);
[[nodiscard]] GltfJson springs_of_version_1(SpringSource& source, FigureFile& file);

}  // namespace flounce
