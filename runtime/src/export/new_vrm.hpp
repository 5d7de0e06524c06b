#pragma once

#include "assets/clips/humanoid.hpp"
#include "bake/spring_writer.hpp"
#include "fit/vrm_losses.hpp"

// Making a VRM 1.0 of a humanoid's glTF. What changes the file throws BadFile.
namespace flounce::exporting {

using fitting::Losses;

/// The model's bones in VRM 1.0's roles. Reports those that it requires and the model lacks.
[[nodiscard]] Humanoid vrm_roles(const ModelFile& source, const Rig& rig, Diagnostics& diagnostics);

/// VRMC_vrm's `meta`. `own` are the model's terms. Reports what is missing or unknown in `given`.
[[nodiscard]] GltfJson vrm_meta(const Licence& given, const Licence& own,
                                const std::filesystem::path& model, Diagnostics& diagnostics);

/// A humanoid on its way to being a VRM.
struct Conversion {
  const ModelFile& source;
  const Humanoid& roles;
  const std::map<std::string, std::string>& named_roles;  ///< As in Rig::humanoid.
  const Blueprint& rig;                                   ///< As it was before it became springs.
  FigureFile& file;
  Losses& losses;
};

/// A parent for each node, or no_node, such that the roles hang as VRM requires and whatever
/// followed one by a rule follows it still. Adds node constraints for the rules that need them.
[[nodiscard]] std::vector<std::size_t> plan_hierarchy(const Conversion& conversion);

/// Gives the nodes those parents, and stands them in VRM's T-pose, in metres and with no scale.
/// `before` is the file as it was.
[[nodiscard]] FrozenPose freeze_t_pose(const Conversion& conversion, const GltfDocument& before,
                                       std::span<const std::size_t> parents);

/// Writes compressed and quantised vertices as floats, on four bones each, as every app reads them.
void unpack_meshes(const GltfDocument& before, Glb& glb, Losses& losses);

/// Shades MMD's materials with MToon.
void add_toon_shading(const Model& model, Glb& glb, Losses& losses);

/// VRMC_vrm's `expressions`: the presets that the morphs' names tell, and each morph by itself.
[[nodiscard]] GltfJson vrm_expressions(const ModelFile& source, const FigureFile& file);

/// Does all of that, and adds VRMC_vrm.
[[nodiscard]] FrozenPose make_vrm(const Conversion& conversion, GltfJson meta);

}  // namespace flounce::exporting
