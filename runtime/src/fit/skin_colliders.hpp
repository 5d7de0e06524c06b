#pragma once

#include "autorig/anatomy.hpp"
#include "flounce/rig.hpp"

namespace flounce::fitting {

/// Colliders that hold the skin: those that autorig gave a rig, or else new ones.
class SkinColliders {
 public:
  SkinColliders(const rigging::Anatomy& anatomy, const Rig& rig);

  [[nodiscard]] bool are_new() const { return are_new_; }

  /// Adds them if they are new, in such a way that none of the rig's parts hits them yet.
  void add_to(Rig& rig) const;

  /// Those of their groups that have a collider.
  [[nodiscard]] std::vector<std::string> groups(bool with_arms, bool with_trunk = true) const;

 private:
  std::vector<Body> colliders_;
  bool are_new_ = false;
};

/// Replaces those that autorig gave the rig.
void refit_skin_colliders(const rigging::Anatomy& anatomy, Rig& rig);

}  // namespace flounce::fitting
