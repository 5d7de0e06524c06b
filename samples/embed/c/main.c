// A C host with a skeleton of its own. It strikes a pendulum, and times it against the textbook.
#include <flounce/flounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char rig[] =
    "{\"version\": 1,"
    " \"bodies\": ["
    "   {\"name\": \"hook\", \"bone\": \"Hook\", \"mass\": 0},"
    "   {\"name\": \"bob\", \"bone\": \"Bob\", \"linearDamping\": 0, \"angularDamping\": 0,"
    "    \"shape\": {\"type\": \"sphere\", \"radius\": 0.1}}],"
    " \"constraints\": ["
    "   {\"a\": \"hook\", \"b\": \"bob\", \"angular\": {\"lower\": -45, \"upper\": 45}}]}";

static void check(FlounceStatus status) {
  if (status != FLOUNCE_OK) {
    fprintf(stderr, "%s\n", flounce_last_error());
    exit(1);
  }
}

static FlounceCharacter* make_pendulum(void) {
  const FlounceBone bones[] = {
      {.size = sizeof(FlounceBone), .name = "Hook", .parent = FLOUNCE_NO_INDEX},
      {.size = sizeof(FlounceBone), .name = "Bob", .parent = 0, .rest.position.y = -0.5F},
  };
  const FlounceModelDefinition arrays = {.size = sizeof arrays, .bones = bones, .bone_count = 2};
  FlounceModel* model;
  FlounceBlueprint* blueprint;
  FlounceCharacter* character;
  check(flounce_model_create(&arrays, &model));
  check(flounce_blueprint_compile_text(model, rig, strlen(rig), NULL, &blueprint));
  check(flounce_character_create(blueprint, &character));
  flounce_blueprint_destroy(blueprint);  // The character keeps what it needs.
  flounce_model_destroy(model);
  return character;
}

// The time of the fifth crossing of the middle toward +X, over five; s.
static double time_swings(FlounceCharacter* character) {
  const FlounceFrame frame = {.size = sizeof frame};  // The rest pose, at the origin.
  const FlounceKick kick = {.size = sizeof kick, .velocity.x = 0.1F};
  check(flounce_character_update(character, &frame, 0));
  check(flounce_character_add_kick(character, &kick));

  const double step = 1.0 / 120;
  float before = 0;
  int swings = 0;
  for (int i = 1; i <= 1200; ++i) {
    FlounceMat4 matrices[2];
    check(flounce_character_update(character, &frame, step));
    check(flounce_character_get_model_matrices(character, matrices, 2, NULL));
    const float x = matrices[1].m[12];
    if (before < 0 && x >= 0 && ++swings == 5) {
      return i * step / swings;
    }
    before = x;
  }
  return 0;
}

int main(void) {
  FlounceCharacter* character = make_pendulum();
  const double period = time_swings(character);
  flounce_character_destroy(character);

  // A ball of radius r on an arm L swings in 2 pi sqrt((L^2 + 2/5 r^2) / (g L)).
  const double expected = 2 * acos(-1) * sqrt((0.5 * 0.5 + 0.4 * 0.1 * 0.1) / (10 * 0.5));
  printf("Flounce %s: a swing takes %.3f s, against %.3f s in theory\n", flounce_version(), period,
         expected);
  return fabs(period / expected - 1) < 0.005 ? 0 : 1;
}
