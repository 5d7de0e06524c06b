#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "flounce/blueprint.hpp"
#include "flounce/source_map.hpp"

// Wigs, coats and the like, with rigs of their own. Plain values that own or share what they hold:
// any threads may read one while none writes it. The functions keep no argument, and may run on any
// threads at once.
namespace flounce {

struct ModelFile;

/// What is known of the body that a skeleton is for. Bones match by name without any of it.
struct Physique {
  /// Bones by VRM 1.0's humanoid roles, as many as there are. A rig's `humanoid` goes over these.
  std::map<std::string, Index> roles;
  /// Toward −Z, as a VRM 0.x does. It counts only where the bones do not show which way is front.
  bool faces_backward = false;
};

/// The roles that a file declares, or else those that its bones' names and shape tell, in a part of
/// a skeleton too. Needs the library flounce::assets.
[[nodiscard]] Physique find_physique(const ModelFile& file, const Rig& rig = {});

/// A model that holds a copy of some of a wearer's bones, and bones and meshes of its own.
struct Outfit {
  std::string name;  ///< Goes before its names. One that is taken already is numbered.
  std::shared_ptr<const Model> model;
  Rig rig;  ///< With its hulls' points. Names that the outfit lacks are the wearer's.
  Physique physique{};
  SourceMap source{};  ///< Gives diagnostics their file and line.

  /// Multiplies the size that is found for it, about each bone that it is merged into.
  float scale = 1.0F;
  glm::vec3 offset{0.0F};  ///< Moves it toward the wearer's left, top and front; m.
  /// For one with no bones of the body, such as a hat: the wearer's bone that its origin sits on.
  std::string bone{};

  /// What load_outfit read, for its terms and the files that it names; else empty.
  std::filesystem::path model_path{};
  std::shared_ptr<const ModelFile> model_file{};
};

/// Compiles the wearer with outfits merged into its model and its rig. The wearer's bones, morphs
/// and meshes keep their indices, and its parts their names; Blueprint::outfits tells where the
/// rest are. Give the result to Character::set_blueprint, and `wearer` again to take them off.
[[nodiscard]] Result<Blueprint> dress(const Blueprint& wearer, std::span<const Outfit> outfits,
                                      const Physique& physique = {});

}  // namespace flounce
