#pragma once

#include <algorithm>
#include <string>

#include "flounce/blueprint.hpp"
#include "flounce/controls.hpp"

namespace flounce::stress {

/// Where the rig's JSON gives a part of its blueprint, such as `strands[2]`. For what a body chain
/// wrote out, it is the chain.
[[nodiscard]] std::string path_of(const Rig& rig, const Blueprint& blueprint, Part part);

// The entries themselves, which must exist. For what a chain wrote out, they are its templates.

[[nodiscard]] Body& body_named(Rig& rig, const std::string& name);
[[nodiscard]] Constraint& constraint_like(Rig& rig, const Constraint& compiled);

template <typename Value>
[[nodiscard]] Value& entry_named(std::vector<Value>& list, const std::string& name) {
  return *std::ranges::find(list, name, &Value::name);
}

}  // namespace flounce::stress
