#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include "base/text.hpp"

namespace flounce::testing {

std::filesystem::path source_file(std::string_view relative) {
  return std::filesystem::path(FLOUNCE_SOURCE_DIR) / relative;
}

std::filesystem::path test_data(std::string_view relative) {
  const char* folder = std::getenv("FLOUNCE_TEST_DATA");
  return source_file(folder != nullptr ? folder : "../shared") / relative;
}

std::filesystem::path assimp_test_model(std::string_view relative) {
  return std::filesystem::path("/usr/share/assimp/models") / relative;
}

std::string read_file(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

ScratchFolder::ScratchFolder() {
  std::random_device random;
  while (path_.empty() || !std::filesystem::create_directory(path_)) {
    path_ = std::filesystem::temp_directory_path() / ("flounce-test-" + std::to_string(random()));
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) {
  std::filesystem::path file = path_ / from_utf8(name);
  std::filesystem::create_directories(file.parent_path());
  std::filesystem::remove(file);  // Writing over a file makes ext4 wait for the disk.
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace flounce::testing
