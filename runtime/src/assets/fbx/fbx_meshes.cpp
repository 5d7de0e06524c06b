#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "assets/fbx/fbx_geometry.hpp"
#include "assets/fbx/fbx_parts.hpp"
#include "assets/source_model.hpp"
#include "base/math.hpp"
#include "model/loose_mesh.hpp"

namespace flounce {
namespace {

struct FbxSkin {
  std::vector<SkinBone> bones;
  std::vector<std::vector<Influence>> weights;  ///< By control point.
};

class FbxMeshReader {
 public:
  FbxMeshReader(FbxDocument& document, std::span<const FbxNode> nodes, const SideFiles& files,
                Model& model)
      : document_(document), nodes_(nodes), materials_(document, files, model), model_(model) {
    for (Index bone = 0; bone < nodes.size(); ++bone) {
      bones_.emplace(&nodes[bone].object(), bone);
    }
  }

  std::vector<FbxShapeChannel> read() && {
    for (Index node = 0; node < nodes_.size(); ++node) {
      for (const FbxObject* geometry : nodes_[node].object().sources("Geometry", "Mesh")) {
        read_mesh(*geometry, node);
      }
    }
    return std::move(channels_);
  }

 private:
  /// A cluster's Transform takes the mesh's node to its bone. A point with no weight follows the
  /// node.
  FbxSkin read_skin(const FbxObject& geometry, std::size_t point_count, Index node) {
    const glm::mat4 geometric = nodes_[node].geometric_transform();
    FbxSkin skin{.weights = std::vector<std::vector<Influence>>(point_count)};
    const std::vector<const FbxObject*> skins = geometry.sources("Deformer", "Skin");
    for (const FbxObject* cluster :
         skins.empty() ? skins : skins[0]->sources("Deformer", "Cluster")) {
      const std::vector<const FbxObject*> models = cluster->sources("Model");
      const std::vector<double>& matrix = cluster->record["Transform"].numbers;
      const std::vector<double>& points = cluster->record["Indexes"].numbers;
      const std::vector<double>& weights = cluster->record["Weights"].numbers;
      document_.spend(1 + cluster->links.size() + points.size() / 4);
      if (models.empty() || !bones_.contains(models[0]) || matrix.size() != 16) {
        continue;
      }
      for (std::size_t entry = 0; entry < std::min(points.size(), weights.size()); ++entry) {
        const Index point = to_index(points[entry]);
        if (point < point_count && weights[entry] > 0.0) {
          skin.weights[point].push_back(
              {static_cast<Index>(skin.bones.size()), static_cast<float>(weights[entry])});
        }
      }
      skin.bones.push_back(
          {bones_.at(models[0]), glm::mat4(glm::make_mat4(matrix.data())) * geometric});
    }
    const auto own = static_cast<Index>(skin.bones.size());
    for (std::vector<Influence>& influences : skin.weights) {
      if (influences.empty()) {
        skin.bones.resize(own + 1, {node, geometric});
        influences.push_back({own, 1.0F});
      }
    }
    return skin;
  }

  /// A shape lists control points, and an offset for each. `by_point` has the corners, sorted.
  SparseVector<glm::vec3> read_offsets(const FbxShapeChannel::Shape& shape, std::string_view array,
                                       std::span<const std::pair<Index, Index>> by_point) {
    const std::vector<double>& points = shape.geometry->record["Indexes"].numbers;
    const std::vector<double>& numbers = shape.geometry->record[array].numbers;
    std::vector<SparseVector<glm::vec3>::Entry> entries;
    document_.spend(1 + points.size() / 16);
    for (std::size_t entry = 0; entry < std::min(points.size(), numbers.size() / 3); ++entry) {
      const glm::vec3 offset = glm::make_vec3(&numbers[3 * entry]) *
                               (shape.mask.empty() ? 1.0 : shape.mask[entry] / 100.0);
      if (offset != glm::vec3(0.0F) && is_finite(offset)) {
        const auto corners = std::ranges::equal_range(by_point, to_index(points[entry]), {},
                                                      &std::pair<Index, Index>::first);
        document_.spend(corners.size() / 4);
        for (const auto& [point, corner] : corners) {
          entries.push_back({corner, offset});
        }
      }
    }
    return SparseVector<glm::vec3>::of(by_point.size(), std::move(entries));
  }

  std::vector<MorphTarget> read_targets(const FbxGeometry::Part& part,
                                        std::span<const FbxShapeChannel> channels) {
    if (channels.empty()) {
      return {};
    }
    std::vector<std::pair<Index, Index>> by_point(part.corners.size());
    for (Index corner = 0; corner < part.corners.size(); ++corner) {
      by_point[corner] = {part.corners[corner].point, corner};
    }
    std::ranges::sort(by_point);
    std::vector<MorphTarget> targets;
    for (const FbxShapeChannel& channel : channels) {
      for (const FbxShapeChannel::Shape& shape : channel.shapes) {
        targets.push_back({shape.morph, read_offsets(shape, "Vertices", by_point),
                           read_offsets(shape, "Normals", by_point)});
      }
    }
    return targets;
  }

  void read_mesh(const FbxObject& object, Index node) {
    const FbxGeometry geometry(object);
    const Index first_node = first_nodes_.try_emplace(&object, node).first->second;
    document_.spend(1 + geometry.point_count() + object.links.size());
    const FbxSkin skin = read_skin(object, geometry.point_count(), node);
    const std::size_t most_weights =
        skin.weights.empty() ? 0 : std::ranges::max(skin.weights, {}, std::ranges::size).size();
    const std::vector<FbxShapeChannel> channels = read_shape_channels(document_, object, model_);
    channels_.insert(channels_.end(), channels.begin(), channels.end());
    const std::vector<const FbxObject*> materials = nodes_[node].object().sources("Material");
    for (const FbxGeometry::Part& part : geometry.parts()) {
      document_.spend(16 + skin.bones.size() + part.corners.size() * (1 + most_weights / 16));
      const FbxObject* material =
          part.material < materials.size() ? materials[part.material] : nullptr;
      LooseMesh loose{
          geometry.mesh_of(part, material != nullptr ? FbxMaterials::uv_set_of(*material) : "")};
      if (loose.mesh.triangles.empty()) {
        continue;
      }
      loose.mesh.name = object.name.empty() ? model_.bones[first_node].name : object.name;
      loose.mesh.node = node;
      loose.mesh.material = material != nullptr ? materials_.add(*material) : no_index;
      loose.mesh.skin = skin.bones;
      loose.mesh.morph_targets = read_targets(part, channels);
      for (const FbxGeometry::Corner& corner : part.corners) {
        loose.weights.push_back(skin.weights[corner.point]);
      }
      model_.meshes.push_back(finish_mesh(std::move(loose), Welding::join_equal_vertices));
    }
  }

  FbxDocument& document_;
  std::span<const FbxNode> nodes_;
  FbxMaterials materials_;
  Model& model_;
  std::map<const FbxObject*, Index> bones_;
  /// By geometry, which may have no name of its own.
  std::map<const FbxObject*, Index> first_nodes_;
  std::vector<FbxShapeChannel> channels_;
};

}  // namespace

std::vector<FbxShapeChannel> read_fbx_meshes(FbxDocument& document, std::span<const FbxNode> nodes,
                                             const SideFiles& files, Model& model) {
  return FbxMeshReader(document, nodes, files, model).read();
}

}  // namespace flounce
