// Real figures on strands, beside three-vrm on the same chains and colliders.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "compile/blueprint_data.hpp"
#include "model/bone_chains.hpp"
#include "node_peer.hpp"
#include "real_dance.hpp"

namespace flounce::bench {
namespace {

/// With one capsule on each limb, as a rigger would give it.
std::optional<RealDance> vroid(benchmark::State& state) {
  return RealDance::load(state, test_models() / "gltf/vroid.glb",
                         FLOUNCE_BENCH_DIR "/vroid.rig.json");
}

std::optional<RealDance> vroid_autorig(benchmark::State& state) {
  std::optional<RealDance> dance = vroid(state);
  if (dance) {
    dance->autorig();
  }
  return dance;
}

std::optional<RealDance> belle(benchmark::State& state) {
  return RealDance::load(state, FLOUNCE_BENCH_DIR "/../../samples/belle/strands.rig.json");
}

using Load = std::optional<RealDance> (*)(benchmark::State&);

std::string json_of(const glm::vec3& point) {
  return fmt::format("[{},{},{}]", point.x, point.y, point.z);
}

/// In model space. A VRM's capsule has one radius, so a tapered one gives its mean.
std::string colliders_of(const Blueprint& blueprint) {
  std::vector<std::string> colliders;
  for (Index body = 0; body < blueprint.bodies().size(); ++body) {
    const Shape& shape = blueprint.bodies()[body].shape;
    const Transform rest = blueprint.rest_transform(body);
    const float height = shape.type == ShapeType::sphere ? 0.0F : shape.height;
    const glm::vec3 half = rest.rotation * glm::vec3(0.0F, height / 2.0F, 0.0F);
    const float end = shape.type == ShapeType::tapered_capsule ? shape.end_radius : shape.radius;
    colliders.push_back(fmt::format(R"({{"bone":{},"ends":[{},{}],"radius":{}}})",
                                    blueprint.bone_of(body), json_of(rest.position - half),
                                    json_of(rest.position + half), (shape.radius + end) / 2.0F));
  }
  return fmt::format("[{}]", fmt::join(colliders, ","));
}

std::string joints_of(const Blueprint& blueprint) {
  const StrandLayout& layout = blueprint.data().strands;
  std::vector<std::string> joints;
  for (const StrandJoint& joint : layout.joints) {
    const Strand& strand = blueprint.strands()[joint.strand];
    const auto value = [&](const Profile& profile) { return sample_profile(profile, joint.along); };
    if (joint.swings) {
      joints.push_back(fmt::format(
          R"({{"bone":{},"tip":{},"hits":[{}],"settings":)"
          R"({{"stiffness":{},"dragForce":{},"hitRadius":{},"gravityPower":{}}}}})",
          joint.bone, json_of(joint.end), fmt::join(layout.strands[joint.strand].bodies, ","),
          value(strand.stiffness), value(strand.drag), value(strand.radius),
          value(strand.gravity_scale) * glm::length(blueprint.settings().gravity) / 60.0F));
    }
  }
  return fmt::format("[{}]", fmt::join(joints, ","));
}

void strands_three_vrm(benchmark::State& state, Load load) {
  if (const std::optional<RealDance> dance = load(state)) {
    const Blueprint& blueprint = dance->avatar->blueprint;
    const char* const tips_file = FLOUNCE_BENCH_BUILD_DIR "/peer_tips.txt";
    time_on_node(state, "avatar_springs.mjs",
                 fmt::format(R"({{{},"colliders":{},"joints":{}}})", dance->as_json(),
                             colliders_of(blueprint), joints_of(blueprint)),
                 tips_file);
    Tracks tips;
    for (const StrandJoint& joint : blueprint.data().strands.joints) {
      if (joint.swings) {
        tips.rest.push_back(joint.end);
      }
    }
    std::ifstream written(tips_file);
    for (glm::vec3 tip; written >> tip.x >> tip.y >> tip.z;) {
      tips.frames.push_back(tip);
    }
    if (!state.error_occurred()) {
      report_sinking(state, *dance, tips);
    }
  }
}

void add_tips(const Character& character, std::vector<glm::vec3>& tips) {
  std::vector<StrandJointState> joints;
  for (Index strand = 0; strand < character.blueprint().strands().size(); ++strand) {
    character.strand_joints(strand, joints);
    std::ranges::transform(joints, std::back_inserter(tips),
                           [](const StrandJointState& joint) { return glm::vec3(joint.tip); });
  }
}

void time_strands(benchmark::State& state, const RealDance& dance, const Blueprint& blueprint) {
  report_memory(state, blueprint);
  Tracks tips;
  add_tips(Character(blueprint), tips.rest);
  dance.time(
      state, [&] { return Character(blueprint); },
      [&](const Character& character, std::size_t) { add_tips(character, tips.frames); });
  report_sinking(state, dance, tips);
}

void strands(benchmark::State& state, Load load) {
  if (const std::optional<RealDance> dance = load(state)) {
    time_strands(state, *dance, dance->avatar->blueprint);
  }
}

/// With the peer's sums alone: one step a frame, tips only, and no links or limits.
void strands_as_vrm(benchmark::State& state, Load load) {
  if (const std::optional<RealDance> dance = load(state)) {
    Rig rig = dance->avatar->rig_file.rig;
    rig.settings.step_rate = 60.0F;
    for (Strand& strand : rig.strands) {
      strand.collide_segments = false;
      strand.links = Links::none;
      strand.max_angle = Strand().max_angle;
      strand.over.clear();
    }
    time_strands(state, *dance, *compile(rig, dance->avatar->model_file->model));
  }
}

BENCHMARK_CAPTURE(strands_three_vrm, vroid, vroid)->Apply(by_frames);
BENCHMARK_CAPTURE(strands, vroid, vroid)->Apply(by_frames);
BENCHMARK_CAPTURE(strands_as_vrm, vroid, vroid)->Apply(by_frames);
BENCHMARK_CAPTURE(strands, vroid_autorig, vroid_autorig)->Apply(by_frames);
BENCHMARK_CAPTURE(strands_three_vrm, belle, belle)->Apply(by_frames);
BENCHMARK_CAPTURE(strands, belle, belle)->Apply(by_frames);
BENCHMARK_CAPTURE(strands_as_vrm, belle, belle)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
