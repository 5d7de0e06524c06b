#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "flounce/rig.hpp"
#include "flounce/source_map.hpp"

// Rigs as JSON. Results are the caller's, and any threads may read them. The functions keep no
// argument, and may run on any threads at once.
namespace flounce {

/// A rig as it was read.
struct RigFile {
  Rig rig;
  bool had_comments = false;  ///< Saving the rig would lose them.
  SourceMap source;           ///< Gives compile's diagnostics their file and line.
};

/// Reads and validates a rig from UTF-8 or UTF-16, with comments and trailing commas allowed.
/// A field with a mistake keeps its default and reading goes on, so there is a value unless the
/// text is not a JSON object or its version is too new. `file_name` is only for diagnostics.
[[nodiscard]] Result<RigFile> parse_rig(std::string_view bytes, const std::string& file_name = "");

/// As parse_rig. The files that the rig names are not opened.
[[nodiscard]] Result<RigFile> read_rig(const std::filesystem::path& file);

/// The rig's file, with fields in a fixed order. Defaults, and fields that are not in use, are left
/// out. A valid rig reads back equal in every field that is in use.
[[nodiscard]] std::string to_json(const Rig& rig);

/// Saves a rig. If it is not valid, or cannot be written whole, the file stays as it was.
[[nodiscard]] Diagnostics write_rig(const Rig& rig, const std::filesystem::path& file);

/// The rig format's JSON Schema, in draft 7.
[[nodiscard]] std::string rig_schema();

}  // namespace flounce
