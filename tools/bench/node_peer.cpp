#include "node_peer.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>

namespace flounce::bench {

void time_on_node(benchmark::State& state, const std::string& script, const std::string& input,
                  const std::string& file) {
  const char* const input_file = FLOUNCE_BENCH_BUILD_DIR "/peer_input.json";
  std::ofstream(input_file) << input;
  // As variables, paths need no quoting for the shell.
  setenv("SCRIPT", (FLOUNCE_BENCH_DIR "/peers/" + script).c_str(), 1);
  setenv("INPUT", input_file, 1);
  setenv("FILE", file.c_str(), 1);
  const std::unique_ptr<FILE, int (*)(FILE*)> node(
      popen(R"(node "$SCRIPT" "$INPUT" "$FILE" 2>/dev/null)", "r"), pclose);
  std::array<char, 64> name{};
  double value = 0.0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): our own script wrote them.
  while (node && std::fscanf(node.get(), "%63s %lf", name.data(), &value) == 2) {
    state.counters[name.data()] = value;
  }
  if (!state.counters.contains("median_us")) {
    state.SkipWithError("the peer did not run: npm install --prefix tools/bench/peers");
    return;
  }
  while (state.KeepRunning()) {
    state.SetIterationTime(state.counters["median_us"] * 1e-6);
  }
}

}  // namespace flounce::bench
