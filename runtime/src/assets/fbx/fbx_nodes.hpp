#pragma once

#include <glm/gtc/quaternion.hpp>

#include "assets/fbx/fbx_document.hpp"
#include "flounce/model.hpp"

namespace flounce {

/// What stands between a node's three keyed properties and its transform.
class FbxNode {
 public:
  FbxNode(const FbxObject& object, Index parent);

  [[nodiscard]] const FbxObject& object() const { return *object_; }
  [[nodiscard]] Index parent() const { return parent_; }

  /// Maya's "segment scale compensate": the parent's scale moves it, and does not scale it.
  [[nodiscard]] bool ignores_parent_scale() const { return ignores_parent_scale_; }

  /// Euler angles, in the node's own order.
  [[nodiscard]] glm::dquat rotation(const glm::dvec3& degrees) const;

  [[nodiscard]] Transform transform(const glm::dvec3& translation, const glm::dquat& rotation,
                                    const glm::dvec3& scaling,
                                    const glm::dvec3& parent_scaling) const;

  /// It moves the node's mesh, and not its children.
  [[nodiscard]] glm::mat4 geometric_transform() const;

 private:
  const FbxObject* object_;
  Index parent_;
  bool ignores_parent_scale_;
  std::size_t rotation_order_ = 0;
  glm::dquat pre_rotation_{1.0, 0.0, 0.0, 0.0};
  glm::dquat post_rotation_{1.0, 0.0, 0.0, 0.0};
  glm::dvec3 rotation_offset_;
  glm::dvec3 rotation_pivot_;
  glm::dvec3 scaling_offset_;
  glm::dvec3 scaling_pivot_;
};

/// Adds a bone for each node, and gives them in that order.
[[nodiscard]] std::vector<FbxNode> read_fbx_nodes(const FbxDocument& document, Model& model);

}  // namespace flounce
