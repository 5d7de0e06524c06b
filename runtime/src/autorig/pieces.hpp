#pragma once

#include <map>
#include <optional>

#include "autorig/anatomy.hpp"
#include "collision/triangle_tree.hpp"
#include "flounce/garments.hpp"
#include "model/rest_skin.hpp"

namespace flounce::rigging {

/// All of a model's meshes, in order.
[[nodiscard]] RestSkin whole_skin(const Model& model);

[[nodiscard]] std::string material_of(const Model& model, Index mesh);

/// What the name of a mesh's node, or else of its material, says that it is.
[[nodiscard]] Role role_of_mesh(const Model& model, Index mesh);

/// Whether the name of its material says that it is a face or bare skin.
[[nodiscard]] bool is_bare(const Model& model, Index mesh);

/// For a role that swings, a name that has it, such as "skirt"; for any other, "cloth".
[[nodiscard]] std::string word_for(Role role);

/// For each mesh, whether it has that material. An empty name stands for all.
[[nodiscard]] std::vector<bool> meshes_of_material(const Model& model, const std::string& name);

/// Triangles of a whole skin that are joined to one another.
struct Piece {
  std::vector<glm::uvec3> triangles;
  std::vector<MeshTriangle> sources;  ///< Of those, rising.
  std::vector<Index> vertices;        ///< Their corners, with repeats.
  BoundingBox box;
};

/// The connected pieces among some meshes, as a cloth's `pieces` sees them.
[[nodiscard]] std::vector<Piece> pieces_of(const RestSkin& skin, const std::vector<bool>& meshes);

/// A point by which a cloth's `pieces` chooses it.
[[nodiscard]] glm::vec3 point_of(const Piece& piece, const RestSkin& skin);

/// A model's skin, parted into pieces as they are asked for. The model must outlive it.
class SkinPieces {
 public:
  explicit SkinPieces(const Model& model) : model_(model), skin_(whole_skin(model)) {}

  [[nodiscard]] const RestSkin& skin() const { return skin_; }
  [[nodiscard]] const glm::uvec3& corners_of(MeshTriangle triangle) const;
  [[nodiscard]] float area_of(const glm::uvec3& corners) const;

  /// Those of a material, or with an empty name of all meshes together.
  [[nodiscard]] const std::vector<Piece>& among(const std::string& material);
  /// The one of those that has the triangle, which must be among them.
  [[nodiscard]] const Piece& with(MeshTriangle triangle, const std::string& material);

  /// Calls `visit(bone, weight)` for each bone that moves a vertex.
  template <typename Visit>
  void for_each_bone(Index vertex, const Visit& visit) const {
    const Mesh& mesh = model_.meshes[skin_.vertices[vertex].mesh];
    for (const auto& [skin_bone, weight] : mesh.influences_of(skin_.vertices[vertex].index)) {
      if (weight > 0.0F) {
        visit(mesh.skin[skin_bone].bone, weight);
      }
    }
  }

 private:
  const Model& model_;
  RestSkin skin_;
  std::map<std::string, std::vector<Piece>> pieces_;
};

/// Triangles, for finding the nearest point on them. The points must outlive it.
class Surface {
 public:
  Surface(std::vector<glm::uvec3> triangles, std::span<const glm::vec3> points);

  [[nodiscard]] std::optional<glm::vec3> nearest(const glm::vec3& place, float reach) const;

 private:
  TriangleTree tree_;
  TriangleTree::Pose pose_;
};

/// Without the skin of a garment below the height `top`, so that colliders fit what is under it.
[[nodiscard]] Anatomy body_under(Anatomy anatomy, const Surface& garment, float top);

}  // namespace flounce::rigging
