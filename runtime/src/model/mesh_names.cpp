#include "model/mesh_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace flounce {

std::vector<Index> find_meshes(const Model& model, const BoneNames& bone_names,
                               const MeshNames& names, const std::string& path,
                               Diagnostics& diagnostics) {
  std::vector<Index> meshes(model.meshes.size());
  std::iota(meshes.begin(), meshes.end(), Index{0});
  // Keeps the meshes for which `names_of` lists `name`, and says whether any is left.
  const auto keep_named = [&](const std::string& key, const std::string& name,
                              const std::string& where, const auto& names_of) {
    if (name.empty()) {
      return true;
    }
    std::vector<std::string> known;
    std::erase_if(meshes, [&](Index mesh) {
      const std::vector<std::string> own = names_of(model.meshes[mesh]);
      known.insert(known.end(), own.begin(), own.end());
      return std::ranges::count(own, name) == 0;
    });
    if (meshes.empty()) {
      diagnostics.error(
          fmt::format("{}.{}", path, key),
          fmt::format("no {} {}{}{}", key, in_quotes(name), where, did_you_mean(name, known)));
    }
    return !meshes.empty();
  };
  const auto names_of_mesh = [&](const Mesh& mesh) {
    return mesh.node == no_index ? std::vector{mesh.name}
                                 : std::vector{mesh.name, model.bones[mesh.node].name,
                                               bone_names.unique_name(mesh.node)};
  };
  const auto names_of_material = [&](const Mesh& mesh) {
    return mesh.material == no_index ? std::vector<std::string>{}
                                     : std::vector{model.materials[mesh.material].name};
  };
  if (keep_named("mesh", names.mesh, "", names_of_mesh)) {
    keep_named("material", names.material,
               names.mesh.empty() ? "" : " on mesh " + in_quotes(names.mesh), names_of_material);
  }
  return meshes;
}

}  // namespace flounce
