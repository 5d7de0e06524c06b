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

fs::path Recovery::copy_of(const fs::path& file, FileKind kind, const Document& document) const {
  const fs::path owner = settled(file.empty() ? document.opened_model() : file);
  return folder_ / (std::to_string(lasting_hash(owner.generic_u8string())) +
                    (kind == FileKind::rig ? ".rig.json" : ".scene.json"));
}

Diagnostics Recovery::keep(const Document& document) {
  Diagnostics diagnostics;
  for (const FileKind kind : {FileKind::rig, FileKind::scene}) {
    if (!document.modified(kind)) {
      discard(document, kind);
      continue;
    }
    std::error_code ignored;  // Opening the file gives the cause.
    fs::create_directories(folder_, ignored);
    diagnostics.append(
        write_whole(copy_of(document.file(kind), kind, document),
                    kind == FileKind::rig ? to_json(document.rig()) : to_json(document.scene())));
  }
  return diagnostics;
}

void Recovery::discard(const Document& document) {
  discard(document, FileKind::rig);
  discard(document, FileKind::scene);
}

void Recovery::discard(const Document& document, FileKind kind) {
  std::error_code ignored;
  fs::remove(copy_of(document.file(kind), kind, document), ignored);
  for (const fs::path& former : document.former_files(kind)) {
    fs::remove(copy_of(former, kind, document), ignored);
  }
}

std::optional<Scene> Recovery::find_scene(const Document& document) const {
  Result<SceneFile> kept =
      read_scene(copy_of(document.file(FileKind::scene), FileKind::scene, document));
  if (!kept.value || kept->scene.characters.empty() ||
      to_json(kept->scene) == to_json(document.scene())) {
    return std::nullopt;
  }
  return std::move(kept->scene);
}

std::optional<Rig> Recovery::find(const Document& document) const {
  Result<RigFile> kept = read_rig(copy_of(document.file(), FileKind::rig, document));
  if (!kept.value || to_json(kept->rig) == to_json(document.rig())) {
    return std::nullopt;
  }
  load_hulls(kept->rig, document.file());
  return std::move(kept->rig);
}

}  // namespace flounce::editor
