#include "document/model_copies.hpp"

#include "document/paths.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

/// The same for a model and all its copies.
fs::path stem_of_copies(const fs::path& model) {
  const std::u8string stem = model.stem().u8string();
  return settled(model).parent_path() / (stem.substr(0, stem.rfind(u8"-bones")) + u8"-bones");
}

}  // namespace

ModelCopies::~ModelCopies() {
  for (const fs::path& copy : unsaved_) {
    std::error_code ignored;
    fs::remove(copy, ignored);
  }
}

Result<fs::path> ModelCopies::write(const fs::path& model, const std::string& extension,
                                    std::string_view bytes) {
  fs::path copy;
  std::error_code absent;
  for (int number = 1; number == 1 || fs::exists(fs::symlink_status(copy, absent)); ++number) {
    copy = stem_of_copies(model);
    copy += (number > 1 ? '-' + std::to_string(number) : "") + extension;
  }
  if (const Diagnostics found = write_whole(copy, bytes); found.has_errors()) {
    return {std::nullopt, found};
  }
  return {*unsaved_.insert(copy).first};
}

void ModelCopies::keep(const fs::path& copy) { unsaved_.erase(settled(copy)); }

}  // namespace flounce::editor
