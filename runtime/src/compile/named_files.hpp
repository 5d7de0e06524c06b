#pragma once

#include <filesystem>
#include <string>

#include "flounce/rig_file.hpp"

// The files that a rig or a scene names.
namespace flounce {

/// A pipe may never end. That is for the user to choose, and not for a file.
enum class NamedBy : bool { file, user };

/// Why there is no file to read there, with a near name if there is one; or "".
[[nodiscard]] std::string why_missing(const std::filesystem::path& file,
                                      NamedBy named_by = NamedBy::file);

[[nodiscard]] inline bool names_a_hull(const Shape& shape) {
  return shape.type == ShapeType::mesh && !shape.file.empty();
}

/// Reads the file of a mesh shape, which `naming_file` holds at the JSON `path`, into its points.
[[nodiscard]] Diagnostics read_hull(Shape& shape, const std::filesystem::path& naming_file,
                                    const std::string& path);

/// Likewise for every hull of a rig that has been read, if one has.
void read_hulls(Result<RigFile>& read, const std::filesystem::path& naming_file);

}  // namespace flounce
