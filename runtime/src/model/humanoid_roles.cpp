#include "model/humanoid_roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "model/bone_names.hpp"

namespace flounce {
namespace {

std::vector<HumanoidRole> make_humanoid_roles() {
  std::vector<HumanoidRole> roles{
      {"hips", "", true},      {"spine", "hips"},      {"chest", "spine"},
      {"upperChest", "chest"}, {"neck", "upperChest"}, {"head", "neck", true},
      {"leftEye", "head"},     {"rightEye", "head"},   {"jaw", "head"}};
  const auto add_chain = [&](std::string parent, const std::string& prefix,
                             std::initializer_list<const char*> parts, bool is_required) {
    for (const char* part : parts) {
      roles.push_back({prefix + part, parent, is_required});
      parent = roles.back().name;
    }
  };
  for (const std::string side : {"left", "right"}) {
    add_chain("hips", side, {"UpperLeg", "LowerLeg", "Foot"}, true);
    add_chain(side + "Foot", side, {"Toes"}, false);
    add_chain("upperChest", side, {"Shoulder"}, false);
    add_chain(side + "Shoulder", side, {"UpperArm", "LowerArm", "Hand"}, true);
    add_chain(side + "Hand", side + "Thumb", {"Metacarpal", "Proximal", "Distal"}, false);
    for (const char* finger : {"Index", "Middle", "Ring", "Little"}) {
      add_chain(side + "Hand", side + finger, {"Proximal", "Intermediate", "Distal"}, false);
    }
  }
  return roles;
}

std::string role_path(const std::string& role) { return "humanoid." + role; }

}  // namespace

std::span<const HumanoidRole> humanoid_roles() {
  static const std::vector<HumanoidRole> roles = make_humanoid_roles();
  return roles;
}

void check_role_names(const std::map<std::string, std::string>& humanoid,
                      Diagnostics& diagnostics) {
  for (const auto& [role, bone] : humanoid) {
    if (std::ranges::count(humanoid_roles(), role, &HumanoidRole::name) == 0) {
      std::vector<std::string> names;
      std::ranges::transform(humanoid_roles(), std::back_inserter(names), &HumanoidRole::name);
      diagnostics.error(role_path(role), fmt::format("no humanoid role {}{}", in_quotes(role),
                                                     did_you_mean(role, names)));
    }
  }
}

std::map<std::string, Index> find_named_roles(const std::map<std::string, std::string>& humanoid,
                                              const BoneNames& bones, Diagnostics& diagnostics) {
  std::map<std::string, Index> roles;
  std::map<Index, std::string> role_by_bone;
  for (const HumanoidRole& role : humanoid_roles()) {
    const auto named = humanoid.find(role.name);
    if (named == humanoid.end() || named->second.empty()) {
      continue;
    }
    const Index bone = bones.find(named->second, role_path(role.name), diagnostics);
    if (bone == no_index) {
      continue;
    }
    if (const auto [first, is_new] = role_by_bone.emplace(bone, role.name); is_new) {
      roles[role.name] = bone;
    } else {
      diagnostics.error(role_path(role.name),
                        fmt::format("{} already has the role {}", in_quotes(named->second),
                                    in_quotes(first->second)));
    }
  }
  return roles;
}

void override_roles(std::map<std::string, Index>& roles,
                    const std::map<std::string, Index>& named) {
  for (const auto& [role, bone] : named) {
    std::erase_if(roles, [taken = bone](const auto& other) { return other.second == taken; });
    roles[role] = bone;
  }
}

}  // namespace flounce
