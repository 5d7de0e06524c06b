#pragma once

// What is around a character: colliders, wind, water and a wearer. The rules are in flounce.h.

#include "flounce/c/base.h"

typedef int32_t FlounceShapeType;
enum {
  FLOUNCE_SHAPE_EMPTY = 0,
  FLOUNCE_SHAPE_SPHERE = 1,
  FLOUNCE_SHAPE_BOX = 2,
  FLOUNCE_SHAPE_CAPSULE = 3,
  FLOUNCE_SHAPE_CYLINDER = 4,
  FLOUNCE_SHAPE_HULL = 5,
  FLOUNCE_SHAPE_PLANE = 6,            ///< It faces +Y. The ground is one.
  FLOUNCE_SHAPE_TAPERED_CAPSULE = 7,  ///< The convex hull of two spheres. From API level 2.
};

/// One bit for each of 32 collision groups, whose meaning is the host's. See touch.h.
typedef uint32_t FlounceGroups;
#define FLOUNCE_GROUP_WORLD 1U       ///< Props are in it by default,
#define FLOUNCE_GROUP_CHARACTERS 2U  ///< and other characters' colliders in this.
#define FLOUNCE_ALL_GROUPS UINT32_MAX

/// A kinematic shape of the world, in metres whatever a character's scale. Each type reads only its
/// own fields.
typedef struct FlounceProp {
  uint32_t size;
  FlounceShapeType type;
  const char* name;           ///< Null is empty.
  float radius;               ///< Sphere, capsules, cylinder.
  float height;               ///< Capsules, cylinder: the straight part, along Y.
  FlounceVec3 lengths;        ///< Box: its full sides.
  uint32_t inside;            ///< Sphere, capsules: 1 keeps soft parts in, and bodies ignore it.
  const FlounceVec3* points;  ///< Hull: the shape is their convex hull.
  size_t point_count;
  float end_radius;      ///< Tapered capsule: at +Y, with `radius` at -Y. From API level 2.
  FlounceGroups groups;  ///< 0 is FLOUNCE_GROUP_WORLD. From API level 4.
} FlounceProp;

/// Checks the shapes and builds their hulls, once for any number of characters.
FLOUNCE_API FlounceStatus flounce_props_create(const FlounceProp* list, size_t count,
                                               FlounceProps** props);

FLOUNCE_API void flounce_props_destroy(FlounceProps* props);

/// Every layer collides with these. Each frame says where they are. An empty list removes them.
FLOUNCE_API FlounceStatus flounce_character_set_props(FlounceCharacter* character,
                                                      const FlounceProps* props);

typedef struct FlounceWindLayer {
  uint32_t size;
  FlounceVec3 velocity;  ///< In world axes; m/s.
  double height;         ///< m.
} FlounceWindLayer;

/// The motion of the air, or of a liquid that has no surface.
typedef struct FlounceWind {
  uint32_t size;
  int32_t turbulence_seed;
  /// In any order. The wind is blended between them, and holds beyond the highest and the lowest.
  const FlounceWindLayer* layers;
  size_t layer_count;
  float turbulence_strength;  ///< The eddies' root mean square speed; m/s.
  float turbulence_size;      ///< Across a large eddy; m. 0 is 2.
} FlounceWind;

FLOUNCE_API FlounceStatus flounce_character_set_wind(FlounceCharacter* character,
                                                     const FlounceWind* wind);

/// A liquid or a gas. All zeros is a vacuum.
typedef struct FlounceMedium {
  uint32_t size;
  float density;         ///< kg/m³: 1.2 for air, 1000 for water.
  float viscosity;       ///< Pa·s: 1.8e-5 for air, 0.001 for water.
  uint32_t has_surface;  ///< With 0 it fills all space.
  double surface;        ///< The height that it reaches, with air and the wind above; m.
  float wave_amplitude;  ///< From the level surface to a crest; m. Waves run toward +X.
  float wave_frequency;  ///< Hz. 0 is 0.5.
} FlounceMedium;

/// It is air until it is set.
FLOUNCE_API FlounceStatus flounce_character_set_medium(FlounceCharacter* character,
                                                       const FlounceMedium* medium);

/// Makes a character ride a bone of `wearer`, and follow its teleports and resets. It hits the
/// wearer's shaped bodies, which count as props after the host's own, and pushes nothing back.
///
/// Its update then reads the wearer: update that first, and not at the same time, as
/// flounce_update_all does. The wearer is not kept alive; once it is destroyed, this stays where it
/// was. A ring of wearers is FLOUNCE_BAD_INPUT.
FLOUNCE_API FlounceStatus flounce_character_attach(FlounceCharacter* accessory,
                                                   const FlounceCharacter* wearer, uint32_t bone);

/// The frame's root is in the world again.
FLOUNCE_API FlounceStatus flounce_character_detach(FlounceCharacter* accessory);
