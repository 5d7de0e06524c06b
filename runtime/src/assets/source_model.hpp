#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets/side_files.hpp"

namespace flounce {

/// A file may name the same data again and again. This many vertex offsets or the like, 1.2 GB,
/// is as far as a small one may grow.
inline constexpr std::size_t most_vectors = 100'000'000;

/// A file's contents, still in its own units and axes.
struct SourceModel {
  Model model;
  std::vector<Clip> clips;
  std::string format;
  std::optional<float> metres_per_unit;  ///< Nothing where the format has no unit.
  glm::vec3 up{0.0F, 1.0F, 0.0F};        ///< Along one axis.
  std::string embedded_physics;
  Rig embedded_rig;  ///< In metres already.
  Diagnostics import_warnings;
  Humanoid humanoid;
  std::map<std::string, Expression> expressions;
  /// In a VRM animation, the nodes whose keys stand for each expression and for the gaze.
  std::map<std::string, Index> expression_bones;
  Index gaze_bone = no_index;
  bool faces_backward = false;
  std::vector<std::filesystem::path> side_files;
  bool stands_on_floor = false;
  Licence licence;
};

[[nodiscard]] bool is_fbx(const std::filesystem::path& file, std::string_view bytes);

/// These throw BadFile.
[[nodiscard]] SourceModel read_fbx(const SideFiles& files, std::string_view bytes,
                                   Diagnostics& diagnostics);
[[nodiscard]] SourceModel read_gltf(const SideFiles& files, std::string_view bytes,
                                    const LoadOptions& options, Diagnostics& diagnostics);
[[nodiscard]] SourceModel read_with_assimp(const SideFiles& files, std::string_view bytes,
                                           Diagnostics& diagnostics);
[[nodiscard]] SourceModel read_assimp_scene(const SideFiles& files, const aiScene& scene,
                                            Diagnostics& diagnostics);
void check_bone_count(std::size_t count);

/// Old tools write names in the system's own code page, and do not say which that was.
void warn_of_lost_letters(const Model& model, Diagnostics& diagnostics);

/// A stored number that counts something of which there are `count`. Any other gives no_index.
[[nodiscard]] inline Index to_index(double number, std::size_t count = no_index) {
  return number >= 0.0 && number < static_cast<double>(count) ? static_cast<Index>(number)
                                                              : no_index;
}

/// The index in `list` that `places` has for the key. A new key appends `make()` to the list.
template <typename Key, typename Item, typename Make>
Index index_or_add(std::map<Key, Index>& places, const Key& key, std::vector<Item>& list,
                   const Make& make) {
  const auto [entry, is_new] = places.try_emplace(key, static_cast<Index>(list.size()));
  if (is_new) {
    list.push_back(make());
  }
  return entry->second;
}

}  // namespace flounce
