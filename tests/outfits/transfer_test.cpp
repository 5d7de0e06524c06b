#include "flounce/transfer.hpp"

#include <gmock/gmock.h>

#include "outfits/wardrobe.hpp"
#include "support/layered_rig.hpp"

namespace flounce::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

ModelFile file_of(const Model& model) { return {.model = std::make_shared<const Model>(model)}; }

/// Through JSON, as the command writes it.
Blueprint carried_to(const Blueprint& blueprint, const ModelFile& source, const ModelFile& target) {
  const Rig rig = must(transfer_rig(blueprint, source, target)).rig;
  return must(compile(must(parse_rig(to_json(rig))).rig, target.model));
}

/// How far a rig and its transfer to other bone axes move apart; m.
double apart_with_other_axes(const Blueprint& blueprint, const ModelFile& file,
                             const std::function<std::vector<Transform>(double)>& pose_at,
                             int frames = 90) {
  const Reaxed other(blueprint.model());
  Character first(blueprint);
  Character second(carried_to(blueprint, file, {.model = other.model}));
  double furthest = 0.0;
  for (int frame = 0; frame <= frames; ++frame) {
    const std::vector<Transform> pose = pose_at(frame / 60.0);
    const std::vector<Transform> turned = other.pose_like(pose);
    first.update({pose}, 1.0 / 60.0);
    second.update({turned}, 1.0 / 60.0);
    furthest = std::max(furthest, furthest_apart(bone_places(first), bone_places(second)));
    for (const Cloth& cloth : blueprint.cloths()) {
      furthest = std::max(furthest, furthest_apart(cloth_places(first, cloth.name),
                                                   cloth_places(second, cloth.name)));
    }
    for (const Index mesh : blueprint.soft_meshes()) {
      furthest = std::max(furthest, furthest_apart(first.vertex_offsets(mesh).positions,
                                                   second.vertex_offsets(mesh).positions));
    }
  }
  return furthest;
}

double apart_with_other_axes(const Rig& rig) {
  const ModelFile file = file_of(layered_model());
  return apart_with_other_axes(must(compile(rig, file.model)), file, [&](double time) {
    std::vector<Transform> pose = rest_pose(*file.model);
    const auto phase = static_cast<float>(time);
    pose[1].rotation =
        from_euler_degrees({25.0F * std::sin(5.0F * phase), 40.0F * std::sin(3.0F * phase),
                            20.0F * std::sin(4.0F * phase)});
    return pose;
  });
}

TEST(TransferToOtherAxes, EveryLayerMovesTheSame) {
  Rig rig = layered_rig();
  // Rounding alone decides which way a ball of cloth buckles, or a ribbon leaves the axis of a
  // capsule.
  rig.cloths = {
      {.name = "ribbon",
       .grid =
           ClothGrid{
               "Hair2", {{0.0F, 0.0F, 0.03F}, glm::vec3(0.0F, 20.0F, 0.0F)}, {0.04F, 0.1F}, {3, 4}},
       .pins = {{.side = GridSide::top}}}};
  EXPECT_LT(apart_with_other_axes(rig), 5e-4);
}

TEST(TransferToOtherAxes, ABodyChainKeepsItsLopsidedLimits) {
  Rig rig = chain_rig();
  rig.body_chains[0].constraint = {
      .angular = {.lower = {-2, -5, -20}, .upper = {15, 5, 1}, .stiffness = {0.3F, 0.1F, 0.05F}}};
  rig.body_chains[0].links = Links::none;
  EXPECT_LT(apart_with_other_axes(rig), 5e-4);
}

TEST(TransferToOtherAxes, AStrandKeepsItsHinges) {
  Rig rig = strand_rig();
  rig.strands[0].max_yaw = {0.0F};
  rig.strands[0].stiffness = {0.5F, 0.1F};
  rig.strands[0].limit_rotation = glm::vec3(0.0F, 30.0F, 0.0F);
  EXPECT_LT(apart_with_other_axes(rig), 5e-4);
}

TEST(TransferToOtherAxes, ATaperedCapsuleKeepsItsThickEnd) {
  Shape shape = tapered_capsule(0.2F, 0.02F, 0.0F);
  shape.to = "Head";
  Rig rig = strand_rig();
  rig.strands[0].colliders = {{"trunk"}};
  rig.bodies = {{.name = "trunk",
                 .bone = "Root",
                 .offset = {{0.01F, 0.0F, 0.0F}},
                 .shape = shape,
                 .mass = 0.0F}};
  EXPECT_LT(apart_with_other_axes(rig), 5e-4);
}

void expect_same_walk(const Avatar& avatar, int frames) {
  const Performance walk(avatar, "walk");
  EXPECT_LT(apart_with_other_axes(
                avatar.blueprint, *avatar.model_file,
                [&](double time) { return walk.pose_at(time); }, frames),
            5e-4);
}

TEST(TransferToOtherAxes, BelleWalksTheSame) { expect_same_walk(belle(), 120); }

TEST(TransferToOtherAxes, RealAvatarsWalkTheSame) {
  for (const char* name : {"models/vrm/Godette.vrm", "models/pmx/uka/Uka.pmx",
                           "models/pmx/appearance-miku/amiku.pmx"}) {
    FLOUNCE_SKIP_WITHOUT(test_data(name));
    expect_same_walk(must(load_avatar(test_data(name))), 60);
  }
}

TEST(Transfer, ToTheSameModelChangesNothing) {
  const Avatar avatar = belle("cloth");
  Rig rig = must(transfer_rig(avatar.blueprint, *avatar.model_file, *avatar.model_file)).rig;
  rig.model = avatar.blueprint.rig().model;
  EXPECT_EQ(to_json(rig), to_json(avatar.blueprint.rig()));
}

TEST(Transfer, PaintGrowsWithTheFigure) {
  const Avatar avatar = belle("cloth");
  Rig painted = avatar.blueprint.rig();
  const BrushStroke stroke{
      Painted::max_distance, Profile{0.02F}, 0.1F, 1.0F, {{0.1F, 0.7F, -0.2F}}};
  painted.cloths[0].strokes = {stroke};
  const Model giant = placed(avatar.blueprint.model(), {.scale = glm::vec3(2.0F)});
  const BrushStroke carried = must(transfer_rig(must(compile(painted, avatar.model_file->model)),
                                                *avatar.model_file, file_of(giant)))
                                  .rig.cloths[0]
                                  .strokes.at(0);
  EXPECT_LT(glm::distance(carried.points.at(0), 2.0F * stroke.points[0]), 2e-3F);
  EXPECT_NEAR(carried.radius, 0.2F, 1e-3F);
  EXPECT_NEAR(carried.value.value_or(Profile{0.0F}).front(), 0.04F, 1e-3F);
}

TEST(Transfer, BonesThatWereRenamedAreFoundByTheirPlacesInAnyUnits) {
  const Avatar avatar = belle();
  Model model = placed(avatar.blueprint.model(),
                       {.rotation = from_euler_degrees({0, 180, 0}), .scale = glm::vec3(100.0F)});
  const Index rib = must(find_bone(model, "SkirtB1"));
  for (Index bone = must(find_bone(model, "RightToes")) + 1; bone < model.bones.size(); ++bone) {
    model.bones[bone].name = "joint" + std::to_string(bone);
  }
  const Rig rig = must(transfer_rig(avatar.blueprint, *avatar.model_file, file_of(model))).rig;
  EXPECT_EQ(rig.model_scale, 0.01F);
  EXPECT_EQ(rig.strands[2].roots[1], model.bones[rib].name);
  EXPECT_EQ(rig.bodies, avatar.blueprint.rig().bodies);
}

/// Belle with one thigh a quarter longer and half as thick again.
TEST(Transfer, CollidersGoByRoleAndSize) {
  const Avatar avatar = belle();
  Model model = avatar.blueprint.model();
  const Index thigh = must(find_bone(model, "LeftUpperLeg"));
  model.bones[must(find_bone(model, "LeftLowerLeg"))].rest.position *= 1.25F;
  model.bones[thigh].name = "thigh.L";
  for (Mesh& mesh : model.meshes) {
    for (auto& [bone, inverse_bind] : mesh.skin) {
      inverse_bind =
          bone == thigh ? to_matrix({.scale = {1.5F, 1.25F, 1.5F}}) * inverse_bind : inverse_bind;
    }
  }
  const Rig rig = must(transfer_rig(avatar.blueprint, *avatar.model_file, file_of(model))).rig;
  const Body& body = *std::ranges::find(rig.bodies, "LeftUpperLeg", &Body::name);
  EXPECT_EQ(body.bone, "thigh.L");
  EXPECT_NEAR(body.shape.height, 0.38 * 1.25, 1e-3);
  EXPECT_NEAR(body.shape.end_radius, 0.0558 * 1.5, 0.004);
  EXPECT_NEAR(body.offset.position.y, -0.19 * 1.25, 1e-3);
}

TEST(Transfer, ChainsGoByRoleAndPlaceAndItSaysWhatWasLeft) {
  const std::filesystem::path file = test_data("models/gltf/vroid.glb");
  FLOUNCE_SKIP_WITHOUT(file);
  const Avatar avatar = belle();
  const TransferredRig carried =
      must(transfer_rig(avatar.blueprint, *avatar.model_file, must(load_model(file))));
  const auto strand = [&](const char* name) {
    return std::ranges::find(carried.rig.strands, name, &Strand::name);
  };
  ASSERT_NE(strand("skirt"), carried.rig.strands.end());
  EXPECT_THAT(strand("skirt")->roots, ::testing::Each(HasSubstr("Skirt")));
  EXPECT_EQ(strand("skirt")->stiffness, avatar.blueprint.rig().strands[2].stiffness);
  EXPECT_EQ(carried.rig.bodies.size(), avatar.blueprint.bodies().size());
  EXPECT_THAT(carried.findings,
              Contains(::testing::AllOf(HasSubstr("Not carried"), HasSubstr("\"cuffs\""))));
}

TEST(Transfer, BetweenModelsWithNothingInCommonIsAnError) {
  const Avatar avatar = belle();
  const Result<TransferredRig> result =
      transfer_rig(avatar.blueprint, *avatar.model_file, file_of(arm_model({0, 1, 0})));
  EXPECT_THAT(to_string(result.diagnostics),
              HasSubstr("no bone of the same name or humanoid role"));
}

}  // namespace
}  // namespace flounce::testing
