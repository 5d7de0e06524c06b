#include "platform/files.hpp"

#include <unistd.h>

#include <cerrno>

namespace flounce::platform {

std::FILE* open_to_write(const std::filesystem::path& file, Opening opening) {
  return std::fopen(file.c_str(), opening == Opening::create_new ? "wbx" : "wb");
}

bool sync_to_disk(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }

bool is_pipe_or_device(const std::filesystem::path& file) {
  std::error_code missing;
  return std::filesystem::is_other(file, missing);
}

}  // namespace flounce::platform
