#pragma once

#include <filesystem>
#include <optional>

#include "document/document.hpp"

namespace flounce::editor {

/// Keeps unsaved work in a folder of its own, to offer it back after a crash. There is one copy for
/// each rig file, or for each model file whose rig has never been saved.
class Recovery {
 public:
  explicit Recovery(std::filesystem::path folder);

  /// Writes the present rig atomically, valid or not. With nothing unsaved, it discards instead.
  Diagnostics keep(const Document& document);

  /// Removes the copy, and those kept under the document's former names.
  void discard(const Document& document);

  /// The rig that was kept, unless the document already has it. A value that a rig file cannot
  /// hold, such as a negative mass, comes back as its default.
  [[nodiscard]] std::optional<Rig> find(const Document& document) const;

 private:
  [[nodiscard]] std::filesystem::path copy_of(const std::filesystem::path& rig_file,
                                              const Document& document) const;

  std::filesystem::path folder_;
};

}  // namespace flounce::editor
