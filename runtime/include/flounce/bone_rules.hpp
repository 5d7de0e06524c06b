#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "flounce/index.hpp"
#include "flounce/transform.hpp"

// How bones follow one another in an MMD model, where every bone is unturned at rest, or in a VRM.
// Plain values that own what they hold: any threads may read one while none writes it. The
// functions keep no argument, and may run on any threads at once.
namespace flounce {

/// A bone that adds a fraction of another's motion to its own.
struct Inheritance {
  Index bone = 0;
  Index source = 0;
  float rotation_share = 0.0F;
  float translation_share = 0.0F;
  bool in_model = false;        ///< Takes the source's motion in the model, not in its parent.
  glm::vec3 source_rest{0.0F};  ///< Its place at rest, in that same space; m.
};

/// Bounds on a bone's turn about X, Y and Z; rad.
struct AngleBounds {
  glm::vec3 lower{0.0F};
  glm::vec3 upper{0.0F};
};

struct IkLink {
  Index bone = 0;
  std::optional<AngleBounds> bounds;
};

/// Turns each link in turn, again and again, to bring the bone `end` to the bone `goal`.
struct IkChain {
  Index goal = 0;
  Index end = 0;
  std::uint32_t iterations = 1;
  float greatest_turn = 1.0F;  ///< Of the first link, in one iteration; rad.
  std::vector<IkLink> links;   ///< Bones above `end`, the nearest first.
};

using BoneRule = std::variant<Inheritance, IkChain>;

/// What a morph does to a bone at weight 1.
struct BoneMorph {
  Index morph = 0;
  Index bone = 0;
  glm::vec3 translation{0.0F};  ///< m.
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// A twist bone. Whatever angle it is posed by, it turns by that angle about its axis.
struct FixedAxis {
  Index bone = 0;
  glm::vec3 axis{0.0F};  ///< Of unit length; zero keeps the bone from turning.
};

/// VRMC_node_constraint. It sets the bone's rotation, whatever the pose had.
struct NodeConstraint {
  enum class Kind : std::uint8_t {
    roll,      ///< Takes the source's turn about `axis`.
    aim,       ///< Points `axis` at the source.
    rotation,  ///< Takes the source's whole turn.
  };

  Kind kind = Kind::rotation;
  Index bone = 0;
  Index source = 0;
  glm::vec3 axis{1.0F, 0.0F, 0.0F};  ///< In the bone.
  float weight = 1.0F;
  glm::quat rest{1.0F, 0.0F, 0.0F, 0.0F};
  glm::quat source_rest{1.0F, 0.0F, 0.0F, 0.0F};
  bool after_physics = false;  ///< It runs again then, since its source swings.
};

/// Rules run in the order listed. Most add to the pose, so a pose goes through them once.
struct BoneRules {
  std::vector<Index> parents;  ///< Of each of the model's bones.
  std::vector<BoneMorph> morphs;
  std::vector<BoneRule> before_physics;
  std::vector<BoneRule> after_physics;
  std::vector<FixedAxis> fixed_axes;             ///< These run first.
  std::vector<NodeConstraint> node_constraints;  ///< These run last.
};

/// Finishes a pose for a character's input. sample_clip does this for a clip that has rules; call
/// it on a pose of your own. `is_on(goal)` may switch IK chains off.
void apply_rules_before_physics(const BoneRules& rules, std::span<Transform> pose,
                                std::span<const float> morph_weights = {},
                                const std::function<bool(Index)>& is_on = {});

/// A character does this to its output.
void apply_rules_after_physics(const BoneRules& rules, std::span<Transform> pose);

/// The bones that the rules change before physics, in order and without repeats.
[[nodiscard]] std::vector<Index> bones_ruled_before_physics(const BoneRules& rules);

}  // namespace flounce
