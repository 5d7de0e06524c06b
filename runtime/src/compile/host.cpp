#include "flounce/host.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "compile/blueprint_data.hpp"
#include "compile/named_files.hpp"
#include "flounce/rig_file.hpp"
#include "model/loose_mesh.hpp"
#include "rig/part_lists.hpp"

namespace flounce {
namespace {

/// Fills the arrays that a host may leave out, so that the rest can be validated. A normal of zero
/// is computed later.
void pad_arrays(Mesh& mesh) {
  if (mesh.normals.empty()) {
    mesh.normals.resize(mesh.positions.size(), glm::vec3(0.0F));
  }
  if (mesh.skin.empty() && mesh.influences.empty()) {
    mesh.skin = {{.bone = mesh.node}};
    mesh.influences_per_vertex = 1;
    mesh.influences.resize(mesh.positions.size(), {.weight = 1.0F});
  }
}

/// Takes a mesh that passes validate.
Mesh complete(Mesh mesh) {
  std::vector<std::vector<Influence>> weights;
  weights.reserve(mesh.positions.size());
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::span<const Influence> given = mesh.influences_of(vertex);
    weights.emplace_back(given.begin(), given.end());
  }
  mesh.influences.clear();
  return finish_mesh({std::move(mesh), std::move(weights)}, Welding::keep_numbering);
}

void require_node(const Mesh& mesh, Diagnostics& diagnostics) {
  if (mesh.node == no_index && !mesh.skin.empty() && mesh.skin.back().bone == no_index) {
    diagnostics.error(
        "", fmt::format("mesh {}: a vertex has no weight, and the mesh has no node to follow",
                        in_quotes(mesh.name)));
  }
}

/// `make(rig)` compiles what was read, once its hulls have been.
template <typename Make>
Result<Blueprint> compile_read(Result<RigFile> read, const std::filesystem::path& file,
                               const Make& make) {
  read_hulls(read, file);
  Result<Blueprint> result{.diagnostics = std::move(read.diagnostics)};
  if (!read.value) {
    return result;
  }
  Result<Blueprint> compiled = make(read->rig);
  read->source.report(std::move(compiled.diagnostics), result.diagnostics);
  if (!result.diagnostics.has_errors()) {
    result.value = std::move(compiled.value);
  }
  return result;
}

}  // namespace

Result<std::shared_ptr<const Model>> make_model(Model model) {
  Diagnostics diagnostics;
  for (Mesh& mesh : model.meshes) {
    pad_arrays(mesh);
    require_node(mesh, diagnostics);
  }
  if (diagnostics.empty()) {
    diagnostics = validate(model);
  }
  if (!diagnostics.has_errors()) {
    for (Mesh& mesh : model.meshes) {
      mesh = complete(std::move(mesh));
      require_node(mesh, diagnostics);
    }
  }
  if (diagnostics.has_errors()) {
    return {std::nullopt, std::move(diagnostics)};
  }
  return {std::make_shared<const Model>(std::move(model)), std::move(diagnostics)};
}

Result<Blueprint> compile_rig_file(const std::filesystem::path& file,
                                   std::shared_ptr<const Model> model) {
  return compile_read(read_rig(file), file,
                      [&](const Rig& rig) { return compile(rig, std::move(model)); });
}

Result<Blueprint> compile_rig_text(std::string_view text, std::shared_ptr<const Model> model,
                                   const std::filesystem::path& file) {
  return compile_read(parse_rig(text, to_utf8(file)), file,
                      [&](const Rig& rig) { return compile(rig, std::move(model)); });
}

Result<Blueprint> extend_blueprint(const Blueprint& blueprint, std::string_view text,
                                   const std::filesystem::path& file) {
  return compile_read(parse_rig(text, to_utf8(file)), file, [&](const Rig& more) {
    const BlueprintData& data = blueprint.data();
    Rig rig = data.rig;
    const PartOrigins origins = merge_into(rig, more);
    Result<Blueprint> compiled = compile_dressed(rig, data.model, data.outfits);
    Diagnostics found = take_diagnostics_of(origins, compiled.diagnostics);
    // The blueprint's own warnings were given when it was compiled, and its paths are not the
    // text's.
    for (const Diagnostic& each : compiled.diagnostics) {
      if (each.severity == Severity::error) {
        found.error("", fmt::format("in the blueprint's own {}: {}", each.path, each.message));
      }
    }
    return Result<Blueprint>{std::move(compiled.value), std::move(found)};
  });
}

}  // namespace flounce
