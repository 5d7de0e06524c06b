#include "cloth/garment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/bounding_box.hpp"
#include "base/disjoint_sets.hpp"
#include "base/text.hpp"
#include "model/mesh_names.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

/// A vertex with less weight than this on a garment's bones stays with the animation.
constexpr float least_free_weight = 0.25F;

/// So does one this near the top of its chain, as a fraction of the garment's size.
constexpr float pinned_band = 0.02F;

/// What a cloth's `bones` do to one vertex.
struct BoneHold {
  float weight = 0.0F;
  Index bone = no_index;  ///< The one with the most weight.
};

class GarmentChooser {
 public:
  GarmentChooser(const Cloth& cloth, const Skeleton& skeleton, const TriangleOwners& owners)
      : cloth_(cloth),
        skeleton_(skeleton),
        model_(skeleton.model),
        owners_(owners),
        is_listed_(model_.bones.size()) {}

  bool find_bones(const std::string& path, Diagnostics& diagnostics) {
    bool all_found = true;
    for (std::size_t index = 0; index < cloth_.bones.size(); ++index) {
      const Index bone =
          skeleton_.names.find(cloth_.bones[index], indexed(path, index), diagnostics);
      all_found = all_found && bone != no_index;
      if (bone != no_index) {
        is_listed_[bone] = true;
      }
    }
    for (Index bone = 0; bone < is_listed_.size(); ++bone) {
      const Index parent = model_.bones[bone].parent;
      is_listed_[bone] = is_listed_[bone] || (parent != no_index && is_listed_[parent]);
    }
    return all_found;
  }

  /// Meshes that turn out to have none of it are dropped, and the choice made again.
  Garment choose(std::vector<Index> meshes) {
    std::erase_if(meshes, [&](Index mesh) { return !cloth_.bones.empty() && !is_moved(mesh); });
    Garment garment = choose_among(meshes);
    std::set<Index> used;
    for (std::size_t triangle = 0; triangle < garment.chosen.size(); ++triangle) {
      if (garment.chosen[triangle]) {
        used.insert(garment.skin.vertices[garment.skin.triangles[triangle].x].mesh);
      }
    }
    if (used.size() < meshes.size() && !(cloth_.bones.empty() && cloth_.pieces.empty())) {
      garment = choose_among({used.begin(), used.end()});
    }
    if (!cloth_.bones.empty()) {
      pin_by_bones(garment);
    }
    return garment;
  }

 private:
  [[nodiscard]] bool is_moved(Index index) const {
    const Mesh& mesh = model_.meshes[index];
    return std::ranges::any_of(mesh.influences, [&](const Influence& influence) {
      return influence.weight > 0.0F && is_listed_[mesh.skin[influence.skin_bone].bone];
    });
  }

  [[nodiscard]] BoneHold hold_on(const SkinVertex& vertex) const {
    const Mesh& mesh = model_.meshes[vertex.mesh];
    BoneHold hold;
    float heaviest = 0.0F;
    for (const auto& [skin_bone, weight] : mesh.influences_of(vertex.index)) {
      if (const Index bone = mesh.skin[skin_bone].bone; is_listed_[bone]) {
        hold = {hold.weight + weight, weight > heaviest ? bone : hold.bone};
        heaviest = std::max(heaviest, weight);
      }
    }
    return hold;
  }

  [[nodiscard]] Garment choose_among(const std::vector<Index>& meshes) const {
    Garment garment{rest_skin(model_, skeleton_.rest, meshes)};
    const RestSkin& skin = garment.skin;
    garment.pinned.resize(skin.vertices.size());
    const auto is_free = [&](Index vertex) {
      return hold_on(skin.vertices[vertex]).weight >= least_free_weight;
    };
    for (const Index mesh : meshes) {
      for (const Index owner : owners_[mesh]) {
        const glm::uvec3& corners = skin.triangles[garment.chosen.size()];
        garment.chosen.push_back(cloth_.bones.empty() ||
                                 (owner == no_index && (is_free(corners.x) || is_free(corners.y) ||
                                                        is_free(corners.z))));
      }
    }
    if (!cloth_.pieces.empty() && std::ranges::count(garment.chosen, true) > 0) {
      keep_pieces(garment);
    }
    return garment;
  }

  void keep_pieces(Garment& garment) const {
    const RestSkin& skin = garment.skin;
    DisjointSets pieces(skin.vertices.size());
    std::vector<Index> corners;
    std::vector<glm::vec3> points;
    for (std::size_t triangle = 0; triangle < skin.triangles.size(); ++triangle) {
      for (int corner = 0; garment.chosen[triangle] && corner < 3; ++corner) {
        const Index vertex = corners.emplace_back(skin.triangles[triangle][corner]);
        points.push_back(skin.positions[vertex]);
        pieces.join(vertex, skin.triangles[triangle].x);
        pieces.join(vertex, skin.vertices[vertex].place);
      }
    }
    const PointSearch search(points);
    std::set<Index> kept;
    for (const glm::vec3& point : cloth_.pieces) {
      kept.insert(pieces.find(corners[search.nearest(point)]));
    }
    for (std::size_t triangle = 0; triangle < skin.triangles.size(); ++triangle) {
      garment.chosen[triangle] =
          garment.chosen[triangle] && kept.contains(pieces.find(skin.triangles[triangle].x));
    }
  }

  /// Skin that lies level with a chain's first joint hardly moves as the chain swings, whatever its
  /// weights. A chain whose skin all starts below that is held by the top of its skin.
  void pin_by_bones(Garment& garment) const {
    const RestSkin& skin = garment.skin;
    std::vector<BoneHold> holds;
    std::map<Index, glm::vec3> axes;  // Toward the skin of each bone.
    BoundingBox box;
    for (Index vertex = 0; vertex < skin.vertices.size(); ++vertex) {
      const BoneHold hold = holds.emplace_back(hold_on(skin.vertices[vertex]));
      garment.pinned[vertex] = hold.weight < least_free_weight;
      if (!garment.pinned[vertex]) {
        axes.try_emplace(hold.bone, 0.0F).first->second +=
            skin.positions[vertex] - skeleton_.rest[hold.bone].position;
        box.include(skin.positions[vertex]);
      }
    }
    std::map<Index, float> tops;  // For each first bone, how far down it the pins reach; m.
    const auto lever_of = [&](Index vertex) {
      const Index bone = holds[vertex].bone;
      return glm::dot(skin.positions[vertex] - skeleton_.rest[bone].position,
                      direction_or(axes.at(bone), glm::vec3(0.0F)));
    };
    for (const glm::uvec3& corners : skin.triangles) {
      const bool is_held =
          garment.pinned[corners.x] || garment.pinned[corners.y] || garment.pinned[corners.z];
      for (const Index vertex : {corners.x, corners.y, corners.z}) {
        if (!garment.pinned[vertex] && !axes.contains(model_.bones[holds[vertex].bone].parent)) {
          const float lever = is_held ? 0.0F : std::max(lever_of(vertex), 0.0F);
          float& top = tops.try_emplace(holds[vertex].bone, lever).first->second;
          top = std::min(top, lever);
        }
      }
    }
    for (Index vertex = 0; vertex < skin.vertices.size(); ++vertex) {
      if (const auto top = tops.find(holds[vertex].bone); top != tops.end()) {
        garment.pinned[vertex] = garment.pinned[vertex] ||
                                 lever_of(vertex) < top->second + pinned_band * box.longest_side();
      }
    }
  }

  const Cloth& cloth_;
  const Skeleton& skeleton_;
  const Model& model_;
  const TriangleOwners& owners_;
  std::vector<bool> is_listed_;  ///< For each bone: it is among `bones`, or below one.
};

}  // namespace

Garment choose_garment(const Cloth& cloth, const Skeleton& skeleton, const TriangleOwners& owners,
                       const std::string& path, Diagnostics& diagnostics) {
  const std::vector<Index> meshes =
      find_meshes(skeleton.model, skeleton.names, {cloth.mesh, cloth.material}, path, diagnostics);
  GarmentChooser chooser(cloth, skeleton, owners);
  const bool is_named = !cloth.mesh.empty() || !cloth.material.empty();
  if (!chooser.find_bones(path + ".bones", diagnostics) || (meshes.empty() && is_named)) {
    return {};
  }
  Garment garment = chooser.choose(meshes);
  if (garment.skin.vertices.empty()) {
    diagnostics.error(path + (cloth.bones.empty() ? ".pieces" : ".bones"),
                      cloth.bones.empty()
                          ? "the cloth is empty: the model has no triangles"
                          : "the cloth is empty: these bones move no skin that it could take");
  }
  return garment;
}

}  // namespace flounce
