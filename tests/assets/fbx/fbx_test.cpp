#include <cmath>

#include "assets/fbx/fbx_files.hpp"
#include "assets/posing.hpp"

namespace flounce::testing {
namespace {

using glm::vec3;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;

Result<ModelFile> load_fbx(std::string_view bytes) {
  return load_model_from_memory({"", std::as_bytes(std::span(bytes))});
}

vec3 place_of(const Fbx& fbx, std::string_view bone, double seconds = 0.0) {
  const ModelFile file = or_fail(load_fbx(fbx.text()));
  return Posed(*file.model, file.clips.empty() ? Clip() : file.clips[0], seconds).position(bone);
}

/// X of a node with those keys.
float keyed_x(const Fbx::Keys& keys, double seconds) {
  Fbx file;
  file.key(file.take(4.0), file.node("a"), "Lcl Translation", "d|X", keys);
  return place_of(file, "a", seconds).x;
}

TEST(FbxFile, TextAndBothBinaryFormsGiveTheSameModel) {
  const Fbx fbx = whole_fbx();
  for (const std::string& bytes : {fbx.text(), fbx.binary(7400), fbx.binary(7500)}) {
    const ModelFile file = or_fail(load_fbx(bytes));
    EXPECT_EQ(file.model->bones.at(1).name, "bone");
    EXPECT_THAT(file.model->meshes.at(0).uvs, ElementsAre(glm::vec2(0, 1), glm::vec2(0.5, 0.75),
                                                          glm::vec2(0.5, 0.75), glm::vec2(0, 1)));
    EXPECT_EQ(file.model->materials.at(0).base_color, glm::vec4(1))
        << "an image takes the colour's place";
    EXPECT_EQ(file.model->textures.at(0).file, "skin.png");
    const float lift = 3 * 0.5F * 0.5F * 0.5F;  // Its keys are those of 3t³.
    EXPECT_THAT(Posed(*file.model, file.clips.at(0), 0.5).vertices(),
                ElementsAre(vec3(0, 0, 5), is_near(vec3(1, lift, 5), 1e-5F),
                            is_near(vec3(1, 1 + lift, 5), 1e-5F), is_near(vec3(0, 2, 5), 1e-5F)));
  }
}

TEST(FbxNodes, ANodeTurnsAboutItsPivotAllTheWay) {
  Fbx file;
  const int node = file.node("a", 0, {{"RotationPivot", "1,0,0"}, {"ScalingPivot", "1,0,0"}});
  file.node("tip", node, {{"Lcl Translation", "2,0,0"}});
  file.key(file.take(4.0), node, "Lcl Rotation", "d|Z", {{0, 4}, "0,360"});
  for (const float seconds : {0.0F, 0.31F, 1.0F, 2.5F}) {
    const float angle = glm::radians(90.0F * seconds);
    EXPECT_THAT(place_of(file, "tip", seconds),
                is_near(vec3(1 + std::cos(angle), std::sin(angle), 0), 2e-4F));
  }
}

TEST(FbxNodes, PreAndPostRotationAndTheOrderCountWhileActive) {
  const auto tip_under = [](const Fbx::Properties& properties) {
    Fbx file;
    file.node("tip", file.node("a", 0, properties), {{"Lcl Translation", "1,0,0"}});
    return place_of(file, "tip");
  };
  EXPECT_THAT(tip_under({{"PostRotation", "0,0,90"}}), is_near(vec3(0, -1, 0), 1e-6F));
  EXPECT_THAT(tip_under({{"PreRotation", "90,0,0"}, {"Lcl Rotation", "0,0,90"}}),
              is_near(vec3(0, 0, 1), 1e-6F));
  EXPECT_THAT(tip_under({{"Lcl Rotation", "90,0,90"}}), is_near(vec3(0, 1, 0), 1e-6F));
  EXPECT_THAT(tip_under({{"Lcl Rotation", "90,0,90"}, {"RotationOrder", "5"}}),
              is_near(vec3(0, 0, 1), 1e-6F));
  EXPECT_THAT(tip_under({{"PreRotation", "0,0,90"}, {"RotationActive", "0"}}),
              is_near(vec3(1, 0, 0), 1e-6F));
}

TEST(FbxNodes, AJointMayIgnoreItsParentsScale) {
  Fbx file;
  const int top = file.node("top");
  file.node("tip", file.node("joint", top, {{"Lcl Translation", "1,0,0"}, {"InheritType", "2"}}),
            {{"Lcl Translation", "1,0,0"}});
  file.key(file.take(1.0), top, "Lcl Scaling", "d|X", {{0, 1}, "1,3"});
  EXPECT_THAT(place_of(file, "tip", 1.0), is_near(vec3(3 + 1, 0, 0), 1e-6F));
}

TEST(FbxNodes, OddPropertiesRepeatedNamesAndRingsDoNoHarm) {
  Fbx fbx;
  const int top =
      fbx.node("a", 0, {{"tint", "1,0,0,1", "ColorAndAlpha"}, {"when", "46186158000", "KTime"}});
  fbx.connect(top, fbx.node("", fbx.node("a", top)));
  const Result<ModelFile> file = load_fbx(fbx.text());
  EXPECT_EQ(to_string(file.diagnostics), "");
  const auto named = [](const char* name) { return ::testing::Field(&Bone::name, name); };
  EXPECT_THAT(file->model->bones, ElementsAre(named("a"), named("a"), named("nodes[2]")));
}

TEST(FbxCurves, ConstantKeysStep) {
  EXPECT_EQ(keyed_x({{0, 2}, "0,1", 2}, 1.999), 0.0F);
  EXPECT_EQ(keyed_x({{0, 2}, "0,1", 2}, 2.0), 1.0F);
  EXPECT_EQ(keyed_x({{0, 2}, "0,1", 0x102}, 0.001), 1.0F) << "these take the next key's value";
}

TEST(FbxCurves, AutomaticTangentsAreCatmullRomsAndMayBeClamped) {
  EXPECT_NEAR(keyed_x({{0, 1, 2, 3}, "0,1,4,9", 0x2108}, 1.5), 1.5F * 1.5F, 1e-5F);
  EXPECT_NEAR(keyed_x({{0, 1}, "0,1", 0x6108}, 0.25), glm::smoothstep(0.0F, 1.0F, 0.25F), 1e-5F);
}

TEST(FbxCurves, BeyondItsKeysACurveHoldsOrCycles) {
  const auto at_end = [](const std::string& type) {
    return keyed_x({.seconds = {0, 1},
                    .values = "0,1",
                    .more = "Post-Extrapolation: {\nType: " + type + "\n}\n"},
                   1.25);
  };
  EXPECT_THAT(
      (std::array{at_end("C"), at_end("R"), at_end("M"), at_end("A")}),
      ElementsAre(1.0F, FloatNear(0.25F, 1e-5F), FloatNear(0.75F, 1e-5F), FloatNear(1.25F, 1e-5F)));
}

TEST(FbxCurves, ATakeStartsWhereItSaysAndItsLayersAddUp) {
  Fbx fbx;
  const int node = fbx.node("a");
  const int base = fbx.take(1.0, 2.0);
  fbx.key(base, node, "Lcl Translation", "d|X", {{0, 4}, "0,4"});
  fbx.key(fbx.add("AnimationLayer", "", "", base - 1, {{"Weight", "50"}}), node, "Lcl Translation",
          "d|X", {{0}, "10"});
  EXPECT_EQ(or_fail(load_fbx(fbx.text())).clips.at(0).duration, 1.0);
  EXPECT_NEAR(place_of(fbx, "a", 0.5).x, 2.5F + 5.0F, 1e-5F);
}

TEST(FbxShapes, EachChannelDrivesItsOwnThroughItsInBetweens) {
  Fbx fbx;
  const int shapes = fbx.add("Deformer", "", "BlendShape", fbx.square(fbx.node("face")));
  const auto channel = [&](const std::string& name, const std::string& rest,
                           std::initializer_list<const char*> offsets) {
    const int id = fbx.add("Deformer", name, "BlendShapeChannel", shapes, {{"DeformPercent", rest}},
                           Fbx::array("FullWeights", "20,100"));
    for (const char* offset : offsets) {
      fbx.add("Geometry", "", "Shape", id, {},
              Fbx::array("Indexes", "0") + Fbx::array("Vertices", offset));
    }
    return id;
  };
  const int blink = channel("blink", "0", {"0,0,1", "0,0,2"});
  const int smile = channel("smile", "0", {"-1,0,0"});
  channel("slim", "100", {"0,-1,0"});
  const int layer = fbx.take(1.0);
  fbx.key(layer, blink, "DeformPercent", "d|DeformPercent", {{0, 1}, "0,100"});
  fbx.key(layer, smile, "DeformPercent", "d|DeformPercent", {{0}, "100"});
  const ModelFile file = or_fail(load_fbx(fbx.text()));
  const std::vector<Morph>& morphs = file.model->morphs;
  EXPECT_EQ(morphs.at(0).name + ' ' + morphs.at(1).name + ' ' + morphs.at(2).name,
            "blink@20 blink smile");
  EXPECT_EQ(morphs.at(3).rest_weight, 1.0F);
  EXPECT_THAT(Posed(*file.model, file.clips.at(0), 0.1).vertices().at(0),
              is_near(vec3(-1, 0, 0.5), 1e-5F));
  EXPECT_THAT(Posed(*file.model, file.clips.at(0), 0.6).vertices().at(0),
              is_near(vec3(-1, 0, 1.5), 1e-5F));
}

TEST(FbxShapes, BlendersVertexGroupMasksItsShapeKey) {
  Fbx fbx;
  const int shapes = fbx.add("Deformer", "", "BlendShape", fbx.square(fbx.node("face")));
  fbx.add(
      "Geometry", "", "Shape",
      fbx.add("Deformer", "", "BlendShapeChannel", shapes, {}, Fbx::array("FullWeights", "100,25")),
      {}, Fbx::array("Indexes", "0,1") + Fbx::array("Vertices", "0,0,4,0,0,4"));
  EXPECT_THAT(
      or_fail(load_fbx(fbx.text())).model->meshes.at(0).morph_targets.at(0).positions.dense(),
      ElementsAre(vec3(0, 0, 4), vec3(0, 0, 1), vec3(0), vec3(0)));
}

TEST(FbxMeshes, AConcavePolygonIsFilledAndNoMore) {
  Fbx fbx;
  fbx.add("Geometry", "", "Mesh", fbx.node("letter L"), {},
          Fbx::array("Vertices", "3,0,0,3,1,0,1,1,0,1,3,0,0,3,0,0,0,0") +
              Fbx::array("PolygonVertexIndex", "0,1,2,3,4,-6"));
  const Mesh mesh = or_fail(load_fbx(fbx.text())).model->meshes.at(0);
  float area = 0.0F;
  for (const glm::uvec3& corners : mesh.triangles) {
    const vec3 origin = mesh.positions[corners.x];
    area += glm::length(glm::cross(mesh.positions[corners.y] - origin,
                                   mesh.positions[corners.z] - origin)) /
            2;
  }
  EXPECT_EQ(area, 5.0F);
}

TEST(FbxFile, DamageIsNamed) {
  const auto refusal = [](const std::string& bytes) {
    const Result<ModelFile> file = load_fbx(bytes);
    EXPECT_FALSE(file);
    return to_string(file.diagnostics);
  };
  const std::string text = whole_fbx().text();
  const std::string binary = whole_fbx().binary();
  const auto edited = [&](std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_THAT(refusal(text.substr(0, 400)), HasSubstr(R"(cut short, within "Objects")"));
  EXPECT_THAT(refusal(binary.substr(0, 400)), HasSubstr(R"(cut short, within "Objects")"));
  EXPECT_THAT(refusal(edited("7400", "6100")), HasSubstr("export it as FBX 2011 or later"));
  EXPECT_THAT(refusal(edited("2,-4", "2,-5")), HasSubstr(R"(the mesh "square" names a vertex)"));
  std::string nest = text;
  for (int level = 0; level < 100; ++level) {
    nest += "A: {\n";
  }
  EXPECT_THAT(refusal(nest), HasSubstr("deeper than 64 levels"));
}

}  // namespace
}  // namespace flounce::testing
