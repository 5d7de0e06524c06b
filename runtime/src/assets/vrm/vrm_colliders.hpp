#pragma once

#include <map>
#include <span>

#include "assets/fresh_names.hpp"
#include "assets/vrm/vrm_springs.hpp"

namespace flounce {

/// A VRM's colliders as kinematic bodies.
class VrmBodies {
 public:
  /// `bone_names` are the model's unique ones.
  VrmBodies(const VrmSprings& springs, const Model& model, std::span<const std::string> bone_names,
            Diagnostics& warnings);

  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

  /// What a spring hits: the name of each group that it takes whole, and of each other body.
  [[nodiscard]] std::vector<std::string> hit_by(const VrmSpring& spring) const;

 private:
  const VrmSprings& springs_;
  std::vector<Body> bodies_;
  std::vector<Index> body_of_;  ///< For each collider; no_index if it was left out.
  std::map<std::string, std::size_t> group_sizes_;
};

}  // namespace flounce
