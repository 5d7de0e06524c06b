// Models and clips, from files and from a host's arrays.
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "program.hpp"

namespace v1 {
namespace {

void use_transforms() {
  const glm::quat turn(0.5F, 0.5F, 0.5F, -0.5F);  // Takes +Y to +X.
  const Transform local{.position = z_axis, .rotation = turn, .scale = {1.0F, 2.0F, 1.0F}};
  CHECK(near(to_matrix(local) * glm::vec4(y_axis, 1.0F), {2.0, 0.0, 1.0}));
  const WorldTransform root{.position = {1e6, 0.0, 0.0}, .rotation = turn};
  CHECK(near(to_matrix(root, glm::vec3(3.0F)) * glm::dvec4(y_axis, 1.0), {1e6 + 3, 0.0, 0.0}));
}

void read_model() {
  const ModelFile file = need(load_model("doll.gltf"));
  CHECK(file.format == "glTF 2" && file.metres_per_unit == 1.0F && file.up_axis == "+Y");
  CHECK(file.embedded_physics.empty() && file.embedded_rig.strands.empty());
  CHECK(file.import_warnings.empty() && file.humanoid.empty() && !file.faces_backward);
  CHECK(file.expressions.empty());
  const Model& model = *file.model;
  const Index hips = bone_named(model, "Hips");
  const Index head = bone_named(model, "Head");
  CHECK(model.bones.size() == 39 && model.bones[head].name == "Head" && !model.bone_rules);
  CHECK(model.bones[head].parent == hips && model.bones[head].rest.position == 0.5F * y_axis);
  CHECK(model.meshes.size() == 3 && model.morphs.at(0).name == "Puff" && model.textures.empty());
  const Material& silk = model.materials.at(model.meshes.at(2).material);
  CHECK(silk.name == "Silk" && silk.base_color == glm::vec4(0.25F, 0.5F, 0.75F, 1.0F));
  CHECK(silk.base_color_texture == no_index && silk.alpha_cutoff == 0.25F);
  CHECK(!silk.blended && silk.double_sided);

  std::vector<Transform> pose = rest_pose(model);
  std::vector<float> weights(1);
  sample_clip(file.clips.at(0), 0.5, pose, weights);
  CHECK(near(pose[head].position, {0.0, 0.5, 0.0625}) && near(weights[0], 0.5));
  CHECK(need(load_clips("doll.gltf", model)).at(0).name == "Nod");
  CHECK(need(load_clips("doll.gltf", file, {})).at(0).duration == 1.0);
  const ModelFile large = need(load_model("doll.gltf", LoadOptions{.model_scale = 2.0F}));
  CHECK(large.model->bones.at(head).rest.position == y_axis);

  const Expression face{.morph_weights = {{0, 1.0F}}, .is_binary = true};
  const ModelFile own{
      .model = file.model, .humanoid = Humanoid{{"head", head}}, .expressions = {{"happy", face}}};
  const AutoRig made = autorig(own, Rig{.name = "mine"});
  CHECK(made.rig.name == "mine" && !made.rig.bodies.empty() && !made.findings.empty());
  CHECK(compile(made.rig, file.model));
  const std::vector<Index> roots{bone_named(model, "Tail1")};
  CHECK(fit_strand(model, roots).roots == Names{"Tail1"});
}

void make_own_model() {
  const Mesh triangle{
      .name = "patch",
      .node = 0,
      .material = 0,
      .positions = {zero, x_axis, y_axis},
      .normals = {},
      .uvs = std::vector(3, glm::vec2(0.5F)),
      .colors = std::vector(3, glm::vec4(1.0F)),
      .triangles = {{0, 1, 2}},
      .skin = {SkinBone{.bone = 1, .inverse_bind = to_matrix({.position = -y_axis})}},
      .influences_per_vertex = 1,
      .influences = std::vector(3, Influence{.skin_bone = 0, .weight = 2.0F}),
      .morph_targets = {{.morph = 0, .positions = std::vector(3, z_axis), .normals = {}}},
  };
  const std::shared_ptr<const Model> model = need(make_model({
      .bones = {{.name = "root"}, {.name = "arm", .parent = 0, .rest = {.position = y_axis}}},
      .meshes = {triangle},
      .morphs = {{.name = "push", .rest_weight = 0.25F}},
      .materials = {{.name = "paint", .base_color_texture = 0}},
      .textures = {Texture{.file = "paint.png", .bytes = {}}},
  }));
  const Mesh& mesh = model->meshes.at(0);
  CHECK(near(mesh.normals.at(0), z_axis) && mesh.influences_of(2)[0].weight == 1.0F);
}

void play_own_clip() {
  const glm::quat quarter = glm::normalize(glm::quat(1.0F, z_axis));
  const Easing straight{.first = glm::vec2(0.25F), .second = glm::vec2(0.75F)};
  const Clip clip{
      .name = "own",
      .duration = 2.0,
      .bones = {{
          .bone = 0,
          .position = {.interpolation = Interpolation::cubic,
                       .times = {0.0F, 2.0F},
                       .values = {zero, zero, zero, zero, x_axis, zero}},
          .rotation = {.interpolation = Interpolation::step,
                       .times = {0.0F, 2.0F},
                       .values = {quarter, unturned}},
          .scale = {},
      }},
      .morphs = {{.morph = 0,
                  .weight = {.interpolation = Interpolation::linear,
                             .times = {0.0F, 2.0F},
                             .values = {0.0F, 1.0F},
                             .easings = {straight, straight}}}},
      .bone_rules = nullptr,
      .ik = {IkTrack{.goal = 0, .on = {.times = {0.0F}, .values = {1.0F}}}},
  };
  std::vector<Transform> pose(1);
  std::vector<float> weights(1);
  sample_clip(clip, 0.5, pose, weights);
  // With flat tangents a Hermite curve is 3t² − 2t³.
  CHECK(near(pose[0].position.x, 3 * 0.0625 - 2 * 0.015625) && near(weights[0], 0.25, 1e-3));
  CHECK(near(pose[0].rotation * x_axis, y_axis) && pose[0].scale == glm::vec3(1.0F));
}

void follow_bone_rules() {
  constexpr float half_turn = std::numbers::pi_v<float>;
  const AngleBounds about_z{.lower = -half_turn * z_axis, .upper = half_turn * z_axis};
  // Bone 0 is an arm, 1 its hand and 2 the hand's goal. Bone 4 follows 3, which a morph moves.
  const BoneRules rules{
      .parents = {no_index, 0, no_index, no_index, no_index},
      .morphs = {BoneMorph{.morph = 0, .bone = 3, .translation = z_axis, .rotation = unturned}},
      .before_physics = {BoneRule(IkChain{.goal = 2,
                                          .end = 1,
                                          .iterations = 8,
                                          .greatest_turn = 1.0F,
                                          .links = {IkLink{.bone = 0, .bounds = about_z}}})},
      .after_physics = {Inheritance{.bone = 4,
                                    .source = 3,
                                    .rotation_share = 0.0F,
                                    .translation_share = 0.5F,
                                    .in_model = false,
                                    .source_rest = zero}},
  };
  std::vector<Transform> pose{{}, {.position = x_axis}, {.position = y_axis}, {}, {}};
  apply_rules_before_physics(rules, pose, {}, [](Index goal) { return goal != 2; });
  CHECK(near(pose[0].rotation * x_axis, x_axis));
  apply_rules_before_physics(rules, pose, std::vector{1.0F});
  CHECK(near(pose[0].rotation * x_axis, y_axis, 1e-3) && near(pose[3].position, z_axis));
  apply_rules_after_physics(rules, pose);
  CHECK(near(pose[4].position, 0.5F * z_axis));
  CHECK(bones_ruled_before_physics(rules) == std::vector<Index>{0, 3});
}

}  // namespace

void use_models() {
  use_transforms();
  read_model();
  make_own_model();
  play_own_clip();
  follow_bone_rules();
}

}  // namespace v1
