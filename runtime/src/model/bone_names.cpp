#include "model/bone_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flounce {

BoneNames::BoneNames(const Model& model) : model_(&model) {
  for (Index bone = 0; bone < model.bones.size(); ++bone) {
    by_name_[model.bones[bone].name].push_back(bone);
  }
  name_uniquely();
}

// Names that clash each take one more ancestor, round by round. Twins that no path tells apart are
// numbered in the model's order: `Tip#1`, `Tip#2`.
void BoneNames::name_uniquely() {
  constexpr int longest_path = 32;
  const std::vector<Bone>& bones = model_->bones;
  unique_names_.resize(bones.size());
  struct Candidate {
    Index bone;
    Index top;
    std::string path;
  };
  std::vector<Candidate> clashing;
  clashing.reserve(bones.size());
  for (Index bone = 0; bone < bones.size(); ++bone) {
    clashing.push_back({bone, bone, bones[bone].name});
  }
  for (int round = 0; round < longest_path && !clashing.empty(); ++round) {
    std::unordered_map<std::string, int> uses;
    for (const Candidate& candidate : clashing) {
      ++uses[candidate.path];
    }
    std::vector<Candidate> longer;
    for (const auto& [bone, top, path] : clashing) {
      if (uses[path] == 1 && !path.empty() && by_unique_name_.emplace(path, bone).second) {
        unique_names_[bone] = path;
      } else if (const Index parent = bones[top].parent; parent != no_index) {
        longer.push_back({bone, parent, fmt::format("{}/{}", bones[parent].name, path)});
      }
    }
    clashing = std::move(longer);
  }
  std::unordered_map<std::string_view, int> twins;
  for (Index bone = 0; bone < bones.size(); ++bone) {
    while (unique_names_[bone].empty()) {
      std::string numbered = fmt::format("{}#{}", bones[bone].name, ++twins[bones[bone].name]);
      if (by_unique_name_.emplace(numbered, bone).second) {
        unique_names_[bone] = std::move(numbered);
      }
    }
  }
}

bool BoneNames::path_ends_at(std::string_view path, Index bone) const {
  for (; bone != no_index; bone = model_->bones[bone].parent) {
    const std::string& name = model_->bones[bone].name;
    if (path == name) {
      return true;
    }
    if (!path.ends_with('/' + name)) {
      return false;
    }
    path.remove_suffix(name.size() + 1);
  }
  return false;
}

// A name may itself hold a slash, so every tail of the path is tried as the bone's own name.
std::vector<Index> BoneNames::matches(std::string_view name) const {
  std::vector<Index> found;
  for (std::size_t start = 0; start != std::string_view::npos;) {
    if (const auto named = by_name_.find(name.substr(start)); named != by_name_.end()) {
      std::ranges::copy_if(named->second, std::back_inserter(found),
                           [&](Index bone) { return path_ends_at(name, bone); });
    }
    const std::size_t slash = name.find('/', start);
    start = slash == std::string_view::npos ? slash : slash + 1;
  }
  return found;
}

Index BoneNames::find(std::string_view name, const std::string& json_path,
                      Diagnostics& diagnostics) const {
  if (const auto unique = by_unique_name_.find(std::string(name));
      unique != by_unique_name_.end()) {
    return unique->second;
  }
  const std::vector<Index> found = matches(name);
  if (found.size() == 1) {
    return found.front();
  }
  if (found.empty()) {
    diagnostics.error(
        json_path, fmt::format("no bone {}{}", in_quotes(name), did_you_mean(name, unique_names_)));
    return no_index;
  }
  constexpr std::size_t most_listed = 12;
  std::string message = fmt::format("bone {} is ambiguous; write one of ", in_quotes(name));
  for (std::size_t i = 0; i < std::min(found.size(), most_listed); ++i) {
    message += (i > 0 ? ", " : "") + in_quotes(unique_names_[found[i]]);
  }
  diagnostics.error(json_path, message + (found.size() > most_listed ? ", ..." : ""));
  return no_index;
}

Result<Index> find_bone(const Model& model, std::string_view name) {
  Result<Index> result;
  if (const Index bone = BoneNames(model).find(name, "", result.diagnostics); bone != no_index) {
    result.value = bone;
  }
  return result;
}

std::vector<std::string> unique_bone_names(const Model& model) {
  return BoneNames(model).unique_names();
}

}  // namespace flounce
