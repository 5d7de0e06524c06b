#include "flounce/rebase.hpp"

#include "flounce/files.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

void rebase(std::string& path, const fs::path& from, const fs::path& to) {
  const bool same_folder = !from.empty() && from.parent_path() == to.parent_path();
  if (!same_folder && !path.empty() && path.find("://") == std::string::npos) {
    path = path_from(to, resolve_path(from, path));
  }
}

}  // namespace

void rebase_paths(Rig& rig, const fs::path& from, const fs::path& to) {
  rebase(rig.schema, from, to);
  rebase(rig.model, from, to);
  for (Body& body : rig.bodies) {
    rebase(body.shape.file, from, to);
  }
}

void rebase_paths(Scene& scene, const fs::path& from, const fs::path& to) {
  rebase(scene.schema, from, to);
  for (SceneCharacter& character : scene.characters) {
    rebase(character.model, from, to);
    rebase(character.rig, from, to);
    for (SceneOutfit& outfit : character.outfits) {
      rebase(outfit.model, from, to);
      rebase(outfit.rig, from, to);
    }
    // Any other clip is one of the model's, by name.
    if (std::error_code absent; fs::is_regular_file(resolve_path(from, character.clip), absent)) {
      rebase(character.clip, from, to);
    }
  }
  for (SceneProp& prop : scene.props) {
    rebase(prop.shape.file, from, to);
  }
}

}  // namespace flounce
