// What may be changed while a stage plays.
#include <algorithm>
#include <utility>

#include "compile/blueprint_data.hpp"
#include "fields/field_check.hpp"
#include "flounce/stage.hpp"
#include "stage/props.hpp"
#include "stage/scene_fields.hpp"

namespace flounce {

void Stage::set_clip(Index role, std::shared_ptr<const Clip> clip) {
  if (const auto old = std::exchange(scene_.roles[role].clip, std::move(clip));
      old && !old->physics.empty()) {
    Clip all_on{.physics = old->physics};
    for (PhysicsTrack& track : all_on.physics) {
      track.on = {};
    }
    for (Index i = 0; i < characters_.size(); ++i) {
      if (role_of(i) == role) {
        apply_physics_switches(all_on, 0.0, characters_[i]);
      }
    }
  }
  playbacks_[role].clip_start = time_;
  playbacks_[role].cuts = true;
  if (scene_.duration_source == DurationSource::given) {
    scene_.duration_source = DurationSource::another_clip;
  }
}

void Stage::set_puppeteer(Index role, Puppeteer puppeteer) {
  Playback& playback = playbacks_[role];
  playback.puppeteer = std::move(puppeteer);
  playback.cuts = playback.root_jumps = true;
}

Diagnostics Stage::set_rig(Index role, const Rig& rig) {
  Avatar avatar = *scene_.roles[role].avatar;
  const Result<Blueprint> blueprint =
      compile_dressed(rig, avatar.model_file->model, avatar.blueprint.data().outfits);
  if (!blueprint) {
    return blueprint.diagnostics;
  }
  avatar.rig_file = {.rig = rig, .had_comments = avatar.rig_file.had_comments};
  avatar.blueprint = *blueprint;
  scene_.roles[role].avatar = std::make_shared<const Avatar>(std::move(avatar));
  for (Index i = 0; i < characters_.size(); ++i) {
    if (role_of(i) == role) {
      characters_[i].set_blueprint(*blueprint);
    }
  }
  return blueprint.diagnostics;
}

void Stage::set_root(Index role, const std::optional<WorldTransform>& root) {
  Playback& playback = playbacks_[role];
  playback.root_jumps |= playback.held_root && !root;
  playback.held_root = root;
}

void Stage::set_prop(Index prop, const std::optional<WorldTransform>& place) {
  held_props_[prop] = place;
}

Diagnostics Stage::set_environment(const Environment& environment) {
  Diagnostics diagnostics = check_fields(environment_table(), &environment);
  if (diagnostics.has_errors()) {
    return diagnostics;
  }
  const bool ground_changed = environment.ground != scene_.scene.environment.ground;
  scene_.scene.environment = environment;
  place_ground();
  const Result<SharedProps> props = props_of(scene_.scene);
  for (Index i = 0; i < characters_.size(); ++i) {
    characters_[i].set_wind(environment.wind);
    characters_[i].set_medium(environment.medium);
    if (ground_changed && props) {
      characters_[i].set_props({});  // A new floor, unlike a moved one, strikes nothing.
      characters_[i].share_props(*props);
    }
    inputs_[i].props = prop_places_;
  }

  std::vector<ParticleSystem> old = std::exchange(particles_, {});
  for (const Particles& entry : environment.particles) {
    const auto same = std::ranges::find(old, with_preset(entry), &ParticleSystem::settings);
    if (same == old.end()) {
      particles_.emplace_back(entry, environment.wind, environment.medium, time_);
    } else {
      particles_.emplace_back(std::move(*same)).set_flow(environment.wind, environment.medium);
      old.erase(same);
    }
  }
  return diagnostics;
}

Diagnostics Stage::set_motion(Index role, const Motion& motion) {
  Diagnostics diagnostics = check_fields(motion_table(), &motion);
  Motion& present = scene_.scene.characters[role].motion;
  if (diagnostics.has_errors() || motion == present) {
    return diagnostics;
  }
  Playback& playback = playbacks_[role];
  PathProgress path_progress(motion);
  path_progress.take_over(playback.path_progress, time_);
  playback.path_progress = std::move(path_progress);
  present = motion;

  const WorldTransform root = playback.path_progress.sample(present, time_).transform;
  if (playback.held_root || root == playback.root.transform) {
    return diagnostics;
  }
  // The jump gets an update of its own, in no time, so that the next frame's travel is the true
  // one.
  playback.root.transform = root;
  for (Index i = 0; i < characters_.size(); ++i) {
    if (role_of(i) == role) {
      make_input(i);
      characters_[i].teleport(Teleport::keep);
      characters_[i].update(inputs_[i], 0.0);
      read_accessory_root(i);
    }
  }
  return diagnostics;
}

}  // namespace flounce
