#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "flounce/character.hpp"

// All that a host with its own loader needs; it links flounce::core, and no Assimp. Lengths are in
// metres. Results belong to the caller, and these may be called on any threads at once.
namespace flounce {

/// Checks a model that was filled from the host's arrays, and completes its meshes: missing normals
/// are computed and weights are made to add up to 1. A vertex with no weight follows the mesh's
/// node, which is then added to the end of its skin. Vertices keep their order.
[[nodiscard]] Result<std::shared_ptr<const Model>> make_model(Model model);

/// Reads a rig and the hulls that it names, and compiles it. Every mistake is reported with its
/// file and line, and there is a value only if none is an error. The rig's own `model` and
/// `modelScale` are not used.
[[nodiscard]] Result<Blueprint> compile_rig_file(const std::filesystem::path& file,
                                                 std::shared_ptr<const Model> model);

/// Likewise from a rig's JSON. `file` is not opened: it names the text in diagnostics, and hulls
/// are found from its folder.
[[nodiscard]] Result<Blueprint> compile_rig_text(std::string_view text,
                                                 std::shared_ptr<const Model> model,
                                                 const std::filesystem::path& file = "rig");

/// Compiles a blueprint's rig with the parts in more JSON added, as merge_rigs in rig_merge.hpp
/// adds them. They may name the blueprint's own parts. `file` is as above.
[[nodiscard]] Result<Blueprint> extend_blueprint(const Blueprint& blueprint, std::string_view text,
                                                 const std::filesystem::path& file = "rig");

}  // namespace flounce
