#pragma once

#include <filesystem>

namespace flounce::cli {

/// The folder that holds the running program.
[[nodiscard]] std::filesystem::path program_folder();

/// The samples that came with this program, installed or in its source tree; empty if none did.
[[nodiscard]] std::filesystem::path samples_folder();

/// The input itself, or if there is no such file and it is a sample's name, that sample's scene.
[[nodiscard]] std::filesystem::path file_or_sample(const std::filesystem::path& input);

}  // namespace flounce::cli
