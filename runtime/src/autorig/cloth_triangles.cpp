#include "cloth/garment.hpp"
#include "flounce/garments.hpp"

namespace flounce {

std::vector<MeshTriangle> triangles_of(const Cloth& cloth, const Model& model) {
  TriangleOwners nobody;
  for (const Mesh& mesh : model.meshes) {
    nobody.emplace_back(mesh.triangles.size(), no_index);
  }
  const BoneNames names(model);
  const std::vector<BoneFrame> rest = rest_frames(model);
  Diagnostics ignored;  // The rig's own mistakes are for compile to report.
  const Garment garment = choose_garment(cloth, {model, names, rest}, nobody, "", ignored);
  std::vector<MeshTriangle> triangles;
  std::vector<Index> counts(model.meshes.size());
  for (std::size_t index = 0; index < garment.chosen.size(); ++index) {
    const Index mesh = garment.skin.vertices[garment.skin.triangles[index].x].mesh;
    if (const Index triangle = counts[mesh]++; garment.chosen[index]) {
      triangles.push_back({mesh, triangle});
    }
  }
  return triangles;
}

}  // namespace flounce
