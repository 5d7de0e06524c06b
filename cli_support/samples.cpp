#include "cli_support/samples.hpp"

namespace flounce::cli {
namespace {

std::filesystem::path scene_in(const std::filesystem::path& samples, const std::string& name) {
  const std::filesystem::path scene = samples / name / (name + ".scene.json");
  std::error_code error;
  return !samples.empty() && std::filesystem::is_regular_file(scene, error) ? scene : "";
}

}  // namespace

std::filesystem::path samples_folder() {
  std::error_code error;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  // As installed; then from build/bin, and from build/release/bin.
  for (const char* way : {"../share/flounce/samples", "../../samples", "../../../samples"}) {
    std::filesystem::path folder = (program.parent_path() / way).lexically_normal();
    if (!error && !scene_in(folder, "mascot").empty()) {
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
