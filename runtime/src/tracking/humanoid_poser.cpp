#include "assets/clips/clip_target.hpp"
#include "assets/clips/name_parts.hpp"
#include "flounce/humanoid.hpp"
#include "model/bone_names.hpp"
#include "model/humanoid_roles.hpp"
#include "tracking/humanoid_face.hpp"
#include "tracking/humanoid_skeleton.hpp"

namespace flounce {
namespace {

/// Clips have no use for eyes, so the roles that are guessed for them have none.
void add_eyes(const Model& model, Humanoid& roles) {
  const Index head = bone_in(roles, "head");
  const std::vector<bool> is_taken = bones_of_figure(model, roles);
  for (Index bone = 0; head != no_index && bone < model.bones.size(); ++bone) {
    const NameParts name(model.bones[bone].name);
    if (!name.side.empty() && name.ends_in({"eye", "faceeye", "目"}) && !name.is_helper() &&
        !is_taken[bone] && is_below(model, bone, head)) {
      roles.emplace(name.side + "Eye", bone);
    }
  }
}

bool can_turn_by(const glm::quat& rotation) { return std::isnormal(glm::dot(rotation, rotation)); }

/// Copies what is given, and takes the rest from the model.
template <typename Value, typename Part>
void fill_from(std::span<const Value> given, const std::vector<Part>& parts, Value Part::* rest,
               std::vector<Value>& list) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    list[i] = i < given.size() ? given[i] : parts[i].*rest;
  }
}

}  // namespace

struct HumanoidPoser::Impl {
  Impl(const ModelFile& file, Humanoid roles)
      : skeleton(file, std::move(roles)),
        face(file),
        pose(file.model->bones.size()),
        morph_weights(file.model->morphs.size()) {}

  HumanoidSkeleton skeleton;
  HumanoidFace face;
  NormalizedPose body;
  ForEachRole<float> weights{};
  float hips_weight = 0.0F;
  WorldTransform root;

  std::vector<Transform> pose;
  std::vector<float> morph_weights;
};

Result<HumanoidPoser> HumanoidPoser::make(const ModelFile& file,
                                          const std::map<std::string, std::string>& named) {
  Diagnostics diagnostics;
  if (!file.model) {
    diagnostics.error("", "there is no model");
    return {std::nullopt, diagnostics};
  }
  check_role_names(named, diagnostics);
  const ClipTarget target{file, find_named_roles(named, BoneNames(*file.model), diagnostics)};
  Humanoid roles = target.roles(true);
  if (roles.empty()) {
    roles = target.named;  // A bust, say.
  }
  if (roles.empty() && !diagnostics.has_errors()) {
    diagnostics.error("",
                      "only a humanoid can be posed by role, and the model's head, arms and legs "
                      "were not all found; a rig can name them under \"humanoid\"");
  }
  if (diagnostics.has_errors()) {
    return {std::nullopt, diagnostics};
  }
  if (file.humanoid.empty()) {
    add_eyes(*file.model, roles);
  }
  return {HumanoidPoser(std::make_unique<Impl>(file, std::move(roles))), diagnostics};
}

Result<HumanoidPoser> HumanoidPoser::make(std::shared_ptr<const Model> model,
                                          const std::map<std::string, std::string>& named) {
  return make(ModelFile{std::move(model)}, named);
}

HumanoidPoser::HumanoidPoser(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
HumanoidPoser::HumanoidPoser(HumanoidPoser&&) noexcept = default;
HumanoidPoser& HumanoidPoser::operator=(HumanoidPoser&&) noexcept = default;
HumanoidPoser::~HumanoidPoser() = default;

const Humanoid& HumanoidPoser::roles() const { return impl_->skeleton.figure().roles; }
std::span<const std::string> HumanoidPoser::expressions() const { return impl_->face.names(); }
const HumanoidSkeleton& HumanoidPoser::skeleton() const { return impl_->skeleton; }

bool HumanoidPoser::set_rotation(std::string_view role, const glm::quat& rotation, float weight) {
  const Index index = find_role(role);
  if (index == no_index || !can_turn_by(rotation) || !std::isfinite(weight)) {
    return false;
  }
  impl_->body.rotations[index] = glm::normalize(rotation);
  impl_->weights[index] = std::clamp(weight, 0.0F, 1.0F);
  return true;
}

bool HumanoidPoser::set_hips_offset(const glm::vec3& offset, float weight) {
  if (!std::isfinite(length_squared(offset)) || !std::isfinite(weight)) {
    return false;
  }
  impl_->body.hips_offset = offset;
  impl_->hips_weight = std::clamp(weight, 0.0F, 1.0F);
  return true;
}

bool HumanoidPoser::set_root(const WorldTransform& root) {
  if (!is_finite(root.position) || !can_turn_by(root.rotation)) {
    return false;
  }
  impl_->root = {root.position, glm::normalize(root.rotation)};
  return true;
}

bool HumanoidPoser::set_expression(std::string_view name, float weight) {
  return std::isfinite(weight) && impl_->face.set(name, weight);
}

void HumanoidPoser::clear() {
  impl_->weights.fill(0.0F);
  impl_->hips_weight = 0.0F;
  impl_->root = {};
  impl_->face.clear();
}

FrameInput HumanoidPoser::pose(const FrameInput& animation) {
  Impl& self = *impl_;
  const Figure& figure = self.skeleton.figure();
  fill_from(animation.pose, figure.model.bones, &Bone::rest, self.pose);
  fill_from(animation.morph_weights, figure.model.morphs, &Morph::rest_weight, self.morph_weights);
  self.face.write(self.morph_weights);

  NormalizedPose body = self.skeleton.read(self.pose);
  for (Index role = 0; role < role_count; ++role) {
    if (const float weight = self.weights[role]; weight > 0.0F) {
      const glm::quat& own = self.body.rotations[role];
      body.rotations[role] = weight < 1.0F ? blend(body.rotations[role], own, weight) : own;
    }
  }
  body.hips_offset = glm::mix(body.hips_offset, self.body.hips_offset, self.hips_weight);
  self.skeleton.write(body, self.morph_weights, self.pose);

  FrameInput posed = animation;
  posed.pose = self.pose;
  posed.morph_weights = self.morph_weights;
  if (self.root != WorldTransform()) {
    const glm::quat to_world = posed.root.rotation * glm::conjugate(figure.t_pose.facing);
    posed.root = {posed.root.position + glm::normalize(glm::dquat(to_world)) * self.root.position,
                  glm::normalize(to_world * self.root.rotation * figure.t_pose.facing)};
  }
  return posed;
}

}  // namespace flounce
