// A program written against level 1 of the C API. It runs in this folder.
#include <flounce/flounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(...) require((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { DOLL_BONES = 39, BALL_VERTICES = 66 };

static const double tick = 1.0 / 60;  // s.
static const FlounceFrame at_rest = {.size = sizeof(FlounceFrame)};
static int checks = 0;
static int failures = 0;

static void check(bool holds, const char* text, int line) {
  ++checks;
  if (!holds) {
    ++failures;
    fprintf(stderr, "program.c:%d: failed: %s\n", line, text);
  }
}

// What follows a failed call would read output that was never written.
static void require(FlounceStatus status, const char* text, int line) {
  check(status == FLOUNCE_OK, text, line);
  if (status != FLOUNCE_OK) {
    fprintf(stderr, "%s\n", flounce_last_error());
    exit(1);
  }
}

static bool within(double a, double b, double tolerance) {
  return a - b <= tolerance && b - a <= tolerance;
}

// It allows for the rounding of floats near 1.
static bool near(double a, double b) { return within(a, b, 1e-5); }

static bool vector_is(FlounceVec3 v, double x, double y, double z) {
  return near(v.x, x) && near(v.y, y) && near(v.z, z);
}

static bool point_is(FlouncePoint p, double x, double y, double z) {
  return near(p.x, x) && near(p.y, y) && near(p.z, z);
}

static bool text_is(const char* a, const char* b) { return strcmp(a, b) == 0; }

static FlouncePart part_of(const FlounceBlueprint* blueprint, FlouncePartKind kind,
                           const char* name) {
  FlouncePart part;
  OK(flounce_blueprint_find_part(blueprint, kind, name, &part));
  return part;
}

static uint32_t bone_of(const FlounceModel* model, const char* name) {
  uint32_t bone = FLOUNCE_NO_INDEX;
  OK(flounce_model_find_bone(model, name, &bone));
  return bone;
}

static FlounceCharacter* placed(const FlounceBlueprint* blueprint, const FlounceFrame* frame) {
  FlounceCharacter* character = NULL;
  OK(flounce_character_create(blueprint, &character));
  OK(flounce_character_update(character, frame, 0.0));
  return character;
}

static void play(FlounceCharacter* character, const FlounceFrame* frame, int frames) {
  for (int i = 0; i < frames; ++i) {
    OK(flounce_character_update(character, frame, tick));
  }
}

static FlounceBodyState state_of(const FlounceCharacter* character, uint32_t body) {
  FlounceBodyState state = {.size = sizeof state};
  OK(flounce_character_get_body_state(character, body, &state));
  return state;
}

static FlounceCounters counters_of(const FlounceCharacter* character) {
  FlounceCounters counters = {.size = sizeof counters};
  OK(flounce_character_get_counters(character, &counters));
  return counters;
}

static void expect_counting(const int* constants, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    CHECK(constants[i] == (int)i);
  }
}

// Other languages copy these numbers.
static void keep_constants(void) {
  const int statuses[] = {FLOUNCE_OK,
                          FLOUNCE_NULL_ARGUMENT,
                          FLOUNCE_BAD_INDEX,
                          FLOUNCE_SHORT_BUFFER,
                          FLOUNCE_BAD_SIZE,
                          FLOUNCE_BAD_INPUT,
                          FLOUNCE_NOT_FOUND,
                          FLOUNCE_UNSUPPORTED,
                          FLOUNCE_OUT_OF_MEMORY,
                          FLOUNCE_INTERNAL_ERROR};
  const int parts[] = {FLOUNCE_PART_NONE,   FLOUNCE_PART_BODY,   FLOUNCE_PART_CONSTRAINT,
                       FLOUNCE_PART_STRAND, FLOUNCE_PART_TISSUE, FLOUNCE_PART_CLOTH,
                       FLOUNCE_PART_PROP};
  const int shapes[] = {FLOUNCE_SHAPE_EMPTY,   FLOUNCE_SHAPE_SPHERE,   FLOUNCE_SHAPE_BOX,
                        FLOUNCE_SHAPE_CAPSULE, FLOUNCE_SHAPE_CYLINDER, FLOUNCE_SHAPE_HULL,
                        FLOUNCE_SHAPE_PLANE};
  const int lines[] = {FLOUNCE_LINE_BONE,   FLOUNCE_LINE_KINEMATIC_BODY, FLOUNCE_LINE_DYNAMIC_BODY,
                       FLOUNCE_LINE_PROP,   FLOUNCE_LINE_CONSTRAINT,     FLOUNCE_LINE_AXIS_X,
                       FLOUNCE_LINE_AXIS_Y, FLOUNCE_LINE_AXIS_Z,         FLOUNCE_LINE_LIMIT,
                       FLOUNCE_LINE_STRAND, FLOUNCE_LINE_STRAND_LINK,    FLOUNCE_LINE_SOFT_JOINT,
                       FLOUNCE_LINE_CONTACT};
  const int flags[] = {FLOUNCE_DETAIL_NO_BODIES, FLOUNCE_DETAIL_NO_STRANDS,
                       FLOUNCE_DETAIL_NO_TISSUE, FLOUNCE_DETAIL_NO_CLOTH,
                       FLOUNCE_DETAIL_SUSPENDED, FLOUNCE_DETAIL_NO_SLEEP};
  const int severities[] = {FLOUNCE_SEVERITY_WARNING, FLOUNCE_SEVERITY_ERROR};
  const int teleports[] = {FLOUNCE_TELEPORT_KEEP, FLOUNCE_TELEPORT_RESET};
  const int solvers[] = {FLOUNCE_SOLVER_BULLET, FLOUNCE_SOLVER_WIDE};
  expect_counting(statuses, COUNT(statuses));
  expect_counting(parts, COUNT(parts));
  expect_counting(shapes, COUNT(shapes));
  expect_counting(lines, COUNT(lines));
  expect_counting(severities, COUNT(severities));
  expect_counting(teleports, COUNT(teleports));
  expect_counting(solvers, COUNT(solvers));
  for (size_t i = 0; i < COUNT(flags); ++i) {
    CHECK(flags[i] == 1 << i);
  }
  CHECK(flounce_api_level() >= FLOUNCE_API_LEVEL && strchr(flounce_version(), '.') != NULL);
}

static void report_mistakes(const FlounceModel* model) {
  const char* text = "{\"version\": 1,\n\"name\": 5}";
  FlounceBlueprint* blueprint = NULL;
  CHECK(flounce_blueprint_compile_text(model, text, strlen(text), "bad.json", &blueprint) ==
        FLOUNCE_BAD_INPUT);
  CHECK(blueprint == NULL && strstr(flounce_last_error(), "bad.json:2: name: ") != NULL);
  FlounceDiagnostic mistake = {.size = sizeof mistake};
  size_t count = 0;
  OK(flounce_last_diagnostics(&mistake, 1, &count));
  CHECK(count == 1 && mistake.severity == FLOUNCE_SEVERITY_ERROR && mistake.line == 2);
  CHECK(text_is(mistake.file, "bad.json") && text_is(mistake.path, "name"));
  CHECK(mistake.message[0] != '\0' && strstr(mistake.text, mistake.message) != NULL);

  uint32_t index = 0;
  FlounceClip* clip = NULL;
  FlounceTransform one;
  FlounceClipInfo unsized = {0};
  CHECK(flounce_model_find_bone(NULL, "Head", &index) == FLOUNCE_NULL_ARGUMENT);
  CHECK(flounce_model_find_bone(model, "Haed", &index) == FLOUNCE_NOT_FOUND);
  CHECK(flounce_clip_create(model, 1, &clip) == FLOUNCE_BAD_INDEX);
  CHECK(flounce_model_get_clips(model, &unsized, 1, NULL) == FLOUNCE_BAD_SIZE);
  CHECK(flounce_model_get_rest_pose(model, &one, 1, &count) == FLOUNCE_SHORT_BUFFER &&
        count == DOLL_BONES);
}

static FlounceModel* own_model(void) {
  const FlounceBone bones[] = {
      {.size = sizeof(FlounceBone), .parent = FLOUNCE_NO_INDEX, .name = "root"},
      {.parent = 0,
       .name = "arm",
       .rest = {.position = {0, 1, 0}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}},
  };
  const FlounceVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const FlounceVec3 ahead[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
  const FlounceVec2 uvs[] = {{0, 0}, {0.25F, 0.5F}, {0, 1}};
  const FlounceVec4 colors[] = {{0.25F, 0.5F, 0.75F, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};
  const FlounceTriangle triangle = {.vertices = {0, 1, 2}};
  const FlounceSkinBone skin = {
      .bone = 1, .inverse_bind = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}}};
  const FlounceInfluence influences[] = {{0, 2}, {0, 2}, {0, 2}};
  const FlounceMesh mesh = {.size = sizeof mesh,
                            .node = 0,
                            .name = "patch",
                            .material = "paint",
                            .positions = corners,
                            .vertex_count = 3,
                            .triangles = &triangle,
                            .triangle_count = 1,
                            .skin = &skin,
                            .skin_count = 1,
                            .influences = influences,
                            .influences_per_vertex = 1,
                            .normals = ahead,
                            .uvs = uvs,
                            .colors = colors};
  const FlounceMorph morph = {.size = sizeof morph, .rest_weight = 0.25F, .name = "push"};
  const FlounceMorphTarget target = {
      .size = sizeof target, .morph = 0, .mesh = 0, .positions = ahead, .normals = NULL};
  const FlounceModelDefinition definition = {.size = sizeof definition,
                                             .flags = 0,
                                             .bones = bones,
                                             .bone_count = 2,
                                             .meshes = &mesh,
                                             .mesh_count = 1,
                                             .morphs = &morph,
                                             .morph_count = 1,
                                             .morph_targets = &target,
                                             .morph_target_count = 1};
  FlounceModel* model = NULL;
  OK(flounce_model_create(&definition, &model));
  return model;
}

static void read_own_model(void) {
  FlounceModel* model = own_model();
  FlounceBone bones[2] = {{.size = sizeof(FlounceBone)}};
  OK(flounce_model_get_bones(model, bones, 2, NULL));
  CHECK(bones[0].parent == UINT32_MAX && vector_is(bones[0].rest.scale, 1, 1, 1));
  CHECK(text_is(bones[1].name, "arm") && vector_is(bones[1].rest.position, 0, 1, 0));
  FlounceMesh mesh = {.size = sizeof mesh};
  OK(flounce_model_get_meshes(model, &mesh, 1, NULL));
  CHECK(text_is(mesh.name, "patch") && text_is(mesh.material, "paint") && mesh.vertex_count == 3);
  CHECK(mesh.triangles[0].vertices[2] == 2 && mesh.skin[0].inverse_bind.m[13] == -1);
  CHECK(mesh.influences[2].skin_bone == 0 && mesh.influences[2].weight == 1);
  CHECK(mesh.uvs[1].x == 0.25F && mesh.uvs[1].y == 0.5F && mesh.colors[0].x == 0.25F);
  CHECK(mesh.colors[0].y == 0.5F && mesh.colors[0].z == 0.75F && mesh.colors[0].w == 1);
  FlounceMorph morph = {.size = sizeof morph};
  OK(flounce_model_get_morphs(model, &morph, 1, NULL));
  CHECK(text_is(morph.name, "push") && morph.rest_weight == 0.25F);
  FlounceMorphTarget target = {.size = sizeof target};
  OK(flounce_model_get_morph_targets(model, &target, 1, NULL));
  CHECK(target.morph == 0 && target.mesh == 0 && vector_is(target.positions[1], 0, 0, 1));
  flounce_model_destroy(model);
}

static void sample_clips(const FlounceModel* model) {
  FlounceClipInfo info = {.size = sizeof info};
  OK(flounce_model_get_clips(model, &info, 1, NULL));
  CHECK(text_is(info.name, "Nod") && info.duration == 1.0 && info.track_count == 2);
  FlounceClip* clips[2] = {NULL, NULL};
  OK(flounce_clip_create(model, 0, &clips[0]));
  OK(flounce_clip_load(model, "doll.gltf", 0, &clips[1]));
  for (size_t i = 0; i < COUNT(clips); ++i) {
    FlounceTransform pose[DOLL_BONES];
    float weight = 0;
    OK(flounce_clip_get_info(clips[i], &info));
    OK(flounce_clip_sample(clips[i], info.duration / 2, pose, DOLL_BONES, &weight, 1));
    CHECK(vector_is(pose[bone_of(model, "Head")].position, 0, 0.5, 0.0625) && near(weight, 0.5));
    flounce_clip_destroy(clips[i]);
  }
}

static void read_blueprint(const FlounceBlueprint* blueprint, const FlounceModel* model) {
  FlouncePartInfo bodies[29] = {{.size = sizeof(FlouncePartInfo)}};
  size_t count = 0;
  OK(flounce_blueprint_get_parts(blueprint, FLOUNCE_PART_BODY, bodies, COUNT(bodies), &count));
  const FlouncePartInfo tip = bodies[part_of(blueprint, FLOUNCE_PART_BODY, "tip").index];
  CHECK(text_is(tip.name, "tip") && tip.bone == bone_of(model, "Hat2") &&
        tip.part.kind == FLOUNCE_PART_BODY);
  uint32_t meshes[2];
  OK(flounce_blueprint_get_soft_meshes(blueprint, meshes, 2, &count));
  CHECK(count == 2 && meshes[0] + meshes[1] == 1);

  // The sail is 3 by 3 and 0.25 m square, hung from (-2, 2, 0), and pinned all round.
  const uint32_t sail = part_of(blueprint, FLOUNCE_PART_CLOTH, "sail").index;
  FlounceClothMesh mesh = {.size = sizeof mesh};
  OK(flounce_blueprint_get_cloth_mesh(blueprint, sail, &mesh));
  CHECK(mesh.vertex_count == 9 && vector_is(mesh.rest_positions[0], -2.125, 2, 0));
  CHECK(mesh.uvs[4].x == 0.5F && mesh.colors[0].w == 1 && mesh.pinned_count == 8 &&
        mesh.pinned[4] == 5);
  FlounceClothPiece piece = {.size = sizeof piece};
  OK(flounce_blueprint_get_cloth_pieces(blueprint, sail, &piece, 1, NULL));
  CHECK(piece.mesh == FLOUNCE_NO_INDEX && piece.first_vertex == 0 && piece.vertex_count == 9);
  CHECK(piece.triangle_count == 8 && piece.triangles[7].vertices[0] < 9);
}

static void read_pose(const FlounceBlueprint* blueprint, const FlounceModel* model) {
  FlounceTransform bones[DOLL_BONES];
  OK(flounce_model_get_rest_pose(model, bones, DOLL_BONES, NULL));
  const uint32_t head = bone_of(model, "Head");
  float weight = 1;
  const double time = 0;
  const FlounceFrame frame = {.size = sizeof frame,
                              .wind = {1, 0, 0},
                              .root = {.position = {5, 0, 0}, .rotation = {0, 0.6F, 0, 0.8F}},
                              .pose = bones,
                              .bone_count = DOLL_BONES,
                              .morph_weights = &weight,
                              .morph_count = 1,
                              .time = &time};
  FlounceCharacter* character = placed(blueprint, &frame);
  FlounceWorldTransform root;
  OK(flounce_character_get_root(character, &root));
  CHECK(point_is(root.position, 5, 0, 0) && near(root.rotation.x, 0) && near(root.rotation.y, 0.6));
  CHECK(near(root.rotation.z, 0) && near(root.rotation.w, 0.8));
  weight = 0;
  OK(flounce_character_get_morph_weights(character, &weight, 1, NULL));
  CHECK(weight == 1);
  OK(flounce_character_get_model_pose(character, bones, DOLL_BONES, NULL));
  CHECK(vector_is(bones[head].position, 0, 1.5, 0));
  OK(flounce_character_get_local_pose(character, bones, DOLL_BONES, NULL));
  CHECK(vector_is(bones[head].position, 0, 0.5, 0));
  FlounceMat4 matrices[DOLL_BONES];
  OK(flounce_character_get_model_matrices(character, matrices, DOLL_BONES, NULL));
  CHECK(near(matrices[head].m[13], 1.5));
  const FlounceSkinBone skin = {head, matrices[head]};
  OK(flounce_character_get_skinning_matrices(character, &skin, 1, matrices, 1, NULL));
  CHECK(near(matrices[0].m[13], 3));

  // The morph doubles the belly, a ball of 0.125 m whose first vertex is toward +X.
  FlounceVec3 points[BALL_VERTICES];
  FlounceVec3 normals[BALL_VERTICES];
  size_t count = 0;
  OK(flounce_character_get_vertices(character, 0, points, normals, BALL_VERTICES, NULL));
  CHECK(vector_is(points[0], 0.25, 1.125, 0.25) && near(normals[0].x, 1));
  OK(flounce_character_get_vertex_offsets(character, 0, points, normals, BALL_VERTICES, &count));
  CHECK(count == BALL_VERTICES && vector_is(points[0], 0, 0, 0));
  const uint32_t sail = part_of(blueprint, FLOUNCE_PART_CLOTH, "sail").index;
  OK(flounce_character_get_cloth_vertices(character, sail, points, normals, 9, NULL));
  CHECK(vector_is(points[1], -2, 2, 0) && vector_is(normals[4], 0, 0, 1));
  OK(flounce_character_get_cloth_targets(character, sail, points, 9, NULL));
  CHECK(vector_is(points[4], -2, 1.875, 0));
  flounce_character_destroy(character);
}

static void read_joints(const FlounceBlueprint* blueprint, const FlounceModel* model) {
  FlounceCharacter* character = placed(blueprint, &at_rest);
  FlounceConstraintState weld = {.size = sizeof weld};
  OK(flounce_character_get_constraint_state(
      character, part_of(blueprint, FLOUNCE_PART_CONSTRAINT, "weld").index, &weld));
  CHECK(point_is(weld.frame_a.position, 2.25, 3, 0) &&
        point_is(weld.frame_b.position, 2.25, 3, 0) && near(weld.gap, 0));
  FlounceStrandJoint hair[3] = {{.size = sizeof(FlounceStrandJoint)}};
  OK(flounce_character_get_strand_joints(
      character, part_of(blueprint, FLOUNCE_PART_STRAND, "hair").index, hair, 3, NULL));
  CHECK(hair[0].bone == bone_of(model, "Hair1") && near(hair[0].radius, 0.03));
  CHECK(point_is(hair[0].head, 0, 1.5, -0.25) && point_is(hair[2].tip, 0, 1.2, -0.25));

  // The cheek has no responses, so each joint keeps the values of its file.
  FlounceSoftJoint cheek[4] = {{.size = sizeof(FlounceSoftJoint)}};
  OK(flounce_character_get_soft_joints(
      character, part_of(blueprint, FLOUNCE_PART_TISSUE, "cheek").index, cheek, 4, NULL));
  const FlounceSoftJoint joint = cheek[0];
  CHECK(point_is(joint.target, 0, 1.5, 0.375) && point_is(joint.position, 0, 1.5, 0.375));
  CHECK(near(joint.depth, 0) && near(joint.distortion, 0) && near(joint.spring, 30));
  CHECK(near(joint.damper, 0.35) && near(joint.mass, 0.03) && near(joint.distance_limit, 0.04));
  CHECK(near(joint.pressure_multiplier, 1.5 * (1 - 0.9 * joint.rim)));
  CHECK(near(joint.collider_radius, 0.015) && near(joint.collider_depth, 0.002) &&
        near(joint.collider_friction, 0.6));
  flounce_character_destroy(character);
}

static void set_parameters(const FlounceBlueprint* blueprint) {
  FlounceCharacter* character = placed(blueprint, &at_rest);
  const FlouncePart tip = part_of(blueprint, FLOUNCE_PART_BODY, "tip");
  size_t count = 0;
  OK(flounce_character_list_parameters(character, tip, NULL, 0, &count));
  FlounceParameterInfo* list = calloc(count, sizeof *list);
  list[0].size = sizeof *list;
  OK(flounce_character_list_parameters(character, tip, list, count, NULL));
  bool has_mass = false;
  for (size_t i = 0; i < count; ++i) {
    if (text_is(list[i].path, "mass")) {
      has_mass = list[i].in_use && text_is(list[i].unit, "kg") && list[i].min == 0 &&
                 list[i].max >= 1e4 && list[i].form[0] != '\0' && list[i].help[0] != '\0';
    }
  }
  CHECK(has_mass);
  free(list);

  double numbers[3];
  OK(flounce_character_get_parameter(character, flounce_whole, "gravity", numbers, 3, &count));
  CHECK(count == 3 && numbers[0] == 0.5 && numbers[1] == -9 && numbers[2] == 0.25);
  char json[32];
  OK(flounce_character_set_parameter(character, tip, "mass", &numbers[2], 1));
  OK(flounce_character_get_parameter_json(character, tip, "mass", json, sizeof json, NULL));
  CHECK(text_is(json, "0.25"));
  OK(flounce_character_set_parameter_json(character, tip, "mass", "2"));
  OK(flounce_character_get_parameter(character, tip, "mass", numbers, 1, NULL));
  CHECK(numbers[0] == 2);
  OK(flounce_character_set_blueprint(character, blueprint));
  OK(flounce_character_get_parameter(character, tip, "mass", numbers, 1, NULL));
  CHECK(numbers[0] == 0.5);
  const FlounceBlueprint* running = NULL;
  OK(flounce_character_get_blueprint(character, &running));
  CHECK(part_of(running, FLOUNCE_PART_BODY, "tip").index == tip.index);
  flounce_character_destroy(character);
}

static void set_controls(const FlounceBlueprint* blueprint) {
  FlounceCharacter* character = placed(blueprint, &at_rest);
  float weight = 0;
  OK(flounce_character_set_weight(character, flounce_whole, 0.5F));
  OK(flounce_character_get_weight(character, flounce_whole, &weight));
  CHECK(weight == 0.5F);
  const FlounceVec3 twice = {2, 2, 2};
  const FlounceVec3 uneven = {1, 2, 3};
  FlounceVec3 scale;
  OK(flounce_character_set_scale(character, &twice));
  OK(flounce_character_set_bone_scale(character, 1, &uneven));
  OK(flounce_character_get_scale(character, &scale));
  CHECK(vector_is(scale, 2, 2, 2));
  OK(flounce_character_get_bone_scale(character, 1, &scale));
  CHECK(vector_is(scale, 1, 2, 3));
  FlounceSolver solver = FLOUNCE_SOLVER_WIDE;
  OK(flounce_character_get_solver(character, &solver));
  CHECK(solver == FLOUNCE_SOLVER_BULLET);
  OK(flounce_character_set_solver(character, FLOUNCE_SOLVER_WIDE));
  OK(flounce_character_get_solver(character, &solver));
  CHECK(solver == FLOUNCE_SOLVER_WIDE);
  const FlounceDetail low = {.size = sizeof low, .flags = FLOUNCE_DETAIL_NO_CLOTH};
  FlounceDetail detail = {.size = sizeof detail};
  OK(flounce_character_set_detail(character, &low));
  OK(flounce_character_get_detail(character, &detail));
  CHECK(detail.rate == 1 && detail.flags == FLOUNCE_DETAIL_NO_CLOTH);
  flounce_character_destroy(character);
}

static void keep_time(const FlounceBlueprint* blueprint) {
  FlounceCharacter* character = placed(blueprint, &at_rest);
  const uint32_t stone = part_of(blueprint, FLOUNCE_PART_BODY, "stone").index;
  play(character, &at_rest, 4);
  CHECK(within((double)counters_of(character).steps, 4 * tick * 180, 1));
  size_t count = 0;
  OK(flounce_character_snapshot(character, NULL, 0, &count));
  void* bytes = malloc(count);
  OK(flounce_character_snapshot(character, bytes, count, &count));
  const double saved = state_of(character, stone).transform.position.y;
  const FlounceFrame spoiled = {.size = sizeof spoiled, .wind = {NAN, 0, 0}};
  OK(flounce_character_teleport(character, FLOUNCE_TELEPORT_KEEP));
  OK(flounce_character_update(character, &spoiled, 1.0));
  const FlounceCounters counters = counters_of(character);
  CHECK(counters.capped_updates == 1 && counters.teleports == 1 && counters.bad_inputs == 1);
  CHECK(counters.recoveries == 0 && counters.last_recovered.kind == FLOUNCE_PART_NONE);
  FlounceTimings cost = {.size = sizeof cost};
  OK(flounce_character_get_timings(character, &cost));
  CHECK(isfinite(cost.bodies + cost.strands + cost.tissue + cost.cloth + cost.pose + cost.skin));
  CHECK(state_of(character, stone).transform.position.y != saved);
  OK(flounce_character_restore(character, bytes, count));
  CHECK(state_of(character, stone).transform.position.y == saved);
  free(bytes);

  bool paused = false;
  OK(flounce_character_set_paused(character, true));
  OK(flounce_character_get_paused(character, &paused));
  play(character, &at_rest, 2);
  CHECK(paused && near(state_of(character, stone).transform.position.y, saved));
  OK(flounce_character_set_paused(character, false));
  OK(flounce_character_reset(character));
  OK(flounce_character_update(character, &at_rest, 0.0));
  CHECK(point_is(state_of(character, stone).transform.position, 2.5, 3, 0));
  OK(flounce_character_warm_up(character, 0.1));
  OK(flounce_character_update(character, &at_rest, 0.0));
  CHECK(state_of(character, stone).transform.position.y < 3);
  flounce_character_destroy(character);
}

// One ball of 2 kg that nothing holds or slows, at a height of 1 m.
static FlounceCharacter* loose_ball(const FlounceModel* model) {
  const char* text =
      "{\"version\": 1, \"bodies\": [{\"name\": \"ball\", \"bone\": \"Hips\", \"mass\": 2,"
      "\"linearDamping\": 0, \"shape\": {\"type\": \"sphere\", \"radius\": 0.25}}]}";
  FlounceBlueprint* blueprint = NULL;
  OK(flounce_blueprint_compile_text(model, text, strlen(text), NULL, &blueprint));
  FlounceCharacter* ball = placed(blueprint, &at_rest);
  flounce_blueprint_destroy(blueprint);
  const FlounceMedium vacuum = {.size = sizeof vacuum};
  OK(flounce_character_set_medium(ball, &vacuum));
  return ball;
}

static void throw_and_grab(const FlounceModel* model) {
  FlounceCharacter* ball = loose_ball(model);
  const FlouncePart body = {.kind = FLOUNCE_PART_BODY, .index = 0};
  const FlouncePoint center = {0, 1, 0};
  const FlounceVec3 impulse = {2, 0, 0};
  const FlounceKick kick = {
      .size = sizeof kick, .velocity = {0, 0, 2}, .center = center, .radius = 0, .part = body};
  OK(flounce_character_add_impulse(ball, 0, &impulse, &center));
  OK(flounce_character_add_kick(ball, &kick));
  play(ball, &at_rest, 6);
  // v = J/m + kick + g·t, to within one step of gravity.
  const FlounceBodyState state = state_of(ball, 0);
  CHECK(near(state.linear_velocity.x, 1) && near(state.linear_velocity.z, 2));
  CHECK(within(state.linear_velocity.y, -1, 0.09) && vector_is(state.angular_velocity, 0, 0, 0));
  bool asleep = true;
  OK(flounce_character_get_asleep(ball, &asleep));
  CHECK(!asleep && state.bone == bone_of(model, "Hips"));

  const FlouncePoint above = {0, 3, 0};
  OK(flounce_character_grab(ball, body, &state.transform.position));
  OK(flounce_character_drag(ball, &above));
  play(ball, &at_rest, 60);
  CHECK(state_of(ball, 0).transform.position.y > 2);
  OK(flounce_character_release(ball));
  play(ball, &at_rest, 60);
  CHECK(state_of(ball, 0).transform.position.y < 2);
  flounce_character_destroy(ball);
}

static void float_and_drift(const FlounceModel* model) {
  FlounceCharacter* ball = loose_ball(model);
  const FlounceWindLayer layer = {.size = sizeof layer, .velocity = {0, 0, 20}, .height = 1};
  const FlounceWind wind = {.size = sizeof wind,
                            .turbulence_seed = 7,
                            .layers = &layer,
                            .layer_count = 1,
                            .turbulence_strength = 0.1F,
                            .turbulence_size = 1.5F};
  const FlounceMedium water = {.size = sizeof water,
                               .density = 1000,
                               .viscosity = 0.001F,
                               .has_surface = 1,
                               .surface = 0.9,
                               .wave_amplitude = 0.001F,
                               .wave_frequency = 0.75F};
  OK(flounce_character_set_wind(ball, &wind));
  OK(flounce_character_set_medium(ball, &water));
  play(ball, &at_rest, 6);
  // The cap that is under water displaces 14 kg, and the rest is in the wind.
  CHECK(state_of(ball, 0).transform.position.y > 1 && state_of(ball, 0).transform.position.z > 0);
  flounce_character_destroy(ball);
}

static void draw_lines(const FlounceCharacter* ball) {
  size_t count = 0;
  OK(flounce_character_get_debug_lines(ball, NULL, 0, &count));
  FlounceDebugLine* lines = calloc(count, sizeof *lines);
  lines[0].size = sizeof *lines;
  OK(flounce_character_get_debug_lines(ball, lines, count, NULL));
  bool has_neck = false;
  for (size_t i = 0; i < count; ++i) {
    has_neck |= lines[i].kind == FLOUNCE_LINE_BONE && lines[i].part.kind == FLOUNCE_PART_NONE &&
                near(lines[i].ends[1].y - lines[i].ends[0].y, 0.5);
  }
  CHECK(has_neck);
  free(lines);

  OK(flounce_character_get_debug_triangles(ball, NULL, 0, &count));
  FlounceDebugTriangle* faces = calloc(count, sizeof *faces);
  faces[0].size = sizeof *faces;
  OK(flounce_character_get_debug_triangles(ball, faces, count, NULL));
  bool has_crate = false;
  for (size_t i = 0; i < count; ++i) {
    has_crate |= faces[i].kind == FLOUNCE_LINE_PROP && faces[i].part.index == 1 &&
                 near(faces[i].corners[2].x, 10.5);
  }
  CHECK(has_crate);
  free(faces);
}

static void land_on_props(const FlounceModel* model) {
  const FlounceVec3 points[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, -1, -1}};
  const FlounceProp list[] = {
      {.size = sizeof(FlounceProp), .type = FLOUNCE_SHAPE_PLANE, .name = "floor"},
      {.type = FLOUNCE_SHAPE_BOX, .lengths = {1, 2, 3}},
      {.type = FLOUNCE_SHAPE_HULL, .points = points, .point_count = COUNT(points)},
      {.type = FLOUNCE_SHAPE_CAPSULE, .radius = 50, .height = 1, .inside = 1},
  };
  const FlounceWorldTransform places[] = {
      {{0, 0.7, 0}, {0, 0, 0, 1}}, {{10, 0, 0}, {0, 0, 0, 1}}, {{20, 0, 0}, {0, 0, 0, 1}}};
  const FlounceFrame frame = {.size = sizeof frame, .props = places, .prop_count = COUNT(places)};
  const FlounceDetail awake = {.size = sizeof awake, .rate = 1, .flags = FLOUNCE_DETAIL_NO_SLEEP};
  FlounceCharacter* ball = loose_ball(model);
  FlounceProps* props = NULL;
  OK(flounce_props_create(list, COUNT(list), &props));
  OK(flounce_character_set_props(ball, props));
  flounce_props_destroy(props);
  OK(flounce_character_set_detail(ball, &awake));
  OK(flounce_character_reset(ball));
  play(ball, &frame, 60);

  FlounceContact touch = {.size = sizeof touch};
  OK(flounce_character_get_contacts(ball, &touch, 1, NULL));
  CHECK(touch.part.kind == FLOUNCE_PART_BODY && touch.other.kind == FLOUNCE_PART_PROP);
  CHECK(within(touch.position.y, 0.7, 0.01) && near(touch.normal.y, 1));
  // At rest the floor gives m·g·dt in each step.
  CHECK(within(touch.depth, 0, 0.01) && within(touch.impulse, 2 * 10.0 / 120, 0.01));
  const char* name = "";
  OK(flounce_character_get_part_name(ball, touch.other, &name));
  CHECK(text_is(name, "floor"));
  draw_lines(ball);
  flounce_character_destroy(ball);
}

static void in_turn(size_t count, FlounceTask task, void* task_context, void* host_context) {
  for (size_t i = 0; i < count; ++i) {
    task(i, task_context);
  }
  *(bool*)host_context = true;
}

static void wear_and_crowd(const FlounceModel* model) {
  FlounceBlueprint* blueprint = NULL;
  OK(flounce_blueprint_compile_file(model, "plain.rig.json", &blueprint));
  FlounceCharacter* crowd[] = {placed(blueprint, &at_rest), placed(blueprint, &at_rest)};
  const FlounceFrame frames[] = {at_rest, {.root = {.position = {1, 0, 0}}}};
  const FlounceParallelFor threads = in_turn;
  bool was_called = false;
  FlounceWorldTransform root;
  OK(flounce_character_attach(crowd[0], crowd[1], bone_of(model, "Head")));
  OK(flounce_update_all(crowd, frames, 2, tick, threads, &was_called));
  OK(flounce_character_get_root(crowd[0], &root));
  CHECK(was_called && point_is(root.position, 1, 1.5, 0));
  OK(flounce_character_detach(crowd[0]));
  OK(flounce_update_all(crowd, frames, 2, tick, NULL, NULL));
  OK(flounce_character_get_root(crowd[0], &root));
  CHECK(point_is(root.position, 0, 0, 0));
  flounce_blueprint_destroy(blueprint);
  flounce_character_destroy(crowd[1]);
  flounce_character_destroy(crowd[0]);
}

static void track_poses(void) {
  FlouncePoseTrack* track = NULL;
  OK(flounce_pose_track_create(2.0, &track));
  FlounceFrame frame = at_rest;
  for (int second = 0; second < 4; ++second) {
    frame.root.position.x = second;
    OK(flounce_pose_track_add(track, second, &frame));
  }
  OK(flounce_pose_track_sample(track, 3.5, &frame));
  CHECK(point_is(frame.root.position, 1.5, 0, 0));
  OK(flounce_pose_track_clear(track));
  OK(flounce_pose_track_add(track, 0.0, &at_rest));
  OK(flounce_pose_track_sample(track, 3.5, &frame));
  CHECK(point_is(frame.root.position, 0, 0, 0));
  flounce_pose_track_destroy(track);
}

int main(void) {
  keep_constants();
  read_own_model();
  track_poses();

  FlounceModel* model = NULL;
  OK(flounce_model_load("doll.gltf", 0, &model));
  report_mistakes(model);
  sample_clips(model);
  throw_and_grab(model);
  float_and_drift(model);
  land_on_props(model);
  wear_and_crowd(model);
  flounce_model_destroy(model);

  FlounceBlueprint* blueprint = NULL;
  const FlounceModel* its_model = NULL;
  OK(flounce_blueprint_load(NULL, "full.rig.json", &blueprint));
  OK(flounce_blueprint_get_model(blueprint, &its_model));
  read_blueprint(blueprint, its_model);
  read_pose(blueprint, its_model);
  read_joints(blueprint, its_model);
  set_parameters(blueprint);
  set_controls(blueprint);
  keep_time(blueprint);
  flounce_blueprint_destroy(blueprint);

  printf("%d checks, %d failed\n", checks, failures);
  return failures == 0 ? 0 : 1;
}
