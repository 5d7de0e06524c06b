#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "flounce/glm.hpp"
#include "flounce/index.hpp"
#include "flounce/material.hpp"
#include "flounce/sparse_vector.hpp"
#include "flounce/transform.hpp"

// Lengths are in metres. Plain values that own what they hold: any threads may read one while none
// writes it. The functions keep no argument, and may run on any threads at once.
namespace flounce {

/// Any node of a model.
struct Bone {
  std::string name;         ///< UTF-8. Names may repeat.
  Index parent = no_index;  ///< Comes before this bone.
  Transform rest;           ///< In the parent, in metres.
};

/// A bone that moves a mesh.
struct SkinBone {
  Index bone = 0;
  glm::mat4 inverse_bind{1.0F};  ///< Takes the mesh's bind space to the bone's.
};

struct Influence {
  Index skin_bone = 0;  ///< Into Mesh::skin.
  float weight = 0.0F;  ///< A vertex's weights add up to 1.
};

/// What one morph adds to one mesh at weight 1.
struct MorphTarget {
  Index morph = 0;                    ///< Into Model::morphs.
  SparseVector<glm::vec3> positions;  ///< One offset for each vertex, in bind space.
  SparseVector<glm::vec3> normals;    ///< Likewise, or empty.
  SparseVector<glm::vec2> uvs{};      ///< Likewise.
};

/// A vertex of MMD's spherical deform (SDEF), which turns about a centre and so keeps a joint
/// round.
struct SphericalVertex {
  Index vertex = 0;
  std::array<Index, 2> skin_bones{};
  float weight = 0.0F;                 ///< Of the second bone.
  glm::vec3 center{0.0F};              ///< In bind space.
  std::array<glm::vec3, 2> anchors{};  ///< Each bone carries one, and their blend is the centre.
};

/// Triangles of one material. A source mesh with several materials gives several of one name.
struct Mesh {
  std::string name;                   ///< As the source file has it.
  Index node = no_index;              ///< The bone that holds the mesh.
  Index material = no_index;          ///< Into Model::materials.
  std::vector<glm::vec3> positions;   ///< In bind space.
  std::vector<glm::vec3> normals;     ///< One for each position, of unit length.
  std::vector<glm::vec2> uvs;         ///< Origin at the image's top left; or empty.
  std::vector<glm::vec4> colors;      ///< Linear RGBA; or empty.
  std::vector<glm::uvec3> triangles;  ///< Anticlockwise from outside.
  /// Never empty: a rigid mesh has its node here, with all the weight.
  std::vector<SkinBone> skin;
  std::size_t influences_per_vertex = 1;
  std::vector<Influence> influences;  ///< Vertex by vertex, padded with weights of 0.
  std::vector<MorphTarget> morph_targets;
  /// Where meshes share a list of vertices in the file, each holds only those that it draws. This
  /// is the file's number for each; or empty, where they keep their numbers or were welded.
  std::vector<Index> file_vertices{};
  /// Those that skin_mesh does not blend linearly, each by rising vertex. They have influences too.
  std::vector<SphericalVertex> spherical_vertices{};
  std::vector<Index> dual_quaternion_vertices{};
  std::vector<float> outline_widths{};  ///< Multiplies MMD's outline at each vertex; or empty.

  [[nodiscard]] std::span<const Influence> influences_of(std::size_t vertex) const {
    return std::span(influences).subspan(vertex * influences_per_vertex, influences_per_vertex);
  }
};

struct Morph {
  std::string name;
  float rest_weight = 0.0F;  ///< Holds when the host gives no weights.
};

struct BoneRules;

/// A character as plain data, in metres with Y up. A host may fill it from its own arrays, and
/// give it to make_model in host.hpp; only `bones` is needed unless tissue or cloth uses a mesh.
struct Model {
  std::vector<Bone> bones;
  std::vector<Mesh> meshes;
  std::vector<Morph> morphs;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  /// How bones follow one another, as in MMD and VRM; null for most models. See bone_rules.hpp.
  std::shared_ptr<const BoneRules> bone_rules;
  std::vector<MaterialMorph> material_morphs{};
};

/// Reports indices out of range, arrays of unequal length and numbers that are not finite.
[[nodiscard]] Diagnostics validate(const Model& model);

/// The bones' own transforms, as loaded.
[[nodiscard]] std::vector<Transform> rest_pose(const Model& model);

/// One of the model's materials under its morphs, with a weight for each of Model::morphs.
[[nodiscard]] Material morphed_material(const Model& model, Index material,
                                        std::span<const float> morph_weights);

/// Whether `ancestor` is the bone's parent, or a bone above that.
[[nodiscard]] inline bool is_below(const Model& model, Index bone, Index ancestor) {
  do {  // Parents come first, so the search can stop once it has passed `ancestor`.
    bone = model.bones[bone].parent;
  } while (bone != no_index && bone > ancestor);
  return bone != no_index && bone == ancestor;
}

/// Finds a bone by name, or by a path such as `Head/Tip`. The error suggests a near name, or lists
/// the paths of an ambiguous one.
[[nodiscard]] Result<Index> find_bone(const Model& model, std::string_view name);

/// For each bone, its name, or where that repeats the shortest path that tells it apart.
/// find_bone accepts every one of them.
[[nodiscard]] std::vector<std::string> unique_bone_names(const Model& model);

}  // namespace flounce
