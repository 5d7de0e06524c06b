// Hosts that were built against an earlier header, or a later one.
#include "c_api/pair.hpp"

namespace flounce::testing {
namespace {

struct ShorterBone {
  std::uint32_t size = sizeof(ShorterBone);
  std::uint32_t parent = FLOUNCE_NO_INDEX;
  const char* name = nullptr;
};

template <typename Struct>
struct Longer {
  Struct known{.size = sizeof(Longer)};
  std::uint64_t later = 0;
};

template <typename Item, std::size_t Count>
FlounceStatus create_model(const std::array<Item, Count>& bones, FlounceModel** model) {
  const FlounceModelDefinition arrays{sizeof arrays, 0,
                                      reinterpret_cast<const FlounceBone*>(bones.data()), Count};
  return flounce_model_create(&arrays, model);
}

template <typename Item>
std::vector<FlounceBone> bones_made_from(const std::array<Item, 2>& bones,
                                         Owned<FlounceModel>& model) {
  model = own(flounce_model_destroy, create_model<Item, 2>, bones);
  return list_of<FlounceBone>(flounce_model_get_bones, model.get());
}

TEST(CApiStructs, AShorterInputTakesDefaultsAndIsNotReadPastItsEnd) {
  Pair pair;
  pair.play(5);
  FlounceFrame frame{};
  std::memset(&frame, 0xFF, sizeof frame);
  frame.size = offsetof(FlounceFrame, root);
  frame.wind = {3, 0, 0};
  ok(flounce_character_update(pair.c, &frame, 0.05));
  pair.cpp.update({.wind = {3, 0, 0}}, 0.05);
  EXPECT_TRUE(pair.agrees());
}

TEST(CApiStructs, ALongerInputIsTakenOnlyIfItSetsNothingNew) {
  Pair pair;
  pair.play(5);
  Longer<FlounceFrame> frame;
  frame.later = 1;
  EXPECT_TRUE(failed(flounce_character_update(pair.c, &frame.known, 0.05), FLOUNCE_UNSUPPORTED,
                     "frame sets a field that this version of Flounce does not know"));
  frame.later = 0;
  ok(flounce_character_update(pair.c, &frame.known, 0.05));
  pair.cpp.update({}, 0.05);
  EXPECT_TRUE(pair.agrees());
}

TEST(CApiStructs, AnOutputIsWrittenToItsOwnEnd) {
  Pair pair;
  pair.play(2);
  FlounceCounters shorter{.size = offsetof(FlounceCounters, capped_updates), .capped_updates = 77};
  ok(flounce_character_get_counters(pair.c, &shorter));
  EXPECT_EQ(shorter.size, offsetof(FlounceCounters, capped_updates));
  EXPECT_EQ(shorter.steps, 2U);
  EXPECT_EQ(shorter.capped_updates, 77U);

  Longer<FlounceCounters> longer{.later = 77};
  ok(flounce_character_get_counters(pair.c, &longer.known));
  EXPECT_EQ(longer.known.size, sizeof longer);
  EXPECT_EQ(longer.known.steps, 2U);
  EXPECT_EQ(longer.later, 0U);
}

TEST(CApiStructs, InputArraysGoByTheCallersStride) {
  Owned<FlounceModel> model(nullptr, flounce_model_destroy);
  const std::array shorter{ShorterBone{.name = "a"}, ShorterBone{0, 0, "b"}};
  std::array<Longer<FlounceBone>, 2> longer{};
  longer[0].known.parent = FLOUNCE_NO_INDEX;
  longer[1].known.name = "c";
  longer[1].known.rest.position.y = 2.0F;

  FlounceBone second = bones_made_from(shorter, model).at(1);
  EXPECT_STREQ(second.name, "b");
  EXPECT_TRUE(same_bytes(second.rest, Transform{}));
  second = bones_made_from(longer, model).at(1);
  EXPECT_STREQ(second.name, "c");
  EXPECT_EQ(second.rest.position.y, 2.0F);

  longer[1].later = 1;
  FlounceModel* refused = nullptr;
  EXPECT_EQ(create_model(longer, &refused), FLOUNCE_UNSUPPORTED);
}

TEST(CApiStructs, OutputArraysGoByTheCallersStride) {
  const std::vector<Bone>& bones = mascot().avatar.blueprint.model().bones;
  std::vector<ShorterBone> shorter(bones.size() + 1, {.parent = 77});
  std::vector<Longer<FlounceBone>> longer(bones.size(), {.later = 77});
  ok(flounce_model_get_bones(mascot().model, reinterpret_cast<FlounceBone*>(shorter.data()),
                             shorter.size(), nullptr));
  ok(flounce_model_get_bones(mascot().model, &longer[0].known, longer.size(), nullptr));
  for (std::size_t i = 0; i < bones.size(); ++i) {
    EXPECT_EQ(shorter[i].name, bones[i].name);
    EXPECT_EQ(shorter[i].parent, bones[i].parent);
    EXPECT_TRUE(same_bytes(longer[i].known.rest, bones[i].rest));
    EXPECT_EQ(longer[i].later, 0U);
  }
  EXPECT_EQ(shorter.back().parent, 77U);
}

}  // namespace
}  // namespace flounce::testing
