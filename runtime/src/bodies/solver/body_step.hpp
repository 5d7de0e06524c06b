#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "bodies/parameters.hpp"
#include "bodies/state.hpp"
#include "environment/flow.hpp"

namespace flounce {

/// No body turns further in one step; rad.
inline constexpr float max_rotation = 1.0F;
/// The fraction of a body's tension that a step keeps, as a slack chain soon snaps taut again.
inline constexpr float tension_decay = 0.9F;

/// What acts on the bodies from outside, in simulation space.
struct Loads {
  glm::vec3 gravity{0.0F};            ///< m/s².
  glm::mat3 world_axes{1.0F};         ///< Takes an external force from the world's axes.
  std::span<const Impulse> impulses;  ///< One for each collider, or none.
  const Flow* flow = nullptr;
  std::span<const Index> near_props;
  const PropFilter* prop_filter = nullptr;
  std::span<const Grab> grabs;  ///< Of every layer.
};

/// A body's velocity while contacts and loops iterate on it. Each half is one vector load.
struct alignas(32) Velocity {
  glm::vec4 linear{0.0F};
  glm::vec4 angular{0.0F};
};

/// M⁻¹ for this step, with implicit drag and geometric stiffness. All zero for a kinematic body.
struct InverseMass {
  float inverse_mass = 0.0F;                  ///< 1/kg.
  std::array<float, 6> inverse_inertia{};     ///< Symmetric, in simulation space; 1/(kg·m²).
  glm::vec4 inverse_principal_moments{0.0F};  ///< The same, about the body's own axes.
};

/// What the joint solver and a contact solver share during one step.
struct BodyStep {
  const BodyTopology& topology;
  const BodyLayerParameters& parameters;
  BodyLayerState& state;
  const Loads& loads;
  std::span<Velocity> velocities;         ///< One for each collider.
  std::span<InverseMass> inverse_masses;  ///< Likewise.
  std::span<const Impulse> pressures{};   ///< From sum_pressures.

  /// The fraction of a body's spin that it loses as this step begins, since geometric stiffness
  /// raises its inertia but not its momentum.
  [[nodiscard]] float spin_lost(Index body) const {
    if (!topology.is_dynamic(body)) {
      return 0.0F;
    }
    const glm::vec3& inertia = parameters.bodies[body].inertia;
    const float own = std::max({inertia.x, inertia.y, inertia.z});
    return 1.0F - own / std::max(own, parameters.step * state.tensions[body]);
  }

  /// The greatest impulse with which a contact or a loop between two bodies is warm started: what
  /// would move their trees at 20 g. A jam would otherwise store force without end.
  [[nodiscard]] float max_warm_start(Index first, Index second, bool turning) const {
    constexpr float linear = 200.0F;    // m/s² at scale 1.
    constexpr float angular = 1000.0F;  // rad/s².
    float sum = 0.0F;
    for (const Index body : {first, second}) {
      if (topology.is_dynamic(body)) {
        const SubtreeMass& tree = parameters.subtrees[topology.root_of(body)];
        sum +=
            turning ? tree.inertia * angular : tree.mass * linear * parameters.bodies[body].scale;
      }
    }
    return sum * parameters.step;
  }
};

}  // namespace flounce
