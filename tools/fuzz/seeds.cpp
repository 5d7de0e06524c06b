#include <algorithm>

#include "assets/fbx/fbx_files.hpp"
#include "assets/gltf/packed_square.hpp"
#include "assets/mmd/mmd_files.hpp"
#include "assets/puppet.hpp"
#include "doll.hpp"
#include "flounce/scene_file.hpp"
#include "flounce/trace.hpp"
#include "glb_parts.hpp"
#include "target.hpp"

namespace flounce::fuzz {
namespace {

constexpr std::string_view springs_1 = R"("VRMC_springBone":{"specVersion":"1.0","colliders":[
{"node":1,"shape":{"capsule":{"offset":[0,0,0],"tail":[0,0.1,0],"radius":0.1}}},
{"node":0,"shape":{"sphere":{"radius":1}},"extensions":{"VRMC_springBone_extended_collider":
{"shape":{"sphere":{"radius":2,"inside":true}}}}},
{"node":0,"extensions":{"VRMC_springBone_extended_collider":{"shape":{"plane":{"normal":[0,1,0]}}}}}],
"colliderGroups":[{"name":"all","colliders":[0,1]},{"colliders":[1,2]}],
"springs":[{"name":"hair","center":0,"colliderGroups":[0,1],"joints":[
{"node":2,"stiffness":1,"dragForce":0.5,"hitRadius":0.02,"gravityPower":1,"gravityDir":[1,0,0]},
{"node":3,"gravityPower":1,"extensions":{"VRMC_springBone_limit":{"limit":{"cone":
{"angle":1,"rotation":[0,0,0,1]}}}}},{"node":4}]},{"joints":[
{"node":5,"extensions":{"VRMC_springBone_limit":{"limit":{"hinge":{"angle":1}}}}},
{"node":6,"extensions":{"VRMC_springBone_limit":{"limit":{"spherical":{"pitch":1,"yaw":0.5}}}}},
{"node":7}]}]},
"VRMC_vrm":{"meta":{"name":"doll","authors":["a"],"modification":"prohibited"},"humanoid":{"humanBones":{"hips":{"node":0},"head":{"node":1}}}})";

constexpr std::string_view springs_0 = R"("secondaryAnimation":{
"colliderGroups":[{"node":1,"colliders":[{"offset":{"x":0,"y":0.1,"z":0},"radius":0.1}]}],
"boneGroups":[{"comment":"hair","stiffiness":1,"gravityPower":1,"gravityDir":{"x":0,"y":-1,"z":0},
"dragForce":0.4,"center":-1,"hitRadius":0.02,"bones":[2,5],"colliderGroups":[0]},{"bones":[6]}]},
"blendShapeMaster":{"blendShapeGroups":[{"presetName":"joy","isBinary":true,
"binds":[{"mesh":0,"index":0,"weight":100}]}]},"meta":{"licenseName":"CC0"},
"materialProperties":[{"shader":"VRM/MToon","renderQueue":2000,"floatProperties":{"_Cutoff":0.5},
"vectorProperties":{"_Color":[1,1,1,1],"_MainTex":[0,0,1,1]},"textureProperties":{"_MainTex":0}}])";

}  // namespace

std::vector<std::filesystem::path> sample_files(std::string_view ending) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(testing::source_file("samples"))) {
    if (entry.path().string().ends_with(ending)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

Seeds rig_seeds() {
  // Each layer alone runs faster than all together.
  const Rig& all = doll().rig_file.rig;
  Seeds seeds{doll_rig(),
              to_json(Rig{.bodies = all.bodies, .constraints = all.constraints}),
              to_json(Rig{.body_chains = all.body_chains}),
              to_json(Rig{.bodies = all.bodies, .strands = all.strands}),
              to_json(Rig{.bodies = all.bodies, .tissues = all.tissues}),
              to_json(Rig{.bodies = all.bodies, .cloths = all.cloths}),
              R"({"version":1,"cloths":[{"name":"flag","pins":["top"],"rods":["left"],
                  "grid":{"bone":"Head","resolution":4}}], /* A comment. */})"};
  std::ranges::transform(sample_files(".rig.json"), std::back_inserter(seeds), testing::read_file);
  return seeds;
}

Seeds scene_seeds() {
  Seeds seeds{doll_scene(), R"({"version":1,"characters":[
    {"model":"dancer.pmx","clip":"dancer.vmd","copies":2},
    {"model":"dancer.pmx","attach":{"character":0,"bone":"tip"}}]})"};
  for (const std::filesystem::path& file : sample_files(".scene.json")) {
    Scene scene = testing::or_fail(read_scene(file)).scene;
    for (SceneCharacter& character : scene.characters) {
      character = {.model = "dancer.pmx", .motion = character.motion};
    }
    seeds.push_back(to_json(scene));
  }
  return seeds;
}

Seeds glb_seeds() {
  const testing::PackedSquare square;
  return {doll_glb(), GlbParts{square.json, square.binary}.joined(),
          testing::Puppet{.turns = {{"head", {0.8F, 0.6F, 0, 0}}}}.gltf(""),
          testing::read_file(testing::source_file("samples/fold/rug.glb"))};
}

Seeds vrm_seeds() {
  const testing::Puppet puppet{.arm_droop = 45.0F, .turns = {{"head", {0.8F, 0.6F, 0, 0}}}};
  return {doll_glb(springs_1), doll_glb(R"("VRM":{)" + std::string(springs_0) + "}"),
          puppet.gltf("VRM", "," + std::string(springs_0)),
          puppet.gltf("VRMC_vrm",
                      R"(,"expressions":{"preset":{"happy":{"isBinary":true,"overrideBlink":"blend",
              "morphTargetBinds":[{"node":17,"index":1,"weight":1}]}}})"),
          puppet.gltf("VRMC_vrm_animation",
                      R"(,"expressions":{"preset":{"happy":{"node":17}}},"lookAt":{"node":4})")};
}

Seeds pmx_seeds() {
  return {doll_pmx(true), doll_pmx(false), testing::pmx_bytes(testing::pendulum_pmx()),
          testing::pmx_bytes(testing::triangle_pmx(), {.index_bytes = 4, .extra_uvs = 1})};
}

Seeds pmd_seeds() { return {testing::pmd_bytes(doll_document())}; }

Seeds fbx_seeds() {
  testing::Fbx file = testing::whole_fbx();
  const int layer = file.add("AnimationLayer", "", "", file.take(1.0) - 1,
                             {{"BlendMode", "0"}, {"Weight", "50"}});
  file.key(layer, 1, "Lcl Rotation", "d|Z",
           {{0, 0.5}, "0,9", 0x6108, {0, 0}, "Post-Extrapolation: {\nType: M\n}\n"});
  file.key(layer, 1, "Lcl Scaling", "d|X", {{0, 0.5}, "1,2", 2});
  file.add("Video", "", "", -1, {}, "RelativeFilename: \"skin.png\"\nContent: \"AAAA\"\n");
  return {file.text(), file.binary(7400), file.binary(7500)};
}

Seeds vmd_seeds() { return {doll_vmd(), testing::vmd_bytes({.bones = {{"arm", 3}}})}; }

Seeds trace_seeds() {
  Stage stage(testing::or_fail(load_input(beside_doll("doll.scene.json"))));
  const TraceWriter writer(stage);
  Seeds seeds;
  for (const TraceContents contents :
       {TraceContents{}, {false, true}, {false, false, true}, {false, false, false, true, true}}) {
    stage.reset();
    seeds.push_back(writer.line(contents));
    stage.advance_to(1.0 / 60.0);
    seeds.back() += writer.line(contents);
  }
  seeds.emplace_back("\xFF\xFE");  // UTF-16.
  for (const char letter : std::string_view("{\"frame\":0} // A comment.\r\n{\"time\":1}")) {
    seeds.back() += {letter, '\0'};
  }
  return seeds;
}

}  // namespace flounce::fuzz
