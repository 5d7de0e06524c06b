#include "session/session.hpp"

#include <algorithm>

#include "document/paths.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

fs::path absolute_or_empty(const fs::path& path) {
  return path.empty() ? path : fs::absolute(path).lexically_normal();
}

/// The scene is read afresh, to leave the options out.
Document document_of(const fs::path& input, const LoadedScene& loaded) {
  const Avatar& avatar = loaded.roles.front().avatar->own();
  const fs::path rig = absolute_or_empty(avatar.rig_path);
  const fs::path model = absolute_or_empty(avatar.model_path);
  RigFile file = avatar.rig_file;
  load_hulls(file.rig, rig);  // The avatar has stand-ins for those that could not be read.
  if (std::error_code absent;
      fs::equivalent(input, rig, absent) || fs::equivalent(input, model, absent)) {
    // An MMD model brings a floor.
    return {std::move(file), rig, model, {{.environment = loaded.scene.environment}}};
  }
  return {std::move(file), rig, model, read_scene(input).value.value_or(SceneFile{}), input};
}

bool lists(const Diagnostics& all, const Diagnostic& one) {
  return std::ranges::any_of(all, [&](const Diagnostic& each) {
    return each.path == one.path && each.message == one.message;
  });
}

/// What reading the file loses: the mistakes that the rig, as read, no longer shows.
Diagnostics unread_parts(const fs::path& file) {
  Diagnostics lost;
  if (file.empty()) {
    return lost;
  }
  const Result<RigFile> read = read_rig(file);
  const Diagnostics kept = read.value ? validate(read->rig) : Diagnostics{};
  for (const Diagnostic& found : read.diagnostics) {
    if (!lists(kept, found)) {
      lost.add(found);
    }
  }
  return lost;
}

/// The document holds only the wearer's own parts, so any outfits are put on over them again.
Diagnostics run_rig(Stage& stage, Index role, const Rig& rig) {
  const std::shared_ptr<const Avatar> avatar = stage.scene().roles[role].avatar;
  if (!avatar->undressed) {
    return stage.set_rig(role, rig);
  }
  const ModelFile& file = *avatar->undressed->model_file;
  Result<Blueprint> bare = compile(rig, file.model);
  if (bare) {
    const Result<Blueprint> dressed = dress(*bare, avatar->outfits, find_physique(file, rig));
    bare.diagnostics.append(dressed.diagnostics);
    if (dressed) {
      stage.set_rig(role, dressed->rig());
    }
  }
  return bare.diagnostics;
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(const fs::path& input, InputOptions options) {
  options.despite_rig_errors = true;
  Result<LoadedScene> loaded = load_input(input, options);
  if (!loaded.value) {
    return {std::nullopt, loaded.diagnostics};
  }
  if (loaded->roles.empty()) {
    loaded.diagnostics.error("characters", "the scene has no character to show");
    return {std::nullopt, loaded.diagnostics};
  }
  auto session =
      std::make_unique<Session>(absolute_or_empty(input), std::move(options), std::move(*loaded));
  session->keep_model_problems(loaded.diagnostics);
  return {std::move(session)};
}

Session::Session(fs::path input, InputOptions options, LoadedScene scene)
    : input_(std::move(input)),
      options_(std::move(options)),
      document_(document_of(input_, scene)),
      model_file_(document_.opened_model()),
      model_scale_(document_.rig().model_scale),
      humanoid_(document_.rig().humanoid),
      clip_(first_choice(scene)),
      file_problems_(unread_parts(document_.file())) {
  for (Index role = 0; role < scene.roles.size(); ++role) {
    if (&scene.roles[role].avatar->own() == &scene.roles.front().avatar->own()) {
      roles_.push_back(role);
    }
  }
  playback_ = std::make_unique<Playback>(std::move(scene));
  adopt_clip();
  apply_rig();
}

Diagnostics Session::problems() const {
  Diagnostics all = problems_;
  all.append(scene_problems_);
  all.append(model_problems_);
  all.append(clip_problems_);
  return all;
}

void Session::keep_model_problems(const Diagnostics& found) {
  for (const Diagnostic& problem : found) {
    // What an edit can fix is found afresh after each, and a new rig is no mistake here.
    if (fs::path(problem.file) == avatar().model_path && !lists(problems_, problem) &&
        !problem.message.starts_with("no rig was given")) {
      model_problems_.add(problem);
    }
  }
}

void Session::apply_scene() {
  scene_problems_ = {};
  const auto report = [this](const std::string& owner, const Diagnostics& found) {
    for (Diagnostic problem : found) {
      problem.path = owner + (problem.path.empty() ? "" : ".") + problem.path;
      scene_problems_.add(std::move(problem));
    }
  };
  const Scene& scene = document_.scene();
  const Scene& running = stage().scene().scene;
  if (scene.environment != running.environment) {
    report("environment", stage().set_environment(scene.environment));
  }
  if (const Motion& motion = scene.characters.front().motion;
      motion != running.characters.front().motion) {
    stage().set_root(0, std::nullopt);
    report("characters[0].motion", stage().set_motion(0, motion));
  }
}

bool Session::apply_rig() {
  problems_ = file_problems_;
  Rig rig = document_.rig();
  const bool is_stale = rig.model_scale != model_scale_ || rig.humanoid != humanoid_ ||
                        document_.model_file() != model_file_;
  const bool reloaded = is_stale && !validate(rig).has_errors() && reload_model(rig.model_scale);
  if (reloaded) {
    humanoid_ = rig.humanoid;
    resume_clip();
  }
  problems_.append(load_hulls(rig, document_.file()));  // Their files may have changed.
  // Cloth takes tenths of a second to compile, so a rig that is running is left to run.
  if (reloaded || rig != compiled_) {
    compile_problems_ = run_rig(stage(), roles_.front(), rig);
    for (const Index role : std::span(roles_).subspan(1)) {
      run_rig(stage(), role, rig);
    }
    compiled_ = std::move(rig);
  }
  problems_.append(compile_problems_);
  return reloaded;
}

bool Session::reload_model(std::optional<float> model_scale) {
  InputOptions options = options_;
  options.model = document_.model_file();
  if (const Result<ModelFile> plain = load_model(options.model)) {
    // With none it is the format's own unit, whatever the rig's file still says.
    options.model_scale = model_scale.value_or(plain->metres_per_unit);
  }
  Result<LoadedScene> loaded = load_input(input_, options);
  if (!loaded.value || loaded->roles.size() != stage().scene().roles.size()) {
    problems_.append(loaded.diagnostics);
    return false;
  }
  // The option has resized every model, and only those that wear the rig should change.
  for (Index role = 0; role < loaded->roles.size(); ++role) {
    if (std::ranges::count(roles_, role) == 0) {
      loaded->roles[role] = stage().scene().roles[role];
    }
  }
  model_file_ = options.model;
  model_scale_ = model_scale;
  playback_ = std::make_unique<Playback>(std::move(*loaded), playback_->transport());
  return true;
}

void Session::reload() {
  const Diagnostics found = document_.reload();
  file_problems_ = found.has_errors() ? found : unread_parts(document_.file());
}

Diagnostics Session::save(const fs::path& file, FileKind kind) {
  Diagnostics result = document_.save(file, kind);
  if (kind == FileKind::rig && !result.has_errors()) {
    file_problems_ = {};
  }
  return result;
}

}  // namespace flounce::editor
