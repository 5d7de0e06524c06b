#pragma once

// Posing any avatar by humanoid role and expression, by hand or from a tracker. The rules are in
// flounce.h. In a library built without flounce::assets, creating these is FLOUNCE_UNSUPPORTED.

#include "flounce/c/base.h"
#include "flounce/c/character.h"

/// Poses one model. For one thread at a time.
typedef struct FlounceHumanoid FlounceHumanoid;
/// Turns a VMC tracker's packets into poses. For one thread at a time.
typedef struct FlounceVmcDecoder FlounceVmcDecoder;
/// A decoder on a UDP port, with a thread of its own. Any threads may share it.
typedef struct FlounceVmcListener FlounceVmcListener;

/// \name Posing by role
/// All is given in the axes of a figure that stands in a T-pose with Y up, facing +Z, and so with
/// its left toward +X. What is set stays set until it is cleared. Only creating allocates.
/// \{
/// The roles are those that the model's file declares, or else that its bones' names or shape tell.
/// For a blueprint's model, those that its rig names come first. One that is no humanoid is
/// FLOUNCE_BAD_INPUT.
FLOUNCE_API FlounceStatus flounce_humanoid_create(const FlounceModel* model,
                                                  FlounceHumanoid** humanoid);
FLOUNCE_API void flounce_humanoid_destroy(FlounceHumanoid* humanoid);

typedef struct FlounceRole {
  uint32_t size;
  uint32_t bone;
  const char* name;  ///< As in VRM 1.0, such as `leftUpperArm`.
} FlounceRole;

/// The roles that the model has, by name.
FLOUNCE_API FlounceStatus flounce_humanoid_get_roles(const FlounceHumanoid* humanoid,
                                                     FlounceRole* roles, size_t capacity,
                                                     size_t* count);
/// The names of the expressions that the model has, and then of its morphs.
FLOUNCE_API FlounceStatus flounce_humanoid_get_expressions(const FlounceHumanoid* humanoid,
                                                           const char** names, size_t capacity,
                                                           size_t* count);

/// Turns a role in its parent role; no rotation is the T-pose. If the model lacks the role, those
/// below it still take the turn. `weight` is 1, or less to blend from the animation.
FLOUNCE_API FlounceStatus flounce_humanoid_set_rotation(FlounceHumanoid* humanoid, const char* role,
                                                        const FlounceQuat* rotation, float weight);
/// Moves the hips from where they rest, and the whole body with them; m.
FLOUNCE_API FlounceStatus flounce_humanoid_set_hips_offset(FlounceHumanoid* humanoid,
                                                           const FlounceVec3* offset, float weight);
/// Where the figure stands, from the animation's root.
FLOUNCE_API FlounceStatus flounce_humanoid_set_root(FlounceHumanoid* humanoid,
                                                    const FlounceWorldTransform* root);
/// From 0 to 1. The name is a preset of either version of VRM, such as `happy` or `Joy`, one of the
/// file's own, or a morph's, in any case. A preset that the model lacks does nothing.
FLOUNCE_API FlounceStatus flounce_humanoid_set_expression(FlounceHumanoid* humanoid,
                                                          const char* name, float weight);
/// Gives everything back to the animation.
FLOUNCE_API FlounceStatus flounce_humanoid_clear(FlounceHumanoid* humanoid);

/// Gives a frame for flounce_character_update: the animation with all that is set in its place, and
/// the model's node constraints or MMD rules applied. `animation` may be null, for the rest pose.
/// The frame's pose and weights last until the humanoid is next posed.
FLOUNCE_API FlounceStatus flounce_humanoid_pose(FlounceHumanoid* humanoid,
                                                const FlounceFrame* animation, FlounceFrame* frame);
/// \}

/// \name The VMC protocol. Good packets never allocate.
/// \{
/// What a sender's bone rotations are measured from. No message says.
typedef int32_t FlounceVmcBones;
enum {
  FLOUNCE_VMC_BONES_DETECTED = 0,    ///< Whichever of these its bones fit better.
  FLOUNCE_VMC_BONES_NORMALIZED = 1,  ///< The T-pose.
  FLOUNCE_VMC_BONES_OWN = 2,         ///< The axes of the avatar's own bones.
};

typedef struct FlounceVmcOptions {
  uint32_t size;
  FlounceVmcBones bones;
  const double* delay;     ///< The least that poses play late, up to 1 s; or null for 2/30 s.
  const float* smoothing;  ///< As for a pose track; or null for 1.
} FlounceVmcOptions;

/// Counts since the start.
typedef struct FlounceVmcStatus {
  uint32_t size;
  uint32_t has_heard;  ///< 1 once a message has been used.
  double last_heard;   ///< When the last of those came; s.
  uint64_t packets;
  uint64_t used;     ///< Messages for the root, a bone or the face.
  uint64_t ignored;  ///< Messages for anything else.
  uint64_t bad;      ///< Broken packets and messages, impossible values, and spikes.
  uint64_t gaps;     ///< Dropouts, of the bone that has had most.
} FlounceVmcStatus;

/// Listens on `[ADDRESS:]PORT`. The address defaults to 127.0.0.1, and port 0 takes any that is
/// free. A port in use is FLOUNCE_BAD_INPUT. `options` may be null.
FLOUNCE_API FlounceStatus flounce_vmc_listener_create(const char* endpoint,
                                                      const FlounceVmcOptions* options,
                                                      FlounceVmcListener** listener);
FLOUNCE_API void flounce_vmc_listener_destroy(FlounceVmcListener* listener);
FLOUNCE_API FlounceStatus flounce_vmc_listener_get_port(const FlounceVmcListener* listener,
                                                        uint16_t* port);
/// The time since it was created, which is the clock of `last_heard`; s.
FLOUNCE_API FlounceStatus flounce_vmc_listener_get_time(const FlounceVmcListener* listener,
                                                        double* time);
/// Sets what the tracker has sent, as it was the delay ago, and leaves the rest of the humanoid
/// alone. The last pose is held through a silence. It may pose several humanoids in turn.
FLOUNCE_API FlounceStatus flounce_vmc_listener_apply(FlounceVmcListener* listener,
                                                     FlounceHumanoid* humanoid);
FLOUNCE_API FlounceStatus flounce_vmc_listener_get_status(const FlounceVmcListener* listener,
                                                          FlounceVmcStatus* status);

/// For a host with its own socket and clock. `options` may be null.
FLOUNCE_API FlounceStatus flounce_vmc_decoder_create(const FlounceVmcOptions* options,
                                                     FlounceVmcDecoder** decoder);
FLOUNCE_API void flounce_vmc_decoder_destroy(FlounceVmcDecoder* decoder);
/// Takes one UDP datagram and the time at which it came; s. Bad bytes are counted, and no error.
FLOUNCE_API FlounceStatus flounce_vmc_decoder_receive(FlounceVmcDecoder* decoder, const void* bytes,
                                                      size_t count, double time);
/// As the listener's, at a time on that clock.
FLOUNCE_API FlounceStatus flounce_vmc_decoder_apply(FlounceVmcDecoder* decoder, double time,
                                                    FlounceHumanoid* humanoid);
FLOUNCE_API FlounceStatus flounce_vmc_decoder_get_status(const FlounceVmcDecoder* decoder,
                                                         FlounceVmcStatus* status);
/// \}
