#pragma once

// Models, from the host's arrays or from files, and their clips. The rules are in flounce.h.

#include "flounce/c/base.h"

/// Any node of a model.
typedef struct FlounceBone {
  uint32_t size;
  uint32_t parent;   ///< An earlier bone, or FLOUNCE_NO_INDEX.
  const char* name;  ///< Names may repeat. Null is empty.
  /// In the parent. A rotation or a scale that is left all zeros changes nothing.
  FlounceTransform rest;
} FlounceBone;

/// A bone that moves a mesh.
typedef struct FlounceSkinBone {
  uint32_t bone;
  FlounceMat4 inverse_bind;  ///< Takes the mesh's bind space to the bone's.
} FlounceSkinBone;

typedef struct FlounceInfluence {
  uint32_t skin_bone;  ///< Into the mesh's skin.
  float weight;        ///< A vertex's weights are made to add up to 1.
} FlounceInfluence;

/// Triangles of one material. Only tissue and cloth need meshes.
typedef struct FlounceMesh {
  uint32_t size;
  /// The bone that holds it, or FLOUNCE_NO_INDEX. A vertex with no weight follows this bone, which
  /// is then added to the end of the skin.
  uint32_t node;
  const char* name;              ///< What a rig's `mesh` calls it. Null is empty.
  const char* material;          ///< What a rig's `material` calls it, or null.
  const FlounceVec3* positions;  ///< In bind space; m.
  size_t vertex_count;
  const FlounceTriangle* triangles;
  size_t triangle_count;
  const FlounceSkinBone* skin;  ///< None for a rigid mesh.
  size_t skin_count;
  const FlounceInfluence* influences;  ///< Vertex by vertex, padded with weights of 0.
  size_t influences_per_vertex;
  const FlounceVec3* normals;  ///< One for each vertex; null has them computed.
  const FlounceVec2* uvs;      ///< Likewise, from the image's top left; or null.
  const FlounceVec4* colors;   ///< Likewise, in linear RGBA; or null.
  /// Likewise, each one's number in the model's file, where meshes share a list of vertices there;
  /// else null.
  const uint32_t* file_vertices;
} FlounceMesh;

typedef struct FlounceMorph {
  uint32_t size;
  float rest_weight;  ///< Holds when a frame gives no weight.
  const char* name;   ///< Null is empty.
} FlounceMorph;

/// What one morph adds to one mesh at weight 1.
typedef struct FlounceMorphTarget {
  uint32_t size;
  uint32_t morph;
  size_t mesh;
  const FlounceVec3* positions;  ///< One offset for each vertex, in bind space; m.
  const FlounceVec3* normals;    ///< Likewise, or null.
} FlounceMorphTarget;

typedef struct FlounceOffset {
  uint32_t vertex;
  FlounceVec3 offset;
} FlounceOffset;

/// A morph target as the model holds it: only the offsets that are not zero, by rising vertex.
typedef struct FlounceSparseMorphTarget {
  uint32_t size;
  uint32_t morph;
  size_t mesh;
  const FlounceOffset* positions;
  size_t position_count;
  const FlounceOffset* normals;
  size_t normal_count;
} FlounceSparseMorphTarget;

typedef struct FlounceModelDefinition {
  uint32_t size;
  uint32_t flags;  ///< None yet: leave it 0.
  const FlounceBone* bones;
  size_t bone_count;
  const FlounceMesh* meshes;
  size_t mesh_count;
  const FlounceMorph* morphs;
  size_t morph_count;
  const FlounceMorphTarget* morph_targets;
  size_t morph_target_count;
} FlounceModelDefinition;

/// Makes a model from the host's arrays. Bones, meshes and vertices keep their order.
FLOUNCE_API FlounceStatus flounce_model_create(const FlounceModelDefinition* definition,
                                               FlounceModel** model);

/// Reads glTF, VRM, PMX, FBX and the rest. `metres_per_unit` is 0 for the format's own. In a
/// library built without flounce::assets it is FLOUNCE_UNSUPPORTED, as is all loading.
FLOUNCE_API FlounceStatus flounce_model_load(const char* file, float metres_per_unit,
                                             FlounceModel** model);

/// Gives the bytes of a file that a model names and sets `count`, or gives null if there is none.
/// They must last until it is next called or the load ends. The name may lead anywhere.
typedef const void* (*FlounceReadFile)(void* user, const char* name, size_t* count);

/// A file that the host has read. Loading one never touches the disk.
typedef struct FlounceMemoryFile {
  uint32_t size;
  uint32_t flags;    ///< None yet: leave it 0.
  const char* name;  ///< For messages. Its ending tells formats apart that have no signature.
  const void* bytes;
  size_t byte_count;
  FlounceReadFile read_file;  ///< For its buffers, images and the like; or null.
  void* user;
} FlounceMemoryFile;

FLOUNCE_API FlounceStatus flounce_model_load_memory(const FlounceMemoryFile* file,
                                                    float metres_per_unit, FlounceModel** model);

struct aiScene;

/// Copies a scene that the host has imported, with the same release of Assimp as this library's.
FLOUNCE_API FlounceStatus flounce_model_load_assimp_scene(const struct aiScene* scene,
                                                          float metres_per_unit,
                                                          FlounceModel** model);

FLOUNCE_API void flounce_model_destroy(FlounceModel* model);

/// \name What a model holds, in its own order
/// \{
FLOUNCE_API FlounceStatus flounce_model_get_bones(const FlounceModel* model, FlounceBone* bones,
                                                  size_t capacity, size_t* count);
FLOUNCE_API FlounceStatus flounce_model_get_rest_pose(const FlounceModel* model,
                                                      FlounceTransform* pose, size_t capacity,
                                                      size_t* count);
FLOUNCE_API FlounceStatus flounce_model_get_meshes(const FlounceModel* model, FlounceMesh* meshes,
                                                   size_t capacity, size_t* count);
FLOUNCE_API FlounceStatus flounce_model_get_morphs(const FlounceModel* model, FlounceMorph* morphs,
                                                   size_t capacity, size_t* count);
FLOUNCE_API FlounceStatus flounce_model_get_sparse_morph_targets(const FlounceModel* model,
                                                                 FlounceSparseMorphTarget* targets,
                                                                 size_t capacity, size_t* count);
/// The first call sets aside an offset for every vertex of every target, which may be large.
FLOUNCE_API FlounceStatus flounce_model_get_morph_targets(const FlounceModel* model,
                                                          FlounceMorphTarget* targets,
                                                          size_t capacity, size_t* count);
/// \}

/// The physics that a loaded model carries, such as a VRM's spring bones, as a rig's JSON. With
/// none, the rig has no parts. The count includes the final zero.
FLOUNCE_API FlounceStatus flounce_model_get_embedded_rig(const FlounceModel* model, char* json,
                                                         size_t capacity, size_t* count);

/// Finds a bone by name, or by a path such as `Head/Tip`. The error suggests a near name.
FLOUNCE_API FlounceStatus flounce_model_find_bone(const FlounceModel* model, const char* name,
                                                  uint32_t* bone);

typedef struct FlounceClipInfo {
  uint32_t size;
  uint32_t track_count;  ///< The bones and morphs that it animates.
  const char* name;
  double duration;  ///< s.
} FlounceClipInfo;

/// The clips in the model's own file. A model made from arrays has none.
FLOUNCE_API FlounceStatus flounce_model_get_clips(const FlounceModel* model, FlounceClipInfo* clips,
                                                  size_t capacity, size_t* count);

/// Takes one of those clips.
FLOUNCE_API FlounceStatus flounce_clip_create(const FlounceModel* model, uint32_t index,
                                              FlounceClip** clip);

/// Reads one clip of another file, for bones of the same names; a humanoid's is retargeted, and
/// for a blueprint's model by the roles that its rig names.
FLOUNCE_API FlounceStatus flounce_clip_load(const FlounceModel* model, const char* file,
                                            uint32_t index, FlounceClip** clip);

FLOUNCE_API FlounceStatus flounce_clip_load_memory(const FlounceModel* model,
                                                   const FlounceMemoryFile* file, uint32_t index,
                                                   FlounceClip** clip);

FLOUNCE_API void flounce_clip_destroy(FlounceClip* clip);

FLOUNCE_API FlounceStatus flounce_clip_get_info(const FlounceClip* clip, FlounceClipInfo* info);

/// Writes every bone and morph at `seconds`, holding the ends; what the clip leaves alone is at
/// rest. The weights may be null, with a capacity of 0.
FLOUNCE_API FlounceStatus flounce_clip_sample(const FlounceClip* clip, double seconds,
                                              FlounceTransform* pose, size_t pose_capacity,
                                              float* morph_weights, size_t morph_capacity);

/// Switches the character's bodies as a VMD says at `seconds`. Call it before each update.
FLOUNCE_API FlounceStatus flounce_clip_apply_physics_switches(const FlounceClip* clip,
                                                              double seconds,
                                                              FlounceCharacter* character);
