// However a figure comes to be seated, its skirt must end on its lap, as when it sits down.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>

#include "each_layer.hpp"
#include "support/allocations.hpp"

namespace flounce::testing {
namespace {

constexpr int gores = 12;
constexpr int tiers = 4;

glm::vec3 skirt_point(float around, float down) {
  const float angle = 2.0F * pi * around;
  return glm::vec3(std::sin(angle), 0.0F, std::cos(angle)) * (0.16F + 0.12F * down) -
         glm::vec3(0.0F, 0.4F * down, 0.0F);
}

Mesh skirt_mesh(Index hips) {
  constexpr int columns = 2 * gores;
  constexpr int rows = 2 * tiers;
  Mesh mesh{.name = "Skirt", .node = hips, .skin = {{hips}}};
  for (int vertex = 0; vertex < columns * (rows + 1); ++vertex) {
    const auto [row, column] = std::div(vertex, columns);
    const glm::vec3 point =
        skirt_point(static_cast<float>(column) / columns, static_cast<float>(row) / rows);
    mesh.positions.push_back(point);
    mesh.normals.push_back(glm::normalize(point * glm::vec3(1.0F, 0.0F, 1.0F)));
    mesh.influences.push_back({0, 1.0F});
    if (const int next = row * columns + (column + 1) % columns; row < rows) {
      mesh.triangles.emplace_back(vertex, vertex + columns, next);
      mesh.triangles.emplace_back(next, vertex + columns, next + columns);
    }
  }
  return mesh;
}

/// Hips at 1 m, with two thighs, and a skirt both as a mesh and as chains of bones.
Model skirted_model() {
  Model model;
  const Index hips = add_bone(model, "Hips", add_bone(model, "Root", no_index, {}), {0, 1, 0});
  for (const auto& [side, x] : {std::pair("L", 0.07F), {"R", -0.07F}}) {
    const Index thigh = add_bone(model, std::string("Thigh") + side, hips, {x, -0.1F, 0.0F});
    add_bone(model, std::string("Knee") + side, thigh, {0.0F, -0.42F, 0.0F});
  }
  for (int gore = 0; gore < gores; ++gore) {
    const float around = static_cast<float>(gore) / gores;
    add_chain(model, "Gore" + std::to_string(gore) + "_", hips, skirt_point(around, 0.0F),
              skirt_point(around, 1.0F / tiers) - skirt_point(around, 0.0F), tiers);
  }
  model.meshes = {skirt_mesh(hips)};
  return model;
}

void seat(Player& player, double fraction) {
  for (const char* thigh : {"ThighL", "ThighR"}) {
    player.pose[player.bone(thigh)].rotation =
        from_euler_degrees({-90.0 * std::clamp(fraction, 0.0, 1.0), 0.0, 0.0});
  }
}

class EachSkirt : public ::testing::TestWithParam<PartKind> {
 protected:
  static Rig skirt_rig() {
    Rig rig;
    for (const std::string side : {"L", "R"}) {
      rig.bodies.push_back(
          {.name = side,
           .bone = "Thigh" + side,
           .shape = {.type = ShapeType::capsule, .radius = 0.07F, .to = "Knee" + side},
           .mass = 0.0F});
    }
    std::vector<std::string> roots(gores);
    std::ranges::generate(roots,
                          [gore = 0]() mutable { return "Gore" + std::to_string(gore++) + "_0"; });
    if (GetParam() == PartKind::cloth) {
      rig.cloths = {{.name = "skirt", .mesh = "Skirt", .pins = {{.above = 0.99F}}}};
    } else if (GetParam() == PartKind::strand) {
      // Unlinked, as a VRM's: nothing lifts it back over a thigh.
      rig.strands = {{.name = "skirt",
                      .roots = roots,
                      .stiffness = {0.3F},
                      .radius = {0.04F},
                      .friction = {1.0F}}};
    } else {
      BodyChain chain{.name = "skirt", .roots = roots, .links = Links::loop, .radius = 0.03F};
      chain.body = {.mass = 0.05F, .linear_damping = 0.8F, .angular_damping = 0.8F};
      chain.constraint.angular = {
          .lower = {-100, -10, -100}, .upper = {100, 10, 100}, .stiffness = glm::vec3(0.02F)};
      rig.body_chains = {chain};
    }
    return rig;
  }

  static Player standing() {
    Player player(skirted_model(), skirt_rig());
    player.play(0.5);
    return player;
  }

  /// Whether the middle of its front comes to rest above the axes of the raised thighs.
  static bool ends_on_lap(Player& player) {
    player.play(2.0);
    const double middle = GetParam() == PartKind::cloth
                              ? player.character.cloth_vertices(0).positions[2 * gores * tiers].y
                              : player.position_in_root("Gore0_2").y;
    return middle > player.position_in_root("KneeL").y;
  }
};

TEST_P(EachSkirt, EndsOnTheLapWhenTheFigureSitsDown) {
  Player player = standing();
  EXPECT_LT(player.position("Gore0_4").y, 0.7);
  player.animate = [](Player& self) { seat(self, self.time - 0.5); };
  EXPECT_TRUE(ends_on_lap(player));
}

TEST_P(EachSkirt, EndsOnTheLapFromASeatedStartAnywhere) {
  Player player(skirted_model(), skirt_rig());
  player.pose[1] = {{30.0F, 0.5F, -8.0F}, from_euler_degrees({0.0F, 170.0F, 0.0F})};
  seat(player, 1.0);
  const std::size_t allocations = allocation_count();
  player.update(0.0);
  if (GetParam() != PartKind::body) {  // Bullet's pool of contacts may grow.
    EXPECT_EQ(allocation_count(), allocations);
  }
  EXPECT_TRUE(ends_on_lap(player));
}

TEST_P(EachSkirt, EndsOnTheLapWhenTheSittingDownIsNeverStepped) {
  const auto without = [](const Detail& detail) {
    return [=](Player& player) {
      player.character.set_detail(detail);
      player.play(1.0);
      seat(player, 1.0);
      player.play(0.1);
      player.character.set_detail({});
    };
  };
  const auto seated_then = [](const std::function<void(Player&)>& act) {
    return [=](Player& player) {
      seat(player, 1.0);
      act(player);
    };
  };
  const std::map<std::string, std::function<void(Player&)>> ways{
      {"reset", seated_then([](Player& player) { player.character.reset(); })},
      {"cut", seated_then([](Player& player) { player.character.cut(); })},
      {"unannounced cut", seated_then([](Player&) {})},
      {"long frame", seated_then([](Player& player) { player.update(3.0); })},
      {"warm-up", seated_then([](Player& player) { player.character.warm_up(0.5); })},
      {"pause", seated_then([](Player& player) {
         player.character.set_paused(true);
         player.play(0.1);
         player.character.set_paused(false);
       })},
      {"bad input", seated_then([](Player& player) {
         player.play(0.1);
         player.root.position.x = std::nan("");
         player.play(0.1);
         player.root = {};
       })},
      {"new rig", seated_then([](Player& player) {
         player.character.set_blueprint(must_compile({}, skirted_model()));
         player.play(0.1);
         player.character.set_blueprint(must_compile(skirt_rig(), skirted_model()));
       })},
      {"suspension", without({.suspended = true})},
      {"layer off", without({.bodies = false, .strands = false, .cloth = false})}};
  for (const auto& [name, way] : ways) {
    Player player = standing();
    way(player);
    EXPECT_TRUE(ends_on_lap(player)) << name;
  }
}

TEST_P(EachSkirt, EndsOnTheLapOfAWearerThatStartsSeatedOrCutsToIt) {
  for (const bool cuts : {false, true}) {
    Rig rig = skirt_rig();
    Player figure(skirted_model(), {.bodies = std::exchange(rig.bodies, {})});
    Player skirt(skirted_model(), rig);
    ASSERT_TRUE(skirt.character.attach(figure.character, figure.bone("Root")).empty());
    figure.root = {{5.0, 0.0, 1.0}, from_euler_degrees({0.0F, 100.0F, 0.0F})};
    skirt.animate = [&](Player& self) { figure.update(self.time - figure.time); };
    if (cuts) {
      skirt.play(0.5);
      figure.character.cut();
    }
    seat(figure, 1.0);
    seat(skirt, 1.0);  // Its own knees only mark the height of the lap.
    EXPECT_TRUE(ends_on_lap(skirt)) << cuts;
  }
}

TEST_P(EachSkirt, EndsOnTheLapOfAWearerAfterBadInputOrANewRig) {
  for (const bool is_new : {false, true}) {
    Rig rig = skirt_rig();
    Player figure(skirted_model(), {.bodies = std::exchange(rig.bodies, {})});
    Player skirt(skirted_model(), is_new ? Rig{} : rig);
    ASSERT_TRUE(skirt.character.attach(figure.character, figure.bone("Root")).empty());
    skirt.animate = [&](Player& self) { figure.update(self.time - figure.time); };
    seat(figure, 1.0);
    seat(skirt, 1.0);
    skirt.play(0.2);
    if (is_new) {
      skirt.character.set_blueprint(must_compile(rig, skirted_model()));
    } else {
      skirt.pose[0].position.x = std::nanf("");
      skirt.play(0.1);
      skirt.pose[0] = {};
    }
    EXPECT_TRUE(ends_on_lap(skirt)) << is_new;
  }
}

TEST_P(EachSkirt, EndsOnTheLapWhenItIsShownAgain) {
  // The thighs hang from the root, so that hiding the hips hides the skirt alone.
  Model model = skirted_model();
  for (Bone& bone : model.bones) {
    if (bone.name.starts_with("Thigh")) {
      bone.parent = 0;
      bone.rest.position.y += 1.0F;
    }
  }
  Player player(model, skirt_rig());
  player.play(0.5);
  player.character.set_bone_scale(player.bone("Hips"), glm::vec3(0.0F));
  player.animate = [](Player& self) { seat(self, self.time - 0.5); };
  player.play(2.0);
  player.character.set_bone_scale(player.bone("Hips"), glm::vec3(1.0F));
  EXPECT_TRUE(ends_on_lap(player));
}

INSTANTIATE_TEST_SUITE_P(Of, EachSkirt,
                         ::testing::Values(PartKind::body, PartKind::strand, PartKind::cloth),
                         layer_name);

/// Its only plain body is a collider on "Leg", too far below the hair to meet it.
Rig with_foot(Rig rig) {
  rig.bodies = {{.name = "foot",
                 .bone = "Leg",
                 .offset = {{0, -0.7F, 0}},
                 .shape = sphere(0.05F),
                 .mass = 0}};
  return rig;
}

TEST_P(EachLayer, WhatNoColliderMeetsIsLeftAsItWasByALeadIn) {
  Model model = layered_model();
  const Index leg = add_bone(model, "Leg", 0, {0.0F, 0.8F, 0.0F});
  const Rig rig = with_foot(layer_rig());
  Player plain(model, rig);
  Player kicking(model, rig);
  plain.animate = kicking.animate = [](Player& self) { self.root = zigzag(self.time); };
  play_apart(plain, kicking, 0.45);
  kicking.pose[leg].rotation = from_euler_degrees({-80.0F, 0.0F, 0.0F});
  kicking.character.cut();
  // The springs of cloth still act in a quasi-static step.
  const bool creeps = GetParam() == PartKind::cloth;
  EXPECT_LT(play_apart(plain, kicking, 0.15), creeps ? 0.02 : 1e-3);
}

TEST_P(EachLayer, ALeadInDoesNotDragAPartThatIsHeld) {
  Model model = layered_model();
  const Index leg = add_bone(model, "Leg", 0, {0.0F, 0.8F, 0.0F});
  const Rig rig = with_foot(layer_rig());
  Player plain(model, rig);
  Player held(model, rig);
  play_apart(plain, held, 0.5);
  const Part part{GetParam(), GetParam() == PartKind::body ? held.body("hair.Hair7") : 0};
  ASSERT_TRUE(held.character.grab(part, held.position("Hair8")));
  held.character.drag({2.0, 1.0, 0.0});
  for (Player* player : {&plain, &held}) {
    player->pose[leg].rotation = from_euler_degrees({-80.0F, 0.0F, 0.0F});
    player->character.cut();
    player->update(0.0);  // It leads in, and takes no step.
  }
  EXPECT_EQ(shape_of(plain), shape_of(held));
}

}  // namespace
}  // namespace flounce::testing
