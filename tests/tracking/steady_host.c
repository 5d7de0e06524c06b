// A host in C that takes tracking over loopback, and counts every allocation of the whole process.
// It takes a model, and fails unless the avatar follows and its steady frames allocate nothing.
#include <arpa/inet.h>
#include <flounce/flounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <threads.h>

#include "count_malloc.h"

static void require(bool holds, const char* what) {
  if (!holds) {
    fprintf(stderr, "%s\n%s\n", what, flounce_last_error());
    exit(EXIT_FAILURE);
  }
}

#define OK(call) require((call) == FLOUNCE_OK, #call)

typedef struct Tracker {
  int socket;
  struct sockaddr_in to;
  FlounceVmcDecoder* decoder;  ///< Is given each packet too, as by a host with its own socket.
  double time;
} Tracker;

static void send_message(Tracker* tracker, const char* address, const char* tags, const char* name,
                         const float* numbers) {
  char packet[128] = {0};
  size_t size = 0;
  const char* texts[] = {address, tags, name};
  for (int i = 0; i < 3 && texts[i] != NULL; ++i) {
    size += ((size_t)snprintf(packet + size, sizeof packet - size, "%s", texts[i]) + 4) / 4 * 4;
  }
  for (size_t i = 2; i < strlen(tags); ++i, size += 4) {
    uint32_t bits = 0;
    memcpy(&bits, &numbers[i - 2], 4);
    bits = htonl(bits);
    memcpy(packet + size, &bits, 4);
  }
  sendto(tracker->socket, packet, size, 0, (struct sockaddr*)&tracker->to, sizeof tracker->to);
  OK(flounce_vmc_decoder_receive(tracker->decoder, packet, size, tracker->time));
}

/// The left arm is raised by 60°, with noise. Names that were never heard keep coming.
static void send_frame(Tracker* tracker, int frame) {
  const float half = -0.5236F + 0.002F * sinf((float)(frame * frame));
  const float arm[] = {0, 0, 0, 0, 0, sinf(half), cosf(half)};
  const float lost[] = {NAN, 0, 0, 0, 0, 0, 1};
  const float weight = 0.5F;
  char name[32];
  snprintf(name, sizeof name, "a long name, number %d", frame);
  send_message(tracker, "/VMC/Ext/Bone/Pos", ",sfffffff", "LeftUpperArm", arm);
  send_message(tracker, "/VMC/Ext/Bone/Pos", ",sfffffff", "RightMiddleIntermediate", lost);
  send_message(tracker, "/VMC/Ext/Blend/Val", ",sf", name, &weight);
  send_message(tracker, "/VMC/Ext/Blend/Val", ",sf", "Blink", &weight);
  send_message(tracker, "/VMC/Ext/Blend/Apply", ",", NULL, NULL);
  send_message(tracker, "/VMC/Ext/Opt", ",s", name, NULL);
}

enum { MOST_BONES = 512 };

/// Whether the left upper arm points 60° up.
static bool is_arm_raised(const FlounceCharacter* character, const FlounceHumanoid* humanoid) {
  static FlounceTransform bones[MOST_BONES];
  FlounceRole roles[64] = {{.size = sizeof(FlounceRole)}};
  size_t count = 0;
  OK(flounce_character_get_model_pose(character, bones, MOST_BONES, NULL));
  OK(flounce_humanoid_get_roles(humanoid, roles, 64, &count));
  FlounceVec3 ends[2] = {{0}};
  for (size_t i = 0; i < count; ++i) {
    const bool is_elbow = strcmp(roles[i].name, "leftLowerArm") == 0;
    if (is_elbow || strcmp(roles[i].name, "leftUpperArm") == 0) {
      ends[is_elbow] = bones[roles[i].bone].position;
    }
  }
  return fabsf(atan2f(ends[1].y - ends[0].y, ends[1].x - ends[0].x) - 1.0472F) < 0.01F;
}

int main(int count, char** arguments) {
  require(count == 2, "give a model");
  FlounceBlueprint* blueprint = NULL;
  const FlounceModel* model = NULL;
  FlounceVmcListener* listener = NULL;
  FlounceCharacter* characters[2] = {NULL};
  FlounceHumanoid* humanoids[2] = {NULL};
  Tracker tracker = {.socket = socket(AF_INET, SOCK_DGRAM, 0)};
  uint16_t port = 0;
  OK(flounce_blueprint_load(arguments[1], NULL, &blueprint));
  OK(flounce_blueprint_get_model(blueprint, &model));
  for (int i = 0; i < 2; ++i) {
    OK(flounce_character_create(blueprint, &characters[i]));
    OK(flounce_humanoid_create(model, &humanoids[i]));
  }
  OK(flounce_vmc_decoder_create(NULL, &tracker.decoder));
  OK(flounce_vmc_listener_create("0", NULL, &listener));
  OK(flounce_vmc_listener_get_port(listener, &port));
  tracker.to = (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};

  // Counting begins before the tracker does, and goes on through its dropout.
  size_t before = 0;
  bool has_followed = false;
  for (int frame = 0; frame < 400 || !has_followed; ++frame) {
    require(frame < 10000, "the avatars did not follow the tracker");
    before = frame == 30 ? process_allocations() : before;
    tracker.time = frame / 60.0;
    if (frame > 40 && (frame < 150 || frame > 200)) {
      send_frame(&tracker, frame);
    }
    thrd_sleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
    OK(flounce_vmc_listener_apply(listener, humanoids[0]));
    OK(flounce_vmc_decoder_apply(tracker.decoder, tracker.time, humanoids[1]));
    has_followed = true;
    for (int i = 0; i < 2; ++i) {
      FlounceFrame posed = {.size = sizeof posed};
      OK(flounce_humanoid_set_expression(humanoids[i], "happy", 0.25F));
      OK(flounce_humanoid_pose(humanoids[i], NULL, &posed));
      OK(flounce_character_update(characters[i], &posed, 1.0 / 60.0));
      has_followed &= is_arm_raised(characters[i], humanoids[i]);
    }
  }
  FlounceVmcStatus status = {.size = sizeof status};
  OK(flounce_vmc_listener_get_status(listener, &status));
  require(status.has_heard && status.bad > 0 && status.ignored > 0, "the listener did not count");
  require(before > 0, "loading was not counted");
  require(process_allocations() == before, "a steady frame allocated");

  flounce_vmc_listener_destroy(listener);
  flounce_vmc_decoder_destroy(tracker.decoder);
  for (int i = 0; i < 2; ++i) {
    flounce_humanoid_destroy(humanoids[i]);
    flounce_character_destroy(characters[i]);
  }
  flounce_blueprint_destroy(blueprint);
  return EXIT_SUCCESS;
}
