#pragma once

#include <span>
#include <string>
#include <vector>

#include "bodies/topology.hpp"
#include "flounce/rig.hpp"
#include "model/skeleton.hpp"

namespace flounce {

struct DraftBody {
  Body value;
  std::string path;  ///< Where the rig's JSON gives it.
  BodyPlan plan;
  Index chain = no_index;  ///< The body chain that it was written out from.

  [[nodiscard]] bool dynamic() const { return value.mass > 0.0F; }

  /// The path of one of its fields; a chain's bodies have none of their own.
  [[nodiscard]] std::string path_of(std::string_view field) const {
    return chain == no_index ? path + '.' + std::string(field) : path;
  }
};

struct DraftConstraint {
  Constraint value;
  std::string path;
  JointPlan plan;
  bool follows_animation = false;
};

/// A rig on its way to a blueprint: shorthand written out, and names looked up.
struct Draft {
  std::vector<DraftBody> bodies;
  std::vector<DraftConstraint> constraints;
};

/// Reports every name that leads nowhere. Bodies and constraints come out sorted by name, so that
/// the order of the file cannot matter.
[[nodiscard]] Draft make_draft(const Rig& rig, const Skeleton& skeleton, Diagnostics& diagnostics);

/// For each bone, the dynamic body that moves it, or no_index. Reports a bone that has two.
[[nodiscard]] std::vector<Index> find_drivers(const Draft& draft, const Skeleton& skeleton,
                                              Diagnostics& diagnostics);

}  // namespace flounce
