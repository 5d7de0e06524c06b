#pragma once

#include <chrono>
#include <cstdint>

namespace flounce::cli {

/// Shows on standard error, if that is a terminal, once a run has lasted long enough to need it.
class ProgressBar {
 public:
  ProgressBar(std::uint64_t total, bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Wipes the bar away.
  ~ProgressBar();

  void show(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_;
  Clock::time_point next_draw_;
};

}  // namespace flounce::cli
