#include <algorithm>

#include "assets/posing.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

float top_of(const std::vector<vec3>& points) { return std::ranges::max(points, {}, &vec3::y).y; }

/// An arm 50 units long that turns 90 degrees about Z in half a second, as its root rises by 100.
std::string arm_bvh(const std::string& root, const std::string& hand) {
  return "HIERARCHY\nROOT " + root +
         "\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
         "Yrotation\nJOINT " +
         hand +
         "\n{\nOFFSET 50 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 1 0 0\n"
         "}\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0 0 0 0 0 0 0\n0 100 0 90 0 0 0 0 0\n";
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) {
    bytes += {letter, '\0'};
  }
  return bytes;
}

TEST(Bvh, PlaysInSecondsAtTheGivenScaleInAnyEncoding) {
  ScratchFolder folder;
  const std::string text = arm_bvh("Arm", "Hand");
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, as_utf16(text)}) {
    const ModelFile file = or_fail(load_model(folder.write("腕.BVH", bytes), {0.01F}));
    EXPECT_EQ(file.format, "BVH");
    EXPECT_TRUE(file.model->meshes.empty());
    EXPECT_NEAR(file.clips.at(0).duration, 0.5, 1e-6);
    EXPECT_THAT(Posed(*file.model, file.clips[0], 0.5).position("Hand"),
                is_near(vec3(0, 1.5F, 0), 1e-5F));
  }
}

TEST(Bvh, ANameMayHoldSpaces) {
  const ModelFile file = or_fail(load_model(
      ScratchFolder().write("a.bvh",
                            "HIERARCHY\nROOT Bip01 {\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation "
                            "Yrotation\n\tJOINT  Bip01 L Thigh \n{\nOFFSET 0 1 0\n"
                            "CHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 "
                            "0\n}\n}\n}\nMOTION\nFrames: 1\nFrame Time: 1\n0 0 0 90 0 0\n")));
  EXPECT_EQ(file.model->bones.at(1).name, "Bip01 L Thigh");
  EXPECT_THAT(Posed(*file.model, file.clips.at(0)).position(file.model->bones.at(2).name),
              is_near(glm::vec3(-1, 1, 0), 1e-5F));
}

TEST(Bvh, ANameThatIsNotUtf8LosesLettersWithAWarning) {
  const Result<ModelFile> file =
      load_model(ScratchFolder().write("arm.bvh", arm_bvh("Arm", "H\xE4nd")));
  ASSERT_TRUE(file);
  EXPECT_EQ(file->model->bones.at(1).name, "H\uFFFDnd");
  EXPECT_THAT(to_string(file.diagnostics), HasSubstr("bone \"H\uFFFDnd\" is not UTF-8"));
}

TEST(SecondFile, BvhTakesItsUnitFromTheModelAndStrangersAreReported) {
  ScratchFolder folder;
  const Model model{.bones = {{"Arm"}, {"Hand", 0, {.position = {0.5F, 0, 0}}}}};
  const auto load = [&](const char* root, const char* hand) {
    return load_clips(folder.write("arm.bvh", arm_bvh(root, hand)), model);
  };
  EXPECT_THAT(Posed(model, or_fail(load("Arm", "Hand")).at(0), 0.5).position("Hand"),
              is_near(vec3(0, 1.5F, 0), 1e-5F));
  const auto some = load("Arm", "Paw");
  EXPECT_TRUE(some);
  EXPECT_THAT(to_string(some.diagnostics), HasSubstr("not in the model: \"Paw\""));
  const auto none = load("Leg", "Paw");
  EXPECT_FALSE(none);
  EXPECT_THAT(to_string(none.diagnostics), HasSubstr("none of its bones is in the model"));
}

TEST(Collada, UnitAndUpAxisAreBakedIn) {
  ScratchFolder folder;
  const auto path = folder.write("z.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
    <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
    <library_visual_scenes><visual_scene id="s"><node id="n1" name="Hips">
      <translate>0 0 100</translate><node id="n2" name="Nose"><translate>0 -20 0</translate></node>
    </node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
  const ModelFile file = or_fail(load_model(path));
  EXPECT_EQ(file.up_axis, "+Z");
  EXPECT_FLOAT_EQ(file.metres_per_unit, 0.01F);
  EXPECT_THAT(file.model->bones.at(0).rest.scale, is_near(vec3(1), 1e-6F));
  EXPECT_THAT(Posed(*file.model).position("Nose"), is_near(vec3(0, 1, 0.2F), 1e-5F));
  EXPECT_THAT(Posed(*or_fail(load_model(path, {0.1F})).model).position("Nose"),
              is_near(vec3(0, 10, 2), 1e-4F));
}

TEST(Fbx, AFigureInCentimetresRunsWithItsBonesAtTheirLength) {
  FLOUNCE_SKIP_WITHOUT(test_data("models/fbx/ozz_run.fbx"));
  const ModelFile file = or_fail(load_model(test_data("models/fbx/ozz_arnaud.fbx")));
  const Posed rest(*file.model);
  EXPECT_NEAR(top_of(rest.vertices()), 1.8F, 0.1F);
  const Mesh& mesh = file.model->meshes.at(0);
  EXPECT_LT(mesh.positions.size(), mesh.triangles.size()) << "not welded";

  const Clip run = or_fail(load_clips(test_data("models/fbx/ozz_run.fbx"), *file.model)).at(0);
  const auto thigh = [](const Posed& posed) {
    return posed.position("LeftLeg") - posed.position("LeftUpLeg");
  };
  float stride = 0.0F;
  for (int tenth = 0; tenth < 10; ++tenth) {
    const Posed posed(*file.model, run, run.duration * tenth / 10);
    EXPECT_NEAR(glm::length(thigh(posed)), glm::length(thigh(rest)), 0.02F);
    stride = std::max(stride, glm::distance(thigh(posed), thigh(rest)));
  }
  EXPECT_GT(stride, 0.2F);
}

TEST(Pmx, ImagesBlendAndWhatAMorphWouldShowIsHidden) {
  const auto path = test_data("models/pmx/gene/Gene_light.pmx");
  FLOUNCE_SKIP_WITHOUT(path);
  const std::vector<Material> materials = or_fail(load_model(path)).model->materials;
  ASSERT_EQ(materials.size(), 13U);
  EXPECT_TRUE(std::ranges::all_of(materials, &Material::blended));
  EXPECT_EQ(materials[8].base_color.a, 1.0F) << "the blush";
  EXPECT_EQ(materials[9].base_color.a, 0.0F) << "the pallor";
}

TEST(Obj, AnImageThatAlsoGivesOpacityBlends) {
  ScratchFolder folder;
  folder.write("card.mtl", "newmtl hair\nmap_Kd a.png\nmap_d a.png\nnewmtl skin\nmap_Kd a.png\n");
  const auto path = folder.write("card.obj",
                                 "mtllib card.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                 "usemtl hair\nf 1 2 3\nusemtl skin\nf 3 2 1\n");
  const std::vector<Material> materials = or_fail(load_model(path)).model->materials;
  EXPECT_TRUE(materials.at(0).blended);
  EXPECT_FALSE(materials.at(1).blended);
}

TEST(Fbx, ZUpIsTurned) {
  const auto path = assimp_test_model("FBX/embedded_ascii/box.FBX");
  FLOUNCE_SKIP_WITHOUT(path);
  const ModelFile file = or_fail(load_model(path));
  EXPECT_EQ(file.up_axis, "+Z");
  EXPECT_NEAR(top_of(Posed(*file.model).vertices()), 1.2F, 1e-4F);  // A cube on the ground.
  EXPECT_FALSE(file.model->textures.at(0).bytes.empty());
}

TEST(RealFiles, HoldWhatTheirAuthorsSay) {
  FLOUNCE_SKIP_WITHOUT(test_data("models"));
  const auto load = [](const std::string& name) {
    return or_fail(load_model(test_data("models/" + name)));
  };
  const ModelFile fox = load("gltf/Fox/Fox.gltf");
  EXPECT_EQ(fox.clips.at(2).name, "Run");
  EXPECT_TRUE(exists(fox.model->textures.at(0).file));
  EXPECT_EQ(load("gltf/KayKit_Rogue_Hooded.glb").clips.size(), 76U);
  EXPECT_EQ(load("vrm/Godette.vrm").embedded_physics, "VRM 0.x spring bones");
  EXPECT_EQ(load("vrm/cool_loops.vrm").embedded_physics, "");
  EXPECT_EQ(load("vrm/three-vrm-sphere-collider.gltf").embedded_physics, "VRM 1.0 spring bones");
  EXPECT_TRUE(load("vrm/cool_loops.vrm").faces_backward);
  EXPECT_FALSE(load("vrm/three-vrm-sphere-collider.gltf").faces_backward);
  EXPECT_EQ(load("vrm/test.vrma").clips.size(), 1U);
  for (const Clip& clip : load("gltf/InterpolationTest/InterpolationTest.gltf").clips) {
    const BoneTrack& track = clip.bones.at(0);
    const std::array modes{track.position.interpolation, track.rotation.interpolation,
                           track.scale.interpolation};
    EXPECT_EQ(std::ranges::count(modes, Interpolation::step), clip.name.starts_with("Step"));
    EXPECT_EQ(std::ranges::count(modes, Interpolation::cubic), clip.name.starts_with("Cubic"));
  }
}

TEST(RealFiles, OtherFormatsGiveMeshes) {
  FLOUNCE_SKIP_WITHOUT(assimp_test_model("X"));
  for (const char* name :
       {"X/Testwuson.X", "FBX/huesitos.fbx", "Collada/cube_UTF16LE.dae", "RAW/WithColor.raw",
        "glTF/TwoBoxes/TwoBoxes.gltf", "glTF2/draco/2CylinderEngine.gltf",
        "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"}) {
    EXPECT_FALSE(or_fail(load_model(assimp_test_model(name))).model->meshes.empty()) << name;
  }
}

TEST(BadModel, SaysWhatIsWrongAndWhere) {
  ScratchFolder folder;
  const auto error_of = [](const std::filesystem::path& file, const LoadOptions& options = {}) {
    const Result<ModelFile> result = load_model(file, options);
    EXPECT_FALSE(result);
    return to_string(result.diagnostics);
  };
  const auto hat = source_file("samples/pendulum/hat.glb");
  EXPECT_THAT(error_of(folder.path() / "a.glb"), HasSubstr("a.glb: no such file"));
  EXPECT_THAT(error_of(folder.path()), HasSubstr("a folder"));
  EXPECT_THAT(error_of(folder.write("a.fbx", "")), HasSubstr("is empty"));
  EXPECT_THAT(error_of(folder.write("a.txt", "Dear diary")), HasSubstr("any known format"));
  EXPECT_THAT(error_of(folder.write("a.vrm", "Dear diary")), HasSubstr("not a GLB"));
  EXPECT_THAT(error_of(hat, {-1.0F}), HasSubstr("above 0"));
  const std::string whole = read_file(hat);
  EXPECT_THAT(error_of(folder.write("a.glb", "glTF\1" + whole.substr(5))),
              HasSubstr("binary glTF 1"));
  for (const std::size_t size : {std::size_t{8}, std::size_t{200}, whole.size() - 1}) {
    EXPECT_THAT(error_of(folder.write("a.glb", whole.substr(0, size))), HasSubstr("cut short"));
  }
  EXPECT_THAT(error_of(folder.write("a.bvh", arm_bvh("A", "B").substr(0, 150))),
              HasSubstr("cut short"));
}

TEST(BadModel, NestingThatWouldOverflowTheStackIsRefused) {
  ScratchFolder folder;
  const auto repeated = [](const std::string& text, int times) {
    std::string all;
    while (times-- > 0) {
      all += text;
    }
    return all;
  };
  const auto bvh = [&](int depth) {
    return load_model(folder.write(
        "deep.bvh",
        "HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n" +
            repeated("JOINT j\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n",
                     depth - 1) +
            repeated("}\n", depth) + "MOTION\nFrames: 1\nFrame Time: 0.1\n" +
            repeated("0 0 0 ", depth)));
  };
  EXPECT_EQ(or_fail(bvh(1024)).model->bones.size(), 1024U);
  EXPECT_THAT(to_string(bvh(70'000).diagnostics), HasSubstr("deeper than 1024 levels"));
  const auto directx =
      folder.write("deep.x", "xof 0303txt 0032\n" + repeated("Frame f {\n", 70'000));
  EXPECT_THAT(to_string(load_model(directx).diagnostics), HasSubstr("deeper than 1024 levels"));

  const auto collada = [&](const std::string& nodes) {
    return load_model(folder.write(
        "deep.dae",
        R"(<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="s">)" + nodes +
            R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)"));
  };
  EXPECT_EQ(
      or_fail(collada(repeated("<node/><!-- <a> --><node></node>", 1100))).model->bones.size(),
      2200U);
  EXPECT_THAT(
      to_string(collada(repeated("<node>", 70'000) + repeated("</node>", 70'000)).diagnostics),
      HasSubstr("deeper than 1024 levels"));
}

TEST(Hull, ReadsVerticesAsPeopleSaveThem) {
  ScratchFolder folder;
  const std::string text = "# hull\r\nvn 0 1 0\r\n v\t1 +2 3e-1 # top\r\nv -0,5 0 0 1\r\nf 1 2 2";
  for (const std::string& bytes : {text, as_utf16(text)}) {
    EXPECT_THAT(or_fail(load_hull_points(folder.write("hull.OBJ", bytes))),
                ElementsAre(vec3(1, 2, 0.3F), vec3(-0.5F, 0, 0)));
  }
  const auto error_of = [&](std::string_view bytes) {
    return to_string(load_hull_points(folder.write("a.obj", bytes)).diagnostics);
  };
  EXPECT_THAT(error_of("v 0 0 0\r\nv 1 nan 0"), HasSubstr("a.obj:2: \"nan\" is not a finite"));
  EXPECT_THAT(error_of("v 0 0"), HasSubstr("a.obj:1: a vertex needs three numbers"));
  EXPECT_THAT(error_of(std::string("v 0 0 0\n\0v", 10)), HasSubstr("a.obj:2: this is not text"));
  EXPECT_THAT(error_of("solid cube"), HasSubstr("no OBJ vertices"));
}

TEST(Mascot, EveryClipLoopsAndMeetsTheGround) {
  const ModelFile file = or_fail(load_model(source_file("samples/mascot/mascot.glb")));
  ASSERT_EQ(file.clips.size(), 4U);
  for (const Clip& clip : file.clips) {
    const auto first = Posed(*file.model, clip).vertices();
    const auto last = Posed(*file.model, clip, clip.duration).vertices();
    EXPECT_TRUE(std::ranges::equal(first, last, [](const vec3& from, const vec3& to) {
      return glm::distance(from, to) < 1e-6F;
    })) << clip.name;
    float lowest = 1.0F;
    for (int frame = 0; frame < clip.duration * 30; ++frame) {
      const auto body = Posed(*file.model, clip, frame / 30.0).vertices();
      lowest = std::min(lowest, std::ranges::min(body, {}, &vec3::y).y);
    }
    EXPECT_NEAR(lowest, 0.0F, 0.004F) << clip.name;
  }
}

}  // namespace
}  // namespace flounce::testing
