#include "flounce/host.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "compile/named_files.hpp"
#include "flounce/rig_file.hpp"
#include "model/loose_mesh.hpp"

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

Result<Blueprint> compile_read(Result<RigFile> read, const std::filesystem::path& file,
                               std::shared_ptr<const Model> model) {
  Result<Blueprint> result{.diagnostics = std::move(read.diagnostics)};
  if (!read.value) {
    return result;
  }
  for (std::size_t i = 0; i < read->rig.bodies.size(); ++i) {
    if (Shape& shape = read->rig.bodies[i].shape; names_a_hull(shape)) {
      read->source.report(read_hull(shape, file, indexed("bodies", i) + ".shape"),
                          result.diagnostics);
    }
  }
  Result<Blueprint> compiled = compile(read->rig, std::move(model));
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
  return compile_read(read_rig(file), file, std::move(model));
}

Result<Blueprint> compile_rig_text(std::string_view text, std::shared_ptr<const Model> model,
                                   const std::filesystem::path& file) {
  return compile_read(parse_rig(text, to_utf8(file)), file, std::move(model));
}

}  // namespace flounce
