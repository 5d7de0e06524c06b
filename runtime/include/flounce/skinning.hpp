#pragma once

#include <span>

#include "flounce/model.hpp"

// Skinning on the CPU, in metres. The structs are views that own nothing. The functions write only
// the caller's buffers, and may run on any threads at once.
namespace flounce {

/// What tissue adds to a mesh in bind space, after morphs and before skinning. Each span holds one
/// entry for every vertex, or is empty where no tissue moves the mesh. The spans are the
/// character's, and last until it is next changed.
struct VertexOffsets {
  std::span<const glm::vec3> positions;
  std::span<const glm::vec3> normals;  ///< Add to the normal, then normalise.
};

/// A character's shape at one time.
struct SkinPose {
  std::span<const glm::mat4> bone_matrices;  ///< From model_matrices.
  std::span<const float> morph_weights;      ///< One for each of Model::morphs, or empty for none.
  VertexOffsets offsets;
};

/// Turns a local pose into each bone's matrix in model space. Both spans hold one entry a bone.
void model_matrices(const Model& model, std::span<const Transform> pose,
                    std::span<glm::mat4> matrices);

/// Morphs, offsets and skins a mesh on the CPU, into model space. `positions` holds one entry a
/// vertex; `normals` too, or is empty to skip them.
void skin_mesh(const Mesh& mesh, const SkinPose& pose, std::span<glm::vec3> positions,
               std::span<glm::vec3> normals = {});

/// A mesh's texture coordinates under its morphs. `uvs` holds as many as the mesh has.
void morph_uvs(const Mesh& mesh, std::span<const float> morph_weights, std::span<glm::vec2> uvs);

}  // namespace flounce
