// Cloth at any frame rate, size and place.
#include <random>

#include "cloth/sheet.hpp"
#include "flounce/pose_track.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

/// A short cape over a back, which is calm enough not to be chaotic.
Sheet small_cape(const Settings& settings = {}, int resolution = 8) {
  Cloth cloth = square(resolution, {GridSide::top}, 0.4F);
  cloth.damping = 0.95F;
  return Sheet(cloth,
               {{.name = "back",
                 .bone = "Neck",
                 .offset = {{0.03F, -0.2F, 0.13F}},
                 .shape = sphere(0.12F),
                 .mass = 0.0F}},
               settings);
}

Sheet zigzag_cape(double scale = 1.0, const Settings& settings = {}) {
  Sheet sheet = small_cape(settings);
  sheet.character.set_scale(glm::vec3(static_cast<float>(scale)));
  sheet.animate = [scale](Player& self) {
    self.root.position = zigzag(self.time).position * scale;
  };
  return sheet;
}

Points after_zigzag(Sheet sheet, double fps = 60.0) {
  sheet.play(1.5, fps);
  return sheet.in_model();
}

TEST(ClothTime, AgreesAtEveryFrameRate) {
  const Points at_sixty = after_zigzag(zigzag_cape());
  EXPECT_GT(farthest_apart(at_sixty, small_cape().in_model()), 0.02);
  for (const double fps : {30.0, 90.0, 144.0, 240.0}) {
    EXPECT_LT(farthest_apart(after_zigzag(zigzag_cape(), fps), at_sixty), 1e-3) << fps;
  }
}

TEST(ClothTime, ShrinksWithItsBoneBetweenTwoLongStepsOfASpin) {
  Sheet sheet(square(5, {GridSide::top}, 0.3F), {}, {.step_rate = 30.0F});
  sheet.animate = [](Player& self) {
    self.pose[1].rotation =
        from_euler_degrees({0.0F, 600.0F * static_cast<float>(self.time), 0.0F});
  };
  sheet.play(0.52, 100.0);
  const glm::dvec3 neck = sheet.position("Neck");
  Points shrunk = sheet.in_model();
  for (glm::dvec3& point : shrunk) {
    point = neck + 0.1 * (point - neck);
  }
  sheet.character.set_bone_scale(sheet.bone("Neck"), glm::vec3(0.1F));
  sheet.update(0.0);
  EXPECT_LT(farthest_apart(sheet.in_model(), shrunk), 1e-5);
}

TEST(ClothTime, IsSmoothAtASteadySpeed) {
  Sheet sheet = small_cape();
  sheet.character.set_medium(Medium::none);
  sheet.animate = [](Player& self) { self.root.position.z = 5.0 * self.time; };
  sheet.play(8.0, 144.0);
  const Points steady = sheet.in_model();
  EXPECT_LT(steady.back().z, -0.1);
  EXPECT_LT(glm::distance(steady[0], glm::dvec3(sheet.mesh().rest_positions[0])), 1e-4);
  sheet.play(1.0, 144.0, [&] { ASSERT_LT(farthest_apart(sheet.in_model(), steady), 5e-4); });
}

TEST(ClothTime, UnevenFramesLeaveItStillAgainstACollider) {
  for (const int resolution : {5, 16}) {
    Sheet sheet = small_cape({.gravity = {0.0F, -10.0F, 4.0F}}, resolution);
    std::mt19937 random(7);
    std::uniform_real_distribution frame(0.008, 0.033);
    while (sheet.time < 10.0) {
      sheet.update(frame(random));
    }
    std::vector<Contact> contacts;
    sheet.character.contacts(contacts);
    EXPECT_TRUE(resolution == 5 || !contacts.empty());
    const Points settled = sheet.in_model();
    while (sheet.time < 15.0) {
      sheet.update(frame(random));
      ASSERT_LT(farthest_apart(sheet.in_model(), settled), 1e-4) << resolution;
    }
  }
}

TEST(ClothTime, UpdatesOfNoTimeHoldItOnItsBoneAndChangeNothing) {
  Sheet plain = zigzag_cape();
  Sheet held = zigzag_cape();
  plain.play(0.5, 90.0);
  held.play(0.5, 90.0);
  Points expected = held.in_model();
  const glm::quat turn = from_euler_degrees({0.0F, 40.0F, 0.0F});
  for (glm::dvec3& point : expected) {
    point = glm::dquat(turn) * point;
  }
  held.pose[1].rotation = turn;
  held.update(0.0);
  EXPECT_LT(farthest_apart(held.in_model(), expected), 1e-5);
  held.pose[1].rotation = no_rotation;
  held.update(0.0);
  plain.play(0.5, 90.0);
  held.play(0.5, 90.0);
  EXPECT_EQ(held.in_model(), plain.in_model());
}

TEST(ClothTime, TimestampedTrackingMatchesSmoothInputAfterItsDelay) {
  constexpr double delay = 2.0 / 30.0;
  const auto sway = [](double time) {
    return WorldTransform{{0.0, 0.0, time > 0.0 ? 0.1 * (1.0 - std::cos(5.0 * time)) : 0.0}};
  };
  Sheet smooth = small_cape();
  Sheet tracked = small_cape();
  PoseTrack track(delay);
  int sample = 0;
  smooth.animate = [&](Player& self) { self.root = sway(self.time - delay); };
  tracked.animate = [&](Player& self) {
    for (; sample / 30.0 <= self.time; ++sample) {
      track.add(sample / 30.0, {.pose = self.pose, .root = sway(sample / 30.0)});
    }
    self.root = track.at(self.time).root;
  };
  for (int frame = 0; frame < 3 * 144; ++frame) {
    smooth.update(1.0 / 144.0);
    tracked.update(1.0 / 144.0);
    ASSERT_LT(farthest_apart(smooth.in_model(), tracked.in_model()), 2e-3) << smooth.time;
  }
}

TEST(ClothTime, LongFramesAreCappedAndDoNotThrash) {
  for (const double frame : {0.5, 5.0}) {
    Sheet sheet = small_cape();
    sheet.animate = [](Player& self) { self.root.position.z = self.time; };
    sheet.play(6.0);
    const Points steady = sheet.in_model();
    const std::uint64_t steps = sheet.character.counters().steps;
    sheet.update(frame);
    EXPECT_EQ(sheet.character.counters().steps - steps, 12U);
    sheet.play(1.0, 60.0,
               [&] { ASSERT_LT(farthest_apart(sheet.in_model(), steady), 1e-3) << frame; });
  }
}

// 0.05° at the end of 0.4 m is 0.35 mm.
TEST(ClothScale, MakesTheSameFoldsAtAnySize) {
  const Points plain = after_zigzag(zigzag_cape());
  for (const double scale : {0.1, 0.3, 10.0}) {
    EXPECT_LT(farthest_apart(after_zigzag(zigzag_cape(scale)), plain), 3.5e-4) << scale;
  }
}

TEST(ClothScale, PhysicalScalingPlaysTheSameMotionMoreSlowly) {
  const auto after_swing = [](float scale) {
    Sheet sheet = small_cape({.gravity = {0.0F, -10.0F, -5.0F}, .scaling = Scaling::physical});
    sheet.character.set_scale(glm::vec3(scale));
    sheet.play(0.5 * std::sqrt(scale));
    return sheet.in_model();
  };
  EXPECT_LT(farthest_apart(after_swing(4.0F), after_swing(1.0F)), 3.5e-4);
}

TEST(ClothScale, FollowsItsBonesScale) {
  const auto after_sway = [](double scale) {
    Sheet sheet = small_cape();
    sheet.character.set_bone_scale(sheet.bone("Neck"), glm::vec3(static_cast<float>(scale)));
    sheet.animate = [scale](Player& self) {
      self.root.position.z = scale * 0.1 * (1.0 - std::cos(6.0 * self.time));
    };
    sheet.play(1.5);
    Points points = sheet.in_model();
    for (glm::dvec3& point : points) {
      point = (point - glm::dvec3(0.0, 1.5, 0.0)) / scale;
    }
    return points;
  };
  EXPECT_GT(std::abs(after_sway(1.0).back().z), 0.02);
  EXPECT_LT(farthest_apart(after_sway(0.5), after_sway(1.0)), 1e-3);
}

TEST(ClothScale, AChangeOfScaleGivesNoKick) {
  Sheet sheet = small_cape();
  sheet.play(5.0);
  const Points settled = sheet.in_model();
  for (const glm::vec3& scale :
       {glm::vec3(3.0F), glm::vec3(1.0F, 1.5F, 0.8F), glm::vec3(-1.0F, 1.0F, 1.0F)}) {
    sheet.character.set_scale(scale);
    sheet.play(1.0, 60.0,
               [&] { ASSERT_LT(farthest_apart(sheet.in_model(), settled), 1e-3) << scale.y; });
  }
  sheet.character.set_bone_scale(sheet.bone("Neck"), glm::vec3(0.5F));
  sheet.update(1.0 / 60.0);
  EXPECT_NEAR(sheet.in_model().back().y, 1.3, 1e-3);
  EXPECT_LT(sheet.stirring(1.0), 1e-4);
}

TEST(ClothScale, AMirrorShowsTheMirrorImage) {
  Sheet mirrored = zigzag_cape();
  mirrored.character.set_scale({-1.0F, 1.0F, 1.0F});
  mirrored.animate = [](Player& self) {
    self.root.position = zigzag(self.time).position * glm::dvec3(-1.0, 1.0, 1.0);
  };
  EXPECT_LT(farthest_apart(after_zigzag(std::move(mirrored)), after_zigzag(zigzag_cape())), 1e-3);
}

TEST(ClothScale, ABoneOfScaleZeroHidesItAndItComesBack) {
  Sheet sheet = zigzag_cape();
  sheet.play(0.5);
  sheet.character.set_bone_scale(sheet.bone("Neck"), glm::vec3(0.0F));
  sheet.play(0.5);
  EXPECT_LT(farthest_apart(sheet.in_model(), Points(64, {0.0, 1.5, 0.0})), 1e-5);
  sheet.character.set_bone_scale(sheet.bone("Neck"), glm::vec3(1.0F));
  sheet.animate = {};
  sheet.play(0.5, 60.0, [&] { ASSERT_LT(sheet.worst_stretch(), 0.05); });
  EXPECT_NEAR(sheet.in_model().back().y, 1.1, 5e-3);
  EXPECT_EQ(sheet.character.counters().recoveries, 0U);
}

TEST(ClothSpace, IsTheSameFarFromTheOrigin) {
  Sheet far = zigzag_cape();
  far.animate = [](Player& self) {
    self.root.position = zigzag(self.time).position + glm::dvec3(1e5, 0.0, -1e5);
  };
  EXPECT_LT(farthest_apart(after_zigzag(std::move(far)), after_zigzag(zigzag_cape())), 7e-4);
}

TEST(ClothSpace, ATeleportKeepsOrResetsIt) {
  const auto run = [](double jump, std::optional<Teleport> asked) {
    Sheet sheet = zigzag_cape();
    sheet.play(0.5);
    sheet.animate = [=](Player& self) {
      self.root = zigzag(self.time);
      self.root.position.x += jump;
    };
    if (asked) {
      sheet.character.teleport(*asked);
    }
    sheet.play(asked == Teleport::reset ? 1.0 / 60.0 : 0.5);
    return sheet.in_model();
  };
  const Points unjumped = run(0.0, std::nullopt);
  EXPECT_LT(farthest_apart(run(0.5, Teleport::keep), unjumped), 1e-3);
  EXPECT_LT(farthest_apart(run(50.0, std::nullopt), unjumped), 1e-3);
  EXPECT_LT(farthest_apart(run(50.0, Teleport::reset), small_cape().in_model()), 1e-5);
}

TEST(ClothSpace, SpawnedAnywhereWithNoGravityItStaysPut) {
  for (const std::vector<GridSide>& pins : {std::vector{GridSide::top}, {}}) {
    Sheet sheet(square(16, pins), {}, {.gravity = glm::vec3(0.0F)});
    sheet.root = {{300.0, -20.0, 7.0}, from_euler_degrees({20.0F, 130.0F, -70.0F})};
    EXPECT_LT(sheet.stirring(5.0), 1e-5) << pins.size();
  }
}

TEST(ClothSpace, AResetStartsExactlyAsANewCharacter) {
  Sheet used = zigzag_cape();
  used.play(0.73, 90.0);
  used.character.reset();
  used.time = 0.0;
  used.update(0.0);
  EXPECT_EQ(after_zigzag(std::move(used)), after_zigzag(zigzag_cape()));
}

TEST(ClothTime, ABadFramePutsOnlyThatClothBack) {
  Cloth flag = square(4, {GridSide::top});
  flag.name = "the flag";
  flag.grid = ClothGrid{"Hand"};
  Player player(hanger_model(), {.cloths = {square(4, {GridSide::top}), flag}});
  player.wind = {0.0F, 0.0F, 3.0F};
  player.play(1.0);
  player.pose[2].position.x = NAN;
  player.update(1.0 / 60.0);
  EXPECT_EQ(player.character.counters().recoveries, 1U);
  EXPECT_EQ(player.character.name_of(player.character.counters().last_recovered), "the flag");
  EXPECT_GT(player.character.cloth_vertices(0).positions.back().z, 0.2F);
  EXPECT_LT(glm::distance(player.character.cloth_vertices(1).positions.back(), {0.75F, 1.0F, 0.0F}),
            1e-5F);
}

TEST(ClothTime, AHundredThousandFramesNeitherDriftNorAllocate) {
  Sheet sheet = small_cape({}, 4);
  Cloth colliding = sheet.character.cloth(0);
  colliding.self_collision = true;
  sheet.character.set_cloth(0, colliding);
  const std::size_t before = allocation_count();
  for (int frame = 0; frame < 100'000; ++frame) {
    sheet.root.position = {0.02 * frame, 0.0, 0.1 * std::sin(frame / 8.0)};
    sheet.update(1.0 / 60.0);
  }
  EXPECT_EQ(allocation_count(), before);
  sheet.play(10.0);
  EXPECT_LT(sheet.worst_stretch(), 0.005);
  EXPECT_NEAR(sheet.in_model().back().y, 1.1, 2e-3);
  EXPECT_EQ(sheet.character.counters().recoveries, 0U);
}

}  // namespace
}  // namespace flounce::testing
