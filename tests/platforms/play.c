// Plays an avatar for two seconds through the C API, and prints where everything is in every tenth
// frame: a line for the bones, one for each mesh that tissue moves, and one for each cloth.
//
//   play MODEL RIG CLIP
//
// The rig may be - for the model's own. The clip is a file, builtin:NAME, or the number of one.
#include <flounce/flounce.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 120, ROOM = 1 << 17 };

static FlounceTransform pose[ROOM];
static FlounceVec3 points[ROOM];
static float morphs[ROOM];
static uint32_t meshes[ROOM];

static void check(FlounceStatus status) {
  if (status != FLOUNCE_OK) {
    (void)fprintf(stderr, "%s\n", flounce_last_error());
    _Exit(1);
  }
}

static void print_points(const char* kind, size_t count) {
  printf("%s", kind);
  for (size_t i = 0; i < count; ++i) {
    printf(" %.9g %.9g %.9g", points[i].x, points[i].y, points[i].z);
  }
  printf("\n");
}

static void print_frame(const FlounceBlueprint* blueprint, const FlounceCharacter* character) {
  size_t parts = 0;
  size_t count = 0;
  check(flounce_character_get_model_pose(character, pose, ROOM, &count));
  for (size_t bone = 0; bone < count; ++bone) {
    points[bone] = pose[bone].position;
  }
  print_points("bones", count);
  check(flounce_blueprint_get_soft_meshes(blueprint, meshes, ROOM, &parts));
  for (size_t i = 0; i < parts; ++i) {
    check(flounce_character_get_sparse_offsets(character, meshes[i], points, NULL, ROOM, &count));
    print_points("tissue", count);
  }
  check(flounce_blueprint_get_parts(blueprint, FLOUNCE_PART_CLOTH, NULL, 0, &parts));
  for (uint32_t cloth = 0; cloth < parts; ++cloth) {
    check(flounce_character_get_cloth_vertices(character, cloth, points, NULL, ROOM, &count));
    printf("cloth%u", (unsigned)cloth);
    print_points("", count);
  }
}

int main(int count, char** words) {
  if (count != 4) {
    return 2;
  }
  FlounceBlueprint* blueprint = NULL;
  const FlounceModel* model = NULL;
  FlounceClip* clip = NULL;
  FlounceCharacter* character = NULL;
  check(flounce_blueprint_load(words[1], strcmp(words[2], "-") != 0 ? words[2] : NULL, &blueprint));
  check(flounce_blueprint_get_model(blueprint, &model));
  char* end = NULL;
  const uint32_t number = (uint32_t)strtoul(words[3], &end, 10);
  check(*end == '\0' ? flounce_clip_create(model, number, &clip)
                     : flounce_clip_load(model, words[3], 0, &clip));
  check(flounce_character_create(blueprint, &character));

  FlounceFrame frame = {.size = sizeof frame, .pose = pose, .morph_weights = morphs};
  FlounceClipInfo info = {.size = sizeof info};
  check(flounce_model_get_bones(model, NULL, 0, &frame.bone_count));
  check(flounce_model_get_morphs(model, NULL, 0, &frame.morph_count));
  check(flounce_clip_get_info(clip, &info));
  for (int step = 0; step <= FRAMES; ++step) {
    const double time = step / 60.0;
    const double looped = time - info.duration * (int)(time / info.duration);
    check(flounce_clip_sample(clip, looped, pose, ROOM, morphs, ROOM));
    check(flounce_character_update(character, &frame, 1 / 60.0));
    if (step % 10 == 0) {
      print_frame(blueprint, character);
    }
  }
  flounce_character_destroy(character);
  flounce_clip_destroy(clip);
  flounce_blueprint_destroy(blueprint);
  return 0;
}
