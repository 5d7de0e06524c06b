// An outfit that is cut from an avatar and put back must hang as it did, however it was saved.
#include <gmock/gmock.h>

#include "flounce/bone_rules.hpp"
#include "outfits/wardrobe.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

bool is_coat(const std::string& bone) {
  return bone.starts_with("Coat") || bone.starts_with("Sleeve");
}
bool is_hair(const std::string& bone) { return bone.starts_with("Hair") && bone != "Hair"; }

Blueprint put_on(const Avatar& whole, const Cut& cut) {
  return must(dress(cut.wearer, {&cut.outfit, 1}, find_physique(*whole.model_file)));
}

/// How far any bone of the outfit comes from its built-in self in a motion; m.
double from_built_in(const Avatar& whole, const Blueprint& dressed,
                     const std::string& motion = "run", double seconds = 2.0) {
  const Performance performance(whole, motion);
  Character built_in(whole.blueprint);
  Character wearing(dressed);
  double furthest = 0.0;
  for (int frame = 0; frame <= seconds * 60.0; ++frame) {
    const std::vector<Transform> pose = performance.pose_at(frame / 60.0);
    built_in.update({pose}, 1.0 / 60.0);
    wearing.update({pose}, 1.0 / 60.0);
    const std::vector<glm::vec3> own = bone_places(built_in);
    const std::vector<glm::vec3> worn = bone_places(wearing);
    for (const Mesh& mesh : whole.blueprint.model().meshes) {
      for (const SkinBone& joint : mesh.skin) {
        const glm::vec3& place = worn[dressed.outfits()[0].bones[joint.bone]];
        furthest = std::max(furthest, furthest_apart({&own[joint.bone], 1}, {&place, 1}));
      }
    }
  }
  return furthest;
}

void change_model(Outfit& outfit, const Model& model) {
  outfit.model = std::make_shared<const Model>(model);
  outfit.physique = find_physique({.model = outfit.model}, outfit.rig);
}

/// Belle's coat, with no colliders but hers.
Cut plain_coat(const Avatar& whole) {
  Cut cut = cut_out(whole, is_coat);
  cut.outfit.rig.bodies.clear();
  return cut;
}

/// In Belle's rig the hair lies over the coat, which a wearer with no coat cannot say.
Avatar belle_unlayered() {
  Avatar whole = belle();
  Rig rig = whole.blueprint.rig();
  rig.strands[0].over.clear();
  whole.blueprint = must(compile(rig, whole.model_file->model));
  return whole;
}

TEST(Dress, HairWithCopiesOfTheCollidersMovesAsBuiltIn) {
  const Avatar whole = belle();
  const Blueprint dressed = put_on(whole, cut_out(whole, is_hair));
  EXPECT_EQ(dressed.bodies().size(), whole.blueprint.bodies().size());
  EXPECT_LT(from_built_in(whole, dressed, "dance"), 1e-4);
}

TEST(Dress, AClothCoatLiesOverTheSkirtAsBuiltIn) {
  const Avatar whole = belle("cloth");
  const Performance performance(whole, "walk");
  Character built_in(whole.blueprint);
  Character wearing(put_on(whole, cut_out(whole, is_coat)));
  for (int frame = 0; frame <= 60; ++frame) {
    const std::vector<Transform> pose = performance.pose_at(frame / 60.0);
    built_in.update({pose}, 1.0 / 60.0);
    wearing.update({pose}, 1.0 / 60.0);
  }
  EXPECT_LT(furthest_apart(cloth_places(built_in, "cape"), cloth_places(wearing, "cut:cape")),
            1e-3);
  EXPECT_LT(furthest_apart(cloth_places(built_in, "skirt"), cloth_places(wearing, "skirt")), 1e-3);
}

struct Saving {
  const char* name;
  Model (*change)(Model);
};

template <typename Rename>
Model renamed(Model model, const Rename& rename) {
  for (Bone& bone : model.bones) {
    bone.name = is_coat(bone.name) ? bone.name : rename(bone.name);
  }
  return model;
}

Model with_affixes(Model model) {
  return renamed(std::move(model),
                 [](const std::string& name) { return "Outer_" + name + ".001"; });
}

Model in_other_words(Model model) {
  const std::map<std::string, std::string> words{
      {"Hips", "pelvis"},       {"Spine", "spine_01"}, {"Chest", "spine_02"}, {"Neck", "neck_01"},
      {"Shoulder", "clavicle"}, {"UpperLeg", "thigh"}, {"LowerLeg", "calf"},  {"Toes", "ball"}};
  return renamed(std::move(model), [&](const std::string& name) {
    const std::size_t side = name.starts_with("Left") ? 4 : name.starts_with("Right") ? 5 : 0;
    const std::string part = name.substr(side);
    return (words.contains(part) ? words.at(part) : part) + (side == 0   ? ""
                                                             : side == 4 ? "_l"
                                                                         : "_r");
  });
}

Model with_other_axes(Model model) { return *Reaxed(model).model; }  // NOLINT(*-value-param)
Model in_centimetres(Model model) { return placed(std::move(model), {.scale = glm::vec3(100.0F)}); }
Model facing_away(Model model) {
  return placed(std::move(model), {.rotation = from_euler_degrees({0, 180, 0})});
}
Model with_z_up(Model model) {
  return placed(std::move(model), {{0.3F, 0.0F, 0.1F}, from_euler_degrees({90, 0, 0})});
}

Model in_an_a_pose(Model model) {
  for (Bone& bone : model.bones) {
    if (bone.name.ends_with("UpperArm")) {
      bone.rest.rotation = from_euler_degrees({0.0F, 0.0F, bone.name[0] == 'L' ? -50.0F : 50.0F});
    }
  }
  return model;
}

Model all_at_once(Model model) {
  return in_other_words(
      with_other_axes(facing_away(in_centimetres(in_an_a_pose(std::move(model))))));
}

class SavedCoat : public ::testing::TestWithParam<Saving> {};

TEST_P(SavedCoat, FitsAndMovesAsBuiltIn) {
  const Avatar whole = belle_unlayered();
  Cut cut = plain_coat(whole);
  const std::vector<glm::vec3> as_modelled = rest_vertices(*cut.outfit.model);
  change_model(cut.outfit, GetParam().change(*cut.outfit.model));
  const Blueprint dressed = put_on(whole, cut);
  EXPECT_LT(
      furthest_apart(rest_vertices(dressed.model(), dressed.outfits()[0].first_mesh), as_modelled),
      1e-5);
  EXPECT_LT(from_built_in(whole, dressed, "walk"), 5e-4);
}

INSTANTIATE_TEST_SUITE_P(
    Dress, SavedCoat,
    ::testing::Values(Saving{"WithAffixes", with_affixes}, Saving{"InOtherWords", in_other_words},
                      Saving{"WithOtherAxes", with_other_axes},
                      Saving{"InCentimetres", in_centimetres}, Saving{"FacingAway", facing_away},
                      Saving{"WithZUp", with_z_up}, Saving{"InAnAPose", in_an_a_pose},
                      Saving{"AllAtOnce", all_at_once}),
    [](const auto& saving) { return saving.param.name; });

TEST(Dress, ASleeveReachesTheWristOfALongerArm) {
  const Avatar whole = belle();
  Cut cut = plain_coat(whole);
  Model longer = cut.wearer.model();
  longer.bones[must(find_bone(longer, "LeftHand"))].rest.position.x *= 1.2F;
  cut.wearer = must_compile(cut.wearer.rig(), longer);
  const Character wearing(put_on(whole, cut));
  // The elbow is at 0.36 m, the cuff was at 0.56 m.
  const Index cuff = must(find_bone(wearing.blueprint().model(), "cut:SleeveL2"));
  EXPECT_NEAR(bone_places(wearing)[cuff].x, 0.36 + 0.2 * 1.2, 1e-4);
}

Outfit twintails() { return must(load_outfit(source_file("samples/belle/twintails.glb"))); }

glm::vec3 rest_place(const Blueprint& blueprint, const std::string& bone) {
  Character character(blueprint);
  character.set_weight(0.0F);
  character.update({}, 0.0);
  return bone_places(character)[must(find_bone(blueprint.model(), bone))];
}

TEST(Dress, AWigWithOnlyAHeadFindsTheFrontAndItsUnits) {
  const Avatar whole = belle();
  const ModelFile away{.model =
                           std::make_shared<const Model>(facing_away(whole.blueprint.model()))};
  Outfit wig = twintails();
  const glm::vec3 root = glm::vec3(0.09F, 1.56F, -0.03F);
  Model model = in_centimetres(*wig.model);
  model.bones[0].name = "mixamorig:Head_wig";
  change_model(wig, model);
  const Blueprint dressed =
      must(dress(must(compile({}, away.model)), {&wig, 1}, find_physique(away)));
  EXPECT_LT(glm::distance(rest_place(dressed, "twintails:TailL1"), root * glm::vec3(-1, 1, -1)),
            1e-5);
  EXPECT_EQ(dressed.strands()[0].radius, wig.rig.strands[0].radius);  // A rig is in metres.
}

TEST(Dress, AHatWithNoBonesOfTheBodySitsWhereItIsTold) {
  const Avatar whole = belle();
  Outfit hat{"hat", std::make_shared<const Model>(arm_model({0.1F, 0.2F, 0.0F})),
             pendulum_rig(sphere(0.01F))};
  EXPECT_THAT(to_string(dress(whole, {&hat, 1}).diagnostics),
              HasSubstr("none of the outfit's bones"));
  hat.bone = "Head";
  hat.scale = 0.5F;
  hat.offset = {0.0F, 0.2F, 0.01F};
  EXPECT_LT(glm::distance(rest_place(must(dress(whole, {&hat, 1})).blueprint, "hat:Tip"),
                          glm::vec3(0.05F, 1.37F + 0.2F + 0.1F, 0.01F)),
            1e-5);
}

TEST(Dress, TheWearerKeepsItsIndicesAndMorphsAreSharedByName) {
  Model body = belle().blueprint.model();
  body.morphs = {{"slim"}, {"smile"}};
  Outfit wig = twintails();
  Model model = *wig.model;
  model.morphs = {{"curl"}, {"smile"}};
  model.meshes[0].morph_targets = {
      {1, SparseVector<glm::vec3>::of(model.meshes[0].positions.size())}};
  wig.model = std::make_shared<const Model>(model);
  const Blueprint dressed = must(dress(must_compile({}, body), std::array{wig, wig}));

  const std::vector<std::string> names = unique_bone_names(dressed.model());
  EXPECT_THAT(std::span(names).first(body.bones.size()),
              ::testing::ElementsAreArray(unique_bone_names(body)));
  ASSERT_EQ(dressed.outfits().size(), 2U);
  const WornOutfit& second = dressed.outfits()[1];
  EXPECT_EQ(second.name, "twintails 2");
  EXPECT_EQ(names[second.bones[0]], "Head");
  EXPECT_EQ(second.morphs, (std::vector<Index>{2, 1}));
  EXPECT_EQ(second.first_mesh, body.meshes.size() + 1);
  const Mesh& mesh = dressed.model().meshes[second.first_mesh];
  EXPECT_EQ(mesh.morph_targets[0].morph, 1U);
  EXPECT_EQ(mesh.material, second.first_material);
  EXPECT_TRUE(dressed.find(PartKind::strand, "twintails 2:tails"));
}

/// A chain that hangs beside the chain_model's head, and falls across a ball on its root.
struct Fall {
  Model model = chain_model();
  Rig rig{.bodies = {{.name = "chest",
                      .bone = "Root",
                      .offset = {{0.3F, 1.2F, 0.0F}},
                      .shape = sphere(0.15F),
                      .mass = 0.0F,
                      .group = "trunk"}}};

  /// How near the outfit's tip comes to the ball's surface, as gravity pulls it there; m.
  [[nodiscard]] double clearance(Rig parts) const {
    Rig wearer = rig;
    wearer.settings.gravity = {10.0F, -10.0F, 0.0F};
    const Outfit wig{"wig", std::make_shared<const Model>(model), std::move(parts)};
    Character character(must(dress(must_compile(wearer, model), {&wig, 1})));
    const Index tip = must(find_bone(character.blueprint().model(), "wig:Hair8"));
    double least = 1.0;
    for (int frame = 0; frame < 90; ++frame) {
      character.update({}, 1.0 / 60.0);
      least =
          std::min(least, glm::distance(bone_places(character)[tip], {0.3F, 1.2F, 0.0F}) - 0.15);
    }
    return least;
  }
};

TEST(Dress, AnOutfitForAnotherBodyHitsThisOneToo) {
  const Body skull{.name = "chest",
                   .bone = "Head",
                   .offset = {{0.0F, 0.3F, 0.0F}},
                   .shape = sphere(0.05F),
                   .mass = 0.0F,
                   .group = "trunk"};
  Fall fall;  // The chains are 1 cm in radius.
  Rig strands = strand_rig();
  strands.bodies = {skull};
  strands.strands[0].stiffness = {0.0F};
  strands.strands[0].drag = {0.05F};
  strands.strands[0].colliders = {{"trunk"}};
  EXPECT_GT(fall.clearance(strands), 0.009);
  strands.strands[0].colliders.emplace();
  EXPECT_LT(fall.clearance(strands), 0.0);

  // Nor has the wearer heard of the groups of its bodies.
  fall.rig.bodies[0].collides_with = {{"trunk"}};
  Rig bodies = chain_rig();
  bodies.bodies = {skull};
  bodies.body_chains[0].constraint = {.angular = free_axes()};
  bodies.body_chains[0].body.group = "hair";
  bodies.body_chains[0].body.collides_with = {{"trunk"}};
  EXPECT_GT(fall.clearance(bodies), 0.009);
  bodies.body_chains[0].body.collides_with.emplace();
  EXPECT_LT(fall.clearance(bodies), 0.0);
}

TEST(Dress, AnotherBodysCollidersLeaveTheWearersPartsAlone) {
  const Avatar whole = belle();
  Outfit wig = twintails();
  change_model(wig, placed(*wig.model, {.scale = glm::vec3(0.8F)}));
  wig.rig.bodies = {{.name = "hips",
                     .bone = "Head",
                     .offset = {{0.0F, -0.7F, 0.0F}},
                     .shape = sphere(0.2F),
                     .mass = 0.0F}};
  const Performance walk(whole, "walk");
  Character bare(whole.blueprint);
  Character wearing(must(dress(whole, {&wig, 1})).blueprint);
  for (int frame = 0; frame < 40; ++frame) {
    const std::vector<Transform> pose = walk.pose_at(frame / 60.0);
    bare.update({pose}, 1.0 / 60.0);
    wearing.update({pose}, 1.0 / 60.0);
  }
  const std::vector<glm::vec3> worn = bone_places(wearing);
  EXPECT_LT(furthest_apart(bone_places(bare), std::span(worn).first(bare.pose().size())), 1e-4);
}

TEST(Dress, AnOutfitKeepsTheGravityThatItWasTunedUnder) {
  Outfit wig = twintails();
  wig.rig.settings.gravity = {0.0F, -5.0F, 0.0F};
  wig.rig.strands[0].gravity_scale = {0.8F};
  const Blueprint dressed = must(dress(belle(), {&wig, 1})).blueprint;
  EXPECT_EQ(dressed.settings(), Settings());
  EXPECT_EQ(dressed.rig().strands.back().gravity_scale, Profile{0.4F});
}

TEST(Dress, SoDoesAChainWhoseMassVaries) {
  Rig rig = chain_rig();
  rig.settings.gravity = {0.0F, -6.0F, 0.0F};
  rig.body_chains[0].along = {{"body.mass", {glm::vec3(0.2F), glm::vec3(0.1F)}}};
  const Outfit wig{"wig", std::make_shared<const Model>(chain_model()), rig};
  const Blueprint dressed = must(dress(must_compile({}, chain_model()), {&wig, 1}));
  const Body& last = dressed.bodies().back();
  EXPECT_FLOAT_EQ(last.mass, 0.1F);
  EXPECT_NEAR(last.external_force.y, 0.1 * (10.0 - 6.0), 1e-6);
}

struct RealCut {
  const char* name;
  const char* file;
  const char* word;  ///< In the names of the bones that are cut off.
};

class RealOutfit : public ::testing::TestWithParam<RealCut> {
 protected:
  static bool is_chosen(const std::string& bone) { return bone.find(GetParam().word) != bone.npos; }
};

TEST_P(RealOutfit, MovesAsBuiltIn) {
  const std::filesystem::path file = test_data(GetParam().file);
  FLOUNCE_SKIP_WITHOUT(file);
  const Avatar whole = must(load_avatar(file));
  const Cut cut = cut_out(whole, is_chosen);
  ASSERT_NE(cut.wearer.rig(), whole.blueprint.rig());
  EXPECT_LT(from_built_in(whole, put_on(whole, cut), "walk"), 1e-3);
}

TEST_P(RealOutfit, MovesAsBuiltInWithOtherAxesAndFacingAway) {
  FLOUNCE_SKIP_WITHOUT(test_data(GetParam().file));
  const Avatar whole = must(load_avatar(test_data(GetParam().file)));
  Cut cut = cut_out(whole, is_chosen);
  const Reaxed other(*cut.outfit.model);
  for (Body& body : cut.outfit.rig.bodies) {
    const glm::quat back = glm::conjugate(other.turns[must(find_bone(*other.model, body.bone))]);
    body.offset = {back * body.offset.position, back * to_quaternion(body.offset.rotation)};
  }
  change_model(cut.outfit, facing_away(*other.model));
  const Blueprint dressed = put_on(whole, cut);
  EXPECT_EQ(dressed.bodies().size(), whole.blueprint.bodies().size());
  EXPECT_LT(from_built_in(whole, dressed, "walk"), 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Dress, RealOutfit,
                         ::testing::Values(RealCut{"Godette", "models/vrm/Godette.vrm", "air"},
                                           RealCut{"Miku", "models/pmx/appearance-miku/amiku.pmx",
                                                   "髪"},
                                           RealCut{"Uka", "models/pmx/uka/Uka.pmx", "髪"}),
                         [](const auto& cut) { return cut.param.name; });

}  // namespace
}  // namespace flounce::testing
