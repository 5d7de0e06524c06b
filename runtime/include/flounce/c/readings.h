#pragma once

// Looking inside a character. Places and speeds are in world space. The rules are in flounce.h.

#include "flounce/c/base.h"

/// A body as the solver left it at the last step.
typedef struct FlounceBodyState {
  uint32_t size;
  uint32_t bone;  ///< Or FLOUNCE_NO_INDEX.
  FlounceWorldTransform transform;
  FlounceVec3 linear_velocity;   ///< m/s.
  FlounceVec3 angular_velocity;  ///< rad/s.
} FlounceBodyState;

/// A constraint's two frames at the last step.
typedef struct FlounceConstraintState {
  uint32_t size;
  float gap;  ///< Between them; m. Where translation is locked, it is the solver's error.
  FlounceWorldTransform frame_a;
  FlounceWorldTransform frame_b;
} FlounceConstraintState;

/// A swinging bone of a strand, as last shown.
typedef struct FlounceStrandJoint {
  uint32_t size;
  uint32_t bone;
  FlouncePoint head;
  FlouncePoint tip;
  double radius;  ///< m.
  // From API level 4.
  float angle;        ///< From where the animation alone would point it; rad.
  float stretch;      ///< The fraction of its length that it has gained.
  uint32_t is_held;   ///< A hand has hold of it, or of a bone below it.
  uint32_t is_posed;  ///< Likewise for a grab that was left posed.
} FlounceStrandJoint;

/// The greatest, or any, of a strand's joints. From API level 4.
typedef struct FlounceStrandState {
  uint32_t size;
  float angle;  ///< rad.
  float stretch;
  uint32_t is_held;
  uint32_t is_posed;
} FlounceStrandState;

/// A soft joint at the last step. The live values are in the rig's units, at scale 1.
typedef struct FlounceSoftJoint {
  uint32_t size;
  float rim;  ///< 0 in the region's middle, 1 at its edge.
  FlouncePoint position;
  FlouncePoint target;  ///< Where morphs and skinning would put it.
  float depth;          ///< In units of the depth range; inward is positive.
  float distortion;     ///< In units of the distortion range; stretching is positive.
  float spring;
  float damper;
  float mass;
  float distance_limit;
  float pressure_multiplier;
  float collider_radius;
  float collider_depth;
  float collider_friction;
} FlounceSoftJoint;

/// A touch in the last step.
typedef struct FlounceContact {
  uint32_t size;
  FlounceVec3 normal;  ///< From `other` toward `part`.
  FlouncePart part;  ///< A body, a strand, a tissue or a cloth. A kinematic body only senses props.
  FlouncePart other;  ///< A body or a prop.
  FlouncePoint position;
  float depth;    ///< Overlap, or 0; m.
  float impulse;  ///< Along the normal; N·s at scale 1.
  /// Where `other` is a collider of another character: its index in the list that
  /// flounce_share_colliders was given, and that body's. Else FLOUNCE_NO_INDEX. From API level 4.
  uint32_t character;
  uint32_t body;
} FlounceContact;

typedef int32_t FlounceLineKind;
enum {
  FLOUNCE_LINE_BONE = 0,
  FLOUNCE_LINE_KINEMATIC_BODY = 1,
  FLOUNCE_LINE_DYNAMIC_BODY = 2,
  FLOUNCE_LINE_PROP = 3,
  FLOUNCE_LINE_CONSTRAINT = 4,  ///< From each body's centre to its frame.
  FLOUNCE_LINE_AXIS_X = 5,      ///< The axes of a constraint's frames.
  FLOUNCE_LINE_AXIS_Y = 6,
  FLOUNCE_LINE_AXIS_Z = 7,
  FLOUNCE_LINE_LIMIT = 8,         ///< Cones, angular ranges and the box of a linear limit.
  FLOUNCE_LINE_STRAND = 9,        ///< Its bones, and a ring of its radius at each tip.
  FLOUNCE_LINE_STRAND_LINK = 10,  ///< Between neighbouring chains.
  FLOUNCE_LINE_SOFT_JOINT = 11,
  FLOUNCE_LINE_CONTACT = 12,
};

typedef struct FlounceDebugLine {
  uint32_t size;
  FlounceLineKind kind;
  FlouncePoint ends[2];
  FlouncePart part;  ///< What it shows; of no kind for a bone.
} FlounceDebugLine;

/// A face of a body's or a prop's shape, anticlockwise from outside unless mirrored.
typedef struct FlounceDebugTriangle {
  uint32_t size;
  FlounceLineKind kind;
  FlouncePoint corners[3];
  FlouncePart part;
} FlounceDebugTriangle;

/// Counts since the character was made.
typedef struct FlounceCounters {
  uint32_t size;
  uint32_t unused;
  uint64_t steps;
  uint64_t capped_updates;  ///< Updates too long to simulate whole.
  uint64_t teleports;       ///< Asked for or detected.
  uint64_t bad_inputs;      ///< Updates given a number that is not finite.
  uint64_t recoveries;      ///< Times that a part was put back on the animated pose.
  FlouncePart last_recovered;
} FlounceCounters;

/// The wall time that each layer took in the last update; s.
typedef struct FlounceTimings {
  uint32_t size;
  float bodies;
  float strands;
  float tissue;  ///< Its joints.
  float cloth;
  float pose;  ///< Writing the output pose.
  float skin;  ///< Writing vertex offsets, cloth vertices and normals.
} FlounceTimings;

FLOUNCE_API FlounceStatus flounce_character_get_body_state(const FlounceCharacter* character,
                                                           uint32_t body, FlounceBodyState* state);

FLOUNCE_API FlounceStatus flounce_character_get_constraint_state(const FlounceCharacter* character,
                                                                 uint32_t constraint,
                                                                 FlounceConstraintState* state);

FLOUNCE_API FlounceStatus flounce_character_get_strand_state(const FlounceCharacter* character,
                                                             uint32_t strand,
                                                             FlounceStrandState* state);
FLOUNCE_API FlounceStatus flounce_character_get_strand_joints(const FlounceCharacter* character,
                                                              uint32_t strand,
                                                              FlounceStrandJoint* joints,
                                                              size_t capacity, size_t* count);

FLOUNCE_API FlounceStatus flounce_character_get_soft_joints(const FlounceCharacter* character,
                                                            uint32_t tissue,
                                                            FlounceSoftJoint* joints,
                                                            size_t capacity, size_t* count);

/// Where morphs and skinning alone would put each of a cloth's vertices, in model space.
FLOUNCE_API FlounceStatus flounce_character_get_cloth_targets(const FlounceCharacter* character,
                                                              uint32_t cloth, FlounceVec3* targets,
                                                              size_t capacity, size_t* count);

FLOUNCE_API FlounceStatus flounce_character_get_contacts(const FlounceCharacter* character,
                                                         FlounceContact* contacts, size_t capacity,
                                                         size_t* count);

FLOUNCE_API FlounceStatus flounce_character_get_debug_lines(const FlounceCharacter* character,
                                                            FlounceDebugLine* lines,
                                                            size_t capacity, size_t* count);

FLOUNCE_API FlounceStatus flounce_character_get_debug_triangles(const FlounceCharacter* character,
                                                                FlounceDebugTriangle* triangles,
                                                                size_t capacity, size_t* count);

FLOUNCE_API FlounceStatus flounce_character_get_counters(const FlounceCharacter* character,
                                                         FlounceCounters* counters);

FLOUNCE_API FlounceStatus flounce_character_get_timings(const FlounceCharacter* character,
                                                        FlounceTimings* timings);

/// The name of a part or a prop. It lasts until the character's blueprint, props or wearer change.
FLOUNCE_API FlounceStatus flounce_character_get_part_name(const FlounceCharacter* character,
                                                          FlouncePart part, const char** name);
