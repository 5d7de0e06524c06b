#pragma once

// Steering a character. Changes show in its next update. The rules are in flounce.h.

#include "flounce/c/base.h"

typedef int32_t FlounceTeleport;
enum {
  FLOUNCE_TELEPORT_KEEP = 0,   ///< The motion carries on as if there had been no jump.
  FLOUNCE_TELEPORT_RESET = 1,  ///< The rig starts again at rest.
};

/// \name The clock
/// \{
/// Starts again at rest, exactly as a new character with the same parameters would.
FLOUNCE_API FlounceStatus flounce_character_reset(FlounceCharacter* character);
/// The root and the pose jump in the next update. The rig keeps its velocity, and feels no more.
FLOUNCE_API FlounceStatus flounce_character_teleport(FlounceCharacter* character,
                                                     FlounceTeleport kind);
/// Likewise for the pose alone, as when a clip loops or another takes its place. From API level 2.
FLOUNCE_API FlounceStatus flounce_character_cut(FlounceCharacter* character);
/// Simulates this long, up to 600 s, on the next update's pose, so that the rig starts settled.
FLOUNCE_API FlounceStatus flounce_character_warm_up(FlounceCharacter* character, double seconds);
/// A paused rig keeps its shape and rides along, and does not feel that motion afterwards.
FLOUNCE_API FlounceStatus flounce_character_set_paused(FlounceCharacter* character, bool paused);
FLOUNCE_API FlounceStatus flounce_character_get_paused(const FlounceCharacter* character,
                                                       bool* paused);
/// \}

/// \name Weights, held between 0 for the animation alone and 1 for the physics
/// The weight of a body, a strand, a tissue or a cloth multiplies that of flounce_whole. A body's
/// also multiplies those of the bodies that hang from it. The simulation itself is the same.
/// \{
FLOUNCE_API FlounceStatus flounce_character_set_weight(FlounceCharacter* character,
                                                       FlouncePart part, float weight);
FLOUNCE_API FlounceStatus flounce_character_get_weight(const FlounceCharacter* character,
                                                       FlouncePart part, float* weight);
/// \}

/// Switches a dynamic body's physics off, or on again. While it is off the body keeps the pose that
/// the animation gives it, and what hangs from it still swings. The body must hang from another.
FLOUNCE_API FlounceStatus flounce_character_set_kinematic(FlounceCharacter* character,
                                                          uint32_t body, bool kinematic);

/// \name Size. A change gives the rig no kick. A scale is less than a million.
/// \{
/// The scale at which the host draws the model; a negative axis mirrors. It is not in the pose.
FLOUNCE_API FlounceStatus flounce_character_set_scale(FlounceCharacter* character,
                                                      const FlounceVec3* scale);
/// For an accessory, that times the scale of its wearer and of the bone.
FLOUNCE_API FlounceStatus flounce_character_get_scale(const FlounceCharacter* character,
                                                      FlounceVec3* scale);
/// Scales a bone and all below it, on top of the animation. It is in the pose.
FLOUNCE_API FlounceStatus flounce_character_set_bone_scale(FlounceCharacter* character,
                                                           uint32_t bone, const FlounceVec3* scale);
FLOUNCE_API FlounceStatus flounce_character_get_bone_scale(const FlounceCharacter* character,
                                                           uint32_t bone, FlounceVec3* scale);
/// \}

/// What moves a rig's bodies. Every rig runs on each.
typedef int32_t FlounceSolver;
enum {
  FLOUNCE_SOLVER_BULLET = 0,  ///< Contacts by Bullet's sequential impulse solver.
  FLOUNCE_SOLVER_WIDE = 1,    ///< Contacts in SIMD lanes, which is faster.
};

/// A layer that is off fades to the animation, and then costs nothing.
enum {
  FLOUNCE_DETAIL_NO_BODIES = 1,
  FLOUNCE_DETAIL_NO_STRANDS = 2,
  FLOUNCE_DETAIL_NO_TISSUE = 4,
  FLOUNCE_DETAIL_NO_CLOTH = 8,
  FLOUNCE_DETAIL_SUSPENDED = 16,  ///< As if every layer were off.
  FLOUNCE_DETAIL_NO_SLEEP = 32,   ///< It takes steps even at rest under a still pose.
};

/// How much work a character is worth, as for one far away in a crowd.
typedef struct FlounceDetail {
  uint32_t size;
  float rate;      ///< Fraction of the rig's step rate, from 1/8 to 1; 0 is 1.
  uint32_t flags;  ///< A sum of the FLOUNCE_DETAIL constants.
} FlounceDetail;

/// \name Cost. The motion carries on.
/// \{
FLOUNCE_API FlounceStatus flounce_character_set_solver(FlounceCharacter* character,
                                                       FlounceSolver solver);
FLOUNCE_API FlounceStatus flounce_character_get_solver(const FlounceCharacter* character,
                                                       FlounceSolver* solver);
FLOUNCE_API FlounceStatus flounce_character_set_detail(FlounceCharacter* character,
                                                       const FlounceDetail* detail);
FLOUNCE_API FlounceStatus flounce_character_get_detail(const FlounceCharacter* character,
                                                       FlounceDetail* detail);
/// Whether it was at rest in the last update, and so took no steps. Any change wakes it.
FLOUNCE_API FlounceStatus flounce_character_get_asleep(const FlounceCharacter* character,
                                                       bool* asleep);
/// \}

/// One field of a part, as the rig reference describes it.
typedef struct FlounceParameterInfo {
  uint32_t size;
  uint32_t in_use;   ///< 0 where the part's type, or another field, leaves it without effect.
  const char* path;  ///< It lasts until this character's parameters are next listed.
  const char* form;  ///< What it holds, such as "a number or [x, y, z]". It lasts as long.
  const char* unit;  ///< Empty for none.
  const char* help;
  double min;  ///< Bounds on each of its numbers.
  double max;
} FlounceParameterInfo;

/// \name Live parameters
/// A path names a field of a part as a rig does, in the rig's units, with angles in degrees:
/// `mass`, `angular.stiffness`, `spring.depthIn.effect`. The fields of flounce_whole are the rig's
/// `settings`. The motion carries on. A value out of range, or a change of structure (names, bones,
/// shape type, groups, regions, kinematic or not), is FLOUNCE_BAD_INPUT.
/// \{
FLOUNCE_API FlounceStatus flounce_character_list_parameters(const FlounceCharacter* character,
                                                            FlouncePart part,
                                                            FlounceParameterInfo* parameters,
                                                            size_t capacity, size_t* count);
/// A switch is 0 or 1. No numbers at all stand for an optional field that is not set.
FLOUNCE_API FlounceStatus flounce_character_set_parameter(FlounceCharacter* character,
                                                          FlouncePart part, const char* path,
                                                          const double* numbers, size_t count);
FLOUNCE_API FlounceStatus flounce_character_get_parameter(const FlounceCharacter* character,
                                                          FlouncePart part, const char* path,
                                                          double* numbers, size_t capacity,
                                                          size_t* count);
/// Likewise as JSON, which also carries words and names; `null` stands for a field that is not set.
FLOUNCE_API FlounceStatus flounce_character_set_parameter_json(FlounceCharacter* character,
                                                               FlouncePart part, const char* path,
                                                               const char* json);
/// The count includes the final zero.
FLOUNCE_API FlounceStatus flounce_character_get_parameter_json(const FlounceCharacter* character,
                                                               FlouncePart part, const char* path,
                                                               char* json, size_t capacity,
                                                               size_t* count);
/// \}

/// A sudden change of velocity, as from a blast or a flick. Heavy and light parts gain the same.
typedef struct FlounceKick {
  uint32_t size;
  FlounceVec3 velocity;  ///< At the centre, in world axes; m/s.
  FlouncePoint center;
  /// At distance d from the centre, 1 - (d / radius)² of the velocity is left; m. 0 is infinite.
  double radius;
  FlouncePart part;  ///< A dynamic body, a strand, a tissue or a cloth; or flounce_whole.
} FlounceKick;

/// \name Impulses and grabbing, in world space. Where nothing can take one it is FLOUNCE_BAD_INPUT.
/// \{
/// Strikes a dynamic body at a point; N·s. A body is as heavy at any scale.
FLOUNCE_API FlounceStatus flounce_character_add_impulse(FlounceCharacter* character, uint32_t body,
                                                        const FlounceVec3* impulse,
                                                        const FlouncePoint* point);
FLOUNCE_API FlounceStatus flounce_character_add_kick(FlounceCharacter* character,
                                                     const FlounceKick* kick);
/// Lets go of what is held, even if it then fails, and takes hold of a dynamic body, or the nearest
/// point of a strand, a tissue or a cloth.
FLOUNCE_API FlounceStatus flounce_character_grab(FlounceCharacter* character, FlouncePart part,
                                                 const FlouncePoint* point);
/// Takes the held point, if there is one, to `target`, as far as lengths, limits and colliders
/// allow.
FLOUNCE_API FlounceStatus flounce_character_drag(FlounceCharacter* character,
                                                 const FlouncePoint* target);
FLOUNCE_API FlounceStatus flounce_character_release(FlounceCharacter* character);
/// \}
