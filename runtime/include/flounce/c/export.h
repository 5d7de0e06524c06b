#pragma once

// Making a rig, fitting it, and writing it into a VRM. The rules are in flounce.h. All of it takes
// seconds, and in a library built without flounce::assets it is FLOUNCE_UNSUPPORTED. What these
// handles hold never changes, so any threads may share them.

#include "flounce/c/character.h"
#include "flounce/c/model.h"

typedef struct FlounceFittedRig FlounceFittedRig;  ///< A rig that auto-rig or fitting made.
typedef struct FlounceVrm FlounceVrm;              ///< An exported file, in memory.

/// Takes the fraction of the work that is done, on one thread at a time. False cancels the work.
typedef bool (*FlounceProgress)(double fraction, void* user);

/// A model and its rig, and how to try them. Any pointer may be null, so long as there is a model.
typedef struct FlounceJob {
  uint32_t size;
  uint32_t flags;          ///< None yet: leave it 0.
  const char* model_file;  ///< Without it or `model`, the rig file names the model.
  /// In place of `model_file`. Nothing is then copied from the disk.
  const FlounceMemoryFile* model;
  /// With no rig, it is the `NAME.rig.json` beside a model file, or else the model's own physics.
  const char* rig_file;
  const char* rig_text;  ///< JSON in place of that file, which then only names it and its folder.
  size_t rig_length;
  /// Files or `builtin:` names. With none, a humanoid is tried on all the built-in motions.
  const char* const* clips;
  size_t clip_count;
  FlounceProgress progress;
  FlounceParallelFor parallel_for;
  void* user;  ///< For both callbacks.
  /// Clips that the host has read, to be tried after `clips`. From API level 5.
  const FlounceMemoryFile* clip_files;
  size_t clip_file_count;
} FlounceJob;

typedef int32_t FlounceFitFlags;
enum {
  FLOUNCE_FIT_FOR_VRM = 1,   ///< Uses only what a VRM can hold, so that export loses nothing.
  FLOUNCE_FIT_NO_CLOTH = 2,  ///< Moves bones alone, for a host that draws no cloth.
  FLOUNCE_FIT_UNTRIED = 4,   ///< Leaves out the search for less clipping.
};

/// Rigs the model's hair, tails, ears and clothes anew, and fits them. Only a rig that the job
/// gives is kept, and added to.
FLOUNCE_API FlounceStatus flounce_autorig(const FlounceJob* job, FlounceFitFlags flags,
                                          FlounceFittedRig** rig);

/// Adjusts the job's rig so that hair and clothes cut the body less.
FLOUNCE_API FlounceStatus flounce_fit(const FlounceJob* job, FlounceFitFlags flags,
                                      FlounceFittedRig** rig);

FLOUNCE_API void flounce_fitted_rig_destroy(FlounceFittedRig* rig);

typedef struct FlounceFittedRigInfo {
  uint32_t size;
  uint32_t finding_count;
  const char* text;  ///< The rig's JSON, with a zero after it. A new rig names no model.
  size_t length;
  const char* const* findings;  ///< What was done, and given up; a sentence each, for people.
} FlounceFittedRigInfo;

FLOUNCE_API FlounceStatus flounce_fitted_rig_get_info(const FlounceFittedRig* rig,
                                                      FlounceFittedRigInfo* info);

/// A field of VRM 1.0's meta, such as "commercialUsage" and "personalProfit".
typedef struct FlounceTerm {
  const char* name;
  const char* value;
} FlounceTerm;

/// A model that is not yet a VRM needs an author, and what its terms leave out is forbidden. A VRM
/// keeps its own.
typedef struct FlounceExportOptions {
  uint32_t size;
  uint32_t flags;     ///< None yet: leave it 0.
  const char* title;  ///< Null for the model's own, or its file's name.
  const char* const* authors;
  size_t author_count;
  const FlounceTerm* terms;
  size_t term_count;
  /// Files under these may be copied into the VRM, as may those under the model's own folder.
  const char* const* allowed_folders;
  size_t allowed_folder_count;
} FlounceExportOptions;

/// Writes the rig into the model as its spring bones, in memory. A VRM keeps all else, and any
/// other humanoid becomes a VRM 1.0.
FLOUNCE_API FlounceStatus flounce_vrm_export(const FlounceJob* job,
                                             const FlounceExportOptions* options, FlounceVrm** vrm);

FLOUNCE_API void flounce_vrm_destroy(FlounceVrm* vrm);

/// How far the vertices that the rig swings are from there in the VRM, in the job's clips; m.
typedef struct FlounceDeviation {
  double mean;
  double worst;
  double swing;  ///< The mean for no physics at all, to compare with.
} FlounceDeviation;

typedef struct FlounceVrmInfo {
  uint32_t size;
  uint32_t version;  ///< 0 for VRM 0.x, and 1 for 1.0.
  const void* bytes;
  size_t byte_count;
  size_t spring_count;
  size_t collider_count;
  FlounceDeviation deviation;
} FlounceVrmInfo;

FLOUNCE_API FlounceStatus flounce_vrm_get_info(const FlounceVrm* vrm, FlounceVrmInfo* info);

/// One kind of thing that the VRM could not hold.
typedef struct FlounceVrmLoss {
  uint32_t size;
  uint32_t part_count;
  const char* what;          ///< For people, with what became of it.
  const char* const* parts;  ///< The names of those that it befell.
} FlounceVrmLoss;

FLOUNCE_API FlounceStatus flounce_vrm_get_losses(const FlounceVrm* vrm, FlounceVrmLoss* losses,
                                                 size_t capacity, size_t* count);

/// Of a strand, a cloth, or bodies that are joined together.
typedef struct FlouncePartDeviation {
  uint32_t size;
  FlouncePartKind kind;
  const char* name;
  FlounceDeviation deviation;
} FlouncePartDeviation;

FLOUNCE_API FlounceStatus flounce_vrm_get_parts(const FlounceVrm* vrm, FlouncePartDeviation* parts,
                                                size_t capacity, size_t* count);

/// Writes the file whole or not at all. Without `force`, it replaces only an earlier export that is
/// none of the job's files.
FLOUNCE_API FlounceStatus flounce_vrm_write(const FlounceVrm* vrm, const char* file, bool force);
