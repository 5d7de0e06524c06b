#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "flounce/diagnostics.hpp"

namespace flounce::editor {

/// The changed copies of a model that a document has written. Undo needs them all while it is open.
/// When it closes, those go that no saved file has named.
class ModelCopies {
 public:
  ModelCopies() = default;
  ModelCopies(const ModelCopies&) = delete;
  ModelCopies& operator=(const ModelCopies&) = delete;
  ~ModelCopies();

  /// Writes one beside the model, under a name that no file has, such as `belle-bones-2.glb`.
  [[nodiscard]] Result<std::filesystem::path> write(const std::filesystem::path& model,
                                                    const std::string& extension,
                                                    std::string_view bytes);

  void keep(const std::filesystem::path& copy);

 private:
  std::set<std::filesystem::path> unsaved_;
};

}  // namespace flounce::editor
