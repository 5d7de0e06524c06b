#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace flounce::testing {

/// A file of this repository, such as `samples/pendulum/pendulum.rig.json`.
std::filesystem::path source_file(std::string_view relative);

/// Someone else's file under FLOUNCE_TEST_DATA, such as `models/gltf/CesiumMan.glb`.
std::filesystem::path test_data(std::string_view relative);

/// A file of Debian's assimp-testmodels, such as `FBX/huesitos.fbx`.
std::filesystem::path assimp_test_model(std::string_view relative);

std::string read_file(const std::filesystem::path& file);

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Writes a file in the folder and gives its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

}  // namespace flounce::testing

/// Reports a skip where a file from outside the repository is absent.
#define FLOUNCE_SKIP_WITHOUT(file)      \
  if (!std::filesystem::exists(file)) { \
    GTEST_SKIP() << "no " << (file);    \
  }
