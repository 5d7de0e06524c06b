#pragma once

#include <cstdint>

#include "collision/collider.hpp"
#include "fit/vrm_losses.hpp"

namespace flounce::fitting {

enum class VrmVersion : std::uint8_t { zero, one };

/// A collider that a VRM can hold.
struct RoundCollider {
  Body body;
  Collider rest;  ///< In model space.
};

/// What stands for one of the blueprint's kinematic bodies: spheres, and in 1.0 capsules and planes
/// too. They all have its name.
[[nodiscard]] std::vector<RoundCollider> round_colliders(const Blueprint& blueprint, Index body,
                                                         VrmVersion version, Losses& losses);

}  // namespace flounce::fitting
