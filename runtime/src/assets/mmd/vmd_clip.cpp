// Makes a VMD's keys a clip: by name for an MMD model, and through MMD's customary skeleton for any
// other humanoid.
#include <algorithm>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/retarget.hpp"
#include "assets/mmd/mmd.hpp"
#include "assets/mmd/shift_jis.hpp"
#include "assets/mmd/vmd_file.hpp"
#include "flounce/bone_rules.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Finds a model's parts by their names as a VMD has them: in Shift-JIS, cut at `size` bytes.
class CutNames {
 public:
  // A whole name comes before a cut one, and the first part before the rest. MMD cuts through a
  // character, and other tools before it.
  template <typename Named>
  CutNames(const std::vector<Named>& parts, std::size_t size) {
    std::vector<std::string> names;
    for (const Named& part : parts) {
      names.push_back(to_shift_jis(part.name));
      parts_.emplace(names.back(), static_cast<Index>(names.size() - 1));
    }
    for (const std::size_t cut : {size, size - 1}) {
      for (Index part = 0; part < names.size(); ++part) {
        if (names[part].size() > size) {
          parts_.emplace(names[part].substr(0, cut), part);
        }
      }
    }
  }

  [[nodiscard]] Index find(const std::string& name) const {
    const auto found = parts_.find(name);
    return found == parts_.end() ? no_index : found->second;
  }

 private:
  std::map<std::string, Index> parts_;
};

float seconds_at(std::uint32_t frame) { return static_cast<float>(frame / vmd_frame_rate); }

template <typename Key>
Curve<float> curve_of(const std::map<std::uint32_t, Key>& keys, Interpolation interpolation) {
  Curve<float> curve{interpolation};
  for (const auto& [frame, value] : keys) {
    curve.times.push_back(seconds_at(frame));
    curve.values.push_back(static_cast<float>(value));
  }
  return curve;
}

bool vmd_moves(const std::map<std::uint32_t, VmdBoneKey>& keys) {
  return std::ranges::any_of(keys, [](const auto& key) {
    return key.second.offset != glm::vec3(0.0F) || std::abs(key.second.rotation.w) < 1.0F;
  });
}

/// Takes out of a motion the tracks that a model has parts for.
class VmdBinder {
 public:
  VmdBinder(const Model& model, float metres_per_unit)
      : model_(model), metres_per_unit_(metres_per_unit), rest_(rest_frames(model)) {}

  [[nodiscard]] std::vector<BoneTrack> take_bones(VmdMotion& motion) const {
    const CutNames names(model_.bones, vmd_name_size);
    std::vector<BoneTrack> tracks;
    std::erase_if(motion.bones, [&](const auto& track) {
      const Index bone = names.find(track.first);
      if (bone != no_index) {
        tracks.push_back(track_of(bone, track.second));
      }
      return bone != no_index;
    });
    return tracks;
  }

  /// Of the bones whose physics is ever off.
  [[nodiscard]] std::vector<PhysicsTrack> physics_switches(const VmdMotion& motion) const {
    const CutNames names(model_.bones, vmd_name_size);
    std::vector<PhysicsTrack> tracks;
    for (const auto& [name, keys] : motion.bones) {
      std::map<std::uint32_t, bool> switches;
      for (const auto& [frame, key] : keys) {
        if (key.has_physics != (switches.empty() || switches.rbegin()->second)) {
          switches[frame] = key.has_physics;
        }
      }
      if (const Index bone = names.find(name); bone != no_index && !switches.empty()) {
        switches.emplace(keys.begin()->first, true);
        tracks.push_back({bone, curve_of(switches, Interpolation::step)});
      }
    }
    return tracks;
  }

  [[nodiscard]] std::vector<MorphTrack> take_morphs(VmdMotion& motion) const {
    const CutNames names(model_.morphs, vmd_name_size);
    std::vector<MorphTrack> tracks;
    std::erase_if(motion.morphs, [&](const auto& track) {
      const Index morph = names.find(track.first);
      if (morph != no_index) {
        tracks.push_back({morph, curve_of(track.second, Interpolation::linear)});
      }
      return morph != no_index;
    });
    return tracks;
  }

  /// Sends a clip through the model's rules, with the motion's IK switches.
  void add_rules(const VmdMotion& motion, Clip& clip) const {
    clip.bone_rules = model_.bone_rules;
    key_ruled_bones(clip, model_);
    const CutNames names(model_.bones, vmd_name_size);
    for (auto [name, keys] : motion.ik) {
      if (const Index goal = names.find(name); goal != no_index && clip.bone_rules) {
        keys.emplace(0, true);
        clip.ik.push_back({goal, curve_of(keys, Interpolation::step)});
      }
    }
  }

 private:
  // A PMX's bones are unturned at rest, but those of a model converted from one may not be.
  [[nodiscard]] BoneTrack track_of(Index bone,
                                   const std::map<std::uint32_t, VmdBoneKey>& keys) const {
    const Bone& own = model_.bones[bone];
    const BoneFrame parent = own.parent == no_index ? BoneFrame{} : rest_[own.parent];
    const glm::quat back = glm::conjugate(parent.rotation);
    BoneTrack track{bone};
    for (const auto& [frame, key] : keys) {
      track.position.times.push_back(seconds_at(frame));
      track.position.values.push_back(own.rest.position +
                                      to_bone_units(parent, back * key.offset * metres_per_unit_));
      track.position.easings.insert(track.position.easings.end(), key.easings.begin(),
                                    key.easings.end() - 1);
      track.rotation.values.push_back(back * key.rotation * parent.rotation * own.rest.rotation);
      track.rotation.easings.push_back(key.easings.back());
    }
    track.rotation.times = track.position.times;
    return track;
  }

  const Model& model_;
  float metres_per_unit_;
  std::vector<BoneFrame> rest_;
};

/// Takes the morphs that stand for a VRM's expressions out of a motion.
std::vector<MorphTrack> take_expressions(VmdMotion& motion, const ModelFile& target) {
  std::vector<std::string> names;
  Clip face;  // Each track's morph is an index into `names`.
  std::vector<float> times;
  for (const auto& [morph, expression] : mmd_expressions) {
    const auto track = motion.morphs.find(to_shift_jis(morph));
    if (track != motion.morphs.end() && target.expressions.contains(expression)) {
      face.morphs.push_back(
          {static_cast<Index>(names.size()), curve_of(track->second, Interpolation::linear)});
      std::ranges::copy(face.morphs.back().weight.times, std::back_inserter(times));
      names.emplace_back(expression);
      motion.morphs.erase(track);
    }
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  ExpressionWeights weights;
  std::vector<float> sampled(names.size());
  for (std::size_t key = 0; key < times.size(); ++key) {
    sample_clip(face, times[key], {}, sampled);
    for (std::size_t track = 0; track < names.size(); ++track) {
      weights[names[track]].resize(times.size());
      weights[names[track]][key] += sampled[track];
    }
  }
  return mix_expressions(weights, times, target.expressions);
}

bool has_bone(const Model& model, std::string_view name) {
  return std::ranges::count(model.bones, name, &Bone::name) > 0;
}

/// Whether a model has the bones and the leg IK that every motion counts on.
bool is_mmd_figure(const Model& model) {
  constexpr std::array names{"センター", "上半身", "下半身", "頭",   "左腕",     "右腕",
                             "左ひじ",   "右ひじ", "左足",   "右足", "左足ＩＫ", "右足ＩＫ"};
  return has_mmd_rules(model) &&
         std::ranges::all_of(names, [&](const char* name) { return has_bone(model, name); });
}

/// A motion that bends the knees, and has no keys for the feet's goals, was made without IK.
void switch_off_unused_ik(const SourceModel& skeleton, Clip& clip) {
  const auto is_keyed = [&](Index bone) {
    return std::ranges::count(clip.bones, bone, &BoneTrack::bone) > 0;
  };
  std::vector<IkTrack> off;
  for (const BoneRule& rule : skeleton.model.bone_rules->before_physics) {
    if (const auto* chain = std::get_if<IkChain>(&rule)) {
      if (is_keyed(chain->goal)) {
        return;
      }
      off.push_back({chain->goal, {.times = {0.0F}, .values = {0.0F}}});
    }
  }
  if (is_keyed(skeleton.humanoid.at("leftLowerLeg")) ||
      is_keyed(skeleton.humanoid.at("rightLowerLeg"))) {
    clip.ik = std::move(off);  // These come first, so they overrule the motion's switches.
  }
}

/// Takes the tracks of the body out of a motion, and plays them on a humanoid. Nothing if there are
/// none.
std::optional<Clip> take_body(VmdMotion& motion, const ModelFile& target, const Humanoid& roles) {
  const SourceModel skeleton = mmd_skeleton();
  const VmdBinder binder(skeleton.model, mmd_metres_per_unit);
  Clip clip{.bones = binder.take_bones(motion)};
  if (clip.bones.empty()) {
    return std::nullopt;
  }
  switch_off_unused_ik(skeleton, clip);
  binder.add_rules(motion, clip);
  bend_mmd_knees(skeleton, clip);
  const Model& model = *target.model;
  return retarget_body(clip,
                       {skeleton.model, skeleton.humanoid, false, 0.0F, rest_pose(skeleton.model)},
                       {model, roles, target.faces_backward, 0.0F, rest_pose(model)}, true);
}

/// Adds to a retargeted clip the tracks of what only hangs from the figure, such as hair.
void add_other_bones(std::vector<BoneTrack> tracks, std::vector<bool> is_taken, Clip& clip) {
  for (const BoneTrack& track : clip.bones) {
    is_taken[track.bone] = true;
  }
  std::erase_if(tracks, [&](const BoneTrack& track) { return is_taken[track.bone]; });
  std::ranges::move(tracks, std::back_inserter(clip.bones));
}

/// MMD saves a key for every part of the model that a motion was made on. Only those that move are
/// missed.
void report_unused(const VmdMotion& unused, const Clip& clip, Diagnostics& diagnostics) {
  std::set<std::string> bones;
  std::set<std::string> morphs;
  for (const auto& [name, keys] : unused.bones) {
    if (vmd_moves(keys)) {
      bones.insert(from_shift_jis(name));
    }
  }
  for (const auto& [name, keys] : unused.morphs) {
    if (std::ranges::any_of(keys, [](const auto& key) { return key.second != 0.0F; })) {
      morphs.insert(from_shift_jis(name));
    }
  }
  report_unmatched(!clip.bones.empty() || !clip.morphs.empty(), std::move(bones), std::move(morphs),
                   diagnostics);
}

}  // namespace

Clip read_vmd(std::string_view bytes, const ClipTarget& target, float metres_per_unit,
              Diagnostics& diagnostics) {
  VmdMotion motion = parse_vmd(bytes, diagnostics);
  if (motion.bones.empty() && motion.morphs.empty()) {
    throw BadFile("it has no keys for bones or morphs; it may be a camera's motion");
  }
  const Model& model = *target.file.model;
  const Humanoid roles = is_mmd_figure(model) ? Humanoid() : target.roles(true);
  const std::optional<Clip> body =
      roles.empty() ? std::nullopt : take_body(motion, target.file, roles);
  const VmdBinder binder(model, metres_per_unit);
  Clip clip = body.value_or(Clip{});
  clip.physics = binder.physics_switches(motion);
  if (body) {
    add_other_bones(binder.take_bones(motion), bones_of_figure(model, roles), clip);
  } else {
    clip.bones = binder.take_bones(motion);
  }
  clip.morphs = binder.take_morphs(motion);
  std::ranges::move(take_expressions(motion, target.file), std::back_inserter(clip.morphs));
  report_unused(motion, clip, diagnostics);
  if (!body) {
    binder.add_rules(motion, clip);
  }
  return clip;
}

}  // namespace flounce
