#include "platform/process.hpp"

#include <unistd.h>
#include <whereami.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace flounce::platform {

std::vector<std::string> start_program(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv, argv + argc};
}

std::filesystem::path program_path() {
  std::string path(std::max(wai_getExecutablePath(nullptr, 0, nullptr), 0), '\0');
  wai_getExecutablePath(path.data(), static_cast<int>(path.size()), nullptr);
  return path;
}

bool is_standard_error_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(signal, handler) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

bool is_broken_pipe(int signal) { return signal == SIGPIPE; }

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

std::error_code become(const std::filesystem::path& program,
                       std::span<const std::string> arguments) {
  std::vector<std::string> words{program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(program.c_str(), pointers.data());
  return {errno, std::generic_category()};
}

}  // namespace flounce::platform
