#include <span>

#include "assets/assimp/assimp_import.hpp"
#include "assets/triangulate.hpp"

namespace flounce {
namespace {

template <typename Value, typename Source>
std::vector<Value> copy_array(const Source* source, unsigned count) {
  std::vector<Value> values(source != nullptr ? count : 0);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = Value(to_glm(source[index]));
  }
  return values;
}

std::vector<glm::vec3> differences(const aiVector3D* from, const aiVector3D* to, unsigned count) {
  std::vector<glm::vec3> offsets(from != nullptr && to != nullptr ? count : 0);
  for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
    offsets[vertex] = to_glm(to[vertex] - from[vertex]);
  }
  return offsets;
}

}  // namespace

LooseMesh read_geometry(const aiMesh& source) {
  const unsigned count = source.mNumVertices;
  LooseMesh loose{.mesh = {.material = source.mMaterialIndex,
                           .positions = copy_array<glm::vec3>(source.mVertices, count),
                           .normals = copy_array<glm::vec3>(source.mNormals, count),
                           .uvs = copy_array<glm::vec2>(source.mTextureCoords[0], count),
                           .colors = copy_array<glm::vec4>(source.mColors[0], count)},
                  .weights = std::vector<std::vector<Influence>>(count)};
  for (glm::vec2& uv : loose.mesh.uvs) {
    uv.y = 1.0F - uv.y;  // Assimp counts from the bottom.
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    triangulate({face.mIndices, face.mIndices + face.mNumIndices}, loose.mesh.positions,
                loose.mesh.triangles);
  }
  for (Index slot = 0; slot < source.mNumBones; ++slot) {
    const aiBone& bone = *source.mBones[slot];
    for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
      if (weight.mVertexId < count) {
        loose.weights[weight.mVertexId].push_back({slot, weight.mWeight});
      }
    }
  }
  return loose;
}

MorphTarget read_morph_target(const aiMesh& source, const aiAnimMesh& morphed, Index morph) {
  MorphTarget target{.morph = morph};
  if (morphed.mNumVertices == source.mNumVertices) {
    target.positions = differences(source.mVertices, morphed.mVertices, source.mNumVertices);
    target.normals = differences(source.mNormals, morphed.mNormals, source.mNumVertices);
  }
  if (target.positions.empty()) {
    target.positions = SparseVector<glm::vec3>::of(source.mNumVertices);
  }
  return target;
}

}  // namespace flounce
