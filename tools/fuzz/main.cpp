// libFuzzer's entry points. `--target=NAME` picks the target, and `--seeds=FOLDER` only writes its
// seeds. libFuzzer passes over options that begin with two dashes.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "target.hpp"

namespace flounce::fuzz {
namespace {

const Target* chosen = nullptr;

std::string_view option(std::span<char*> arguments, std::string_view start) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(start)) {
      return argument.substr(start.size());
    }
  }
  return {};
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int number = 0;
  for (const std::string& seed : chosen->seeds()) {
    std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
  }
}

void start(std::span<char*> arguments) {
  const auto target = std::ranges::find(targets(), option(arguments, "--target="), &Target::name);
  if (target == targets().end()) {
    std::cerr << "The target must be one of:";
    for (const Target& each : targets()) {
      std::cerr << ' ' << each.name;
    }
    std::cerr << '\n';
    std::exit(2);
  }
  chosen = &*target;
  if (const std::string_view folder = option(arguments, "--seeds="); !folder.empty()) {
    write_seeds(folder);
    std::exit(0);
  }
}

}  // namespace
}  // namespace flounce::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  flounce::fuzz::start(std::span(*arguments, *count));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  flounce::fuzz::chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  flounce::fuzz::Random random(seed);
  const std::string next = flounce::fuzz::chosen->mutate(std::string(data, data + size), random);
  return next.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
