#include "flounce/clip.hpp"

#include <algorithm>
#include <type_traits>

#include "assets/clips/clip_binding.hpp"
#include "base/math.hpp"
#include "flounce/bone_rules.hpp"
#include "flounce/character.hpp"

namespace flounce {
namespace {

/// The Hermite spline of glTF, from key `key` to the next, `t` of the way along `span` seconds.
template <typename Value>
Value hermite(const std::vector<Value>& values, std::size_t key, float t, float span) {
  const Value& from = values[3 * key + 1];
  const Value& leaving = values[3 * key + 2];
  const Value& arriving = values[3 * key + 3];
  const Value& to = values[3 * key + 4];
  const float ease = t * t * (3.0F - 2.0F * t);
  return from * (1.0F - ease) + to * ease + leaving * (span * t * (1.0F - t) * (1.0F - t)) +
         arriving * (span * t * t * (t - 1.0F));
}

/// The curve's height where it is `fraction` across. It never turns back, so bisection finds that.
float eased(const Easing& easing, float fraction) {
  if ((easing.first.x == easing.first.y && easing.second.x == easing.second.y) ||
      fraction == 0.0F) {
    return fraction;
  }
  const auto point_at = [&](float t) {
    return 3.0F * t * (1.0F - t) * glm::mix(easing.first, easing.second, t) + t * t * t;
  };
  float t = 0.5F;
  float stride = 0.25F;
  for (int halving = 0; halving < 21; ++halving, stride /= 2.0F) {
    t += point_at(t).x < fraction ? stride : -stride;
  }
  return point_at(t).y;
}

/// How far the value has come toward `key`, when `fraction` of the time has passed.
template <typename Value>
auto progress(const Curve<Value>& curve, std::size_t key, float fraction) {
  if constexpr (std::is_same_v<Value, glm::vec3>) {
    glm::vec3 fractions(fraction);
    for (int axis = 0; axis < 3 && 3 * key + 2 < curve.easings.size(); ++axis) {
      fractions[axis] = eased(curve.easings[3 * key + axis], fraction);
    }
    return fractions;
  } else {
    return key < curve.easings.size() ? eased(curve.easings[key], fraction) : fraction;
  }
}

template <typename Value>
void sample_curve(const Curve<Value>& curve, double seconds, Value& value) {
  constexpr bool is_rotation = std::is_same_v<Value, glm::quat>;
  const bool cubic = curve.interpolation == Interpolation::cubic;
  if (curve.times.empty() || curve.values.size() < curve.times.size() * (cubic ? 3 : 1)) {
    return;
  }
  // Rounded as the keys were, so that a step at 0.1 s has happened at 0.1 s.
  const auto next = std::ranges::upper_bound(curve.times, static_cast<float>(seconds));
  const bool before_first = next == curve.times.begin();
  const std::size_t key = before_first ? 0 : next - curve.times.begin() - 1;

  if (before_first || next == curve.times.end() || curve.interpolation == Interpolation::step) {
    value = curve.values[cubic ? 3 * key + 1 : key];
  } else {
    const float span = *next - curve.times[key];
    const auto fraction = static_cast<float>((seconds - curve.times[key]) / span);
    if (cubic) {
      value = hermite(curve.values, key, fraction, span);
    } else if constexpr (is_rotation) {
      value = blend(curve.values[key], curve.values[key + 1], progress(curve, key + 1, fraction));
    } else {
      value = curve.values[key] +
              (curve.values[key + 1] - curve.values[key]) * progress(curve, key + 1, fraction);
    }
  }
  if constexpr (is_rotation) {
    value = glm::normalize(value);
  }
}

}  // namespace

bool is_ik_on(const Clip& clip, Index goal, double seconds) {
  float on = 1.0F;
  if (const auto track = std::ranges::find(clip.ik, goal, &IkTrack::goal); track != clip.ik.end()) {
    sample_curve(track->on, seconds, on);
  }
  return on > 0.5F;
}

void sample_clip(const Clip& clip, double seconds, std::span<Transform> pose,
                 std::span<float> morph_weights) {
  for (const BoneTrack& track : clip.bones) {
    if (track.bone < pose.size()) {
      sample_curve(track.position, seconds, pose[track.bone].position);
      sample_curve(track.rotation, seconds, pose[track.bone].rotation);
      sample_curve(track.scale, seconds, pose[track.bone].scale);
    }
  }
  for (const MorphTrack& track : clip.morphs) {
    if (track.morph < morph_weights.size()) {
      sample_curve(track.weight, seconds, morph_weights[track.morph]);
    }
  }
  if (clip.bone_rules) {
    apply_rules_before_physics(*clip.bone_rules, pose, morph_weights,
                               [&](Index goal) { return is_ik_on(clip, goal, seconds); });
  }
}

void apply_physics_switches(const Clip& clip, double seconds, Character& character) {
  const Blueprint& blueprint = character.blueprint();
  for (const PhysicsTrack& track : clip.physics) {
    float on = 1.0F;
    sample_curve(track.on, seconds, on);
    for (Index body = 0; body < blueprint.bodies().size(); ++body) {
      if (blueprint.bone_of(body) == track.bone) {
        character.set_kinematic(body, on < 0.5F);
      }
    }
  }
}

}  // namespace flounce
