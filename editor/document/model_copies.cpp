#include "document/model_copies.hpp"

#include "flounce/files.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

/// The same for a model and all its copies.
fs::path stem_of_copies(const fs::path& model) {
  const std::u8string stem = model.stem().u8string();
  return settled(model).parent_path() / (stem.substr(0, stem.rfind(u8"-bones")) + u8"-bones");
}

}  // namespace

bool is_copy_of(const fs::path& copy, const fs::path& model) {
  return copy.stem().u8string().find(u8"-bones") != std::u8string::npos && !model.empty() &&
         stem_of_copies(copy) == stem_of_copies(model);
}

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
  Result<OutputFile> output = OutputFile::open(copy);
  if (output) {
    output->write(bytes);
    output.diagnostics.append(output->commit());
  }
  if (output.diagnostics.has_errors()) {
    return {std::nullopt, output.diagnostics};
  }
  return {*unsaved_.insert(copy).first};
}

void ModelCopies::keep(const fs::path& copy) { unsaved_.erase(settled(copy)); }

}  // namespace flounce::editor
