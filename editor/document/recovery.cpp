#include "document/recovery.hpp"

#include <cstdint>

#include "document/paths.hpp"
#include "flounce/files.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

/// FNV-1a. Unlike std::hash, it is the same from one build to the next.
std::uint64_t lasting_hash(const std::u8string& text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char8_t byte : text) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
  return hash;
}

}  // namespace

Recovery::Recovery(fs::path folder) : folder_(std::move(folder)) {}

fs::path Recovery::copy_of(const fs::path& rig_file, const Document& document) const {
  const fs::path owner = settled(rig_file.empty() ? document.model_file() : rig_file);
  return folder_ / (std::to_string(lasting_hash(owner.generic_u8string())) + ".rig.json");
}

Diagnostics Recovery::keep(const Document& document) {
  if (!document.modified()) {
    discard(document);
    return {};
  }
  std::error_code ignored;  // Opening the file gives the cause.
  fs::create_directories(folder_, ignored);
  Result<OutputFile> output = OutputFile::open(copy_of(document.file(), document));
  if (!output) {
    return output.diagnostics;
  }
  output->write(to_json(document.rig()));
  return output->commit();
}

void Recovery::discard(const Document& document) {
  std::error_code ignored;
  fs::remove(copy_of(document.file(), document), ignored);
  for (const fs::path& former : document.former_files()) {
    fs::remove(copy_of(former, document), ignored);
  }
}

std::optional<Rig> Recovery::find(const Document& document) const {
  Result<RigFile> kept = read_rig(copy_of(document.file(), document));
  if (!kept.value || to_json(kept->rig) == to_json(document.rig())) {
    return std::nullopt;
  }
  load_hulls(kept->rig, document.file());
  return std::move(kept->rig);
}

}  // namespace flounce::editor
