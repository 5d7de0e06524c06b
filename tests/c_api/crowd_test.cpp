// Many characters at once, accessories, and timestamped poses.
#include "c_api/pair.hpp"
#include "support/threads.hpp"

namespace flounce::testing {
namespace {

/// A thread for each task. The context counts the tasks.
void on_threads(std::size_t count, FlounceTask task, void* task_context, void* tasks) {
  *static_cast<std::size_t*>(tasks) += count;
  on_a_thread_each(count, [&](std::size_t index) { task(index, task_context); });
}

FlounceWorldTransform root_of(const FlounceCharacter* character) {
  FlounceWorldTransform root{};
  ok(flounce_character_get_root(character, &root));
  return root;
}

TEST(CApiCrowd, ACharacterRefusesOtherCallsWhileItsCrowdIsUpdated) {
  const Pair pair;
  const auto frame = sized<FlounceFrame>();
  const FlounceParallelFor meddle = [](std::size_t count, FlounceTask task, void* context,
                                       void* character) {
    auto* busy = static_cast<FlounceCharacter*>(character);
    const auto own_frame = sized<FlounceFrame>();
    EXPECT_TRUE(failed(flounce_character_reset(busy), FLOUNCE_BAD_INPUT, "is being updated"));
    EXPECT_TRUE(failed(flounce_update_all(&busy, &own_frame, 1, 0.02, nullptr, nullptr),
                       FLOUNCE_BAD_INPUT, "is being updated"));
    for (std::size_t index = 0; index < count; ++index) {
      task(index, context);
    }
  };
  ok(flounce_update_all(&pair.c, &frame, 1, 0.02, meddle, pair.c));
  ok(flounce_character_reset(pair.c));
}

TEST(CApiCrowd, UpdatesAWearerBeforeItsAccessoryOnTheHostsThreads) {
  Pair hat;
  Pair wearer;
  constexpr Index head = 3;
  ok(flounce_character_attach(hat.c, wearer.c, head));
  hat.cpp.attach(wearer.cpp, head);
  const std::array crowd{hat.c, wearer.c};
  std::array frames{sized<FlounceFrame>(), sized<FlounceFrame>()};
  std::size_t tasks = 0;
  for (int i = 0; i <= 10; ++i) {
    frames[1].root.position.x = 0.01 * i;
    ok(flounce_update_all(crowd.data(), frames.data(), 2, 0.02, on_threads, &tasks));
    wearer.cpp.update({.root = {{0.01 * i, 0, 0}}}, 0.02);
    hat.cpp.update({}, 0.02);
  }
  EXPECT_GE(tasks, 22U);
  EXPECT_TRUE(wearer.agrees());
  EXPECT_TRUE(hat.agrees());
  EXPECT_NEAR(root_of(hat.c).position.x, 0.1, 1e-6);
  EXPECT_NEAR(root_of(hat.c).position.y, 0.48, 1e-6);  // The head's height at rest.

  EXPECT_TRUE(failed(flounce_character_attach(wearer.c, hat.c, 0), FLOUNCE_BAD_INPUT, "wear"));
  ok(flounce_character_detach(hat.c));
  ok(flounce_character_update(hat.c, frames.data(), 0.02));
  EXPECT_EQ(root_of(hat.c).position.y, 0.0);
}

TEST(CApiCrowd, AFailedUpdateLeavesEveryCharacterAsItWas) {
  Pair first;
  Pair second;
  const std::vector frames(3, sized<FlounceFrame>());
  std::array crowd{first.c, second.c, first.c};
  EXPECT_TRUE(failed(flounce_update_all(crowd.data(), frames.data(), 3, 0.02, nullptr, nullptr),
                     FLOUNCE_BAD_INPUT, "characters[2] is in the list twice"));
  crowd[2] = nullptr;
  EXPECT_TRUE(failed(flounce_update_all(crowd.data(), frames.data(), 3, 0.02, nullptr, nullptr),
                     FLOUNCE_NULL_ARGUMENT, "a character is null"));
  const auto throwing = [](std::size_t, FlounceTask, void*, void*) {
    throw std::runtime_error("no threads left");
  };
  EXPECT_TRUE(failed(flounce_update_all(crowd.data(), frames.data(), 2, 0.02, throwing, nullptr),
                     FLOUNCE_INTERNAL_ERROR, "flounce_update_all: no threads left"));
  const auto starved = [](std::size_t, FlounceTask, void*, void*) { throw std::bad_alloc(); };
  EXPECT_TRUE(failed(flounce_update_all(crowd.data(), frames.data(), 2, 0.02, starved, nullptr),
                     FLOUNCE_OUT_OF_MEMORY, "out of memory"));
  for (Pair* pair : {&first, &second}) {
    pair->play(3);
    EXPECT_TRUE(pair->agrees());
  }
}

TEST(CApiCrowd, APoseTrackPlaysSteadyMotionExactlyAndLate) {
  const auto track = own(flounce_pose_track_destroy, flounce_pose_track_create, 0.25);
  for (int i = 0; i < 6; ++i) {
    const float time = 0.125F * static_cast<float>(i);
    const FlounceTransform bone{{0, 3 * time, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const FlounceWorldTransform prop{{0, 0, 4 * time}, {0, 0, 0, 1}};
    const FlounceFrame frame{sizeof frame, {5 * time}, {{2 * time}}, &bone, 1, &time, 1, &prop, 1};
    ok(flounce_pose_track_add(track.get(), time, &frame));
  }
  auto frame = sized<FlounceFrame>();
  ok(flounce_pose_track_sample(track.get(), 0.25 + 0.45, &frame));
  ASSERT_EQ(frame.bone_count * frame.morph_count * frame.prop_count, 1U);
  EXPECT_NEAR(frame.morph_weights[0], 0.45, 1e-6);
  EXPECT_NEAR(frame.root.position.x, 2 * 0.45, 1e-6);
  EXPECT_NEAR(frame.pose[0].position.y, 3 * 0.45, 1e-6);
  EXPECT_NEAR(frame.props[0].position.z, 4 * 0.45, 1e-6);
  EXPECT_EQ(frame.wind.x, 5 * 0.375F);  // The wind is that of the pose before.

  ok(flounce_pose_track_clear(track.get()));
  ok(flounce_pose_track_sample(track.get(), 1.0, &frame));
  EXPECT_EQ(frame.bone_count, 0U);
}

}  // namespace
}  // namespace flounce::testing
