#include "cli_support/samples.hpp"

#include "platform/process.hpp"

namespace flounce::cli {
namespace {

std::filesystem::path scene_in(const std::filesystem::path& samples,
                               const std::filesystem::path& name) {
  const std::filesystem::path scene = (samples / name / name).concat(".scene.json");
  std::error_code error;
  return !samples.empty() && std::filesystem::is_regular_file(scene, error) ? scene : "";
}

}  // namespace

std::filesystem::path program_folder() { return platform::program_path().parent_path(); }

std::filesystem::path samples_folder() {
  // As installed; then from build/bin, and from build/release/bin.
  for (const char* way : {"../share/flounce/samples", "../../samples", "../../../samples"}) {
    std::filesystem::path folder = (program_folder() / way).lexically_normal();
    if (!scene_in(folder, "mascot").empty()) {
      return folder;
    }
  }
  return {};
}

std::filesystem::path file_or_sample(const std::filesystem::path& input) {
  std::error_code error;
  if (input.has_parent_path() || std::filesystem::exists(input, error)) {
    return input;
  }
  const std::filesystem::path scene = scene_in(samples_folder(), input);
  return scene.empty() ? input : scene;
}

}  // namespace flounce::cli
