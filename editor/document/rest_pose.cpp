#include "document/rest_pose.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "document/lookup.hpp"
#include "document/rounding.hpp"
#include "flounce/skinning.hpp"

namespace flounce::editor {
namespace {

constexpr float apart = 1e-4F;  // m.

Frame to_frame(const Transform& place) { return {place.position, glm::mat3_cast(place.rotation)}; }

/// A kinematic body in the same place, with nothing else that could be wrong with it.
Body marker(const Body& body, const char* name) {
  Body plain{.name = name, .bone = body.bone, .offset = body.offset, .mass = 0.0F};
  if (has_height(body.shape.type)) {
    plain.shape = {.type = body.shape.type, .to = body.shape.to};
  }
  return plain;
}

Frame frame_of(const Blueprint& blueprint, const char* body) {
  return to_frame(blueprint.rest_transform(blueprint.find(PartKind::body, body).value_or(0)));
}

}  // namespace

glm::vec3 Frame::to_local(const glm::vec3& point) const {
  return glm::inverse(axes) * (point - position);
}

Placement Frame::placement_of(const Frame& inner) const {
  return {tidied(to_local(inner.position)), to_degrees(glm::transpose(axes) * inner.axes)};
}

RestPose::RestPose(const Model& model)
    : skeleton_(std::make_shared<Model>(Model{.bones = model.bones})),
      names_(unique_bone_names(model)),
      matrices_(model.bones.size()) {
  model_matrices(model, rest_pose(model), matrices_);
}

Index RestPose::find(const std::string& bone_name) const {
  if (const auto found = std::ranges::find(names_, bone_name); found != names_.end()) {
    return static_cast<Index>(found - names_.begin());
  }
  return bone_name.empty() ? no_index : find_bone(*skeleton_, bone_name).value.value_or(no_index);
}

Frame RestPose::bone(Index bone) const {
  if (bone == no_index) {
    return {};
  }
  Frame frame{glm::vec3(matrices_[bone][3])};
  for (int axis = 0; axis < 3; ++axis) {
    if (const glm::vec3 scaled(matrices_[bone][axis]); glm::length(scaled) > 1e-12F) {
      frame.axes[axis] = glm::normalize(scaled);
    }
  }
  return frame;
}

glm::vec3 RestPose::signs(Index bone) const {
  glm::vec3 signs(1.0F);
  for (; bone != no_index; bone = skeleton_->bones[bone].parent) {
    const glm::vec3& scale = skeleton_->bones[bone].rest.scale;
    signs = glm::mix(signs, -signs, glm::lessThan(scale, glm::vec3(0.0F)));
  }
  return signs;
}

float RestPose::spacing_at(Index bone) const {
  const std::vector<Bone>& bones = skeleton_->bones;
  float nearest = 0.0F;
  for (Index other = 0; other < bones.size(); ++other) {
    const float distance = glm::distance(matrices_[other][3], matrices_[bone][3]);
    if ((bones[other].parent == bone || bones[bone].parent == other) && distance > apart) {
      nearest = nearest > 0.0F ? std::min(nearest, distance) : distance;
    }
  }
  constexpr float usual_spacing = 0.2F;
  return nearest > 0.0F ? nearest : usual_spacing;
}

std::optional<Frame> RestPose::body(const Body& body) const {
  const Result<Blueprint> blueprint = compile({.bodies = {marker(body, "a")}}, skeleton_);
  return blueprint ? std::optional(frame_of(*blueprint, "a")) : std::nullopt;
}

std::optional<Blueprint> RestPose::written_out(const BodyChain& chain) const {
  return compile({.body_chains = {chain}}, skeleton_).value;
}

std::optional<Body> RestPose::body_named(const Rig& rig, const std::string& name) const {
  const std::optional<Item> owner = owner_of_body(rig, name);
  if (!owner) {
    return std::nullopt;
  }
  if (owner->kind == ItemKind::body) {
    return rig.bodies[owner->index];
  }
  if (const std::optional<Blueprint> chain = written_out(rig.body_chains[owner->index])) {
    if (const std::optional<Index> index = chain->find(PartKind::body, name)) {
      return chain->bodies()[*index];
    }
  }
  return std::nullopt;
}

std::optional<JointRest> RestPose::joint(const Rig& rig, const Constraint& constraint) const {
  const std::optional<Body> a = body_named(rig, constraint.a);
  const std::optional<Body> b = body_named(rig, constraint.b);
  if (!a || !b) {
    return std::nullopt;
  }
  Rig pair{.bodies = {marker(*a, "a"), marker(*b, "b")}, .constraints = {constraint}};
  pair.constraints[0].a = pair.bodies[0].name;
  pair.constraints[0].b = pair.bodies[1].name;
  const Result<Blueprint> blueprint = compile(pair, skeleton_);
  if (!blueprint) {
    return std::nullopt;
  }
  const auto [frame_a, frame_b] = blueprint->rest_frames(0);
  return JointRest{frame_of(*blueprint, "a"), frame_of(*blueprint, "b"), to_frame(frame_a),
                   to_frame(frame_b)};
}

}  // namespace flounce::editor
