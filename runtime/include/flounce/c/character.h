#pragma once

// A character's life, its frame and its output. The rules are in flounce.h.

#include "flounce/c/base.h"
#include "flounce/c/model.h"

FLOUNCE_API FlounceStatus flounce_character_create(const FlounceBlueprint* blueprint,
                                                   FlounceCharacter** character);

FLOUNCE_API void flounce_character_destroy(FlounceCharacter* character);

/// It lasts until the character's blueprint is next set.
FLOUNCE_API FlounceStatus flounce_character_get_blueprint(const FlounceCharacter* character,
                                                          const FlounceBlueprint** blueprint);

/// Changes to another compile of the rig. Parts that keep their names keep their motion, if the
/// skeleton is the same. Live parameters give way to the new blueprint's.
FLOUNCE_API FlounceStatus flounce_character_set_blueprint(FlounceCharacter* character,
                                                          const FlounceBlueprint* blueprint);

/// The host's animation for one frame. An array may be shorter than the character's, but no longer.
typedef struct FlounceFrame {
  uint32_t size;
  FlounceVec3 wind;  ///< Added to the character's own, in world axes; m/s.
  /// Where the model stands: in the world, or for an accessory on its wearer's bone. A rotation
  /// that is left all zeros is none.
  FlounceWorldTransform root;
  const FlounceTransform* pose;  ///< Each bone in its parent. Those past the end are at rest.
  size_t bone_count;
  const float* morph_weights;  ///< Those past the end hold their rest weight.
  size_t morph_count;
  /// Those past the end stay where they were. Here too a rotation of all zeros is none.
  const FlounceWorldTransform* props;
  size_t prop_count;
  /// The clock of turbulence and waves, so that characters share them; s. With null it is the sum
  /// of this character's updates since its last reset.
  const double* time;
} FlounceFrame;

/// Advances by `seconds`, in fixed steps, and refreshes the output. The first update, and the first
/// after a reset, only places the rig. With 0 the motion holds, and at most 0.1 s is simulated. A
/// number that is not finite is no error: the last good one is used, and the counters show it. It
/// allocates only while its pools grow, to the largest rig and the most contacts seen.
FLOUNCE_API FlounceStatus flounce_character_update(FlounceCharacter* character,
                                                   const FlounceFrame* frame, double seconds);

typedef void (*FlounceTask)(size_t index, void* task_context);

/// Calls `task(i, task_context)` once for each i below `count`, on any threads, and returns when
/// all are done. It may be called more than once in an update.
typedef void (*FlounceParallelFor)(size_t count, FlounceTask task, void* task_context,
                                   void* host_context);

/// Updates each character with the frame of the same index, wearers before their accessories.
/// `parallel_for` may be null, for this thread. The result is the same on any number of threads.
FLOUNCE_API FlounceStatus flounce_update_all(FlounceCharacter* const* characters,
                                             const FlounceFrame* frames, size_t count,
                                             double seconds, FlounceParallelFor parallel_for,
                                             void* host_context);

/// \name The pose of the last update, with bone scales and physics worked in
/// \{
/// Each bone in its parent.
FLOUNCE_API FlounceStatus flounce_character_get_local_pose(const FlounceCharacter* character,
                                                           FlounceTransform* bones, size_t capacity,
                                                           size_t* count);
/// Each bone in model space. Only the matrices keep the shear that uneven scales can give.
FLOUNCE_API FlounceStatus flounce_character_get_model_pose(const FlounceCharacter* character,
                                                           FlounceTransform* bones, size_t capacity,
                                                           size_t* count);
FLOUNCE_API FlounceStatus flounce_character_get_model_matrices(const FlounceCharacter* character,
                                                               FlounceMat4* bones, size_t capacity,
                                                               size_t* count);
/// For each entry of a skin, the model's or your own, what takes its bind space to model space.
FLOUNCE_API FlounceStatus flounce_character_get_skinning_matrices(const FlounceCharacter* character,
                                                                  const FlounceSkinBone* skin,
                                                                  size_t skin_count,
                                                                  FlounceMat4* matrices,
                                                                  size_t capacity, size_t* count);
/// The weights that the last update was given, or else the morphs' own.
FLOUNCE_API FlounceStatus flounce_character_get_morph_weights(const FlounceCharacter* character,
                                                              float* weights, size_t capacity,
                                                              size_t* count);
/// Where the model stands in the world: the frame's root, unless it is an accessory.
FLOUNCE_API FlounceStatus flounce_character_get_root(const FlounceCharacter* character,
                                                     FlounceWorldTransform* root);
/// \}

/// \name The vertices of the last update. `normals` may be null, or has the same capacity.
/// \{
/// What tissue adds to a mesh in bind space, after morphs and before skinning; normalise the normal
/// afterwards. The count is 0 for a mesh that no tissue moves.
FLOUNCE_API FlounceStatus flounce_character_get_vertex_offsets(const FlounceCharacter* character,
                                                               uint32_t mesh,
                                                               FlounceVec3* positions,
                                                               FlounceVec3* normals,
                                                               size_t capacity, size_t* count);
/// The same for the mesh's soft vertices alone, in their order.
FLOUNCE_API FlounceStatus flounce_character_get_sparse_offsets(const FlounceCharacter* character,
                                                               uint32_t mesh,
                                                               FlounceVec3* positions,
                                                               FlounceVec3* normals,
                                                               size_t capacity, size_t* count);
/// A mesh after morphs, tissue and skinning, in model space.
FLOUNCE_API FlounceStatus flounce_character_get_vertices(const FlounceCharacter* character,
                                                         uint32_t mesh, FlounceVec3* positions,
                                                         FlounceVec3* normals, size_t capacity,
                                                         size_t* count);
/// A cloth, in model space.
FLOUNCE_API FlounceStatus flounce_character_get_cloth_vertices(const FlounceCharacter* character,
                                                               uint32_t cloth,
                                                               FlounceVec3* positions,
                                                               FlounceVec3* normals,
                                                               size_t capacity, size_t* count);
/// \}

/// \name Snapshots, for rollback and scrubbing
/// \{
/// Saves the motion, the last frame, the clock, the scales, the pause and the grab, as a list of
/// bytes whose length may change. Parameters, weights, detail and the world are not in it.
FLOUNCE_API FlounceStatus flounce_character_snapshot(const FlounceCharacter* character, void* bytes,
                                                     size_t capacity, size_t* count);
/// Goes back to a snapshot, and refreshes the output. One that is damaged, or of another rig,
/// model, solver, number of props or build of the library, is FLOUNCE_BAD_INPUT.
FLOUNCE_API FlounceStatus flounce_character_restore(FlounceCharacter* character, const void* bytes,
                                                    size_t count);
/// \}

/// \name Timestamped poses, such as a tracker's at 30 fps, as smooth frames at any rate
/// \{
/// It plays them `delay` seconds late. Twice the time between poses is enough. It drops bad poses,
/// filters noise, blends over gaps, and follows a clock that jumps.
FLOUNCE_API FlounceStatus flounce_pose_track_create(double delay, FlouncePoseTrack** track);
FLOUNCE_API void flounce_pose_track_destroy(FlouncePoseTrack* track);
/// `time` is on any clock; s. A frame that is not later than the last is ignored, unless those
/// after it show that the clock has started again. One with other counts starts the track afresh.
FLOUNCE_API FlounceStatus flounce_pose_track_add(FlouncePoseTrack* track, double time,
                                                 const FlounceFrame* frame);
/// Forgets every pose, so that a jump is not smoothed into fast motion.
FLOUNCE_API FlounceStatus flounce_pose_track_clear(FlouncePoseTrack* track);
/// The frame as it was the delay before `time`. Its arrays last until the track is next sampled.
FLOUNCE_API FlounceStatus flounce_pose_track_sample(FlouncePoseTrack* track, double time,
                                                    FlounceFrame* frame);
/// Noise is measured, so clean poses pass unchanged. Above the default of 1 it is filtered harder,
/// and at 0 not at all.
FLOUNCE_API FlounceStatus flounce_pose_track_set_smoothing(FlouncePoseTrack* track,
                                                           float smoothing);

/// What has become of a track's poses since the start.
typedef struct FlounceTrackingCounters {
  uint32_t size;
  uint32_t flags;               ///< None yet.
  uint64_t samples;             ///< All that were given.
  uint64_t bad;                 ///< Dropped for a number that is not finite, or as a spike.
  uint64_t mistimed;            ///< Dropped as late, repeated or far ahead.
  uint64_t gaps;                ///< Times that the pose was held, and then blended on.
  uint64_t resynchronisations;  ///< Times that a clock was found to have changed.
} FlounceTrackingCounters;

FLOUNCE_API FlounceStatus flounce_pose_track_get_counters(const FlouncePoseTrack* track,
                                                          FlounceTrackingCounters* counters);
/// \}
