#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "assets/side_files.hpp"
#include "model/loose_mesh.hpp"

namespace flounce {

/// Collada nodes have an id, which is unique, and a name, which is what the artist saw.
enum class ColladaLabels : bool { ids, names };

/// A triangulated scene with valid indices, as Assimp read it. Throws BadFile.
class AssimpImport {
 public:
  /// Assimp reads `bytes` in place of the file.
  AssimpImport(const SideFiles& files, std::string_view bytes,
               ColladaLabels labels = ColladaLabels::ids);

  [[nodiscard]] const aiScene& scene() const { return *scene_; }

  /// Those that it opened on disk, such as an OBJ's materials.
  [[nodiscard]] const std::vector<std::filesystem::path>& side_files() const { return side_files_; }

 private:
  std::vector<std::filesystem::path> side_files_;
  Assimp::Importer importer_;
  const aiScene* scene_ = nullptr;
};

/// Throws BadFile.
void check_indices(const aiScene& scene);

/// What Assimp calls the reader that made it, such as "Collada Importer".
[[nodiscard]] std::string reader_of(const aiScene& scene);

[[nodiscard]] std::string to_string(const aiString& name);
[[nodiscard]] glm::mat4 to_glm(const aiMatrix4x4& matrix);
[[nodiscard]] inline glm::vec3 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline glm::vec4 to_glm(const aiColor4D& c) { return {c.r, c.g, c.b, c.a}; }
[[nodiscard]] inline glm::quat to_glm(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }

/// Vertices, triangles and weights. The weights count into the source's own list of bones.
[[nodiscard]] LooseMesh read_geometry(const aiMesh& source);

/// What a morph adds to the mesh; Assimp holds the morphed shape instead.
[[nodiscard]] MorphTarget read_morph_target(const aiMesh& source, const aiAnimMesh& morphed,
                                            Index morph);

/// Adds the materials that the model's meshes use, and their textures. On entry Mesh::material
/// counts into the scene's materials, and afterwards into the model's.
void read_materials(const aiScene& scene, const SideFiles& files, Model& model);

}  // namespace flounce
