#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "flounce/diagnostics.hpp"

namespace flounce {

/// The path of a diagnostic about a file that is not allowed, after BakeOptions::allowed_folders.
inline constexpr const char* allowed_folders_path = "allowedFolders";

/// Where a bake or an export may copy from. A model can name any file on the machine, and the copy
/// is made to be handed on. A file counts as lying where its links lead.
class AllowedFolders {
 public:
  /// The folder of `owner`, and those that the user gave. A model built in memory has no folder.
  AllowedFolders(const std::filesystem::path& owner, std::span<const std::filesystem::path> given);

  /// Whether the file exists, and lies under none of the folders.
  [[nodiscard]] bool forbid(const std::filesystem::path& file) const;

  /// Whether the file lies under a folder that the user gave.
  [[nodiscard]] bool were_given_for(const std::filesystem::path& file) const;

  /// The cause for a forbidden file, which names the folder to allow.
  [[nodiscard]] std::string explain(const std::filesystem::path& file) const;

 private:
  std::filesystem::path owner_;
  std::vector<std::filesystem::path> given_;
};

/// An error for each path that is not a folder.
void check_allowed_folders(std::span<const std::filesystem::path> folders,
                           Diagnostics& diagnostics);

/// An error for each of the files that `owner` reads, and that lies outside the allowed folders.
void check_side_files(const std::filesystem::path& owner,
                      std::span<const std::filesystem::path> files,
                      std::span<const std::filesystem::path> allowed, Diagnostics& diagnostics);

/// Warns that `what`, such as `the texture "a.png"`, stays out of the output.
void warn_held_back(const std::string& what, const std::string& cause, Diagnostics& diagnostics);

}  // namespace flounce
