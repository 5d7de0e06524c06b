// A real MMD avatar, bowing: 62 dynamic bodies, a third of whose joints close loops.
#include <cstdlib>

#include "flounce/stage.hpp"
#include "frames.hpp"

namespace flounce::bench {
namespace {

void time_gene(benchmark::State& state, Solver solver) {
  const char* data = std::getenv("FLOUNCE_TEST_DATA");
  const std::filesystem::path folder =
      std::filesystem::path(data == nullptr ? FLOUNCE_BENCH_DIR "/../../../shared" : data) /
      "models/pmx/gene";
  Result<LoadedScene> scene = load_input(
      folder / "Gene_light.pmx", {.clip = (folder / "apology.vmd").string(), .solver = solver});
  if (!scene) {
    state.SkipWithError("Gene is not under FLOUNCE_TEST_DATA");
    return;
  }
  report_memory(state, scene->roles[0].avatar->blueprint, solver);
  Stage stage(std::move(*scene));
  std::vector<double> costs;  // Without the sampling of its clip.
  time_frames(
      state, [&](double time) { stage.advance_to(time); },
      [&] { costs.push_back(stage.update_cost()); });
  state.counters["median_us"] = median_microseconds(std::move(costs));
}

void gene(benchmark::State& state) { time_gene(state, Solver::bullet); }
void gene_wide(benchmark::State& state) { time_gene(state, Solver::wide); }

BENCHMARK(gene)->Apply(by_frames);
BENCHMARK(gene_wide)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
