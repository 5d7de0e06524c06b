// 256 soft joints on 10,000 vertices of the dancer's belly, with a prop pressing.
#include <hwy/targets.h>

#include "dancer.hpp"
#include "flounce/character.hpp"
#include "frames.hpp"
#include "stock_world.hpp"
#include "tissue/compile_tissues.hpp"
#include "tissue/tissue_layer.hpp"

namespace flounce::bench {
namespace {

constexpr glm::vec3 belly_centre{0.0F, 1.05F, 0.1F};
constexpr float belly_radius = 0.15F;
constexpr float prop_radius = 0.06F;
constexpr glm::vec3 gravity{0.0F, -10.0F, 0.0F};
constexpr auto step_seconds = static_cast<float>(frame_seconds / 2.0);

/// The front of a ball, in `side`² vertices.
std::shared_ptr<const Model> belly_model(Index side = 100) {
  Mesh mesh{.name = "Belly", .node = 0, .skin = {{0}}};
  for (Index vertex = 0; vertex < side * side; ++vertex) {
    const glm::uvec2 cell(vertex % side, vertex / side);
    const glm::vec2 angles = glm::vec2(cell) * (1.8F / static_cast<float>(side - 1)) - 0.9F;
    mesh.normals.push_back(glm::normalize(glm::vec3(glm::tan(angles), 1.0F)));
    mesh.positions.push_back(belly_centre + mesh.normals.back() * belly_radius);
    mesh.influences.push_back({0, 1.0F});
    if (cell.x + 1 < side && cell.y + 1 < side) {
      mesh.triangles.emplace_back(vertex, vertex + 1, vertex + side + 1);
      mesh.triangles.emplace_back(vertex, vertex + side + 1, vertex + side);
    }
  }
  return std::make_shared<Model>(Model{.bones = {{"root"}}, .meshes = {mesh}});
}

Tissue belly(int joints = 256) {
  return {.name = "belly",
          .region = {"root", belly_centre + glm::vec3(0.0F, 0.0F, belly_radius), 0.18F},
          .joints = joints};
}

/// It rides with the dancer, between 2 and 4 cm deep.
glm::vec3 prop_at(double time) {
  const auto depth = static_cast<float>(std::min(time, 1.0) * (0.03 + 0.01 * std::sin(3.0 * time)));
  return dancer_place(time) *
         (belly_centre + glm::vec3(0.0F, 0.0F, belly_radius + prop_radius - depth));
}

/// The tissue layer by itself, against the prop.
class Joints {
 public:
  Joints() : blueprint_(compiled()), layer_(blueprint_) {
    layer_.set_collider_count(1);
    layer_.derive_parameters({.tissues = {belly()}}, {.scaled = {&hips_, 1}}, 1.0F / step_seconds);
    layer_.reset(input_at(0.0));
  }

  void update(double time) {
    for (const double end : {time - step_seconds, time}) {
      push_ = {};
      layer_.step(input_at(end), counters_);
    }
  }

  [[nodiscard]] std::vector<SoftJointState> read() const {
    std::vector<SoftJointState> joints;
    layer_.read_joints(0, joints);
    return joints;
  }

 private:
  static TissueBlueprint compiled() {
    const std::shared_ptr<const Model> model = belly_model();
    const BoneNames names(*model);
    Diagnostics diagnostics;
    return compile_tissues({{*model, names, rest_frames(*model)},
                            std::array{belly()},
                            std::array<std::string, 1>{},
                            {},
                            {}},
                           {}, diagnostics);
  }

  LayerInput input_at(double time) {
    const Rigid hips = dancer_place(time);
    hips_ = {hips.position, hips.rotation, glm::mat3_cast(hips.rotation)};
    prop_.linear_velocity = (prop_at(time) - prop_.pose.position) / step_seconds;
    prop_.pose.position = prop_at(time);
    return {.bones = {&hips_, 1},
            .colliders = {&prop_, 1},
            .impulses = {&push_, 1},
            .gravity = gravity,
            .rest_gravity = gravity,
            .step = step_seconds};
  }

  BoneFrame hips_;
  Collider prop_{{.type = ShapeType::sphere, .radius = prop_radius, .reach = prop_radius}};
  Impulse push_;
  Counters counters_;
  TissueBlueprint blueprint_;
  TissueLayer layer_;
};

/// Each joint is a ball on a 6DOF spring. It has no links, pressure or live parameters to pay for.
void tissue_joints_stock_bullet(benchmark::State& state) {
  StockWorld<> world;
  btRigidBody& hips =
      world.add_body(std::make_unique<btEmptyShape>(), 0.0F, btVector3(0.0F, 0.0F, 0.0F), 1, 0);
  btRigidBody& prop = world.add_body(std::make_unique<btSphereShape>(prop_radius), 0.0F,
                                     to_bullet(prop_at(0.0)), 2, 4);
  for (const SoftJointState& joint : Joints().read()) {
    const glm::vec3 skin = joint.target;
    const btVector3 centre =
        to_bullet(skin - glm::normalize(skin - belly_centre) * joint.collider_radius);
    btRigidBody& ball = world.add_body(std::make_unique<btSphereShape>(joint.collider_radius),
                                       joint.mass, centre, 4, 2);
    btGeneric6DofSpring2Constraint& spring = world.add_joint(hips, ball, centre);
    for (int axis = 0; axis < 3; ++axis) {
      spring.setLimit(axis, -joint.distance_limit, joint.distance_limit);
      spring.enableSpring(axis, true);
      spring.setStiffness(axis, joint.spring);
      spring.setDamping(axis, joint.damper);
    }
  }
  time_frames(state, [&](double time) {
    const Rigid place = dancer_place(time);
    hips.getMotionState()->setWorldTransform(to_bullet(place));
    prop.getMotionState()->setWorldTransform(to_bullet(Rigid{prop_at(time), place.rotation}));
    world.update();
  });
}

void tissue_joints(benchmark::State& state) {
  Joints joints;
  time_frames(state, [&](double time) { joints.update(time); });
}

void tissue_joints_scalar(benchmark::State& state) {
  hwy::SetSupportedTargetsForTest(HWY_SCALAR | HWY_EMU128);
  tissue_joints(state);
  hwy::SetSupportedTargetsForTest(0);
}

/// Pose in to vertex offsets out, against the prop and the dancer's limbs.
void time_whole_update(benchmark::State& state, int joints, Index side) {
  const Rig rig{.bodies = limb_bodies(), .tissues = {belly(joints)}};
  const std::shared_ptr<const Model> model = belly_model(side);
  Character character(*compile(rig, model));
  report_memory(state, character.blueprint());
  character.set_props(std::array{Prop{"hand", {ShapeType::sphere, prop_radius}}});
  const auto update = [&](double time) {
    const WorldTransform prop{prop_at(time)};
    character.update({.root = dancer_root(time), .props = {&prop, 1}}, frame_seconds);
  };
  update(0.0);
  time_frames(state, update);
}

void tissue(benchmark::State& state) { time_whole_update(state, 256, 100); }

void tissue_ten_times(benchmark::State& state) { time_whole_update(state, 2'560, 316); }

void tissue_compile(benchmark::State& state) {
  const std::shared_ptr<const Model> model = belly_model();
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(compile({.tissues = {belly()}}, model));
  }
}

BENCHMARK(tissue_joints_stock_bullet)->Apply(by_frames);
BENCHMARK(tissue_joints_scalar)->Apply(by_frames);
BENCHMARK(tissue_joints)->Apply(by_frames);
BENCHMARK(tissue)->Apply(by_frames);
BENCHMARK(tissue_ten_times)->Apply(by_frames);
BENCHMARK(tissue_compile)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace flounce::bench
