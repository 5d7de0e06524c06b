#pragma once

#include <array>

#include "base/math.hpp"
#include "flounce/blueprint.hpp"
#include "flounce/props.hpp"

// The figure that wears the workloads, and its hair.
namespace flounce::bench {

/// Upright.
struct Limb {
  glm::vec3 centre;
  float radius;
  float height;  ///< Of the straight part.

  /// Of a point in the dancer's axes; negative outside.
  [[nodiscard]] float depth_of(const glm::vec3& point) const {
    glm::vec3 apart = point - centre;
    apart.y -= glm::clamp(apart.y, -height / 2.0F, height / 2.0F);
    return radius - glm::length(apart);
  }
};

inline constexpr std::array<Limb, 8> limbs{{{{0.0F, 1.6F, 0.0F}, 0.10F, 0.02F},
                                            {{0.0F, 1.47F, 0.0F}, 0.05F, 0.06F},
                                            {{0.0F, 1.25F, 0.0F}, 0.13F, 0.24F},
                                            {{0.0F, 0.95F, 0.0F}, 0.13F, 0.08F},
                                            {{-0.22F, 1.15F, 0.0F}, 0.04F, 0.4F},
                                            {{0.22F, 1.15F, 0.0F}, 0.04F, 0.4F},
                                            {{-0.09F, 0.5F, 0.0F}, 0.07F, 0.7F},
                                            {{0.09F, 0.5F, 0.0F}, 0.07F, 0.7F}}};

/// The limbs as kinematic bodies on the bone `root`.
[[nodiscard]] std::vector<Body> limb_bodies();

[[nodiscard]] WorldTransform dancer_root(double seconds);

[[nodiscard]] inline Rigid dancer_place(double seconds) {
  const WorldTransform root = dancer_root(seconds);
  return {root.position, root.rotation};
}

/// Props that stand 3 to 5 m from the origin, where nothing meets them.
struct Scenery {
  explicit Scenery(std::size_t count = 0);

  std::vector<Prop> props;
  std::vector<WorldTransform> places;
};

/// Chains of balls that hang from a ring round the head, and hit only the limbs.
namespace hair {

inline constexpr int chains = 24;
inline constexpr int links = 6;
inline constexpr float link_length = 0.08F;
inline constexpr float ball_radius = 0.02F;
inline constexpr float ball_mass = 0.05F;
inline constexpr glm::vec3 limits{46.0F, 11.0F, 46.0F};  ///< Degrees; Y is twist.
inline constexpr float stiffness = 0.02F;                ///< N·m/rad.

/// Where a chain's ball is at rest; ball 0 is the point on the ring.
[[nodiscard]] glm::vec3 rest_position(int chain, int chain_count, int ball);

[[nodiscard]] Rig rig(int chain_count = chains);
[[nodiscard]] Blueprint blueprint(int chain_count = chains);

[[nodiscard]] inline Strand strand() {
  return {.name = "hair", .stiffness = {0.75F}, .drag = {0.4F}, .radius = {ball_radius}};
}

/// The same chains as the strand that `values` describes.
[[nodiscard]] Blueprint as_strand(Strand values, const Settings& settings,
                                  int chain_count = chains);

}  // namespace hair
}  // namespace flounce::bench
