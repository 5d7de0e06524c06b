#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "flounce/model.hpp"

namespace flounce {

/// Looks up many bones of one model, which must outlive it.
class BoneNames {
 public:
  explicit BoneNames(const Model& model);

  /// The bone of that name or path; else no_index, and an error at `json_path`.
  Index find(std::string_view name, const std::string& json_path, Diagnostics& diagnostics) const;

  /// The bone's name, or the shortest path that tells it apart.
  [[nodiscard]] const std::string& unique_name(Index bone) const { return unique_names_[bone]; }
  [[nodiscard]] const std::vector<std::string>& unique_names() const { return unique_names_; }

 private:
  [[nodiscard]] bool path_ends_at(std::string_view path, Index bone) const;
  [[nodiscard]] std::vector<Index> matches(std::string_view name) const;
  void name_uniquely();

  const Model* model_;
  std::unordered_map<std::string_view, std::vector<Index>> by_name_;
  std::vector<std::string> unique_names_;
  std::unordered_map<std::string, Index> by_unique_name_;
};

}  // namespace flounce
