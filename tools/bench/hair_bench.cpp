#include "flounce/character.hpp"
#include "hair.hpp"
#include "stock_bullet/player.hpp"

namespace flounce::bench {
namespace {

/// `player` is a Character or a stock::Player.
template <typename Player>
void time_dance(benchmark::State& state, const Blueprint& blueprint, Player& player) {
  player.update({}, 0.0);
  std::vector<Index> balls;
  for (const Constraint& joint : blueprint.constraints()) {
    balls.push_back(blueprint.find(PartKind::body, joint.b).value_or(no_index));
  }
  double now = 0.0;
  hair::Accuracy accuracy;
  time_frames(
      state,
      [&](double time) {
        player.update({.root = dancer_root(time)}, frame_seconds);
        now = time;
      },
      [&] {
        const Rigid to_dancer = inverse(dancer_place(now));
        for (Index joint = 0; joint < balls.size(); ++joint) {
          const auto [a, b] = player.constraint_state(joint);
          accuracy.add(glm::distance(a.position, b.position),
                       to_dancer * glm::vec3(player.body_state(balls[joint]).transform.position));
        }
      });
  accuracy.report(state);
}

void hair_bodies_stock_bullet(benchmark::State& state) {
  const Blueprint blueprint = hair::blueprint();
  stock::Player player(hair::rig(), blueprint);
  time_dance(state, blueprint, player);
}

void time_hair(benchmark::State& state, Solver solver, int chains) {
  const Blueprint blueprint = hair::blueprint(chains);
  report_memory(state, blueprint, solver);
  Character character(blueprint, solver);
  time_dance(state, blueprint, character);
  state.counters["recoveries"] = static_cast<double>(character.counters().recoveries);
}

void hair_bodies_jolt(benchmark::State& state) { hair::time_jolt(state); }

void hair_bodies(benchmark::State& state) { time_hair(state, Solver::bullet, hair::chains); }

void hair_bodies_ten_times(benchmark::State& state) {
  time_hair(state, Solver::bullet, 10 * hair::chains);
}

void hair_bodies_wide(benchmark::State& state) { time_hair(state, Solver::wide, hair::chains); }

void hair_bodies_wide_ten_times(benchmark::State& state) {
  time_hair(state, Solver::wide, 10 * hair::chains);
}

BENCHMARK(hair_bodies_stock_bullet)->Apply(by_frames);
BENCHMARK(hair_bodies_jolt)->Apply(by_frames);
BENCHMARK(hair_bodies)->Apply(by_frames);
BENCHMARK(hair_bodies_ten_times)->Apply(by_frames);
BENCHMARK(hair_bodies_wide)->Apply(by_frames);
BENCHMARK(hair_bodies_wide_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
