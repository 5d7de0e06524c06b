// What loads is also compiled and played, for a bad value may do its harm only then.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>

#include "assets/puppet.hpp"
#include "doll.hpp"
#include "flounce/autorig.hpp"
#include "flounce/host.hpp"
#include "flounce/scene_file.hpp"
#include "flounce/trace.hpp"
#include "mutators.hpp"

namespace flounce::fuzz {
namespace {

constexpr double frame_time = 1.0 / 60.0;  // s.

/// An input may name only files of the fuzzer's own folder.
bool stays_beside(std::string_view name) {
  return name.find_first_of("/\\%") == std::string_view::npos;
}

bool uris_stay_beside(std::string_view gltf) {
  constexpr std::string_view key = "\"uri\"";
  for (std::size_t at = gltf.find(key); at != std::string_view::npos; at = gltf.find(key, at + 1)) {
    const std::string_view rest = gltf.substr(gltf.find('"', at + key.size()) + 1);
    if (!rest.starts_with("data:") && !stays_beside(rest.substr(0, rest.find('"')))) {
      return false;
    }
  }
  return true;
}

void play(const Blueprint& blueprint, const Clip* clip, Solver solver) {
  Character character(blueprint, solver);
  std::vector<Transform> pose = rest_pose(blueprint.model());
  std::vector<float> morphs(blueprint.model().morphs.size());
  for (int frame = 0; frame < 3; ++frame) {
    if (clip != nullptr) {
      sample_clip(*clip, frame * frame_time, pose, morphs);
    }
    character.update({.pose = pose,
                      .morph_weights = morphs,
                      .root = {{0.01 * frame * frame, 0.0, 0.0}},
                      .wind = {1.0F, 0.0F, 0.0F}},
                     frame_time);
  }
  read_everything(character);
}

/// Half of all inputs go to each, at half the cost of both.
Solver solver_for(std::string_view input) {
  return std::hash<std::string_view>()(input) % 2 == 0 ? Solver::bullet : Solver::wide;
}

const Clip* first_of(const std::vector<Clip>& clips) {
  return clips.empty() ? nullptr : clips.data();
}

void play_clips(const std::filesystem::path& file, const ModelFile& model, const Rig& rig,
                Solver solver) {
  const Result<std::vector<Clip>> clips = load_clips(file, model);
  if (const Result<Blueprint> blueprint = compile(rig, model.model); blueprint) {
    play(*blueprint, first_of(clips ? *clips : model.clips), solver);
  }
}

/// Work that a rig may fairly ask for would pass for a hang under the sanitizers.
void lighten(Rig& rig) {
  rig.settings.step_rate = std::min(rig.settings.step_rate, 240.0F);
  for (Cloth& cloth : rig.cloths) {
    cloth.subdivide = std::min(cloth.subdivide, 1);
    if (cloth.grid) {
      cloth.grid->resolution = glm::min(cloth.grid->resolution, 7);
    }
  }
  for (Tissue& tissue : rig.tissues) {
    if (int* count = std::get_if<int>(&tissue.joints)) {
      *count = std::min(*count, 40);
    }
  }
}

void lighten(Scene& scene) {
  scene.characters.resize(std::min<std::size_t>(scene.characters.size(), 4));
  for (SceneCharacter& character : scene.characters) {
    character.copies = std::min(character.copies, 2);
    character.warm_up = std::min(character.warm_up, frame_time);
  }
  for (Particles& particles : scene.environment.particles) {
    particles.count = std::min(particles.count, 40);
  }
}

/// The skeleton of the sample of that name, whose meshes would be too slow; or else the doll.
std::shared_ptr<const Model> model_named(const std::string& name) {
  static const auto skeletons = [] {
    std::map<std::string, std::shared_ptr<const Model>> models;
    for (const std::filesystem::path& file : sample_files(".glb")) {
      models[file.filename().string()] =
          std::make_shared<const Model>(Model{.bones = load_model(file)->model->bones});
    }
    return models;
  }();
  return skeletons.contains(name) ? skeletons.at(name) : doll().model_file->model;
}

void run_rig(std::string_view input) {
  Result<RigFile> file = parse_rig(input);
  if (!file.value) {
    return;
  }
  Rig& rig = file->rig;
  lighten(rig);
  if (!std::ranges::all_of(rig.bodies,
                           [](const Body& body) { return stays_beside(body.shape.file); })) {
    return;
  }
  if (!file) {
    // A rig with mistakes is compiled too, so that the rest are reported in the same run.
    file->source.report(compile(rig, model_named(rig.model)).diagnostics, file.diagnostics);
    insist(!to_string(file.diagnostics).empty(), "a refusal gives its cause");
    return;
  }
  const std::string saved = to_json(rig);
  insist(static_cast<bool>(parse_rig(saved)), "a saved rig opens");
  if (const Result<Blueprint> blueprint =
          compile_rig_text(saved, model_named(rig.model), beside_doll("input.rig.json"))) {
    play(*blueprint, first_of(doll().model_file->clips), solver_for(input));
  }
}

bool names_stay_beside(const Scene& scene) {
  return std::ranges::all_of(
             scene.characters,
             [](const SceneCharacter& character) {
               return stays_beside(character.model + character.rig + character.clip);
             }) &&
         std::ranges::all_of(scene.props,
                             [](const SceneProp& prop) { return stays_beside(prop.shape.file); });
}

void run_scene(std::string_view input) {
  Result<SceneFile> file = parse_scene(input);
  if (!file.value || !names_stay_beside(file->scene)) {
    return;
  }
  lighten(file->scene);
  const std::string saved = file ? to_json(file->scene) : std::string(input);
  insist(!file || parse_scene(saved), "a saved scene opens");
  Result<LoadedScene> scene =
      load_input(write_beside_doll("input.scene.json", saved), {.solver = solver_for(input)});
  if (scene) {
    const double duration = scene->scene.duration;
    Stage stage(std::move(*scene));
    for (const double time : {frame_time, 2.0 * frame_time, duration}) {
      stage.advance_to(time);
    }
    const std::string line = TraceWriter(stage).line({true, true, true, true, true});
    insist(line.ends_with('\n'), "a frame is a line");
  }
}

void run_glb(std::string_view input) {
  if (!uris_stay_beside(input)) {
    return;
  }
  const Result<ModelFile> file = load_model(write_beside_doll("input.glb", input));
  if (!file) {
    return;
  }
  // The doll's rig puts tissue and cloth on whatever has become of the meshes.
  Result<Blueprint> blueprint = compile(doll().rig_file.rig, file->model);
  if (!blueprint || input.size() % 4 == 0) {
    blueprint = compile(autorig(*file).rig, file->model);
  }
  if (blueprint) {
    play(*blueprint, first_of(file->clips), solver_for(input));
  }
}

void run_vrm(std::string_view input) {
  static const std::filesystem::path dance = write_beside_doll(
      "dance.vrma",
      testing::Puppet{.turns = {{"spine", {0.8F, 0.6F, 0, 0}}}}.gltf(
          "VRMC_vrm_animation", R"(,"expressions":{"preset":{"happy":{"node":17}}})"));
  static const Result<ModelFile> dancer = load_model(write_beside_doll(
      "dancer.vrm", testing::Puppet{}.gltf("VRMC_vrm", R"(,"expressions":{"preset":{"happy":
          {"morphTargetBinds":[{"node":17,"index":0}]}}})")));
  if (!uris_stay_beside(input)) {
    return;
  }
  const std::filesystem::path path = write_beside_doll("input.vrm", input);
  if (input.size() % 3 == 0) {
    play_clips(path, *dancer, {}, solver_for(input));
  } else if (const Result<ModelFile> file = load_model(path)) {
    play_clips(dance, *file, file->embedded_rig, solver_for(input));
  }
}

void run_mmd_model(const char* name, std::string_view input) {
  if (const Result<ModelFile> file =
          load_model_from_memory({name, std::as_bytes(std::span(input))})) {
    play_clips(beside_doll("dancer.vmd"), *file, file->embedded_rig, solver_for(input));
  }
}

void run_pmx(std::string_view input) { run_mmd_model("input.pmx", input); }
void run_pmd(std::string_view input) { run_mmd_model("input.pmd", input); }

void run_fbx(std::string_view input) {
  if (const Result<ModelFile> file =
          load_model_from_memory({"input.fbx", std::as_bytes(std::span(input))})) {
    if (const Result<Blueprint> blueprint = compile({}, file->model)) {
      play(*blueprint, first_of(file->clips), solver_for(input));
    }
  }
}

void run_vmd(std::string_view input) {
  static const Result<Avatar> avatar = load_avatar(beside_doll("dancer.pmx"));
  if (const Result<std::vector<Clip>> clips =
          load_clips(write_beside_doll("input.vmd", input), *avatar->model_file)) {
    play(avatar->blueprint, first_of(*clips), solver_for(input));
  }
}

void run_trace(std::string_view input) {
  static Stage stage(*load_input(beside_doll("doll.scene.json")));
  if (stage.frame() > 0) {
    stage.reset();
  }
  Result<ExpectedTrace> trace = ExpectedTrace::open(write_beside_doll("input.jsonl", input), stage);
  if (trace) {
    trace->compare();
    if (input.size() % 8 == 0) {  // A frame costs far more than its line.
      stage.advance_to(frame_time);
      trace->compare();
    }
    const TraceComparison result = trace->result(1e-3);
    insist(result.diagnostics.has_errors() || (result.values > 0 && result.worst <= 1e-3),
           "a trace passes only within the tolerance");
  }
}

}  // namespace

void insist(bool holds, const char* promise) {
  if (!holds) {
    std::cerr << "SUMMARY: a broken promise: " << promise << '\n';
    std::abort();
  }
}

void read_everything(const Character& character) {
  const Blueprint& blueprint = character.blueprint();
  std::vector<glm::vec3> points;
  for (Index mesh = 0; mesh < blueprint.model().meshes.size(); ++mesh) {
    points.resize(blueprint.model().meshes[mesh].positions.size());
    character.write_vertices(mesh, points);
  }
  std::vector<StrandJointState> strand_joints;
  for (Index strand = 0; strand < blueprint.strands().size(); ++strand) {
    character.strand_joints(strand, strand_joints);
  }
  std::vector<SoftJointState> soft_joints;
  for (Index tissue = 0; tissue < blueprint.tissues().size(); ++tissue) {
    character.soft_joints(tissue, soft_joints);
  }
  std::vector<Contact> contacts;
  character.contacts(contacts);
  for (const Contact& contact : contacts) {
    insist(!character.name_of(contact.part).empty() && !character.name_of(contact.other).empty(),
           "a contact is between parts that exist");
  }
  std::vector<DebugLine> lines;
  character.debug_lines(lines);
}

std::span<const Target> targets() {
  static constexpr std::array all{
      Target{"rig", run_rig, mutate_rig, rig_seeds},
      Target{"scene", run_scene, mutate_scene, scene_seeds},
      Target{"glb", run_glb, mutate_gltf, glb_seeds},
      Target{"vrm", run_vrm, mutate_gltf, vrm_seeds},
      Target{"pmx", run_pmx, mutate_binary, pmx_seeds},
      Target{"pmd", run_pmd, mutate_binary, pmd_seeds},
      Target{"vmd", run_vmd, mutate_binary, vmd_seeds},
      Target{"fbx", run_fbx, mutate_binary, fbx_seeds},
      Target{"trace", run_trace, mutate_json_lines, trace_seeds},
      Target{"vmc", run_vmc, mutate_vmc, vmc_seeds},
      Target{"snapshot", run_snapshot, mutate_snapshot, snapshot_seeds}};
  return all;
}

}  // namespace flounce::fuzz
