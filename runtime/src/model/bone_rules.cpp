#include "flounce/bone_rules.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace flounce {
namespace {

glm::quat scaled_rotation(const glm::quat& rotation, float weight) {
  return from_rotation_vector(to_rotation_vector(rotation) * weight);
}

/// One of the angles in R = Rk·Rj·Ri, with j the middle axis and i, j, k in cyclic order.
float euler_angle(const glm::mat3& columns, int j, int axis) {
  const int i = (j + 2) % 3;
  const int k = (j + 1) % 3;
  if (axis == j) {
    return portable::asin(std::clamp(-columns[i][k], -1.0F, 1.0F));
  }
  return axis == i ? portable::atan2(columns[j][k], columns[k][k])
                   : portable::atan2(columns[i][j], columns[i][i]);
}

/// With `rebound`, an angle past a bound comes back in by as much, so that a knee which starts to
/// bend the wrong way does not stay straight.
glm::quat within(const AngleBounds& bounds, const glm::quat& rotation, bool rebound) {
  // The middle angle ends at 90°, so it must be one whose bounds do too.
  const auto is_narrow = [&](int axis) {
    return bounds.lower[axis] > -pi / 2.0F && bounds.upper[axis] < pi / 2.0F;
  };
  const int middle = is_narrow(0) ? 0 : (is_narrow(1) ? 1 : 2);
  const glm::mat3 columns = glm::mat3_cast(rotation);
  glm::quat allowed = no_rotation;
  for (const int axis : {(middle + 1) % 3, middle, (middle + 2) % 3}) {
    const float lower = bounds.lower[axis];
    const float upper = bounds.upper[axis];
    const float angle = lower < upper ? euler_angle(columns, middle, axis) : lower;
    const float stopped = std::max(lower, std::min(angle, upper));
    const float rebounded = 2.0F * stopped - angle;
    const bool fits = rebound && rebounded >= lower && rebounded <= upper;
    if (const float kept = fits ? rebounded : stopped; kept != 0.0F) {
      allowed *= portable::angle_axis(kept, glm::mat3(1.0F)[axis]);
    }
  }
  return allowed;
}

/// 1 on the one axis that a hinge turns about, and 0 everywhere for any other link.
glm::vec3 hinge_axis(const IkLink& link) {
  const glm::vec3 open(link.bounds ? glm::lessThan(link.bounds->lower, link.bounds->upper)
                                   : glm::bvec3(true));
  return length_squared(open) == 1.0F ? open : glm::vec3(0.0F);
}

class RuleRunner {
 public:
  RuleRunner(const BoneRules& rules, std::span<Transform> pose)
      : parents_(rules.parents), pose_(pose) {}

  void run(std::span<const BoneRule> rules, const std::function<bool(Index)>& is_on) {
    for (const BoneRule& rule : rules) {
      if (const auto* inheritance = std::get_if<Inheritance>(&rule)) {
        inherit(*inheritance);
      } else if (const auto& chain = std::get<IkChain>(rule); !is_on || is_on(chain.goal)) {
        reach(chain);
      }
    }
  }

  /// As the specification of VRMC_node_constraint has it.
  void constrain(const NodeConstraint& rule) {
    const glm::quat turn = glm::conjugate(rule.source_rest) * pose_[rule.source].rotation;
    glm::quat whole = rule.rest * turn;
    if (rule.kind == NodeConstraint::Kind::roll) {
      const glm::quat into_bone = glm::conjugate(rule.rest) * rule.source_rest;
      const glm::quat own = into_bone * turn * glm::conjugate(into_bone);
      whole = rule.rest * glm::conjugate(shortest_turn(rule.axis, own * rule.axis)) * own;
    } else if (rule.kind == NodeConstraint::Kind::aim) {
      const glm::vec3 from = rule.rest * rule.axis;
      const glm::vec3 line = glm::conjugate(placed(parents_[rule.bone]).rotation) *
                             (origin_in(no_index, rule.source) - origin_in(no_index, rule.bone));
      whole = shortest_turn(from, direction_or(line, from)) * rule.rest;
    }
    pose_[rule.bone].rotation = glm::normalize(blend(rule.rest, whole, rule.weight));
  }

 private:
  /// Where the end of an IK chain is to go.
  struct Goal {
    Index end = 0;
    Index base = no_index;
    glm::vec3 position{0.0F};  ///< In the space of `base`.
  };

  /// A bone's origin, in the space of the bone `above`, or with no_index in the model.
  [[nodiscard]] glm::vec3 origin_in(Index above, Index bone) const {
    glm::vec3 point(0.0F);
    for (; bone != above && bone != no_index; bone = parents_[bone]) {
      point = pose_[bone].position + pose_[bone].rotation * (pose_[bone].scale * point);
    }
    return point;
  }

  /// A point of the model, in a bone's space.
  [[nodiscard]] glm::vec3 seen_from(Index bone, const glm::vec3& point) const {
    const Transform frame = placed(bone);
    return glm::conjugate(frame.rotation) * (point - frame.position) / frame.scale;
  }

  /// In the space of the bone `above`, or with no_index in the model. Shear is left out.
  [[nodiscard]] Transform placed(Index bone, Index above = no_index) const {
    Transform frame{.position = origin_in(above, bone)};
    for (; bone != above && bone != no_index; bone = parents_[bone]) {
      frame.rotation = pose_[bone].rotation * frame.rotation;
      frame.scale *= pose_[bone].scale;
    }
    return frame;
  }

  void inherit(const Inheritance& rule) {
    const Transform source = rule.in_model ? placed(rule.source) : pose_[rule.source];
    pose_[rule.bone].rotation *= scaled_rotation(source.rotation, rule.rotation_share);
    pose_[rule.bone].position += (source.position - rule.source_rest) * rule.translation_share;
  }

  // Cyclic coordinate descent, as in MMD: motions are made to suit the knees that it gives.
  void reach(const IkChain& chain) {
    constexpr float near_enough = 1e-5F;  // m.
    if (chain.links.empty()) {
      return;
    }
    // Nothing above the chain moves, so it is solved in the space of what it hangs from.
    const Index base = parents_[std::ranges::min(chain.links, {}, &IkLink::bone).bone];
    const Goal goal{chain.end, base, seen_from(base, origin_in(no_index, chain.goal))};
    if (!is_finite(goal.position)) {
      return;  // The chain is scaled to nothing.
    }
    const glm::quat first_key = pose_[chain.links[0].bone].rotation;
    for (std::uint32_t iteration = 0; iteration < chain.iterations; ++iteration) {
      if (glm::distance(origin_in(base, chain.end), goal.position) < near_enough) {
        return;
      }
      const bool early = iteration < chain.iterations / 2;
      float greatest_turn = 0.0F;
      for (const IkLink& link : chain.links) {
        greatest_turn += chain.greatest_turn;
        const bool has_turned = turn(link, goal, greatest_turn, early);
        if (link.bounds) {
          // babylon-mmd measures a knee through its key. That matters where the key is off its
          // axis.
          const bool is_knee = &link == chain.links.data() && hinge_axis(link) != glm::vec3(0.0F);
          const glm::quat key = is_knee && has_turned ? first_key : no_rotation;
          glm::quat& rotation = pose_[link.bone].rotation;
          rotation = within(*link.bounds, key * rotation * glm::conjugate(key), early);
        }
      }
    }
  }

  /// False if the link points at the goal already.
  bool turn(const IkLink& link, const Goal& goal, float greatest_turn, bool early) {
    const Transform frame = placed(link.bone, goal.base);
    glm::quat& rotation = pose_[link.bone].rotation;
    const glm::vec3 from =
        direction_or(origin_in(link.bone, goal.end) * frame.scale, glm::vec3(0.0F));
    const glm::vec3 to = direction_or(
        glm::conjugate(frame.rotation) * (goal.position - frame.position), glm::vec3(0.0F));
    const glm::vec3 normal = rotation * glm::cross(from, to);  // In its parent.
    constexpr float in_line = 1e-4F;                           // rad.
    if (glm::length(normal) < in_line) {
      return false;
    }
    const float angle = portable::atan2(glm::length(normal), glm::dot(from, to));
    // At first a hinge turns by the whole angle, though it may lie in another plane.
    const glm::vec3 hinge = early ? hinge_axis(link) : glm::vec3(0.0F);
    const glm::vec3 axis = hinge == glm::vec3(0.0F)
                               ? glm::normalize(normal)
                               : (glm::dot(normal, hinge) < 0.0F ? -hinge : hinge);
    rotation =
        glm::normalize(portable::angle_axis(std::min(angle, greatest_turn), axis) * rotation);
    return true;
  }

  std::span<const Index> parents_;
  std::span<Transform> pose_;
};

}  // namespace

void apply_rules_before_physics(const BoneRules& rules, std::span<Transform> pose,
                                std::span<const float> morph_weights,
                                const std::function<bool(Index)>& is_on) {
  if (pose.size() < rules.parents.size()) {
    return;
  }
  for (const auto& [bone, axis] : rules.fixed_axes) {
    const glm::vec3 turn = to_rotation_vector(pose[bone].rotation);
    pose[bone].rotation = from_rotation_vector(axis * (glm::dot(turn, axis) < 0.0F ? -1.0F : 1.0F) *
                                               glm::length(turn));
  }
  for (const BoneMorph& morph : rules.morphs) {
    if (morph.morph < morph_weights.size() && morph_weights[morph.morph] != 0.0F) {
      pose[morph.bone].position += morph.translation * morph_weights[morph.morph];
      pose[morph.bone].rotation *= scaled_rotation(morph.rotation, morph_weights[morph.morph]);
    }
  }
  RuleRunner runner(rules, pose);
  runner.run(rules.before_physics, is_on);
  for (const NodeConstraint& rule : rules.node_constraints) {
    runner.constrain(rule);
  }
}

void apply_rules_after_physics(const BoneRules& rules, std::span<Transform> pose) {
  if (pose.size() < rules.parents.size()) {
    return;
  }
  RuleRunner runner(rules, pose);
  runner.run(rules.after_physics, {});
  for (const NodeConstraint& rule : rules.node_constraints) {
    if (rule.after_physics) {
      runner.constrain(rule);
    }
  }
}

std::vector<Index> bones_ruled_before_physics(const BoneRules& rules) {
  std::vector<Index> bones;
  std::ranges::transform(rules.morphs, std::back_inserter(bones), &BoneMorph::bone);
  std::ranges::transform(rules.fixed_axes, std::back_inserter(bones), &FixedAxis::bone);
  std::ranges::transform(rules.node_constraints, std::back_inserter(bones), &NodeConstraint::bone);
  for (const BoneRule& rule : rules.before_physics) {
    if (const auto* chain = std::get_if<IkChain>(&rule)) {
      std::ranges::transform(chain->links, std::back_inserter(bones), &IkLink::bone);
    } else {
      bones.push_back(std::get<Inheritance>(rule).bone);
    }
  }
  std::ranges::sort(bones);
  bones.erase(std::unique(bones.begin(), bones.end()), bones.end());
  return bones;
}

}  // namespace flounce
