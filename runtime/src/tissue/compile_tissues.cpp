#include "tissue/compile_tissues.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/text.hpp"
#include "collision/collider_names.hpp"
#include "flounce/limits.hpp"
#include "model/mesh_names.hpp"
#include "model/rest_skin.hpp"
#include "tissue/layout.hpp"

namespace flounce {
namespace {

/// Compiles one tissue, and reports all its mistakes.
class TissueCompiler {
 public:
  TissueCompiler(const CompileInput<Tissue>& source, std::span<const Index> cloth_meshes,
                 std::size_t index, Diagnostics& diagnostics)
      : source_(source),
        cloth_meshes_(cloth_meshes),
        model_(source.model),
        tissue_(source.parts[index]),
        path_(source.json_paths[index]),
        diagnostics_(diagnostics) {}

  /// Gives the vertices that it moves, or none after a mistake.
  std::vector<SoftVertex> compile(TissueLayout& layout) {
    layout.bodies = find_colliders(tissue_.colliders, source_.bodies, path_, diagnostics_);
    layout.allows_rest_overlap = !tissue_.colliders.has_value();
    const CenterPlace center = find_center();
    const std::optional<Region> region = find_region();
    if (!region) {
      return {};
    }
    const Spread spread = std::visit(
        [&](const auto& joints) { return spread_joints(*region, joints); }, tissue_.joints);
    std::vector<SoftVertex> vertices;
    if (!spread.positions.empty()) {
      SkinBinder binder(model_, source_.rest, region->skin(), layout.bones);
      lay_out_joints(*region, spread, center, binder, layout);
      if (clothed_) {
        SkinBinder outer(model_, source_.rest, clothed_->skin(), layout.bones);
        vertices = lay_out_vertices(model_, *clothed_, spread, outer, layout);
      } else {
        vertices = lay_out_vertices(model_, *region, spread, binder, layout);
      }
    }
    if (!source_.graph.bodies.empty()) {
      layout.carriers = find_carriers(source_.graph, layout.bones);
    }
    if (vertices.empty()) {
      report_empty(*region);
    }
    return vertices;
  }

 private:
  void error(const std::string& key, std::string message) {
    diagnostics_.error(path_ + "." + key, std::move(message));
  }

  Index find_bone(const std::string& name, const std::string& key) {
    return source_.names.find(name, path_ + "." + key, diagnostics_);
  }

  /// A position in metres along a bone's axes, in rest space; nothing if there is no such bone.
  std::optional<CenterPlace> locate(const std::string& name, const glm::vec3& position,
                                    const std::string& key) {
    if (name.empty()) {
      return CenterPlace{position};
    }
    const Index bone = find_bone(name, key);
    if (bone == no_index) {
      return std::nullopt;
    }
    const BoneFrame& rest = source_.rest[bone];
    return CenterPlace{rest.point(to_bone_units(rest, position)), bone};
  }

  CenterPlace find_center() {
    const std::optional<TissueCenter>& center = tissue_.center;
    return center ? locate(center->bone, center->position, "center.bone").value_or(CenterPlace{})
                  : CenterPlace{};
  }

  [[nodiscard]] std::vector<bool> find_carriers(const PoseGraph& graph,
                                                std::span<const BoundBone> bones) const {
    std::vector<bool> carriers(graph.bodies.size());
    std::vector<bool> seen(model_.bones.size());
    for (const BoundBone& bound : bones) {
      for (Index bone = bound.bone; bone != no_index && !seen[bone];
           bone = model_.bones[bone].parent) {
        seen[bone] = true;
        if (const Index driver = graph.driver_of_bone[bone]; driver != no_index) {
          carriers[driver] = true;
        }
      }
    }
    for (const IndexRange& island : graph.islands) {
      const std::ranges::subrange own(carriers.begin() + island.begin,
                                      carriers.begin() + island.end);
      std::fill(own.begin(), own.end(), std::ranges::count(own, true) > 0);
    }
    return carriers;
  }

  std::optional<Region> find_region() {
    if (model_.meshes.empty()) {
      error("region", "the region is empty: the model has no mesh");
      return std::nullopt;
    }
    const std::vector<Index> meshes =
        find_meshes(model_, source_.names, {tissue_.mesh, tissue_.material}, path_, diagnostics_);
    const TissueRegion& given = tissue_.region;
    std::vector<Index> bones;
    bones.reserve(given.bones.size());
    for (const std::string& name : given.bones) {
      bones.push_back(find_bone(name, indexed("region.bones", bones.size())));
    }
    const std::optional<glm::vec3> middle =
        locate(given.bone, given.position, "region.bone").value_or(CenterPlace{}).position;
    if (meshes.empty() || !middle || std::ranges::count(bones, no_index) > 0) {
      return std::nullopt;
    }
    // Joints are spread over the flesh alone. Cloth that lies on it only goes along.
    std::vector<Index> bare = meshes;
    std::erase_if(bare, [&](Index mesh) { return std::ranges::count(cloth_meshes_, mesh) > 0; });
    Region whole = region_on(meshes, bones, *middle);
    if (!bare.empty() && bare != meshes) {
      if (Region flesh = region_on(bare, bones, *middle); flesh.has_skin()) {
        clothed_ = std::move(whole);
        return flesh;
      }
    }
    return whole;
  }

  [[nodiscard]] Region region_on(std::span<const Index> meshes, std::span<const Index> bones,
                                 const glm::vec3& middle) const {
    RestSkin skin = rest_skin(model_, source_.rest, meshes);
    Region region = bones.empty() ? Region(std::move(skin), middle, tissue_.region.radius)
                                  : Region(std::move(skin), model_, bones);
    std::vector<Index> others;
    for (Index mesh = 0; mesh < model_.meshes.size(); ++mesh) {
      if (!std::ranges::binary_search(meshes, mesh)) {
        others.push_back(mesh);
      }
    }
    if (!others.empty()) {
      region.hold_seams(rest_skin(model_, source_.rest, others).positions);
    }
    return region;
  }

  void report_empty(const Region& region) {
    if (!tissue_.region.bones.empty()) {
      error("region", "the region is empty: no skin is weighted to its bones");
      return;
    }
    float nearest = std::numeric_limits<float>::infinity();
    for (const glm::vec3& position : region.skin().positions) {
      nearest = std::min(nearest, glm::distance(position, region.middle()));
    }
    error("region", fmt::format("the region is empty: its radius is {} m, and the nearest vertex "
                                "is {} m from its middle",
                                to_text(region.radius()), to_text(nearest)));
  }

  const CompileInput<Tissue>& source_;
  std::span<const Index> cloth_meshes_;
  const Model& model_;
  const Tissue& tissue_;
  const std::string& path_;
  Diagnostics& diagnostics_;
  std::optional<Region> clothed_;  ///< The region with the cloth over it, if there is any.
};

bool within_limit(const CompileInput<Tissue>& source, Diagnostics& diagnostics) {
  std::size_t total = 0;
  for (std::size_t index = 0; index < source.parts.size(); ++index) {
    const auto& joints = source.parts[index].joints;
    const int* count = std::get_if<int>(&joints);
    total += count != nullptr ? static_cast<std::size_t>(*count) : std::get<1>(joints).size();
    if (total > limits::soft_joints) {
      diagnostics.error(source.json_paths[index] + ".joints",
                        fmt::format("this brings the rig to {} soft joints; the limit is {}", total,
                                    limits::soft_joints));
      return false;
    }
  }
  return true;
}

/// Gives each soft mesh its range of the output, and each lane its entry. Where tissues overlap
/// they share the vertex, so that a poke there goes no deeper than elsewhere.
void assign_outputs(const Model& model, std::span<const std::vector<SoftVertex>> tissues,
                    TissueBlueprint& blueprint) {
  blueprint.outputs.resize(model.meshes.size());
  std::vector<float> fades;
  std::vector<bool> taken;
  for (const std::vector<SoftVertex>& vertices : tissues) {
    for (const auto& [mesh, index, fade] : vertices) {
      OutputRange& range = blueprint.outputs[mesh];
      if (range.count == 0) {
        range = {fades.size(), model.meshes[mesh].positions.size()};
        fades.resize(range.first + range.count);
        taken.resize(fades.size());
      }
      blueprint.overlapping = blueprint.overlapping || taken[range.first + index];
      if (!taken[range.first + index]) {
        range.soft_vertices.push_back(index);
      }
      taken[range.first + index] = true;
      fades[range.first + index] += fade;
    }
  }
  blueprint.output_count = fades.size();
  for (OutputRange& range : blueprint.outputs) {
    std::ranges::sort(range.soft_vertices);
  }
  for (std::size_t tissue = 0; tissue < tissues.size(); ++tissue) {
    std::vector<VertexBlock>& blocks = blueprint.tissues[tissue].vertices;
    blocks.back().output.fill(static_cast<Index>(blueprint.output_count));
    for (std::size_t position = 0; position < tissues[tissue].size(); ++position) {
      const SoftVertex& vertex = tissues[tissue][position];
      const std::size_t output = blueprint.outputs[vertex.mesh].first + vertex.index;
      const auto [block, lane] = simd::slot_of(position);
      blocks[block].output[lane] = static_cast<Index>(output);
      blocks[block].weight[lane] = 1.0F / std::max(fades[output], 1.0F);
    }
  }
}

}  // namespace

TissueBlueprint compile_tissues(const CompileInput<Tissue>& source,
                                std::span<const Index> cloth_meshes, Diagnostics& diagnostics) {
  if (!within_limit(source, diagnostics)) {
    return {};
  }
  const Model& model = source.model;
  TissueBlueprint blueprint;
  blueprint.tissues.resize(source.parts.size());
  std::vector<std::vector<SoftVertex>> vertices;
  vertices.reserve(source.parts.size());
  Diagnostics mistakes;
  for (TissueLayout& layout : blueprint.tissues) {
    vertices.push_back(
        TissueCompiler(source, cloth_meshes, vertices.size(), mistakes).compile(layout));
  }
  diagnostics.append(mistakes);
  if (mistakes.has_errors()) {
    return {};
  }
  assign_outputs(model, vertices, blueprint);
  blueprint.body_count = source.bodies.size();
  blueprint.rest_morph_weights = rest_morph_weights(model);
  for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
    if (blueprint.outputs[mesh].count > 0) {
      blueprint.meshes.push_back(mesh);
    }
  }
  return blueprint;
}

}  // namespace flounce
