#pragma once

#include <map>
#include <span>
#include <string>

#include "flounce/diagnostics.hpp"
#include "flounce/index.hpp"

namespace flounce {

class BoneNames;

struct HumanoidRole {
  std::string name;          ///< As in VRM 1.0, such as `leftUpperArm`.
  std::string parent;        ///< Empty for the hips.
  bool is_required = false;  ///< A skeleton without it is no humanoid.
};

/// Parents come before their children.
[[nodiscard]] std::span<const HumanoidRole> humanoid_roles();

/// The bones that a rig's `humanoid` names. An unknown bone, or one in two roles, is an error at
/// `humanoid.ROLE`, and is left out.
[[nodiscard]] std::map<std::string, Index> find_named_roles(
    const std::map<std::string, std::string>& humanoid, const BoneNames& bones,
    Diagnostics& diagnostics);

/// Reports each key that is not a role, at that key's path under `humanoid`.
void check_role_names(const std::map<std::string, std::string>& humanoid, Diagnostics& diagnostics);

/// Gives each of `named` its bone, and takes that bone out of any other role.
void override_roles(std::map<std::string, Index>& roles, const std::map<std::string, Index>& named);

}  // namespace flounce
