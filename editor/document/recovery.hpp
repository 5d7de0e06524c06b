#pragma once

#include <filesystem>
#include <optional>

#include "document/document.hpp"

namespace flounce::editor {

/// Keeps unsaved work in a folder of its own, to offer it back after a crash. There is one copy for
/// each rig or scene file, or for each model file where those have never been saved.
class Recovery {
 public:
  explicit Recovery(std::filesystem::path folder);

  /// Writes the rig and the scene atomically, valid or not. One that is saved is discarded instead.
  Diagnostics keep(const Document& document);

  /// Removes the copies, and those kept under the document's former names.
  void discard(const Document& document);

  /// The rig that was kept, unless the document already has it. A value that a rig file cannot
  /// hold, such as a negative mass, comes back as its default.
  [[nodiscard]] std::optional<Rig> find(const Document& document) const;
  [[nodiscard]] std::optional<Scene> find_scene(const Document& document) const;

 private:
  void discard(const Document& document, FileKind kind);
  [[nodiscard]] std::filesystem::path copy_of(const std::filesystem::path& file, FileKind kind,
                                              const Document& document) const;

  std::filesystem::path folder_;
};

}  // namespace flounce::editor
