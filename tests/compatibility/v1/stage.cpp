// Loading scenes, and playing, baking and stressing them.
#include <algorithm>

#include "program.hpp"

namespace v1 {
namespace {

bool is_healthy(const Character& character) {
  const auto is_finite = [](const Transform& bone) {
    return std::isfinite(bone.position.x + bone.position.y + bone.position.z + bone.rotation.w);
  };
  return std::ranges::all_of(character.pose(), is_finite) && character.counters().steps > 0 &&
         character.counters().recoveries == 0;
}

void save(const std::filesystem::path& file, std::string_view bytes) {
  OutputFile output = need(OutputFile::open(file));
  CHECK(output.write(bytes) && output.commit().empty());
}

void load_files() {
  const Avatar avatar = need(load_avatar({}, "full.rig.json"));
  CHECK(avatar.model_path.filename() == "doll.gltf" && avatar.rig_path == "full.rig.json");
  CHECK(avatar.model_file->clips.size() == 1 && avatar.blueprint.strands().size() == 3);
  CHECK(avatar.rig_file.rig.bodies.at(5).shape.points.size() == 4);

  const LoadedScene loaded = need(load_input("full.scene.json"));
  CHECK(loaded.solver == Solver::bullet && loaded.scene.characters.size() == 4);

  const LoadedScene chosen =
      need(load_input("doll.gltf", {.rig = "plain.rig.json",
                                    .clip = "Nod",
                                    .duration = 3.0,
                                    .scale = glm::vec3(2.0F),
                                    .bone_scales = {{"Head", glm::vec3(1.5F)}},
                                    .model_scale = 0.5F,
                                    .solver = Solver::wide}));
  CHECK(chosen.scene.duration == 3.0 && chosen.scene.characters.at(0).scale == glm::vec3(2.0F));
  CHECK(chosen.solver == Solver::wide);
  CHECK(near(loop_duration(chosen, 0), 1.0));
}

void play_whole_scene(Solver solver) {
  Stage stage(need(load_input("full.scene.json", {.solver = solver})), in_turn);
  const Stage& fixed = stage;
  for (int frame = 1; frame <= 15; ++frame) {
    stage.advance_to(frame / 30.0);
  }
  CHECK(stage.time() == stage.scene().scene.duration && stage.frame() == 15);
  CHECK(std::ranges::all_of(fixed.characters(), is_healthy));
  CHECK(stage.characters().size() == 5 && stage.particles().size() == 3);
  const Character& hero = stage.characters()[1];
  CHECK(near(hero.root().position, {9.0, 0.0, 2.0}) && near(hero.scale(), {1.25, 1.5, 1.75}));
  CHECK(hero.weight() == 0.75F && hero.morph_weights()[0] == 0.25F && hero.solver() == solver);
  CHECK(near(stage.characters()[4].root().position, {9.0, 1.5, 2.0}));
  const Route* route = stage.route(2);
  CHECK(stage.route(0) == nullptr && route != nullptr &&
        near(stage.characters()[3].root().position, route->at_distance(1.5 * 0.5).position));
}

void change_a_scene() {
  Stage stage(need(load_input("plain.scene.json")));
  CHECK(stage.set_environment({.ground = -2.0}).empty() && stage.particles().empty());
  CHECK(stage.set_motion(0, {.keys = {{.position = z_axis}}}).empty());
  stage.advance_to(0.0625);
  CHECK(near(stage.characters()[0].root().position, z_axis));
}

/// One body that falls freely from a height of 1 m, for 0.25 s.
LoadedScene falling_scene(const std::filesystem::path& scratch) {
  const Rig rig{.bodies = {{.name = "ball", .bone = "Hips", .linear_damping = 0.0F}}};
  CHECK(!write_rig(rig, scratch / "fall.rig.json").has_errors());
  LoadedScene scene =
      need(load_input("doll.gltf", {.rig = scratch / "fall.rig.json", .duration = 0.25}));
  scene.scene.environment.medium = Medium::none;
  return scene;
}

void bake_a_fall(const std::filesystem::path& scratch) {
  const LoadedScene scene = falling_scene(scratch);
  CHECK(check_bake_path(scratch / "fall.glb", scene).empty());
  CHECK(check_bake_path(scratch / "fall.txt", scene, true).has_errors());
  Bake bake = need(Bake::prepare(scene, {}));
  bake = need(Bake::prepare(scene,
                            {.character = 0,
                             .name = "Fall",
                             .fps = 20.0,
                             .duration = 0.2,
                             .loop = false,
                             .settle = 0.0,
                             .vertex_error = 0.001},
                            in_turn));
  double done = 0.0;
  double time = 0.0;
  const BakedFile baked = need(bake.run({
      .progress =
          [&](double share) {
            done = share;
            return true;
          },
      .frame =
          [&] {
            time = bake.stage().time();
            return true;
          },
  }));
  CHECK(done == 1.0 && near(time, 0.2) && baked.name == "Fall" && near(baked.duration, 0.2));
  CHECK(baked.keys == 5 && baked.morph_targets == 0 && baked.vertex_error <= 0.001);
  save(scratch / "fall.glb", baked.glb);
  CHECK(need(load_model(scratch / "fall.glb")).clips.back().name == "Fall");
}

void stress_a_rig(const std::filesystem::path& scratch) {
  // The tail swings through a body that it is told to ignore.
  const Rig rig{
      .bodies = {{.name = "wall",
                  .bone = "Hips",
                  .offset = {.position = {0.0F, -0.15F, -0.54F}},
                  .shape = {.type = ShapeType::sphere, .radius = 0.18F},
                  .mass = 0.0F}},
      .strands = {{.name = "tail",
                   .roots = {"Tail1"},
                   .stiffness = {0.0F},
                   .gravity_direction = z_axis,
                   .colliders = Names()}},
  };
  const Blueprint blueprint = need(compile(rig, need(load_model("doll.gltf")).model));
  const std::vector<StressFinding> findings =
      need(stress_rig(rig, blueprint, {.solver = Solver::wide, .clip = nullptr}));
  const auto found = std::ranges::find(findings, StressFault::penetration, &StressFinding::fault);
  CHECK(found != findings.end() && found->part == Part{PartKind::strand, 0} &&
        found->amount > 0.0 && found->path.starts_with("strands[0]") && !found->message.empty());
  CHECK(std::ranges::none_of(findings, [](const StressFinding& each) {
    return each.fault == StressFault::jitter || each.fault == StressFault::stretch ||
           each.fault == StressFault::reset;
  }));
  const StressProgress cancel = [](double) { return false; };
  CHECK(!stress_scene(falling_scene(scratch), cancel));
}

}  // namespace

void use_stage(const std::filesystem::path& scratch) {
  load_files();
  play_whole_scene(Solver::bullet);
  play_whole_scene(Solver::wide);
  change_a_scene();
  bake_a_fall(scratch);
  stress_a_rig(scratch);
}

}  // namespace v1
