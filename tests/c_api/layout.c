// The ABI on 64-bit machines. This compiles as strict C99, with padding as an error: a later field
// could not be told from what an earlier host left in its padding. No number here may change.
#include <flounce/flounce.h>

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression)
#define REQUIRE(name, condition) typedef char name[sizeof(void*) != 8 || (condition) ? 1 : -1]
#define FIXED(type, bytes) REQUIRE(type##IsFixed, sizeof(type) == (bytes))
// New fields go after `last`, and get a line of their own.
#define GROWS(type, last, bytes) \
  REQUIRE(type##Has##bytes, offsetof(type, last) + sizeof(((type*)0)->last) == (bytes))

FIXED(FlounceVec2, 8);
FIXED(FlounceVec3, 12);
FIXED(FlounceVec4, 16);
FIXED(FlounceQuat, 16);
FIXED(FlouncePoint, 24);
FIXED(FlounceMat4, 64);
FIXED(FlounceTransform, 40);
FIXED(FlounceWorldTransform, 40);
FIXED(FlounceTriangle, 12);
FIXED(FlouncePart, 8);
FIXED(FlounceSkinBone, 68);
FIXED(FlounceInfluence, 8);
FIXED(FlounceOffset, 16);
FIXED(FlouncePropHandle, 8);
FIXED(FlounceTerm, 16);
FIXED(FlounceDeviation, 24);
FIXED(FlounceCut, 24);

GROWS(FlounceDiagnostic, text, 48);
GROWS(FlounceBone, rest, 56);
GROWS(FlounceMesh, file_vertices, 120);
GROWS(FlounceMorph, name, 16);
GROWS(FlounceMorphTarget, normals, 32);
GROWS(FlounceSparseMorphTarget, normal_count, 48);
GROWS(FlounceMemoryFile, user, 48);
GROWS(FlounceModelDefinition, morph_target_count, 72);
GROWS(FlounceClipInfo, duration, 24);
GROWS(FlouncePartInfo, name, 24);
GROWS(FlounceClothMesh, pinned_count, 48);
GROWS(FlounceClothPiece, triangle_count, 32);
GROWS(FlounceFrame, time, 112);
GROWS(FlounceDetail, flags, 12);
GROWS(FlounceParameterInfo, max, 56);
GROWS(FlounceKick, part, 56);
GROWS(FlounceProp, point_count, 56);
GROWS(FlounceProp, groups, 64);
GROWS(FlounceWindLayer, height, 24);
GROWS(FlounceWind, turbulence_size, 32);
GROWS(FlounceMedium, wave_frequency, 32);
GROWS(FlounceBodyState, angular_velocity, 72);
GROWS(FlounceConstraintState, frame_b, 88);
GROWS(FlounceStrandJoint, radius, 64);
GROWS(FlounceStrandJoint, is_posed, 80);
GROWS(FlounceStrandState, is_posed, 20);
GROWS(FlounceSoftJoint, collider_friction, 96);
GROWS(FlounceContact, impulse, 64);
GROWS(FlounceContact, body, 72);
GROWS(FlounceDebugLine, part, 64);
GROWS(FlounceDebugTriangle, part, 88);
GROWS(FlounceCounters, last_recovered, 56);
GROWS(FlounceTimings, skin, 28);
GROWS(FlounceWear, offset, 48);
GROWS(FlounceWornOutfit, morph_count, 56);
GROWS(FlounceJob, user, 88);
GROWS(FlounceJob, clip_file_count, 104);
GROWS(FlounceFittedRigInfo, findings, 32);
GROWS(FlounceExportOptions, allowed_folder_count, 64);
GROWS(FlounceVrmInfo, deviation, 64);
GROWS(FlounceVrmLoss, parts, 24);
GROWS(FlouncePartDeviation, deviation, 40);
GROWS(FlounceRole, name, 16);
GROWS(FlounceVmcOptions, smoothing, 24);
GROWS(FlounceVmcStatus, gaps, 56);
GROWS(FlounceTrackingCounters, resynchronisations, 48);
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)
