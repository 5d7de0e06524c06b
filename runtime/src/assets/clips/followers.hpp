#pragma once

#include <memory>

#include "assets/clips/figure.hpp"

namespace flounce {

/// A bone that a retargeted clip moves.
struct Follower {
  Index bone = no_index;
  Index leader = no_index;  ///< The source's bone that it turns with; with none, its parent.
  Index parent = no_index;  ///< The follower that carries it, whatever its parent in the model.
  bool is_joined = false;   ///< The model's tree has it so too, so it needs no position of its own.
};

/// The bones that a retargeted clip moves, as the tree of a body. A model's own tree may differ:
/// MMD's spine is beside its hips, and some rigs hang their feet from the root.
struct Followers {
  std::vector<Follower> list;  ///< Parents come first.
  std::vector<Index> places;   ///< For each bone of the model, its index in `list` or no_index.
  /// Of the model's rules, those that leave the figure's bones to the clip; or null.
  std::shared_ptr<const BoneRules> rules;
};

/// Pairs the bones by role, and by name where the clip moves what only hangs from the figure, such
/// as a tail.
[[nodiscard]] Followers find_followers(const Figure& source, const Figure& target, const Clip& clip,
                                       bool also_by_name);

}  // namespace flounce
