#include "assets/fbx/fbx_nodes.hpp"

#include <array>
#include <set>

#include "assets/source_model.hpp"
#include "base/text.hpp"

namespace flounce {
namespace {

/// The axes in the order that they turn, for each value of RotationOrder.
constexpr std::array<std::array<int, 3>, 6> euler_orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

glm::dquat from_fbx_euler(const glm::dvec3& degrees, std::size_t order = 0) {
  glm::dquat rotation(1.0, 0.0, 0.0, 0.0);
  for (const int axis : euler_orders[order]) {
    rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]) * rotation;
  }
  return rotation;
}

}  // namespace

FbxNode::FbxNode(const FbxObject& object, Index parent)
    : object_(&object),
      parent_(parent),
      ignores_parent_scale_(parent != no_index && object.number("InheritType", 0.0) == 2.0),
      rotation_offset_(object.vector("RotationOffset")),
      rotation_pivot_(object.vector("RotationPivot")),
      scaling_offset_(object.vector("ScalingOffset")),
      scaling_pivot_(object.vector("ScalingPivot")) {
  if (object.number("RotationActive", 1.0) != 0.0 &&
      object.number("RotationSpaceForLimitOnly", 0.0) == 0.0) {
    const Index order = to_index(object.number("RotationOrder", 0.0), euler_orders.size());
    rotation_order_ = order != no_index ? order : 0;
    pre_rotation_ = from_fbx_euler(object.vector("PreRotation"));
    post_rotation_ = from_fbx_euler(object.vector("PostRotation"));
  }
}

glm::dquat FbxNode::rotation(const glm::dvec3& degrees) const {
  return from_fbx_euler(degrees, rotation_order_);
}

// T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, with the translations gathered at the front.
Transform FbxNode::transform(const glm::dvec3& translation, const glm::dquat& rotation,
                             const glm::dvec3& scaling, const glm::dvec3& parent_scaling) const {
  const glm::dquat turn = pre_rotation_ * rotation * glm::conjugate(post_rotation_);
  glm::dvec3 scale = scaling;
  for (int axis = 0; axis < 3 && ignores_parent_scale_; ++axis) {
    const double stretch = glm::length(parent_scaling * glm::mat3_cast(turn)[axis]);
    scale[axis] /= stretch > 1e-9 ? stretch : 1.0;
  }
  const glm::dvec3 from_pivot =
      scaling_offset_ + scaling_pivot_ - scaling * scaling_pivot_ - rotation_pivot_;
  return {glm::vec3(translation + rotation_offset_ + rotation_pivot_ + turn * from_pivot),
          glm::quat(turn), glm::vec3(scale)};
}

glm::mat4 FbxNode::geometric_transform() const {
  return to_matrix({glm::vec3(object_->vector("GeometricTranslation")),
                    glm::quat(from_fbx_euler(object_->vector("GeometricRotation"))),
                    glm::vec3(object_->vector("GeometricScaling", 1.0))});
}

std::vector<FbxNode> read_fbx_nodes(const FbxDocument& document, Model& model) {
  std::vector<FbxNode> nodes;
  std::vector<std::pair<const FbxObject*, Index>> pending;
  std::set<const FbxObject*> seen;  // A node that is connected twice stays with its first parent.
  const auto add_children = [&](const FbxObject& parent, Index bone) {
    std::vector<const FbxObject*> children = parent.sources("Model");
    for (; !children.empty(); children.pop_back()) {
      pending.emplace_back(children.back(), bone);
    }
  };
  for (add_children(document.scene(), no_index); !pending.empty();) {
    const auto [object, parent] = pending.back();
    pending.pop_back();
    if (!seen.insert(object).second) {
      continue;
    }
    const FbxNode& node = nodes.emplace_back(*object, parent);
    const bool is_top = parent == no_index;
    const Transform rest = node.transform(
        object->vector("Lcl Translation"), node.rotation(object->vector("Lcl Rotation")),
        object->vector("Lcl Scaling", 1.0),
        is_top ? glm::dvec3(1.0) : nodes[parent].object().vector("Lcl Scaling", 1.0));
    model.bones.push_back(
        {object->name.empty() ? indexed("nodes", model.bones.size()) : object->name, parent, rest});
    add_children(*object, static_cast<Index>(nodes.size() - 1));
  }
  check_bone_count(nodes.size());
  return nodes;
}

}  // namespace flounce
