#pragma once

// Wigs, coats and the like with rigs of their own, and rigs carried to another avatar. The rules
// are in flounce.h.

#include "flounce/c/base.h"

/// A model and a rig to be merged into a wearer's. It never changes, so any threads may share it.
typedef struct FlounceOutfit FlounceOutfit;

/// Loads a model and a rig. Either may be null, as for flounce_blueprint_load. It is named by its
/// model's file. In a library built without flounce::assets it is FLOUNCE_UNSUPPORTED.
FLOUNCE_API FlounceStatus flounce_outfit_load(const char* model_file, const char* rig_file,
                                              FlounceOutfit** outfit);

/// Makes one of any model and `length` bytes of JSON, or with a length of 0 the physics that the
/// model carries. It has the rig's `name`. `rig_file` may be null, and is not opened: it names the
/// text in diagnostics, and hulls are found from its folder.
FLOUNCE_API FlounceStatus flounce_outfit_create(const FlounceModel* model, const char* text,
                                                size_t length, const char* rig_file,
                                                FlounceOutfit** outfit);

FLOUNCE_API void flounce_outfit_destroy(FlounceOutfit* outfit);

/// An outfit, and how it is to be worn.
typedef struct FlounceWear {
  uint32_t size;
  uint32_t flags;  ///< None yet: leave it 0.
  const FlounceOutfit* outfit;
  const char* name;  ///< In place of its own; or null.
  /// For one with no bones of the body, such as a hat: the wearer's that its origin sits on.
  const char* bone;
  float scale;         ///< Multiplies the size that is found for it; 0 is 1.
  FlounceVec3 offset;  ///< Toward the wearer's left, top and front; m.
} FlounceWear;

/// Compiles the wearer with outfits merged into its model and its rig. The wearer's bones, morphs
/// and meshes keep their indices, so its poses and clips still serve. Give the result to
/// flounce_character_set_blueprint, and `wearer` again to take them off.
FLOUNCE_API FlounceStatus flounce_blueprint_dress(const FlounceBlueprint* wearer,
                                                  const FlounceWear* outfits, size_t outfit_count,
                                                  FlounceBlueprint** blueprint);

/// Where the pieces of an outfit are in the model of a dressed blueprint. Skin its meshes as that
/// model has them: their vertices are the same, but they are bound anew.
typedef struct FlounceWornOutfit {
  uint32_t size;
  uint32_t first_mesh;  ///< Its meshes follow in their own order.
  size_t mesh_count;
  const char* name;       ///< Its own bones, meshes and parts are called `NAME:...`.
  const uint32_t* bones;  ///< For each of its bones, the wearer's that it became, or a new one.
  size_t bone_count;
  const uint32_t* morphs;  ///< Likewise.
  size_t morph_count;
} FlounceWornOutfit;

/// In the order that they were put on.
FLOUNCE_API FlounceStatus flounce_blueprint_get_outfits(const FlounceBlueprint* blueprint,
                                                        FlounceWornOutfit* outfits, size_t capacity,
                                                        size_t* count);

/// Compiles the source's rig for another avatar, or for the same one with other bone axes. What
/// went where, and what could not be carried, are among the warnings of flounce_last_diagnostics.
/// In a library built without flounce::assets it is FLOUNCE_UNSUPPORTED.
FLOUNCE_API FlounceStatus flounce_blueprint_transfer(const FlounceBlueprint* source,
                                                     const FlounceModel* model,
                                                     FlounceBlueprint** blueprint);
