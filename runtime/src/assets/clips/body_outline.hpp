#pragma once

#include <optional>
#include <vector>

#include "assets/clips/followers.hpp"
#include "model/bone_skin.hpp"

namespace flounce {

/// How far a point is inside a surface, and the way out.
struct Penetration {
  float depth = 0.0F;  ///< m.
  glm::vec3 normal{0.0F};
};

/// The skin of one upright part of a figure, as a generalised cylinder: a stack of ovals. It is in
/// the T-pose's axes, about the part's joint.
class Outline {
 public:
  /// There must be some skin. The ovals are about `spacing` apart; m.
  Outline(std::span<const SkinPatch> skin, float spacing);

  /// Of a ball, unless it is outside.
  [[nodiscard]] std::optional<Penetration> penetration(const glm::vec3& centre, float radius) const;

 private:
  /// Four quarter ellipses. Each pair is X and Z; m.
  struct Oval {
    glm::vec2 centre{0.0F};
    glm::vec2 below{0.0F};  ///< The semi-axes on the negative sides.
    glm::vec2 above{0.0F};
  };

  static Oval oval_of(std::span<const SkinPatch> slice, float spacing);

  float bottom_;
  float top_;
  std::vector<Oval> ovals_;  ///< From bottom to top, evenly spaced.
};

struct BodyPart {
  Index bone = no_index;
  Outline outline;
};

/// The trunk, the head and the thighs of a figure with legs, at rest. A skirt counts as part of the
/// hips, since a hand would pinch it against a leg. Hair gives way, and is left out.
[[nodiscard]] std::vector<BodyPart> body_parts(const Figure& figure, const Followers& followers,
                                               const BoneSkin& skin);

/// A ball that stands for an arm and its sleeve at one place.
struct ArmBall {
  float along = 0.0F;   ///< From the elbow, in forearms. Past 1 it is on the hand.
  float radius = 0.0F;  ///< m.
};

/// From the elbow to the fingers. The figure must have that side's upper arm, forearm and hand.
[[nodiscard]] std::vector<ArmBall> arm_balls(const Figure& figure, const std::string& side,
                                             const BoneSkin& skin);

}  // namespace flounce
