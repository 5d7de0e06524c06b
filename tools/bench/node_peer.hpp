#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace flounce::bench {

/// Runs a script of `peers` on Node.js, and reports the counters that it prints. Its arguments are
/// a file that holds `input`, and then `file`.
void time_on_node(benchmark::State& state, const std::string& script, const std::string& input = "",
                  const std::string& file = "");

}  // namespace flounce::bench
