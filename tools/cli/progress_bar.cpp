#include "progress_bar.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iostream>
#include <string>

#include "cli_support/outputs.hpp"
#include "platform/process.hpp"

namespace flounce::cli {
namespace {

constexpr std::chrono::milliseconds first_draw_after{500};
constexpr std::chrono::milliseconds redraw_after{100};
constexpr std::size_t bar_width = 30;
constexpr std::size_t line_width = 60;

/// Writes over the whole line.
void draw(std::string line) {
  line.resize(line_width, ' ');
  std::cerr << fmt::format("\r{}\r", line);
}

}  // namespace

ProgressBar::ProgressBar(bool wanted)
    : enabled_(wanted && platform::is_standard_error_a_terminal()),
      start_(Clock::now()),
      next_draw_(start_ + first_draw_after) {}

ProgressBar::~ProgressBar() {
  if (drawn_) {
    draw("");
  }
}

void ProgressBar::show(double fraction) {
  if (!enabled_ || fraction <= 0.0 || Clock::now() < next_draw_) {
    return;
  }
  next_draw_ = Clock::now() + redraw_after;
  const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
  std::string bar(static_cast<std::size_t>(fraction * bar_width), '#');
  bar.resize(bar_width, '-');
  draw(fmt::format("[{}] {}%, {} s left", bar, static_cast<int>(fraction * 100.0),
                   std::lround(std::ceil(elapsed * (1.0 - fraction) / fraction))));
  drawn_ = true;
}

std::function<bool(double)> ProgressBar::callback() {
  return [this](double fraction) {
    show(fraction);
    return !InterruptGuard::interrupted();
  };
}

}  // namespace flounce::cli
