// Runs a test program. `--wide` gives every Player the wide solver, and `--target=NAME` holds the
// kernels to one of Highway's targets, such as SSE4.
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <iostream>

#include "support/player.hpp"

namespace {

constexpr int skipped = 77;

/// False for the widest, which is the default and has had its run.
bool choose_target(std::string_view name) {
  const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const auto target : std::span(targets).subspan(1)) {
    const bool is_plain = target == HWY_SCALAR || target == HWY_EMU128;
    if (name == (is_plain ? "scalar" : hwy::TargetName(target))) {
      hwy::SetSupportedTargetsForTest(target);
      return true;
    }
  }
  return false;
}

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  constexpr std::string_view target_option = "--target=";
  for (const std::string_view option : std::span(arguments, count).subspan(1)) {
    if (option == "--wide") {
      flounce::testing::solver_under_test = flounce::Solver::wide;
    } else if (!option.starts_with(target_option)) {
      std::cerr << "Unknown option " << option << '\n';
      return 2;
    } else if (!choose_target(option.substr(target_option.size()))) {
      std::cerr << option << " is the default here, or is missing" << '\n';
      return skipped;
    }
  }
  return RUN_ALL_TESTS();
}
