#pragma once

#include <filesystem>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/character.hpp"

namespace flounce::fuzz {

using Random = std::minstd_rand;
using Seeds = std::vector<std::string>;

/// One kind of input.
struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  /// Knows the input's structure, so that most of what it makes gets past the parser.
  std::string (*mutate)(std::string input, Random& random);
  Seeds (*seeds)();
};

[[nodiscard]] std::span<const Target> targets();

/// Ends the run as a finding, unless the promise holds.
void insist(bool holds, const char* promise);

/// Asks for all that a host could read of a character.
void read_everything(const Character& character);

/// The input is a list of edits to a real snapshot, whose checksum is then made good.
void run_snapshot(std::string_view input);
[[nodiscard]] std::string mutate_snapshot(std::string input, Random& random);
[[nodiscard]] Seeds snapshot_seeds();

void run_vmc(std::string_view input);
[[nodiscard]] std::string mutate_vmc(std::string input, Random& random);
[[nodiscard]] Seeds vmc_seeds();

[[nodiscard]] Seeds rig_seeds();
[[nodiscard]] Seeds scene_seeds();
[[nodiscard]] Seeds glb_seeds();
[[nodiscard]] Seeds vrm_seeds();
[[nodiscard]] Seeds pmx_seeds();
[[nodiscard]] Seeds pmd_seeds();
[[nodiscard]] Seeds vmd_seeds();
[[nodiscard]] Seeds fbx_seeds();
[[nodiscard]] Seeds trace_seeds();

/// The files of `samples` whose names end so, in order.
[[nodiscard]] std::vector<std::filesystem::path> sample_files(std::string_view ending);

/// A number below `count`.
[[nodiscard]] inline std::size_t below(std::size_t count, Random& random) {
  return random() % count;
}

[[nodiscard]] inline bool one_in(std::size_t times, Random& random) {
  return below(times, random) == 0;
}

}  // namespace flounce::fuzz
