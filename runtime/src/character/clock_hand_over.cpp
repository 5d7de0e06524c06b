// How the clock carries on under another blueprint, whose skeleton may differ.
#include <algorithm>
#include <map>

#include "character/clock.hpp"
#include "model/namesakes.hpp"

namespace flounce {
namespace {

/// For each bone of `model`, the one of `old` with its name, or no_index.
std::vector<Index> find_bone_twins(const Model& model, const Model& old) {
  std::map<std::string, Index> by_name;
  std::map<std::pair<Index, std::string_view>, Index> by_parent;
  std::vector<std::string> names = unique_bone_names(old);
  for (Index bone = 0; bone < names.size(); ++bone) {
    by_name.emplace(std::move(names[bone]), bone);
    by_parent.try_emplace({old.bones[bone].parent, old.bones[bone].name}, bone);
  }
  names = unique_bone_names(model);
  std::vector<Index> twins(names.size(), no_index);
  for (Index bone = 0; bone < twins.size(); ++bone) {
    const auto& [name, parent, rest] = model.bones[bone];
    if (const auto named = by_name.find(names[bone]); named != by_name.end()) {
      twins[bone] = named->second;
    } else if (parent == no_index || twins[parent] != no_index) {
      // A name that repeats in only one of the two is told apart by its parent.
      const auto child = by_parent.find({parent == no_index ? no_index : twins[parent], name});
      twins[bone] = child == by_parent.end() ? no_index : child->second;
    }
  }
  return twins;
}

/// Puts each old value where its twin now is, and leaves the rest of `values` alone.
template <typename Value>
void copy_twins(const std::vector<Value>& old, std::span<const Index> twins,
                std::vector<Value>& values) {
  for (std::size_t index = 0; index < twins.size(); ++index) {
    if (twins[index] != no_index) {
      values[index] = old[twins[index]];
    }
  }
}

/// Poses each twin where it was in the model. `is_same` marks those that rest as they did, in the
/// same parent; any other bone keeps its scale, and one with no twin all that `locals` has for it.
void repose(const Model& old, std::span<const Transform> old_locals, const Model& model,
            std::span<const Index> twins, const std::vector<bool>& is_same,
            std::span<Transform> locals) {
  const std::vector<BoneFrame> was = frames_of(old, old_locals, {});
  std::vector<BoneFrame> frames;
  frames.reserve(twins.size());
  for (Index bone = 0; bone < twins.size(); ++bone) {
    const Index above = model.bones[bone].parent;
    const BoneFrame parent = above == no_index ? BoneFrame{} : frames[above];
    if (is_same[bone]) {
      locals[bone] = old_locals[twins[bone]];
    } else if (twins[bone] != no_index) {
      const BoneFrame& frame = was[twins[bone]];
      locals[bone].position = seen_from(parent, frame.position);
      locals[bone].rotation =
          glm::normalize(mirrored(glm::conjugate(parent.rotation) * frame.rotation, parent.signs));
    }
    frames.push_back(parent.child(locals[bone]));
  }
}

}  // namespace

void Clock::hand_over(const Layers& from, Layers& to) {
  const Model& old = from.blueprint().model();
  const Model& model = to.blueprint().model();
  const std::vector<Index> bones = find_bone_twins(model, old);
  const std::vector<Index> morphs = match_by_name(model.morphs, old.morphs);
  std::vector<bool> is_same(bones.size());
  for (Index bone = 0; bone < bones.size(); ++bone) {
    is_same[bone] = rests_as_its_match(model, old, bones, bone);
  }
  const LayerSet taken = from.fitting(stepped_);

  Clock fresh(to.blueprint().data());
  copy_twins(controls_.bone_scales, bones, fresh.controls_.bone_scales);
  controls_.bone_scales = std::move(fresh.controls_.bone_scales);
  for (Index bone = 0; bone < bones.size(); ++bone) {
    fresh.current_.locals[bone].scale *= controls_.bone_scales[bone];
  }
  for (InputSample* sample : {&stepped_, &earlier_, &previous_, &current_}) {
    InputSample next = fresh.current_;
    repose(old, sample->locals, model, bones, is_same, next.locals);
    copy_twins(sample->morph_weights, morphs, next.morph_weights);
    sample->locals = std::move(next.locals);
    sample->morph_weights = std::move(next.morph_weights);
  }
  detector_ = fresh.detector_;
  faults_ = std::move(fresh.faults_);
  moving_bones_ = std::move(fresh.moving_bones_);
  pose_ = std::move(fresh.pose_);

  // Where the host has such a bone is not known until its next update. An outfit's are at rest.
  const std::span<const WornOutfit> outfits = to.blueprint().outfits();
  const Index host_bones = outfits.empty() ? no_index : outfits.front().first_bone;
  controls_.cut |= std::ranges::any_of(to.blueprint().data().kinematic.bones, [&](const auto& own) {
    return own.bone < host_bones && !is_same[own.bone] &&
           (own.moves_anchor || bones[own.bone] != no_index);
  });
  InputSample earlier = stepped_;
  if (const double length = interval_ * from.pace() * step_rate_; length > 0.1) {  // In steps.
    blend(earlier_, previous_, 1.0 - (phase_ + 1.0) / length, to.blueprint().data().stepped_bones,
          {}, earlier);
  }
  to.adopt(from, taken, bones, earlier, stepped_, counters_);
  // Where a wearer's bodies would rest is known only in an update.
  needs_lead_in_ = needs_lead_in_ || !to.props().worn_bodies().empty();
  show(to);
}

}  // namespace flounce
