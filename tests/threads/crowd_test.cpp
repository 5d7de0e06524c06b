#include <gtest/gtest.h>

#include "flounce/rig_file.hpp"
#include "support/layered_rig.hpp"
#include "support/threads.hpp"

namespace flounce::testing {
namespace {

/// Characters of one blueprint, on both solvers, that share a hull and wind, and feel one another.
/// The last is worn.
class Crowd {
 public:
  explicit Crowd(const ParallelFor& parallel_for) {
    Rig rig = layered_rig();
    rig.cloths[1].self_collision = true;
    const Blueprint blueprint = must_compile(rig, layered_model());
    const Shape rock{.type = ShapeType::mesh,
                     .points = {{0.3F, 0, 0}, {0, 0.3F, 0}, {0, 0, 0.3F}, glm::vec3(-0.2F)}};
    const Result<SharedProps> props = SharedProps::make({{{"rock", rock}}});
    std::array<std::optional<Character>, size> made;
    parallel_for(size, [&](std::size_t i) {
      Character& character = made[i].emplace(blueprint, i % 2 == 0 ? Solver::bullet : Solver::wide);
      character.share_props(*props);
    });
    for (std::optional<Character>& character : made) {
      if (character) {
        characters.push_back(std::move(*character));
      }
    }
    EXPECT_TRUE(characters.back().attach(characters.front(), 1).empty());

    const WorldTransform place{{0.05, 1.25, 0.0}};
    for (int frame = 0; frame < 30; ++frame) {
      const FrameInput input{.root = zigzag(frame / 60.0), .props = {&place, 1}, .wind = {3, 0, 1}};
      share_colliders(characters);
      update_all(characters, std::vector(size, input), 1.0 / 60.0, parallel_for);
    }
  }

  static constexpr std::size_t size = 6;
  std::vector<Character> characters;
};

TEST(Crowd, OnThreadsGivesTheSameBitsInEveryLayer) {
  const Crowd threaded(on_a_thread_each);
  const Crowd in_turn([](std::size_t count, const auto& task) {
    for (std::size_t i = 0; i < count; ++i) {
      task(i);
    }
  });
  for (std::size_t i = 0; i < Crowd::size; ++i) {
    const Character& first = threaded.characters[i];
    const Character& second = in_turn.characters[i];
    EXPECT_FALSE(std::ranges::equal(first.pose(), rest_pose(first.blueprint().model())));
    EXPECT_TRUE(std::ranges::equal(first.pose(), second.pose()));
    EXPECT_TRUE(
        std::ranges::equal(first.vertex_offsets(0).positions, second.vertex_offsets(0).positions));
    for (Index cloth = 0; cloth < first.blueprint().cloths().size(); ++cloth) {
      EXPECT_TRUE(std::ranges::equal(first.cloth_vertices(cloth).positions,
                                     second.cloth_vertices(cloth).positions));
    }
  }
}

TEST(Crowd, ReadsAndCompilesItsRigsOnThreads) {
  const std::string text = to_json(layered_rig());
  const auto model = std::make_shared<const Model>(layered_model());
  on_a_thread_each(4, [&](std::size_t) {
    const Result<RigFile> file = parse_rig(text);
    ASSERT_TRUE(file);
    EXPECT_TRUE(compile(file->rig, model));
  });
}

}  // namespace
}  // namespace flounce::testing
