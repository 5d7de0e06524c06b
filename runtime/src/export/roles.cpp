#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "assets/clips/clip_target.hpp"
#include "export/new_vrm.hpp"
#include "model/bone_names.hpp"
#include "model/bone_words.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce::exporting {
namespace {

/// In such a line VRM allows a role only with the one before it, so the bones move up into gaps.
void close_gaps(Humanoid& roles, const std::string& prefix,
                std::initializer_list<const char*> line) {
  const auto* free = line.begin();
  for (const char* part : line) {
    if (auto entry = roles.extract(prefix + part)) {
      roles[prefix + *free++] = entry.mapped();
    }
  }
}

/// The pair below the head that moves skin, and is named for the eyes and nothing else.
void add_eyes(const Model& model, Humanoid& roles) {
  const std::set<std::string> others{"l", "r", "left", "right", "j", "adj", "face", "def", "bone"};
  const auto is_eye = [&](const std::string& name) {
    std::vector<std::string> words = split_bone_name(name);
    std::erase_if(words, [&](const std::string& word) { return others.contains(word); });
    return name == "左目" || name == "右目" || words == std::vector<std::string>{"eye"};
  };
  const std::vector<float> skin = skin_weights(model);
  std::vector<Index> eyes;
  for (Index bone = 0; bone < model.bones.size(); ++bone) {
    if (skin[bone] > 0.0F && is_below(model, bone, roles.at("head")) &&
        is_eye(model.bones[bone].name)) {
      eyes.push_back(bone);
    }
  }
  if (eyes.size() == 2) {
    const std::vector<BoneFrame> rest = rest_frames(model);
    const glm::vec3 left =
        rest[roles.at("leftUpperLeg")].position - rest[roles.at("rightUpperLeg")].position;
    const bool is_first = glm::dot(rest[eyes[0]].position - rest[eyes[1]].position, left) > 0.0F;
    override_roles(roles,
                   {{"leftEye", eyes[is_first ? 0 : 1]}, {"rightEye", eyes[is_first ? 1 : 0]}});
  }
}

}  // namespace

Humanoid vrm_roles(const ModelFile& source, const Rig& rig, Diagnostics& diagnostics) {
  const Model& model = *source.model;
  Humanoid roles =
      ClipTarget{source, find_named_roles(rig.humanoid, BoneNames(model), diagnostics)}.roles(true);
  close_gaps(roles, "", {"spine", "chest", "upperChest"});
  for (const std::string& side : humanoid_sides) {
    close_gaps(roles, side + "Thumb", {"Metacarpal", "Proximal", "Distal"});
    for (const char* finger : {"Index", "Middle", "Ring", "Little"}) {
      close_gaps(roles, side + finger, {"Proximal", "Intermediate", "Distal"});
    }
  }
  std::vector<std::string> missing;
  for (const HumanoidRole& role : humanoid_roles()) {
    if ((role.is_required || role.name == "spine") && !roles.contains(role.name)) {
      missing.push_back(role.name);
    }
  }
  if (!missing.empty()) {
    diagnostics.error(
        "", fmt::format(R"(a VRM is a humanoid, and {}; a rig can name bones under "humanoid")",
                        roles.empty()
                            ? "the model's head, arms and legs were not all found"
                            : fmt::format("no bone was found for {}", fmt::join(missing, ", "))));
    return {};
  }
  if (!roles.contains("leftEye") || !roles.contains("rightEye")) {
    roles.erase("leftEye");
    roles.erase("rightEye");
    add_eyes(model, roles);
  }
  return roles;
}

}  // namespace flounce::exporting
