#pragma once

// Rigs, compiled for a model. The rules are in flounce.h.

#include "flounce/c/base.h"

/// Loads a model and a rig, and compiles them. Either may be null: the rig then names the model, or
/// is the `NAME.rig.json` beside it, or else the physics inside it. In a library built without
/// flounce::assets it is FLOUNCE_UNSUPPORTED.
FLOUNCE_API FlounceStatus flounce_blueprint_load(const char* model_file, const char* rig_file,
                                                 FlounceBlueprint** blueprint);

/// Compiles a rig file for any model. The rig's own `model` and `modelScale` are not used.
FLOUNCE_API FlounceStatus flounce_blueprint_compile_file(const FlounceModel* model,
                                                         const char* rig_file,
                                                         FlounceBlueprint** blueprint);

/// Likewise from `length` bytes of JSON. `rig_file` may be null, and is not opened: it names the
/// text in diagnostics, and hulls are found from its folder.
FLOUNCE_API FlounceStatus flounce_blueprint_compile_text(const FlounceModel* model,
                                                         const char* text, size_t length,
                                                         const char* rig_file,
                                                         FlounceBlueprint** blueprint);

/// Compiles the physics that a loaded model carries, such as a VRM's spring bones. With none, the
/// blueprint has no parts.
FLOUNCE_API FlounceStatus flounce_blueprint_compile_embedded(const FlounceModel* model,
                                                             FlounceBlueprint** blueprint);

/// Compiles a blueprint's rig with the parts in more JSON added, which may name its own. A part
/// takes the place of one of its kind and name. `rig_file` may be null, as for the text above.
FLOUNCE_API FlounceStatus flounce_blueprint_extend(const FlounceBlueprint* base, const char* text,
                                                   size_t length, const char* rig_file,
                                                   FlounceBlueprint** blueprint);

/// The rig that it was compiled from, as JSON that holds its hulls' points. The count includes the
/// final zero.
FLOUNCE_API FlounceStatus flounce_blueprint_get_rig(const FlounceBlueprint* blueprint, char* json,
                                                    size_t capacity, size_t* count);

FLOUNCE_API void flounce_blueprint_destroy(FlounceBlueprint* blueprint);

FLOUNCE_API FlounceStatus flounce_blueprint_get_model(const FlounceBlueprint* blueprint,
                                                      const FlounceModel** model);

typedef struct FlouncePartInfo {
  uint32_t size;
  uint32_t bone;  ///< A body's bone; else FLOUNCE_NO_INDEX.
  FlouncePart part;
  const char* name;
} FlouncePartInfo;

/// The parts of one kind, or with FLOUNCE_PART_NONE of every kind. Body chains are written out, and
/// the order is the solver's, not the file's.
FLOUNCE_API FlounceStatus flounce_blueprint_get_parts(const FlounceBlueprint* blueprint,
                                                      FlouncePartKind kind, FlouncePartInfo* parts,
                                                      size_t capacity, size_t* count);

/// The error suggests a near name.
FLOUNCE_API FlounceStatus flounce_blueprint_find_part(const FlounceBlueprint* blueprint,
                                                      FlouncePartKind kind, const char* name,
                                                      FlouncePart* part);

/// The meshes that tissue moves.
FLOUNCE_API FlounceStatus flounce_blueprint_get_soft_meshes(const FlounceBlueprint* blueprint,
                                                            uint32_t* meshes, size_t capacity,
                                                            size_t* count);

/// The vertices of a mesh that tissue can move, rising.
FLOUNCE_API FlounceStatus flounce_blueprint_get_soft_vertices(const FlounceBlueprint* blueprint,
                                                              uint32_t mesh, uint32_t* vertices,
                                                              size_t capacity, size_t* count);

/// What never changes of a cloth's vertices.
typedef struct FlounceClothMesh {
  uint32_t size;
  uint32_t vertex_count;
  const FlounceVec3* rest_positions;  ///< In model space; m.
  const FlounceVec2* uvs;             ///< A grid's run from 0 to 1.
  const FlounceVec4* colors;          ///< Linear RGBA.
  const uint32_t* pinned;             ///< Vertices, rising.
  size_t pinned_count;
} FlounceClothMesh;

/// The part of a cloth that is drawn, on both sides, in place of one of the model's meshes.
typedef struct FlounceClothPiece {
  uint32_t size;
  uint32_t mesh;  ///< FLOUNCE_NO_INDEX for a grid.
  /// Into the cloth's vertices. The mesh's own come first, and then those that subdividing made.
  uint32_t first_vertex;
  uint32_t vertex_count;
  const FlounceTriangle* triangles;  ///< Counted from `first_vertex`.
  size_t triangle_count;
} FlounceClothPiece;

FLOUNCE_API FlounceStatus flounce_blueprint_get_cloth_mesh(const FlounceBlueprint* blueprint,
                                                           uint32_t cloth, FlounceClothMesh* mesh);

FLOUNCE_API FlounceStatus flounce_blueprint_get_cloth_pieces(const FlounceBlueprint* blueprint,
                                                             uint32_t cloth,
                                                             FlounceClothPiece* pieces,
                                                             size_t capacity, size_t* count);
