#pragma once

// Where hair and clothes cut the body, in the frame that is shown. The rules are in flounce.h. All
// of it is from API level 5.

#include "flounce/c/base.h"

/// A model's triangles, sorted into loose ones and the body's. For one thread at a time.
typedef struct FlounceClippingGauge FlounceClippingGauge;

/// A line along which a loose triangle crosses one of the body's, in model space.
typedef struct FlounceCut {
  FlounceVec3 ends[2];
} FlounceCut;

/// What the blueprint swings is loose. In a library built without flounce::assets it is
/// FLOUNCE_UNSUPPORTED.
FLOUNCE_API FlounceStatus flounce_clipping_gauge_create(const FlounceBlueprint* blueprint,
                                                        FlounceClippingGauge** gauge);

FLOUNCE_API void flounce_clipping_gauge_destroy(FlounceClippingGauge* gauge);

/// Measures a character of any rig on the gauge's model, as last updated. Cuts that the model has
/// at rest are left out. The list lasts until the gauge next measures.
FLOUNCE_API FlounceStatus flounce_clipping_gauge_measure(FlounceClippingGauge* gauge,
                                                         const FlounceCharacter* character,
                                                         const FlounceCut** cuts, size_t* count);
