// What must hold of any valid rig. RC_PARAMS="seed=7 max_success=5000" tries others, and more.
#include "random_rig.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "flounce/rig_file.hpp"

namespace flounce::testing {
namespace {

template <typename Property>
void expect_always(const Property& property) {
  setenv("RC_PARAMS", "seed=1 max_success=100 noshrink=1", 0);
  EXPECT_TRUE(rc::check(property));
}

/// Some frames of one motion, after something that a host may do at any time.
struct Bout {
  glm::vec3 velocity = any_vector(10.0F);  ///< m/s.
  glm::vec3 spin = any_vector(600.0F);     ///< Degrees a second.
  double frame = one_in(8) ? any_between(0.0F, 0.5F) : any_between(0.002F, 0.04F);
  std::optional<glm::vec3> scale;
  std::optional<Detail> detail;
  glm::vec3 kick = one_in(4) ? any_vector(5.0F) : glm::vec3(0.0F);

  Bout() {
    if (one_in(4)) {
      scale = glm::vec3(any_between(0.1F, 5.0F)) * (one_in(2) ? any_vector(1.0F) : glm::vec3(1.0F));
    }
    if (one_in(6)) {
      detail = {any_between(0.125F, 1.0F), !one_in(3), !one_in(3), true, !one_in(3), one_in(4)};
    }
  }

  void play(Player& player, const std::function<void()>& watch = {}) const {
    if (scale) {
      player.character.set_scale(*scale);
    }
    if (detail) {
      player.character.set_detail(*detail);
    }
    player.character.add_kick({.velocity = kick * mean_scale(player.character.scale())});
    for (int count = 0; count < 12; ++count) {
      player.root.position += glm::dvec3(velocity * mean_scale(player.character.scale())) * frame;
      player.root.rotation *= from_euler_degrees(spin * static_cast<float>(frame));
      player.update(frame);
      if (watch) {
        watch();
      }
    }
  }
};

/// Lengths are in the world, and may grow with the widest axis of the scale.
void assert_bounded(const Player& player, float reach) {
  const Character& character = player.character;
  const glm::vec3 scale = glm::abs(character.scale());
  const float widest = std::max({scale.x, scale.y, scale.z});
  RC_ASSERT(has_finite_pose(player));
  RC_ASSERT(character.counters().recoveries == 0U);
  // Under a scale that is all but flat, a bone's local position is too long to blend.
  if (widest > 10.0F * std::min({scale.x, scale.y, scale.z})) {
    return;
  }
  std::vector<glm::vec3> points;
  std::vector<glm::mat4> bones(player.pose.size());
  character.write_model_matrices(bones);
  std::ranges::transform(bones, std::back_inserter(points),
                         [](const glm::mat4& bone) { return glm::vec3(bone[3]); });
  if (!character.blueprint().cloths().empty()) {
    std::ranges::copy(character.cloth_vertices(0).positions, std::back_inserter(points));
  }
  if (!character.blueprint().tissues().empty()) {
    std::ranges::copy(character.vertex_offsets(0).positions, std::back_inserter(points));
  }
  for (const glm::vec3& point : points) {
    RC_ASSERT(glm::length(point * scale) < reach * widest);
  }
}

TEST(AnyRig, StaysFiniteAndBoundedOnBothSolvers) {
  expect_always([] {
    const RandomRig made = any_rig();
    const std::vector<Bout> bouts(8);
    RC_LOG() << to_json(made.rig);
    for (const Solver solver : {Solver::bullet, Solver::wide}) {
      RC_LOG() << "solver " << static_cast<int>(solver) << '\n';
      Player player(made.model, made.rig);
      player.character.set_solver(solver);
      for (const Bout& bout : bouts) {
        bout.play(player, [&] { assert_bounded(player, made.reach); });
      }
    }
  });
}

TEST(AnyRig, CarriesOnFromASnapshotToTheBit) {
  expect_always([] {
    const RandomRig made = any_rig();
    const Solver solver = one_in(2) ? Solver::wide : Solver::bullet;
    Player first(made.model, made.rig);
    Player second(made.model, made.rig);
    first.character.set_solver(solver);
    second.character.set_solver(solver);
    for (const Bout& bout : std::vector<Bout>(2)) {
      bout.play(first);
    }
    std::vector<std::byte> bytes;
    first.character.snapshot(bytes);
    second.character.set_detail(first.character.detail());
    RC_ASSERT(to_string(second.character.restore(bytes)).empty());
    second.root = first.root;
    RC_ASSERT(identical(first, second));
    for (const Bout& bout : std::vector<Bout>(2)) {
      bout.play(first);
      bout.play(second);
      RC_ASSERT(identical(first, second));
    }
  });
}

TEST(AnyRig, IsReadBackAsItWasWritten) {
  expect_always([] {
    const Rig rig = any_rig().rig;
    const Result<RigFile> read = parse_rig(to_json(rig));
    RC_LOG() << to_json(rig) << to_string(read.diagnostics);
    RC_ASSERT(!read.diagnostics.has_errors());
    RC_ASSERT(read->rig == rig);
  });
}

}  // namespace
}  // namespace flounce::testing
