#pragma once

#include <map>

#include "assets/fresh_names.hpp"
#include "fit/round_colliders.hpp"
#include "fit/spring_piece.hpp"

namespace flounce::fitting {

/// The colliders that stand for a rig's kinematic bodies in a VRM. The losses must outlive it.
class SpringColliders {
 public:
  SpringColliders(const Blueprint& blueprint, VrmVersion version, Losses& losses);

  [[nodiscard]] std::vector<Body> bodies() const;

  /// The places among them of those that stand for one of the blueprint's.
  [[nodiscard]] std::span<const Index> of_body(Index body) const {
    return colliders_of_body_[body];
  }

  /// A VRM would throw a tip out of what it overlaps at rest. So the tip's radius shrinks first,
  /// and then the collider's.
  void clear_overlaps(SpringPiece& piece);

 private:
  [[nodiscard]] float gap_to(Index collider, const Segment& segment) const;
  void slim(Index collider, SpringPiece& piece);

  VrmVersion version_;
  Losses& losses_;
  FreshNames body_names_;
  std::string slim_group_;
  std::vector<RoundCollider> colliders_;
  std::vector<std::vector<Index>> colliders_of_body_;
  /// By the original, and the tenths of its radius that the copy lacks.
  std::map<std::pair<Index, float>, Index> slim_copies_;
};

}  // namespace flounce::fitting
