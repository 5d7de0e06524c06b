#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "stirring.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

constexpr int skirt_chains = 12;
constexpr int skirt_links = 5;
constexpr float thigh_length = 0.42F;

std::string skirt_bone(int chain, int link) {
  return "Skirt" + std::to_string(chain % skirt_chains) + "_" + std::to_string(link);
}

/// A skirt with a gap between two chains straight ahead of `Thigh`, whose capsule ends at `Knee`.
Player skirt(float length = 0.5F, float leg = thigh_length, float step_rate = 120.0F) {
  Model model;
  const Index hips = add_bone(model, "Hips", no_index, {0.0F, 1.0F, 0.0F});
  add_bone(model, "Knee", add_bone(model, "Thigh", hips, {0.0F, -0.1F, 0.0F}), {0, -leg, 0});
  Strand strand{.name = "skirt", .links = Links::loop};
  for (int chain = 0; chain < skirt_chains; ++chain) {
    const float angle = 2.0F * pi * (static_cast<float>(chain) + 0.5F) / skirt_chains;
    const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
    add_chain(model, "Skirt" + std::to_string(chain) + "_", hips, out * 0.14F,
              out * 0.025F - glm::vec3(0.0F, length / skirt_links, 0.0F), skirt_links);
    strand.roots.push_back(skirt_bone(chain, 0));
  }
  const Body thigh{.name = "thigh",
                   .bone = "Thigh",
                   .shape = {.type = ShapeType::capsule, .radius = 0.06F, .to = "Knee"},
                   .mass = 0.0F};
  return {model, {.settings = {.step_rate = step_rate}, .bodies = {thigh}, .strands = {strand}}};
}

/// Whether the thigh's axis passes through any triangle of the sheet.
bool leg_is_through(const Player& player) {
  const glm::dvec3 from = player.position("Thigh");
  const glm::dvec3 along = player.position("Knee") - from;
  const auto pierces = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const glm::dvec3 at = glm::inverse(glm::dmat3(b - a, c - a, -along)) * (from - a);
    return at.x >= 0.0 && at.y >= 0.0 && at.x + at.y <= 1.0 && at.z >= 0.0 && at.z <= 1.0;
  };
  for (int chain = 0; chain < skirt_chains; ++chain) {
    for (int link = 0; link < skirt_links; ++link) {
      const auto corner = [&](int across, int down) {
        return player.position(skirt_bone(chain + across, link + down));
      };
      if (pierces(corner(0, 0), corner(1, 0), corner(0, 1)) ||
          pierces(corner(1, 1), corner(1, 0), corner(0, 1))) {
        return true;
      }
    }
  }
  return false;
}

TEST(Skirt, KeepsALiftedAndKickingThighInside) {
  for (const double speed : {0.5, 1.0, 3.0, 6.0}) {
    for (const float heading : {0.0F, 7.0F, 15.0F}) {
      Player player = skirt();
      const double lift = pi / 2.0 * thigh_length / speed;  // s.
      player.animate = [=](Player& self) {
        // Up and down twice, then up and held.
        const double phase = std::clamp((self.time - 0.5) / lift, 0.0, 5.0);
        const double share = std::abs(phase - 2.0 * std::round(phase / 2.0));
        self.pose[1].rotation = from_euler_degrees({-90.0 * share, heading, 0.0});
      };
      int frames_through = 0;
      player.play(5.0 * lift + 4.0, 30.0,
                  [&] { frames_through += leg_is_through(player) ? 1 : 0; });
      SCOPED_TRACE(std::to_string(speed) + " m/s, heading " + std::to_string(heading));
      EXPECT_EQ(frames_through, 0);
      EXPECT_GT(player.position(skirt_bone(0, 3)).y, 0.85);
      EXPECT_LT(stirring(player), 1e-3);
    }
  }
}

TEST(Skirt, HangsAgainAfterALegHasThrownItAbout) {
  Player player = skirt(0.9F, 0.8F);
  player.play(2.0);
  const glm::dvec3 hem = player.position(skirt_bone(0, skirt_links));
  player.animate = [](Player& self) {
    const double turn = 12.0 * std::min<double>(self.time - 2.0, pi);
    self.pose[1].rotation = from_euler_degrees({-110.0 * std::sin(turn), 20.0 * turn, 0.0});
  };
  player.play(9.0);
  EXPECT_LT(glm::distance(player.position(skirt_bone(0, skirt_links)), hem), 0.005);
}

TEST(Skirt, HairLiesOverASheetThatItNames) {
  Model model;
  const Index neck = add_bone(model, "Neck", no_index, {0.0F, 1.5F, 0.0F});
  add_chain(model, "Left", neck, {0.15F, 0.0F, 0.0F}, {0.0F, -0.15F, 0.0F}, 4);
  add_chain(model, "Right", neck, {-0.15F, 0.0F, 0.0F}, {0.0F, -0.15F, 0.0F}, 4);
  add_chain(model, "Hair", neck, {0.0F, 0.0F, -0.06F}, {0.0F, -0.1F, 0.0F}, 4);
  Rig rig{.strands = {{.name = "cape", .roots = {"Left0", "Right0"}, .links = Links::open},
                      {.name = "hair",
                       .roots = {"Hair0"},
                       .stiffness = {0.05F},
                       .gravity_direction = glm::vec3(0.0F, -1.0F, 1.0F)}}};
  Player through(model, rig);
  rig.strands[1].over = {"cape"};
  Player over(model, rig);
  through.play(4.0);
  over.play(4.0);
  EXPECT_GT(through.position("Hair4").z, 0.1);
  EXPECT_NEAR(over.position("Hair4").z, -2.0 * Strand().radius[0], 0.002);
  EXPECT_LT(stirring(over), 1e-3);
}

TEST(Skirt, HairThatAHandPressesOntoASheetStaysUnderTheHand) {
  constexpr float hand_radius = 0.08F;
  constexpr double pressed_gap = 0.02;  // m: half of what the two radii ask for.
  Model model;
  const Index neck = add_bone(model, "Neck", no_index, {0.0F, 1.5F, 0.0F});
  add_chain(model, "Left", neck, {0.15F, 0.0F, 0.0F}, {0.0F, -0.15F, 0.0F}, 4);
  add_chain(model, "Right", neck, {-0.15F, 0.0F, 0.0F}, {0.0F, -0.15F, 0.0F}, 4);
  add_chain(model, "Hair", neck, {0.0F, 0.0F, -0.04F}, {0.0F, -0.1F, 0.0F}, 4);
  const Index hand = add_bone(model, "Hand", neck, {0.005F, -0.3F, -0.2F});
  Rig rig{.bodies = {{.name = "hand", .bone = "Hand", .shape = sphere(hand_radius), .mass = 0.0F}},
          .strands = {{.name = "cape", .roots = {"Left0", "Right0"}, .links = Links::open},
                      {.name = "hair", .roots = {"Hair0"}}}};
  rig.strands[0].colliders.emplace();
  Player alone(model, rig);
  rig.strands[1].over = {"cape"};
  Player over(model, rig);
  const auto play = [&](double seconds, double from, double to) {
    for (Player* player : {&alone, &over}) {
      player->animate = [=, start = player->time](Player& self) {
        self.pose[hand].position.z =
            static_cast<float>(std::lerp(from, to, std::min((self.time - start) / 2.0, 1.0)));
      };
      player->play(seconds);
    }
  };
  // A collider always wins, so the hair lies as it would with no sheet to keep over.
  const double pressing = -(pressed_gap + Strand().radius[0] + hand_radius);
  play(4.0, -0.2, pressing);
  EXPECT_NEAR(over.position("Hair3").z, -pressed_gap, 0.002);
  EXPECT_NEAR(over.position("Hair3").x, alone.position("Hair3").x, 0.005);
  EXPECT_LT(stirring(over), 1e-3);

  play(4.0, pressing, -0.2);
  EXPECT_NEAR(over.position("Hair3").z, -2.0 * Strand().radius[0], 0.002);
}

// Here the leg's end is thinner than the gaps, and moves further than its width in a step.
TEST(Skirt, ALongOneNeverEndsWithTheLegThroughIt) {
  for (const float rate : {60.0F, 120.0F}) {
    for (const double speed : {1.0, 3.0, 6.0}) {
      for (const float heading : {0.0F, 10.0F, 15.0F}) {
        Player player = skirt(1.0F, 0.8F, rate);
        player.animate = [=](Player& self) {
          const double angle = std::min(self.time * speed / thigh_length, pi / 2.0);
          self.pose[1].rotation = from_euler_degrees({-glm::degrees(angle), heading, 0.0});
        };
        player.play(5.0, 30.0);
        SCOPED_TRACE(::testing::Message() << rate << " Hz, " << speed << " m/s, " << heading);
        EXPECT_FALSE(leg_is_through(player));
        EXPECT_LT(stirring(player), 1e-3);
      }
    }
  }
}

TEST(Skirt, IsTheSameOnEveryVectorTarget) {
  std::vector<glm::dvec3> hems;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Player player = skirt();
    player.animate = [](Player& self) {
      self.pose[1].rotation = from_euler_degrees({-60.0 * self.time, 7.0, 0.0});
    };
    player.play(1.0, 144.0);
    hwy::SetSupportedTargetsForTest(0);
    hems.push_back(player.position(skirt_bone(skirt_chains - 1, skirt_links)));
    EXPECT_GT(hems.back().z, 0.35) << hwy::TargetName(target);
    EXPECT_EQ(hems.back(), hems.front()) << hwy::TargetName(target);
  }
}

TEST(Skirt, LinksHoldItTogetherInASpin) {
  const auto widest_gap = [](const Player& player) {
    double widest = 0.0;
    for (int chain = 0; chain < skirt_chains; ++chain) {
      widest = std::max(widest, glm::distance(player.position(skirt_bone(chain, skirt_links)),
                                              player.position(skirt_bone(chain + 1, skirt_links))));
    }
    return widest;
  };
  Player player = skirt();
  Strand loose = player.character.strand(0);
  loose.drag = {0.02F};
  player.character.set_strand(0, loose);
  const double at_rest = widest_gap(player);
  player.animate = [](Player& self) {
    self.root.rotation = from_euler_degrees({0, 500.0 * self.time, 0});
  };
  player.play(4.0);
  EXPECT_NEAR(widest_gap(player) / at_rest, 1.1, 0.02);
}

}  // namespace
}  // namespace flounce::testing
