#pragma once

#include <chrono>
#include <functional>

namespace flounce::cli {

/// Shows on standard error, if that is a terminal, once a run has lasted long enough to need it.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Wipes the bar away.
  ~ProgressBar();

  /// Takes the fraction of the work that is done, from 0 to 1.
  void show(double fraction);

  /// The same, for the library's long work. It cancels that once an InterruptGuard notes a signal.
  [[nodiscard]] std::function<bool(double)> callback();

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_;
  Clock::time_point next_draw_;
};

}  // namespace flounce::cli
