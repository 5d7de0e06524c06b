#include "flounce/stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/math.hpp"
#include "base/stopwatch.hpp"
#include "flounce/bone_rules.hpp"
#include "model/rest_size.hpp"
#include "stage/clip_jumps.hpp"
#include "stage/props.hpp"

namespace flounce {
namespace {

/// Far enough apart that copies do not touch, whichever way they face; m at scale 1.
double grid_spacing(const Model& model) {
  float reach = 0.0F;
  for (const std::vector<glm::vec3>& points : {rest_joints(model), rest_vertices(model)}) {
    for (const glm::vec3& point : points) {
      reach = std::max(reach, portable::hypot(point.x, point.z));
    }
  }
  constexpr double gap = 0.5;
  return 2.0 * reach + gap;
}

}  // namespace

Stage::Stage(LoadedScene scene, ParallelFor parallel_for)
    : scene_(std::move(scene)), parallel_for_(std::move(parallel_for)) {
  const SharedProps props = props_of(scene_.scene).value.value_or(*SharedProps::make({}));
  held_props_.resize(scene_.scene.props.size());
  place_ground();
  for (const SceneProp& prop : scene_.scene.props) {
    prop_progress_.emplace_back(prop.motion);
  }
  for (Index role = 0; role < scene_.roles.size(); ++role) {
    const Model& model = scene_.roles[role].avatar->blueprint.model();
    playbacks_.push_back({.path_progress = PathProgress(scene_.scene.characters[role].motion),
                          .rest_pose = rest_pose(model)});
    add_copies(role, props);
  }
  inputs_.resize(characters_.size());
  start();
}

void Stage::add_copies(Index role, const SharedProps& props) {
  const SceneCharacter& entry = scene_.scene.characters[role];
  const Blueprint& blueprint = scene_.roles[role].avatar->blueprint;
  const auto columns = static_cast<int>(std::ceil(std::sqrt(entry.copies)));
  const float width = std::max(std::abs(entry.scale.x), std::abs(entry.scale.z));
  const double spacing =
      entry.copies > 1 && !entry.attach ? grid_spacing(blueprint.model()) * width : 0.0;
  for (int copy = 0; copy < entry.copies; ++copy) {
    const auto [row, column] = std::div(copy, columns);
    instances_.push_back({role, glm::dvec3(column, 0, row) * spacing});
    Character& character = characters_.emplace_back(blueprint, scene_.solver);
    character.share_props(props);
    if (entry.attach) {
      const auto first = std::ranges::find(instances_, entry.attach->character, &Instance::role);
      character.attach(characters_[first - instances_.begin() + copy], scene_.roles[role].worn_on);
    }
    character.set_wind(scene_.scene.environment.wind);
    character.set_medium(scene_.scene.environment.medium);
    character.set_weight(entry.weight);
    character.set_scale(entry.scale);
    for (const auto& [bone, scale] : scene_.roles[role].bone_scales) {
      character.set_bone_scale(bone, scale);
    }
  }
}

void Stage::place_ground() {
  prop_places_.resize(scene_.scene.props.size());
  if (const std::optional<double> ground = scene_.scene.environment.ground) {
    prop_places_.push_back({.position = {0.0, *ground, 0.0}});
  }
}

void Stage::start() {
  time_ = 0.0;
  frame_ = 0;
  for (Playback& playback : playbacks_) {
    playback.clip_start = playback.path_progress.since = playback.path_progress.progress = 0.0;
  }
  const Environment& environment = scene_.scene.environment;
  particles_.clear();
  for (const Particles& entry : environment.particles) {
    particles_.emplace_back(entry, environment.wind, environment.medium);
  }
  for (Index i = 0; i < characters_.size(); ++i) {
    if (const double warm_up = scene_.scene.characters[role_of(i)].warm_up; warm_up > 0.0) {
      characters_[i].warm_up(warm_up);
    }
  }
  update(0.0);
}

void Stage::reset() {
  for (Character& character : characters_) {
    character.reset();
  }
  start();
}

void Stage::advance_to(double time) {
  const double from = time_;
  time_ = !paused_ && std::isfinite(time) ? std::max(time, time_) : time_;
  ++frame_;
  update(from);
}

void Stage::animate(Index role, double from) {
  const Role& cast = scene_.roles[role];
  Playback& playback = playbacks_[role];
  playback.pose = playback.rest_pose;
  playback.morph_weights.clear();
  for (const Morph& morph : cast.avatar->blueprint.model().morphs) {
    playback.morph_weights.push_back(morph.rest_weight);
  }
  if (cast.clip) {
    const double played = time_ - playback.clip_start;
    sample_clip(*cast.clip, looped_time(*cast.clip, played), playback.pose, playback.morph_weights);
    playback.cuts |=
        jumps_between(*cast.clip, cast.avatar->blueprint, from - playback.clip_start, played);
  }
  for (const auto& [morph, weight] : cast.morphs) {
    playback.morph_weights[morph] = weight;
  }
  if (const auto& rules = cast.avatar->blueprint.model().bone_rules; rules && !cast.clip) {
    apply_rules_before_physics(*rules, playback.pose, playback.morph_weights);
  }

  const Motion& motion = scene_.scene.characters[role].motion;
  const MotionSample root = playback.path_progress.sample(motion, time_);
  playback.rescaled = root.scale != playback.root.scale;
  playback.root = {playback.held_root.value_or(root.transform), root.scale};
  playback.teleport = playback.held_root ? std::nullopt : teleport_between(motion, from, time_);
  if (std::exchange(playback.root_jumps, false) && !playback.held_root && !playback.teleport) {
    playback.teleport = Teleport::keep;
  }
}

void Stage::apply_puppeteer(Index role) {
  Playback& playback = playbacks_[role];
  if (!playback.puppeteer) {
    playback.puppeteer_root.reset();
    return;
  }
  const FrameInput posed = playback.puppeteer({playback.pose, playback.morph_weights});
  const auto take = [](auto given, auto& own) {
    if (given.data() != own.data()) {
      std::copy_n(given.begin(), std::min(given.size(), own.size()), own.begin());
    }
  };
  take(posed.pose, playback.pose);
  take(posed.morph_weights, playback.morph_weights);
  playback.puppeteer_root = posed.root;
}

void Stage::make_input(Index character) {
  const Playback& playback = playbacks_[role_of(character)];
  FrameInput& input = inputs_[character];
  input = {playback.pose, playback.morph_weights, playback.root.transform, prop_places_};
  if (playback.puppeteer_root) {
    const glm::vec3 scale = scene_.scene.characters[role_of(character)].scale * playback.root.scale;
    input.root.position +=
        glm::dquat(input.root.rotation) * (glm::dvec3(scale) * playback.puppeteer_root->position);
    input.root.rotation *= mirrored(playback.puppeteer_root->rotation, signs_of(scale));
  }
  input.root.position += instances_[character].offset;
  input.time = time_;
}

void Stage::read_accessory_root(Index character) {
  if (scene_.scene.characters[role_of(character)].attach) {
    inputs_[character].root = characters_[character].root();
  }
}

void Stage::update(double from) {
  const Scene& scene = scene_.scene;
  for (Index role = 0; role < playbacks_.size(); ++role) {
    animate(role, from);
    apply_puppeteer(role);
  }
  for (Index prop = 0; prop < scene.props.size(); ++prop) {
    prop_places_[prop] = held_props_[prop].value_or(
        prop_progress_[prop].sample(scene.props[prop].motion, time_).transform);
  }
  for (Index i = 0; i < characters_.size(); ++i) {
    const Playback& playback = playbacks_[role_of(i)];
    make_input(i);
    if (const Clip* clip = scene_.roles[role_of(i)].clip.get(); clip != nullptr) {
      apply_physics_switches(*clip, looped_time(*clip, time_ - playback.clip_start),
                             characters_[i]);
    }
    if (playback.rescaled) {
      characters_[i].set_scale(scene.characters[role_of(i)].scale * playback.root.scale);
    }
    if (playback.teleport) {
      characters_[i].teleport(*playback.teleport);
    } else if (playback.cuts) {
      characters_[i].cut();
    }
  }
  for (Playback& playback : playbacks_) {
    playback.cuts = false;
  }
  Stopwatch stopwatch;
  if (scene.touch) {
    share_colliders(characters_);
  }
  update_all(characters_, inputs_, time_ - from, parallel_for_);
  for (Index i = 0; i < characters_.size(); ++i) {
    read_accessory_root(i);
  }
  for (ParticleSystem& system : particles_) {
    system.advance_to(time_);
  }
  update_cost_ = stopwatch.lap();
}

const Route* Stage::route(Index role) const {
  const std::optional<Route>& route = playbacks_[role].path_progress.route;
  return route ? &*route : nullptr;
}

}  // namespace flounce
