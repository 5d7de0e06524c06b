#include "outputs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <iostream>

namespace flounce::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
std::atomic<int> noted_signal = 0;

void note_signal(int signal) { noted_signal = signal; }

/// Gives each stop signal the handler, unless whoever started the program had it ignored.
void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : stop_signals) {
    if (std::signal(signal, handler) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

/// Whether a model may keep part of itself there, as a glTF does its buffers.
bool is_side_file(const fs::path& path) {
  std::error_code error;
  const fs::path extension = path.extension();
  return fs::exists(path, error) &&
         (extension == ".bin" || extension == ".BIN" || extension == ".mtl");
}

}  // namespace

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

Result<Output> Output::open(const fs::path& path, std::span<const fs::path> inputs) {
  Result<Output> result{Output()};
  result->standard_ = is_standard_output(path);
  if (path.empty() || result->standard_) {
    return result;
  }
  if (std::ranges::any_of(inputs,
                          [&](const fs::path& input) { return is_same_file(path, input); })) {
    result.diagnostics.add(
        {.file = path.string(), .message = "is an input, so it is not written over"});
  } else if (is_side_file(path)) {
    result.diagnostics.add(
        {.file = path.string(), .message = "may be part of a model, so it is not written over"});
  } else {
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

InterruptGuard::InterruptGuard() { handle_stop_signals(note_signal); }

InterruptGuard::~InterruptGuard() {
  handle_stop_signals(SIG_DFL);
  if (interrupted()) {
    std::raise(noted_signal);
  }
}

bool InterruptGuard::interrupted() { return noted_signal != 0; }

}  // namespace flounce::cli
