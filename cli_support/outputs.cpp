#include "cli_support/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>

#include "platform/process.hpp"

namespace flounce::cli {
namespace {

namespace fs = std::filesystem;

std::atomic<int> noted_signal = 0;
std::atomic<bool> is_stop_expected = false;
std::atomic<bool> has_stop_come = false;
std::atomic<std::chrono::steady_clock::time_point> stop_time;

void note_signal(int signal) {
  // `timeout` sends its signal twice, and a finger may too.
  constexpr std::chrono::milliseconds echo(500);
  const auto now = std::chrono::steady_clock::now();
  if (!platform::is_broken_pipe(signal) && is_stop_expected.exchange(false)) {
    stop_time = now;
    has_stop_come = true;
  } else if (platform::is_broken_pipe(signal) || !has_stop_come || now - stop_time.load() > echo) {
    noted_signal = signal;
  }
}

/// Whether a model may keep part of itself there, as a glTF does its buffers.
bool is_side_file(const fs::path& path) {
  std::error_code error;
  const fs::path extension = path.extension();
  return fs::exists(path, error) &&
         (extension == ".bin" || extension == ".BIN" || extension == ".mtl");
}

/// Empty if it may be written.
std::string why_refused(const fs::path& path, std::span<const fs::path> inputs,
                        const Replaceable& replaceable) {
  if (path.empty() || is_standard_output(path)) {
    return "";
  }
  if (std::ranges::any_of(inputs,
                          [&](const fs::path& input) { return is_same_file(path, input); })) {
    return "is an input, so it is not written over";
  }
  if (is_side_file(path)) {
    return "may be part of a model, so it is not written over";
  }
  if (is_named_vrm(path)) {
    return "is not written, since it would not be a VRM";
  }
  if (!replaceable.force && holds_data(path) && !replaceable.matches(path)) {
    return fmt::format("already exists, and is not {}{}", replaceable.kind, force_hint);
  }
  return "";
}

}  // namespace

bool file_starts_with(const fs::path& file, std::string_view text) {
  std::string start(text.size(), '\0');
  return std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start == text;
}

bool is_standard_output(const fs::path& path) { return path == "-" || path == "/dev/stdout"; }

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) {
    return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  }
  const auto full = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  return !a.empty() && !b.empty() && full(a) == full(b);
}

Result<Output> Output::open(const fs::path& path, std::span<const fs::path> inputs,
                            const Replaceable& replaceable) {
  Result<Output> refused{Output()};
  if (const std::string cause = why_refused(path, inputs, replaceable); !cause.empty()) {
    refused.diagnostics.add({.file = path.string(), .message = cause});
    return refused;
  }
  return open_checked(path);
}

Result<Output> Output::open_checked(const fs::path& path) {
  Result<Output> result{Output()};
  result->standard_ = is_standard_output(path);
  if (!path.empty() && !result->standard_) {
    Result<OutputFile> file = OutputFile::open(path);
    result->file_ = std::move(file.value);
    result.diagnostics = file.diagnostics;
  }
  return result;
}

bool Output::write(std::string_view text) {
  if (standard_) {
    return static_cast<bool>(std::cout << text);
  }
  return !file_ || file_->write(text);
}

Diagnostics Output::commit() { return file_ ? file_->commit() : Diagnostics(); }

InterruptGuard::InterruptGuard() { platform::handle_stop_signals(note_signal); }

InterruptGuard::~InterruptGuard() {
  platform::handle_stop_signals(SIG_DFL);
  if (interrupted()) {
    std::raise(noted_signal);
  }
}

bool InterruptGuard::interrupted() { return noted_signal != 0; }

void InterruptGuard::expect_stop() { is_stop_expected = true; }
void InterruptGuard::expect_no_stop() { is_stop_expected = false; }
bool InterruptGuard::stop_came() { return has_stop_come; }

}  // namespace flounce::cli
