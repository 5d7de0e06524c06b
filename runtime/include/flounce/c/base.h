#pragma once

// Errors, versions, handles and plain values. The rules of the API are in flounce.h.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(FLOUNCE_BUILDING_DLL)
#define FLOUNCE_VISIBLE __declspec(dllexport)
#elif defined(_WIN32)
#define FLOUNCE_VISIBLE __declspec(dllimport)
#elif defined(__GNUC__)
#define FLOUNCE_VISIBLE __attribute__((visibility("default")))
#else
#define FLOUNCE_VISIBLE
#endif

#ifdef __cplusplus
#define FLOUNCE_API extern "C" FLOUNCE_VISIBLE
#else
#define FLOUNCE_API FLOUNCE_VISIBLE
#endif

/// Rises whenever a function, a field or a constant is added. Nothing is ever changed or removed.
#define FLOUNCE_API_LEVEL 5

/// Stands where there is nothing to point at, such as a root bone's parent.
#define FLOUNCE_NO_INDEX UINT32_MAX

typedef struct FlounceModel FlounceModel;          ///< A skeleton, with its meshes and morphs.
typedef struct FlounceClip FlounceClip;            ///< An animation of one model.
typedef struct FlounceBlueprint FlounceBlueprint;  ///< A rig, compiled for one model.
typedef struct FlounceCharacter FlounceCharacter;  ///< One running instance of a blueprint.
typedef struct FlounceProps FlounceProps;          ///< The host's colliders.
typedef struct FlouncePoseTrack FlouncePoseTrack;  ///< Smooths timestamped poses.

typedef int32_t FlounceStatus;
enum {
  FLOUNCE_OK = 0,             ///< Done, perhaps with warnings.
  FLOUNCE_NULL_ARGUMENT = 1,  ///< A handle or a pointer that is needed is null.
  FLOUNCE_BAD_INDEX = 2,      ///< There is no such bone, mesh, clip or part.
  FLOUNCE_SHORT_BUFFER = 3,   ///< The count says how many items there must be room for.
  FLOUNCE_BAD_SIZE = 4,       ///< A struct's `size` is not set.
  FLOUNCE_BAD_INPUT = 5,      ///< A value, a file or a rig has a mistake.
  FLOUNCE_NOT_FOUND = 6,      ///< Nothing has that name.
  FLOUNCE_UNSUPPORTED = 7,    ///< It needs a later version of the library, or one that reads files.
  FLOUNCE_OUT_OF_MEMORY = 8,
  FLOUNCE_INTERNAL_ERROR = 9,  ///< A fault of the library, or an exception from a callback.
  FLOUNCE_CANCELLED = 10,      ///< The host's FlounceProgress said to stop.
};

typedef struct FlounceVec2 {
  float x, y;
} FlounceVec2;

typedef struct FlounceVec3 {
  float x, y, z;
} FlounceVec3;

typedef struct FlounceVec4 {
  float x, y, z, w;
} FlounceVec4;

/// A unit quaternion; {0, 0, 0, 1} is no rotation.
typedef struct FlounceQuat {
  float x, y, z, w;
} FlounceQuat;

/// A position in the world, in doubles so that it stays exact far from the origin; m.
typedef struct FlouncePoint {
  double x, y, z;
} FlouncePoint;

/// Column by column, for column vectors: the translation is in m[12], m[13] and m[14].
typedef struct FlounceMat4 {
  float m[16];
} FlounceMat4;

/// A bone in its parent, or in the model: scaled, then turned, then moved.
typedef struct FlounceTransform {
  FlounceVec3 position;  ///< m.
  FlounceQuat rotation;
  FlounceVec3 scale;
} FlounceTransform;

/// A place in the world.
typedef struct FlounceWorldTransform {
  FlouncePoint position;
  FlounceQuat rotation;
} FlounceWorldTransform;

/// Three vertices, anticlockwise from outside.
typedef struct FlounceTriangle {
  uint32_t vertices[3];
} FlounceTriangle;

typedef int32_t FlouncePartKind;
enum {
  FLOUNCE_PART_NONE = 0,
  FLOUNCE_PART_BODY = 1,
  FLOUNCE_PART_CONSTRAINT = 2,
  FLOUNCE_PART_STRAND = 3,
  FLOUNCE_PART_TISSUE = 4,
  FLOUNCE_PART_CLOTH = 5,
  FLOUNCE_PART_PROP = 6,
};

/// One part of a blueprint, or one of a character's props.
typedef struct FlouncePart {
  FlouncePartKind kind;
  uint32_t index;  ///< Among the parts of its kind.
} FlouncePart;

/// No one part: where a function allows it, the whole character.
static const FlouncePart flounce_whole = {FLOUNCE_PART_NONE, 0};

typedef int32_t FlounceSeverity;
enum { FLOUNCE_SEVERITY_WARNING = 0, FLOUNCE_SEVERITY_ERROR = 1 };

/// One mistake or doubt, with its place and cause.
typedef struct FlounceDiagnostic {
  uint32_t size;
  FlounceSeverity severity;
  int64_t line;         ///< From 1; 0 where there is none.
  const char* file;     ///< May be empty.
  const char* path;     ///< The JSON path, such as `bodies[1].bone`; may be empty.
  const char* message;  ///< The cause.
  const char* text;     ///< All of these on one line, safe for a terminal.
} FlounceDiagnostic;

/// The library's release, such as "0.1.0". It lasts as long as the library is loaded.
FLOUNCE_API const char* flounce_version(void);

/// The FLOUNCE_API_LEVEL that the library was built with.
FLOUNCE_API uint32_t flounce_api_level(void);

/// Why the last call on this thread that returns a status failed, a line for each mistake; or ""
/// if it did not. The text lasts until the next such call on this thread.
FLOUNCE_API const char* flounce_last_error(void);

/// That call's errors and warnings, one by one. Their text lasts as long. This call is not itself
/// counted as one.
FLOUNCE_API FlounceStatus flounce_last_diagnostics(FlounceDiagnostic* diagnostics, size_t capacity,
                                                   size_t* count);
