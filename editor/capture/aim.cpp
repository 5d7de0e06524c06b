#include "capture/aim.hpp"

#include <algorithm>

#include "flounce/humanoid.hpp"

namespace flounce::editor {
namespace {

using Points = std::vector<glm::dvec3>;

glm::dmat4 bone_to_model(const Character& character, Index bone) {
  std::vector<glm::mat4> matrices(character.pose().size());
  character.write_model_matrices(matrices);
  return matrices[bone];
}

Humanoid roles_of(const Avatar& avatar) {
  const Result<HumanoidPoser> poser =
      HumanoidPoser::make(*avatar.model_file, avatar.rig_file.rig.humanoid);
  return poser ? poser->roles() : Humanoid();
}

/// The skin that shows, in model space, under the bone that moves each vertex most.
std::vector<Points> skin_by_bone(const Character& character) {
  const Model& model = character.blueprint().model();
  std::vector<Points> skin(model.bones.size());
  std::vector<glm::vec3> positions;
  for (Index index = 0; index < model.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    if (mesh.material != no_index && is_clear(model.materials[mesh.material])) {
      continue;
    }
    positions.resize(mesh.positions.size());
    character.write_vertices(index, positions);
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
      const Influence most = std::ranges::max(mesh.influences_of(vertex), {}, &Influence::weight);
      skin[mesh.skin[most.skin_bone].bone].emplace_back(positions[vertex]);
    }
  }
  return skin;
}

/// The bone's own skin, and that of each branch below it which stays near. With no skin of its own,
/// it has all of theirs.
Points part_of(const Character& character, Index bone, const Humanoid& roles) {
  const Model& model = character.blueprint().model();
  std::vector<Points> skin = skin_by_bone(character);
  const Ball own = ball_around(skin[bone]);
  const auto stays_near = [&](Index branch) {
    // In radii of the bone's own skin. Fingers reach farther from a palm than hair may from a head.
    const double reach =
        std::ranges::count(roles, branch, &Humanoid::value_type::second) > 0 ? 3.0 : 1.5;
    return own.radius == 0.0 || std::ranges::all_of(skin[branch], [&](const glm::dvec3& point) {
             return glm::distance(point, own.center) < reach * own.radius;
           });
  };
  // Children come after their parents, so a branch is whole by the time that its first bone is met.
  for (auto below = static_cast<Index>(model.bones.size() - 1); below > bone; --below) {
    const Index parent = model.bones[below].parent;
    if (is_below(model, below, bone) && (parent != bone || stays_near(below))) {
      skin[parent].insert(skin[parent].end(), skin[below].begin(), skin[below].end());
      skin[below] = Points();
    }
  }
  return skin[bone];
}

}  // namespace

Result<Index> find_aim(const LoadedScene& scene, const std::string& name) {
  Result<Index> result;
  if (scene.roles.empty()) {
    result.diagnostics.error("--aim", "the scene has no character");
    return result;
  }
  const Avatar& avatar = *scene.roles.front().avatar;
  const Model& model = *avatar.model_file->model;
  Result<Index> named = find_bone(model, name);
  if (named) {
    return named;
  }
  std::vector<std::string> roles;
  for (const auto& [role, bone] : roles_of(avatar)) {
    if (role == name) {
      return {bone};
    }
    roles.push_back(role);
  }
  const std::string near_role = did_you_mean(name, roles);
  result.diagnostics.error("--aim", near_role.empty()
                                        ? named.diagnostics[0].message
                                        : "no bone or humanoid role \"" + name + '"' + near_role);
  return result;
}

Aim::Aim(const Stage& stage, Index bone) : bone_(bone) {
  const Character& character = stage.characters().front();
  const glm::dmat4 to_model = bone_to_model(character, bone);
  const Ball part =
      ball_around(part_of(character, bone, roles_of(*stage.scene().roles.front().avatar)));
  if (part.radius > 0.0 && glm::determinant(to_model) != 0.0) {
    center_ = glm::inverse(to_model) * glm::dvec4(part.center, 1.0);
    radius_ = part.radius;
  }
}

Ball Aim::ball(const Stage& stage) const {
  const Character& character = stage.characters().front();
  const glm::dvec3 scale = glm::abs(character.scale());
  return {to_matrix(character.root(), character.scale()) * bone_to_model(character, bone_) *
              glm::dvec4(center_, 1.0),
          radius_ * std::max({scale.x, scale.y, scale.z})};
}

}  // namespace flounce::editor
