#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>
// This needs windows.h.
#include <shellapi.h>

#include <atomic>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <iostream>
#include <sstream>
#include <utility>

#include "platform/transcoder.hpp"

namespace flounce::platform {
namespace {

std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

/// Writes a console in UTF-16, which shows any text whatever its code page.
class ConsoleBuffer : public std::stringbuf {
 public:
  explicit ConsoleBuffer(HANDLE console) : console_(console) {}

 protected:
  int sync() override {
    const std::wstring text = widened(view());
    str("");
    DWORD written = 0;
    const auto length = static_cast<DWORD>(text.size());
    return WriteConsoleW(console_, text.data(), length, &written, nullptr) != 0 ? 0 : -1;
  }

 private:
  HANDLE console_;
};

void take_utf8(std::ostream& stream, std::FILE* file, DWORD standard_handle) {
  _setmode(_fileno(file), _O_BINARY);
  if (HANDLE handle = GetStdHandle(standard_handle); is_console(handle)) {
    stream.rdbuf(new ConsoleBuffer(handle));  // The streams outlast every static object.
    stream.setf(std::ios::unitbuf);
  }
}

/// As CommandLineToArgvW reads a word: backslashes count only before a quote.
std::wstring as_one_word(std::wstring_view word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    text.append(letter == L'"' ? backslashes + 1 : 0, L'\\') += letter;
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, L'\\') + L'"';
}

std::atomic<void (*)(int)> stop_handler;

void take_stop_signal(int signal) {
  std::signal(signal, take_stop_signal);  // Windows forgets a handler once it has run.
  stop_handler.load()(signal);
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  std::setlocale(LC_CTYPE, ".UTF8");  // By this MSVC's library makes paths of narrow text.
  take_utf8(std::cout, stdout, STD_OUTPUT_HANDLE);
  take_utf8(std::cerr, stderr, STD_ERROR_HANDLE);
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (const std::wstring_view word : std::span(words, count)) {
    arguments.push_back(transcode({reinterpret_cast<const char*>(word.data()), 2 * word.size()},
                                  Encoding::utf16, Encoding::utf8));
  }
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::filesystem::path program_path() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
  return path;
}

bool is_standard_error_a_terminal() { return is_console(GetStdHandle(STD_ERROR_HANDLE)); }

void handle_stop_signals(void (*handler)(int)) {
  if (handler != SIG_DFL) {
    stop_handler = std::exchange(handler, take_stop_signal);
  }
  for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) {
    if (std::signal(signal, handler) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

bool is_broken_pipe(int /*signal*/) { return false; }

void ignore_broken_pipes() {}

std::error_code become(const std::filesystem::path& program,
                       std::span<const std::string> arguments) {
  std::wstring line = as_one_word(program.native());
  for (const std::string& argument : arguments) {
    line += L' ' + as_one_word(widened(argument));
  }
  const std::intptr_t status =
      _wspawnl(_P_WAIT, (program.native() + L".exe").c_str(), line.c_str(), nullptr);
  if (status != -1) {
    std::exit(static_cast<int>(status));
  }
  return {errno, std::generic_category()};
}

}  // namespace flounce::platform
