#include "flounce/blueprint.hpp"

#include <algorithm>
#include <cassert>

#include "compile/blueprint_data.hpp"

namespace flounce {
namespace {

template <typename Value>
std::optional<Index> index_of(std::span<const Value> values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &Value::name);
  return found == values.end() ? std::nullopt
                               : std::optional(static_cast<Index>(found - values.begin()));
}

Transform to_transform(const Rigid& rigid) { return {rigid.position, rigid.rotation}; }

}  // namespace

Blueprint::Blueprint(std::shared_ptr<const BlueprintData> data) : data_(std::move(data)) {}

const Model& Blueprint::model() const { return *data_->model; }
const std::shared_ptr<const Model>& Blueprint::shared_model() const { return data_->model; }
const Settings& Blueprint::settings() const { return data_->values.settings; }
const Rig& Blueprint::rig() const { return data_->rig; }
std::span<const WornOutfit> Blueprint::outfits() const { return data_->outfits; }
std::span<const Body> Blueprint::bodies() const { return data_->values.bodies; }
std::span<const Constraint> Blueprint::constraints() const { return data_->values.constraints; }
std::span<const Strand> Blueprint::strands() const { return data_->values.strands; }
std::span<const Tissue> Blueprint::tissues() const { return data_->values.tissues; }
std::span<const Cloth> Blueprint::cloths() const { return data_->values.cloths; }
const ClothMesh& Blueprint::cloth_mesh(Index cloth) const { return data_->cloths[cloth].mesh; }
Index Blueprint::bone_of(Index body) const { return data_->topology.bodies[body].bone; }

Transform Blueprint::rest_transform(Index body) const {
  assert(body < bodies().size());
  return to_transform(data_->rest_bodies.colliders[body].pose);
}

std::array<Transform, 2> Blueprint::rest_frames(Index constraint) const {
  assert(constraint < constraints().size());
  const auto& [a, b] = data_->rest_bodies.frames[constraint];
  return {to_transform(a), to_transform(b)};
}

std::vector<std::array<Index, 2>> Blueprint::strand_links(Index strand) const {
  assert(strand < strands().size());
  const StrandLayout& layout = data_->strands;
  std::vector<std::array<Index, 2>> links;
  for (const Index index : layout.strands[strand].joints) {
    if (const StrandJoint& joint = layout.joints[index]; joint.linked[1] != no_index) {
      links.push_back({joint.bone, layout.joints[joint.linked[1]].bone});
    }
  }
  return links;
}

std::span<const Index> Blueprint::soft_meshes() const { return data_->tissues.meshes; }

std::span<const Index> Blueprint::soft_vertices(Index mesh) const {
  const std::vector<OutputRange>& outputs = data_->tissues.outputs;
  return mesh < outputs.size() ? outputs[mesh].soft_vertices : std::span<const Index>();
}

std::optional<Index> Blueprint::find(PartKind kind, std::string_view name) const {
  switch (kind) {
    case PartKind::body:
      return index_of(bodies(), name);
    case PartKind::constraint:
      return index_of(constraints(), name);
    case PartKind::strand:
      return index_of(strands(), name);
    case PartKind::tissue:
      return index_of(tissues(), name);
    case PartKind::cloth:
      return index_of(cloths(), name);
    case PartKind::prop:
      break;
  }
  return std::nullopt;
}

}  // namespace flounce
