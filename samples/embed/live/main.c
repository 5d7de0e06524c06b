// A live host in C. A VMC tracker drives one Belle, who changes her outfit, while another pats her
// head, her hair and her cheek. Between changes of outfit, a frame allocates nothing.
//
//   live_host BELLE_FOLDER [[ADDRESS:]PORT]
#include <flounce/flounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

enum { WEARER, FRIEND, AVATARS };
enum { MOST_CONTACTS = 512 };
#define FPS 60

// Belle's own rig has no cheek to dent, and no hand to dent it with.
static const char additions[] =
    "{\"version\": 1,"
    " \"bodies\": [{\"name\": \"hand\", \"bone\": \"RightHand\", \"mass\": 0,"
    "   \"offset\": {\"position\": [-0.058, 0, 0], \"rotation\": [0, 0, 90]},"
    "   \"shape\": {\"type\": \"capsule\", \"radius\": 0.022, \"height\": 0.07}}],"
    " \"tissues\": [{\"name\": \"cheek\", \"mesh\": \"Body\", \"joints\": 16, \"colliders\": [],"
    "   \"region\": {\"bone\": \"Head\", \"position\": [0.06, 0.048, 0.076], \"radius\": 0.035}}]}";

/// Where the friend stands, in metres, and how her right arm is raised and brought forward, in
/// radians. She takes half a second from each to the next.
typedef struct Gesture {
  float x, raise, forward;
} Gesture;

static const Gesture gestures[] = {
    {0.85F, 0.4F, 0.0F},   {0.62F, 0.95F, 0.0F},   {0.54F, 0.78F, 0.0F},  // Her head,
    {0.85F, 0.3F, -0.3F},  {0.77F, 0.1F, -0.3F},   {0.85F, 0.2F, 0.1F},   // her hair,
    {0.72F, 0.28F, 0.16F}, {0.695F, 0.28F, 0.16F}, {0.85F, 0.4F, 0.0F},   // and her cheek.
};
static const int gesture_count = sizeof gestures / sizeof *gestures;

typedef struct Host {
  FlounceBlueprint* belle;
  FlounceCharacter* characters[AVATARS];
  FlounceHumanoid* humanoids[AVATARS];
  FlounceVmcListener* tracker;
  int frame;
} Host;

/// In how many frames the friend's hand touched each.
typedef struct Pats {
  int head, hair, cheek;
} Pats;

static void check(FlounceStatus status) {
  if (status != FLOUNCE_OK) {
    fprintf(stderr, "%s\n", flounce_last_error());
    exit(1);
  }
}

static Host make_host(const char* folder, const char* endpoint) {
  Host host = {0};
  char rig[4096];
  snprintf(rig, sizeof rig, "%s/strands.rig.json", folder);
  FlounceBlueprint* plain;
  check(flounce_blueprint_load(NULL, rig, &plain));
  check(flounce_blueprint_extend(plain, additions, strlen(additions), NULL, &host.belle));
  flounce_blueprint_destroy(plain);

  const FlounceModel* model;
  check(flounce_blueprint_get_model(host.belle, &model));
  for (int avatar = 0; avatar < AVATARS; ++avatar) {
    check(flounce_character_create(host.belle, &host.characters[avatar]));
    check(flounce_humanoid_create(model, &host.humanoids[avatar]));
  }
  check(flounce_vmc_listener_create(endpoint, NULL, &host.tracker));
  return host;
}

static void destroy_host(const Host* host) {
  flounce_vmc_listener_destroy(host->tracker);
  for (int avatar = 0; avatar < AVATARS; ++avatar) {
    flounce_humanoid_destroy(host->humanoids[avatar]);
    flounce_character_destroy(host->characters[avatar]);
  }
  flounce_blueprint_destroy(host->belle);
}

/// In place of what she wore. All else keeps moving.
static void wear(const Host* host, const char* folder, const char* name) {
  char rig[4096];
  snprintf(rig, sizeof rig, "%s/%s.rig.json", folder, name);
  FlounceOutfit* outfit;
  check(flounce_outfit_load(NULL, rig, &outfit));
  const FlounceWear worn = {.size = sizeof worn, .outfit = outfit};
  FlounceBlueprint* dressed;
  check(flounce_blueprint_dress(host->belle, &worn, 1, &dressed));
  check(flounce_character_set_blueprint(host->characters[WEARER], dressed));
  flounce_blueprint_destroy(dressed);
  flounce_outfit_destroy(outfit);
}

/// Turns a role about Z, and then about Y; rad.
static void turn(FlounceHumanoid* humanoid, const char* role, float z, float y) {
  const FlounceQuat rotation = {sinf(y / 2) * sinf(z / 2), sinf(y / 2) * cosf(z / 2),
                                cosf(y / 2) * sinf(z / 2), cosf(y / 2) * cosf(z / 2)};
  check(flounce_humanoid_set_rotation(humanoid, role, &rotation, 1));
}

static void pose_friend(FlounceHumanoid* humanoid, int frame) {
  const Gesture from = gestures[frame / (FPS / 2)];
  const Gesture to = gestures[frame / (FPS / 2) + 1];
  const float t = 0.5F - 0.5F * cosf(3.14159F * (float)(frame % (FPS / 2)) * 2 / FPS);
  const FlounceWorldTransform root = {{from.x + (to.x - from.x) * t, 0, 0}, {0, 0, 0, 1}};
  check(flounce_humanoid_set_root(humanoid, &root));
  turn(humanoid, "rightUpperArm", -from.raise - (to.raise - from.raise) * t,
       from.forward + (to.forward - from.forward) * t);
  turn(humanoid, "leftUpperArm", -1.15F, 0);
}

static void pose_wearer(const Host* host) {
  FlounceHumanoid* humanoid = host->humanoids[WEARER];
  turn(humanoid, "leftUpperArm", -1.15F, 0);  // Her arms hang, unless the tracker has them.
  turn(humanoid, "rightUpperArm", 1.15F, 0);
  check(flounce_vmc_listener_apply(host->tracker, humanoid));
}

static void count_pats(const FlounceCharacter* wearer, Pats* pats) {
  static FlounceContact contacts[MOST_CONTACTS] = {{.size = sizeof(FlounceContact)}};
  size_t count;
  check(flounce_character_get_contacts(wearer, contacts, MOST_CONTACTS, &count));
  Pats now = {0};
  for (size_t i = 0; i < count; ++i) {
    const char* part;
    const char* other;
    check(flounce_character_get_part_name(wearer, contacts[i].part, &part));
    check(flounce_character_get_part_name(wearer, contacts[i].other, &other));
    if (contacts[i].character == FRIEND && strcmp(other, "hand") == 0) {
      now.head |= strcmp(part, "Head") == 0;
      now.hair |= contacts[i].part.kind == FLOUNCE_PART_STRAND;
      now.cheek |= strcmp(part, "cheek") == 0;
    }
  }
  *pats = (Pats){pats->head + now.head, pats->hair + now.hair, pats->cheek + now.cheek};
}

/// Stands in for the display's refresh.
static void wait_for_frame(Host* host) {
  double now;
  check(flounce_vmc_listener_get_time(host->tracker, &now));
  const double left = (double)++host->frame / FPS - now;
  if (left > 0) {
    thrd_sleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
  }
}

static Pats play_gestures(Host* host) {
  Pats pats = {0};
  for (int frame = 0; frame < (gesture_count - 1) * FPS / 2; ++frame) {
    wait_for_frame(host);
    pose_wearer(host);
    pose_friend(host->humanoids[FRIEND], frame);
    FlounceFrame frames[AVATARS] = {{.size = sizeof *frames}, {.size = sizeof *frames}};
    for (int avatar = 0; avatar < AVATARS; ++avatar) {
      check(flounce_humanoid_pose(host->humanoids[avatar], NULL, &frames[avatar]));
    }
    check(flounce_share_colliders(host->characters, AVATARS));
    check(flounce_update_all(host->characters, frames, AVATARS, 1.0 / FPS, NULL, NULL));
    count_pats(host->characters[WEARER], &pats);
  }
  return pats;
}

/// About the vertical, as the tracker has left it; degrees.
static double head_turn(const Host* host) {
  const FlounceModel* model;
  uint32_t head;
  FlounceTransform pose[512];
  check(flounce_blueprint_get_model(host->belle, &model));
  check(flounce_model_find_bone(model, "Head", &head));
  check(flounce_character_get_local_pose(host->characters[WEARER], pose, 512, NULL));
  return 2 * atan2f(pose[head].rotation.y, pose[head].rotation.w) * 180 / 3.14159;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: %s BELLE_FOLDER [[ADDRESS:]PORT]\n", argv[0]);
    return 2;
  }
  Host host = make_host(argv[1], argc > 2 ? argv[2] : "39539");
  uint16_t port;
  check(flounce_vmc_listener_get_port(host.tracker, &port));
  printf("Listening for a tracker on port %u\n", port);
  fflush(stdout);

  const char* outfits[] = {"scarf", "twintails"};
  for (int outfit = 0; outfit < 2; ++outfit) {
    wear(&host, argv[1], outfits[outfit]);
    const Pats pats = play_gestures(&host);
    printf("In her %s, frames of touch: head %d, hair %d, cheek %d\n", outfits[outfit], pats.head,
           pats.hair, pats.cheek);
  }
  FlounceVmcStatus status = {.size = sizeof status};
  check(flounce_vmc_listener_get_status(host.tracker, &status));
  printf("%llu packets came, and left her head turned by %.0f degrees\n",
         (unsigned long long)status.packets, head_turn(&host));
  destroy_host(&host);
  return 0;
}
