#include "assets/clips/rest_match.hpp"

#include <algorithm>

#include "base/portable_math.hpp"
#include "model/namesakes.hpp"

namespace flounce {
namespace {

/// From a bone's parent to the bone, at rest, in the source and in the target.
struct OffsetPair {
  glm::vec3 source{0.0F};
  glm::vec3 target{0.0F};
  Index bone = no_index;  ///< The source's.
};

/// The mean distance between the directions of the pairs, once the source's are turned.
float direction_error(std::span<const OffsetPair> pairs, const glm::quat& turn = no_rotation) {
  float sum = 0.0F;
  for (const auto& [source, target, bone] : pairs) {
    sum += glm::distance(turn * glm::normalize(source), glm::normalize(target));
  }
  return sum / static_cast<float>(pairs.size());
}

/// The turn that lays the longest offset on its twin, and then the one that stands out most from
/// it.
glm::quat fitted_turn(std::span<const OffsetPair> pairs) {
  const OffsetPair first =
      std::ranges::max(pairs, {}, [](const OffsetPair& pair) { return glm::length(pair.source); });
  const glm::vec3 axis = glm::normalize(first.target);
  const glm::quat swing = shortest_turn(glm::normalize(first.source), axis);
  const OffsetPair second = std::ranges::max(pairs, {}, [&](const OffsetPair& pair) {
    return glm::length(glm::cross(axis, pair.target));
  });
  const glm::vec3 from = glm::cross(axis, swing * glm::normalize(second.source));
  const glm::vec3 to = glm::cross(axis, glm::normalize(second.target));
  if (glm::length(to) < 0.01F) {
    return swing;
  }
  return portable::angle_axis(
             portable::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to)), axis) *
         swing;
}

/// How two skeletons' rest poses are related. Either both stand alike, whatever their bones' axes,
/// or their bones' axes are alike, whatever pose each rests in.
class RestMatch {
 public:
  /// It is judged by the offsets of the source's bones that are `counted`.
  RestMatch(const Model& source, const Model& target, std::span<const Index> matches,
            const std::vector<bool>& counted)
      : source_rest(rest_frames(source)), target_rest(rest_frames(target)) {
    for (Index bone = 0; bone < matches.size(); ++bone) {
      const Index parent = source.bones[bone].parent;
      if (counted[bone] && matches[bone] != no_index && parent != no_index &&
          matches[parent] != no_index) {
        add_offsets(bone, parent, matches);
      }
    }
    if (!in_model_.empty()) {
      find_scale();
      choose_relation();
    }
  }

  /// Whether no two offsets differ by more than `tolerance(bone)`, a fraction of the longest
  /// offset.
  template <typename Tolerance>
  [[nodiscard]] bool fits(const Tolerance& tolerance) const {
    float longest = 0.0F;
    for (const OffsetPair& pair : in_model_) {
      longest = std::max(longest, glm::length(pair.target));
    }
    const auto is_near = [&](const OffsetPair& pair) {
      return glm::distance(scale * (turn * pair.source), pair.target) <
             tolerance(pair.bone) * longest;
    };
    return longest > 0.0F && std::ranges::all_of(stand_alike ? in_model_ : in_parent_, is_near) &&
           std::ranges::all_of(too_short_, is_near);
  }

  std::vector<BoneFrame> source_rest;
  std::vector<BoneFrame> target_rest;
  bool stand_alike = false;
  glm::quat turn = no_rotation;  ///< Takes the source's model space to the target's.
  float scale = 1.0F;            ///< The target's lengths over the source's.

 private:
  void add_offsets(Index bone, Index parent, std::span<const Index> matches) {
    const BoneFrame& from = source_rest[parent];
    const BoneFrame& to = target_rest[matches[parent]];
    const OffsetPair pair{source_rest[bone].position - from.position,
                          target_rest[matches[bone]].position - to.position, bone};
    constexpr float shortest = 1e-6F;  // With less, an offset has no direction; m.
    if (glm::length(pair.source) > shortest && glm::length(pair.target) > shortest &&
        is_finite(pair.source * pair.source + pair.target * pair.target)) {
      in_model_.push_back(pair);
      in_parent_.push_back({glm::conjugate(from.rotation) * pair.source,
                            glm::conjugate(to.rotation) * pair.target, bone});
    } else {
      too_short_.push_back(pair);
    }
  }

  void find_scale() {
    std::vector<float> ratios;
    ratios.reserve(in_model_.size());
    for (const auto& [source, target, bone] : in_model_) {
      ratios.push_back(glm::length(target) / glm::length(source));
    }
    std::ranges::sort(ratios);
    scale = ratios[ratios.size() / 2];
  }

  /// The first that is about as good as the best: no turn, right angles, like axes, or any turn.
  void choose_relation() {
    const glm::quat fitted = fitted_turn(in_model_);
    const std::array turns{no_rotation, squared_up(fitted), no_rotation, fitted};
    constexpr std::size_t like_axes = 2;
    std::array<float, turns.size()> errors{};
    for (std::size_t index = 0; index < turns.size(); ++index) {
      errors[index] = direction_error(index == like_axes ? in_parent_ : in_model_, turns[index]);
    }
    const float good_enough = 1.5F * std::ranges::min(errors) + 1e-3F;
    std::size_t chosen = 0;
    while (errors[chosen] > good_enough) {
      ++chosen;
    }
    stand_alike = chosen != like_axes;
    turn = turns[chosen];
  }

  std::vector<OffsetPair> in_model_;
  std::vector<OffsetPair> in_parent_;  ///< The same, in the axes of each one's parent.
  std::vector<OffsetPair> too_short_;  ///< Those with no direction in one of the two.
};

/// Gives `change` each of a curve's values, and whether it is the tangent of a cubic key.
template <typename Value, typename Change>
void change_keys(Curve<Value>& curve, const Change& change) {
  for (std::size_t index = 0; index < curve.values.size(); ++index) {
    curve.values[index] =
        change(curve.values[index], curve.interpolation == Interpolation::cubic && index % 3 != 1);
  }
}

template <typename Value>
bool leaves(Curve<Value> curve, const Value& rest) {
  bool differs = false;
  change_keys(curve, [&](const Value& value, bool is_tangent) {
    differs =
        differs || (!is_tangent && glm::length(value - rest) > 1e-4F * (1.0F + glm::length(rest)));
    return value;
  });
  return differs;
}

/// What the clips of a file do to each bone.
struct KeyedBones {
  std::vector<bool> keyed;
  std::vector<bool> travels;  ///< Its position leaves its rest, and no bone's above it does.
  /// It holds still at the origin, as all above it do, and only carries the file's axes or unit.
  std::vector<bool> is_armature;

  explicit KeyedBones(const SourceModel& source)
      : keyed(source.model.bones.size()), travels(keyed), is_armature(keyed.size(), true) {
    std::vector<bool> moves(keyed.size());
    for (const Clip& clip : source.clips) {
      for (const BoneTrack& track : clip.bones) {
        const Transform& rest = source.model.bones[track.bone].rest;
        keyed[track.bone] = true;
        moves[track.bone] = moves[track.bone] || leaves(track.position, rest.position);
        if (leaves(track.rotation, rest.rotation) && leaves(track.rotation, -rest.rotation)) {
          is_armature[track.bone] = false;
        }
      }
    }
    for (Index bone = 0; bone < keyed.size(); ++bone) {
      const auto& [name, parent, rest] = source.model.bones[bone];
      const bool is_top = parent == no_index;
      is_armature[bone] = is_armature[bone] && !moves[bone] && glm::length(rest.position) < 1e-6F &&
                          (is_top || is_armature[parent]);
      travels[bone] = moves[bone] && (is_top || is_armature[parent] || !moves[parent]);
      moves[bone] = moves[bone] || (!is_top && moves[parent]);
    }
  }
};

class KeyConverter {
 public:
  KeyConverter(const SourceModel& source, const Model& target, std::span<const Index> matches)
      : source_(source),
        target_(target),
        matches_(matches),
        bones_(source),
        match_(source.model, target, matches, counted_bones()) {}

  void convert(BoneTrack& track) const {
    const Bone& from = source_.model.bones[track.bone];
    const Bone& to = target_.bones[matches_[track.bone]];
    const BoneFrame from_parent = frame_of(match_.source_rest, from.parent);
    const BoneFrame to_parent = frame_of(match_.target_rest, to.parent);

    // A key q becomes before × q × after: into the axes of the new parent, and of the new bone.
    glm::quat before = glm::conjugate(to_parent.rotation) * match_.turn * from_parent.rotation;
    glm::quat after = glm::conjugate(match_.turn * match_.source_rest[track.bone].rotation) *
                      match_.target_rest[matches_[track.bone]].rotation;
    if (!match_.stand_alike && !bones_.is_armature[track.bone]) {
      after = no_rotation;
      // Under an armature, the axes are whichever bring the two rest rotations nearer.
      const bool is_top = from.parent == no_index || bones_.is_armature[from.parent];
      if (!is_top || std::abs(glm::dot(before * from.rest.rotation, to.rest.rotation)) <=
                         std::abs(glm::dot(from.rest.rotation, to.rest.rotation))) {
        before = no_rotation;
      }
    }
    change_keys(track.rotation, [&](const glm::quat& key, bool) {
      return mirrored(before * mirrored(key, from_parent.signs) * after, to_parent.signs);
    });

    convert_positions(track, [&](const glm::vec3& position) {
      const glm::vec3 metres = position * from_parent.scale() * from_parent.signs * match_.scale;
      return to_bone_units(to_parent, before * metres) * to_parent.signs;
    });
    convert_scale(track.scale, from.rest.scale, to.rest.scale, after);
  }

 private:
  static BoneFrame frame_of(std::span<const BoneFrame> frames, Index bone) {
    return bone == no_index ? BoneFrame{} : frames[bone];
  }

  /// `carry` takes a vector in the bone's parent to its namesake's parent.
  template <typename Carry>
  void convert_positions(BoneTrack& track, const Carry& carry) const {
    const glm::vec3& from = source_.model.bones[track.bone].rest.position;
    const glm::vec3 gap = target_.bones[matches_[track.bone]].rest.position - carry(from);
    float reach = 0.0F;  // Of the keys from their rest.
    change_keys(track.position, [&](const glm::vec3& key, bool is_tangent) {
      reach = is_tangent ? reach : std::max(reach, glm::length(carry(key - from)));
      return carry(key);
    });
    // Keys count from rest, unless that is no guide: it is just a frame of the clip, or it has the
    // root at 0, as most BVH files do.
    const bool travels = bones_.travels[track.bone];
    const bool is_a_frame = !match_.stand_alike && (travels || glm::length(gap) < reach);
    if (!is_a_frame && !(travels && source_.format == "BVH" && from == glm::vec3(0.0F))) {
      change_keys(track.position, [&](const glm::vec3& key, bool is_tangent) {
        return is_tangent ? key : key + gap;
      });
    }
  }

  /// Each of the target's axes grows as the source's axes along it do.
  static void convert_scale(Curve<glm::vec3>& curve, const glm::vec3& from, const glm::vec3& to,
                            const glm::quat& after) {
    const glm::mat3 axes = glm::mat3_cast(after);
    const glm::mat3 weights = glm::matrixCompMult(axes, axes);
    if (std::isnormal(from.x * from.y * from.z) && std::isnormal(to.x * to.y * to.z)) {
      change_keys(curve, [&](const glm::vec3& key, bool) { return (key / from) * weights * to; });
    }
  }

  /// Those that the clips move, and their children. Where the root stands is no part of its shape.
  [[nodiscard]] std::vector<bool> counted_bones() const {
    std::vector<bool> counted(matches_.size());
    std::vector<bool> is_moved = bones_.keyed;
    for (Index bone = 0; bone < counted.size(); ++bone) {
      if (const Index parent = source_.model.bones[bone].parent; parent != no_index) {
        is_moved[bone] = is_moved[bone] || is_moved[parent];
        counted[bone] = is_moved[bone] && !bones_.travels[bone];
      }
    }
    return counted;
  }

  const SourceModel& source_;
  const Model& target_;
  std::span<const Index> matches_;
  KeyedBones bones_;
  RestMatch match_;
};

}  // namespace

bool is_same_skeleton(const SourceModel& source, const Humanoid& roles, const Model& target,
                      std::span<const Index> matches) {
  const std::vector<Bone>& bones = source.model.bones;
  const Index top = fork_of(source.model, bone_in(roles, "hips"), bone_in(roles, "head"));
  std::vector<bool> counted = bones_of_figure(source.model, roles);
  for (Index bone = 0; bone < bones.size(); ++bone) {
    counted[bone] = counted[bone] && is_below(source.model, bone, top);
    if (counted[bone] && (matches[bone] == no_index ||
                          target.bones[matches[bone]].parent != matches[bones[bone].parent])) {
      return false;
    }
  }
  // The limbs decide where hands and feet go. Biped shifts its other joints as the trunk bends.
  std::vector<float> tolerances(bones.size(), 0.1F);
  for (const auto& [role, bone] : roles) {
    if (role.find("Lower") != role.npos || role.ends_with("Hand") || role.ends_with("Foot")) {
      tolerances[bone] = 0.02F;
    }
  }
  return RestMatch(source.model, target, matches, counted).fits([&](Index bone) {
    return tolerances[bone];
  });
}

void convert_keys(SourceModel& source, const Model& target, std::span<const Index> matches) {
  bool rest_alike = true;
  for (Index bone = 0; bone < matches.size() && rest_alike; ++bone) {
    rest_alike = rests_as_its_match(source.model, target, matches, bone);
  }
  if (rest_alike) {
    return;  // The keys stay exact.
  }
  const KeyConverter converter(source, target, matches);
  for (Clip& clip : source.clips) {
    for (BoneTrack& track : clip.bones) {
      if (matches[track.bone] != no_index) {
        converter.convert(track);
      }
    }
  }
}

}  // namespace flounce
