#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <string_view>

namespace flounce::platform {

std::FILE* open_to_write(const std::filesystem::path& file, Opening opening) {
  // msvcrt.dll's fopen has no "x".
  const int creation = opening == Opening::create_new ? _O_CREAT | _O_EXCL : 0;
  const int descriptor =
      _wopen(file.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT | creation, _S_IREAD | _S_IWRITE);
  return descriptor >= 0 ? _fdopen(descriptor, "wb") : nullptr;
}

bool sync_to_disk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

bool is_pipe_or_device(const std::filesystem::path& file) {
  // Windows turns NUL and its like into \\.\NUL.
  std::array<wchar_t, MAX_PATH> full{};
  GetFullPathNameW(file.c_str(), MAX_PATH, full.data(), nullptr);
  return std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

}  // namespace flounce::platform
