#include "tracking/figures.hpp"

#include "assets/mmd/mmd_files.hpp"
#include "assets/puppet.hpp"

namespace flounce::testing {
namespace {

pmx::Document mmd_figure() {
  pmx::Document file = triangle_pmx();
  file.bones.clear();
  const auto add = [&](const std::string& name, Index parent, const glm::vec3& position) {
    file.bones.push_back({name, position, parent});
    return static_cast<Index>(file.bones.size() - 1);
  };
  const Index root = add("全ての親", no_index, {0, 0, 0});
  const Index center = add("センター", root, {0, 8, 0});
  const Index hips = add("下半身", center, {0, 13, 0});
  const Index spine = add("上半身", center, {0, 13, 0});
  const Index head = add("頭", add("首", spine, {0, 16, 0}), {0, 17, 0});
  for (const auto& [side, x] : {std::pair<std::string, float>("左", 1), {"右", -1}}) {
    add(side + "目", head, {0.4F * x, 18, -0.5F});
    const Index arm = add(side + "腕", add(side + "肩", spine, {0.3F * x, 15.5F, 0}), {x, 15, 0});
    add(side + "手首", add(side + "ひじ", arm, {3 * x, 13, 0}), {5 * x, 11, 0});
    std::vector<Index> leg{hips};
    Index copy = hips;
    for (const auto& [part, y] : {std::pair("足", 11.0F), {"ひざ", 6.0F}, {"足首", 1.0F}}) {
      leg.push_back(add(side + part, leg.back(), {x, y, 0}));
      copy = add(side + part + "D", copy, {x, y, 0});
      file.bones[copy].layer = 1;
      file.bones[copy].inheritance = {.source = leg.back(), .rotation_share = 1.0F};
    }
    const Index goal = add(side + "足ＩＫ", root, {x, 1, 0});
    file.bones[goal].ik = {
        goal, leg[3], 40, 2.0F, {{leg[2], AngleBounds{{-3.14F, 0, 0}, {-0.01F, 0, 0}}}, {leg[1]}}};
  }
  for (const char* name : {"あ", "ウィンク", "まばたき", "笑い", "にこり"}) {
    file.morphs.push_back({name, {{0, {0, 1, 0}}}});
  }
  file.morphs.push_back({"寄り目", {}, {{head + 1, {}, turn(20, {0, 1, 0})}}});
  return file;
}

}  // namespace

const std::map<std::string, std::string>& figure_files() {
  static const std::map<std::string, std::string> files{
      {"old.vrm", Puppet{.size = 0.75F, .facing = turn(180, {0, 1, 0})}.gltf("VRM", R"(,
          "blendShapeMaster": {"blendShapeGroups": [
            {"presetName": "a", "binds": [{"mesh": 0, "index": 0, "weight": 100}]},
            {"presetName": "blink_l", "binds": [{"mesh": 0, "index": 1, "weight": 100}]}]})")},
      {"new.vrm", Puppet{.odd_axes = true}.gltf("VRMC_vrm", R"(, "expressions": {
          "preset": {"aa": {"morphTargetBinds": [{"node": 17, "index": 0, "weight": 1}]},
                     "blinkLeft": {"morphTargetBinds": [{"node": 17, "index": 1, "weight": 1}]}},
          "custom": {"Stare": {"isBinary": true, "overrideBlink": "block"}}})")},
      {"mmd.pmx", pmx_bytes(mmd_figure())}};
  return files;
}

ModelFile load_figure(const std::string& name) {
  return or_fail(load_model_from_memory({name, std::as_bytes(std::span(figure_files().at(name)))}));
}

const std::map<std::string, glm::quat>& lopsided_pose() {
  static const std::map<std::string, glm::quat> pose{
      {"hips", turn(25, {0, 1, 0})},          {"spine", turn(15, {1, 0, 0})},
      {"leftUpperArm", turn(50, {0, 0, 1})},  {"leftLowerArm", turn(0, {0, 1, 0})},
      {"rightUpperArm", turn(60, {0, 0, 1})}, {"rightLowerArm", turn(80, {0, 1, 0})},
      {"leftUpperLeg", turn(-45, {1, 0, 0})}, {"leftLowerLeg", turn(70, {1, 0, 0})},
      {"rightUpperLeg", turn(0, {1, 0, 0})},  {"rightLowerLeg", turn(5, {1, 0, 0})},
      {"chest", turn(0, {1, 0, 0})},          {"upperChest", turn(0, {1, 0, 0})},
      {"leftShoulder", turn(0, {1, 0, 0})},   {"rightShoulder", turn(0, {1, 0, 0})},
      {"leftHand", turn(0, {1, 0, 0})},       {"rightHand", turn(0, {1, 0, 0})},
      {"leftFoot", turn(0, {1, 0, 0})},       {"rightFoot", turn(0, {1, 0, 0})}};
  return pose;
}

std::vector<glm::vec3> bone_positions(const Model& model, const FrameInput& frame) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, frame.pose, matrices);
  std::vector<glm::vec3> positions(matrices.size());
  std::ranges::transform(matrices, positions.begin(),
                         [](const glm::mat4& each) { return each[3]; });
  return positions;
}

float worst_limb(const ModelFile& file, HumanoidPoser& poser) {
  const std::vector<glm::vec3> rest = bone_positions(*file.model, {rest_pose(*file.model)});
  const std::vector<glm::vec3> posed = bone_positions(*file.model, poser.pose());
  const glm::vec3 left = rest[poser.roles().at("leftFoot")] - rest[poser.roles().at("rightFoot")];
  const glm::quat facing =
      turn(90 * std::round(glm::degrees(std::atan2(-left.z, left.x)) / 90), {0, 1, 0});
  float worst = 0.0F;
  const auto follow = [&](glm::quat turned, const std::array<std::string, 3>& limb,
                          const glm::vec3& in_t_pose) {
    for (std::size_t part = 0; part < 2; ++part) {
      const Index from = poser.roles().at(limb[part]);
      const Index to = poser.roles().at(limb[part + 1]);
      turned *= lopsided_pose().at(limb[part]);
      // A VRM's rest is its T-pose, by definition.
      const glm::vec3 along =
          file.humanoid.empty() ? in_t_pose : glm::conjugate(facing) * (rest[to] - rest[from]);
      const glm::vec3 wanted = glm::normalize(facing * turned * along);
      const float chord = glm::distance(wanted, glm::normalize(posed[to] - posed[from]));
      worst = std::max(worst, std::isnan(chord) ? 180.0F : glm::degrees(chord));
    }
  };
  const glm::quat hips = lopsided_pose().at("hips");
  for (const auto& [side, x] : {std::pair<std::string, float>("left", 1), {"right", -1}}) {
    follow(hips * lopsided_pose().at("spine"),
           {side + "UpperArm", side + "LowerArm", side + "Hand"}, {x, 0, 0});
    follow(hips, {side + "UpperLeg", side + "LowerLeg", side + "Foot"}, {0, -1, 0});
  }
  return worst;
}

}  // namespace flounce::testing
