// The mascot has bodies, strands, tissue and cloth at once.
#include <gmock/gmock.h>

#include "flounce/stage.hpp"
#include "support/files.hpp"
#include "support/player.hpp"

namespace flounce::testing {
namespace {

/// The mascot in its dance, against a ball in the wind.
class Dancer {
 public:
  explicit Dancer(bool folds = false) : character(avatar().blueprint) {
    Cloth cape = character.cloth(0);
    cape.self_collision = folds;
    EXPECT_TRUE(character.set_cloth(0, cape).empty());
    EXPECT_TRUE(character.set_props({{{"ball", {.type = ShapeType::sphere}}}}).empty());
  }

  void play(int frames) {
    const std::vector<Clip>& clips = avatar().model_file->clips;
    const Clip& dance = *std::ranges::find(clips, "dance", &Clip::name);
    std::vector<Transform> pose = rest_pose(character.blueprint().model());
    const WorldTransform ball{{0.0, 0.3, 0.2}};
    for (; frames > 0; --frames) {
      frame += dances ? 1 : 0;
      sample_clip(dance, std::fmod(frame / fps, dance.duration), pose);
      character.update({.pose = pose, .props = {&ball, 1}, .wind = {1.0F, 0.0F, 0.0F}}, 1.0 / fps);
    }
  }

  /// Every vertex of the skin and of the cape.
  [[nodiscard]] std::vector<glm::vec3> surface() const {
    const std::span<const glm::vec3> cape = character.cloth_vertices(0).positions;
    std::vector<glm::vec3> points(cape.begin(), cape.end());
    const std::vector<Mesh>& meshes = character.blueprint().model().meshes;
    for (Index mesh = 0; mesh < meshes.size(); ++mesh) {
      points.resize(points.size() + meshes[mesh].positions.size());
      EXPECT_TRUE(
          character.write_vertices(mesh, std::span(points).last(meshes[mesh].positions.size())));
    }
    return points;
  }

  [[nodiscard]] float distance_to(const Dancer& other) const {
    return distance_to(other.surface());
  }

  [[nodiscard]] float distance_to(const std::vector<glm::vec3>& theirs) const {
    const std::vector<glm::vec3> own = surface();
    float furthest = 0.0F;
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      furthest = std::max(glm::distance(own[vertex], theirs[vertex]), furthest);
    }
    return furthest;
  }

  static constexpr double fps = 47.0;
  Character character;
  int frame = 0;
  bool dances = true;

 private:
  static const Avatar& avatar() {
    static const Result<Avatar> loaded = load_avatar(source_file("samples/mascot/mascot.glb"));
    return *loaded;
  }
};

TEST(AllLayers, RunAgainToTheBitFromASnapshot) {
  for (const PartKind held :
       {PartKind::body, PartKind::strand, PartKind::tissue, PartKind::cloth}) {
    Dancer original(held == PartKind::cloth);
    original.play(40);
    const auto last_body = static_cast<Index>(original.character.blueprint().bodies().size() - 1);
    ASSERT_TRUE(
        original.character.grab({held, held == PartKind::body ? last_body : 0}, {0, 0.5, 0}));
    original.play(5);
    std::vector<std::byte> bytes;
    original.character.snapshot(bytes);
    const std::vector<glm::vec3> then = original.surface();
    original.play(47);
    const std::vector<glm::vec3> later = original.surface();
    ASSERT_FALSE(later == then);

    Dancer fresh(held == PartKind::cloth);
    for (Dancer* dancer : {&original, &fresh}) {
      ASSERT_EQ(to_string(dancer->character.restore(bytes)), "");
      EXPECT_TRUE(dancer->surface() == then);
      dancer->frame = 45;
      dancer->play(47);
      EXPECT_TRUE(dancer->surface() == later);
    }
  }
}

TEST(AllLayers, EachFadesOutAndBackWithoutAPop) {
  for (const PartKind kind : {PartKind::tissue, PartKind::cloth}) {
    Dancer dancer;
    Dancer without;
    const std::size_t count =
        kind == PartKind::tissue ? without.character.blueprint().tissues().size() : 1;
    for (Index index = 0; index < count; ++index) {
      without.character.set_weight({kind, index}, 0.0F);
    }
    for (Dancer* each : {&dancer, &without}) {
      each->dances = false;
      each->play(200);
    }
    const float pop = dancer.distance_to(without);
    ASSERT_GT(pop, 0.005F);
    const auto longest_move = [&](const Detail& detail) {
      dancer.character.set_detail(detail);
      float longest = 0.0F;
      for (int frame = 0; frame < 30; ++frame) {
        const std::vector<glm::vec3> before = dancer.surface();
        dancer.play(1);
        without.play(1);
        longest = std::max(longest, dancer.distance_to(before));
      }
      return longest;
    };
    // At its steepest, a smooth fade of 0.4 s goes 8% of the way in a frame.
    EXPECT_LT(longest_move({.tissue = kind != PartKind::tissue, .cloth = kind != PartKind::cloth}),
              0.15F * pop);
    EXPECT_LT(dancer.distance_to(without), 0.01F * pop);
    EXPECT_LT(longest_move({}), 0.15F * pop);
    EXPECT_NEAR(dancer.distance_to(without), pop, 0.1F * pop);
  }
}

TEST(AllLayers, SleepTogetherAndWakeAtOnce) {
  Character mascot(Dancer().character.blueprint());
  for (int frame = 0; frame < 500; ++frame) {
    mascot.update({}, 0.02);
  }
  EXPECT_TRUE(mascot.asleep());
  const std::uint64_t steps = mascot.counters().steps;
  mascot.update({.root = {{0.001, 0.0, 0.0}}}, 0.02);
  EXPECT_GT(mascot.counters().steps, steps);
}

TEST(AllLayers, TissueAndClothTakeKicksAndWeightsOfTheirOwn) {
  for (const Part part : {Part{PartKind::tissue, 0}, Part{PartKind::cloth, 0}}) {
    Dancer plain;
    Dancer kicked;
    plain.play(10);
    kicked.play(10);
    ASSERT_TRUE(kicked.character.add_kick({.velocity = {0.5F, 0.0F, 0.0F}, .part = part}));
    plain.play(1);
    kicked.play(1);
    EXPECT_GT(kicked.distance_to(plain), 0.002F);
    EXPECT_LT(kicked.distance_to(plain), 2.0 * 0.5 / Dancer::fps);
    for (Dancer* dancer : {&plain, &kicked}) {
      ASSERT_TRUE(dancer->character.set_weight(part, 0.0F));
      dancer->play(1);
    }
    EXPECT_EQ(kicked.distance_to(plain), 0.0F);
  }
}

}  // namespace
}  // namespace flounce::testing
