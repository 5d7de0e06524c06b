#pragma once

#include <QImage>
#include <filesystem>

#include "cli_support/outputs.hpp"
#include "flounce/input.hpp"

// A capture's file. It is written whole or not at all, and never over one that the scene was read
// from. Without `force` it replaces only an earlier capture.
namespace flounce::editor {

[[nodiscard]] Diagnostics error_at(const std::filesystem::path& file, std::string message);

[[nodiscard]] Result<cli::Output> open_capture(const std::filesystem::path& file,
                                               const LoadedScene& scene, bool force);

[[nodiscard]] Diagnostics save_capture(const QByteArray& bytes, const std::filesystem::path& file,
                                       const LoadedScene& scene, bool force);

[[nodiscard]] Diagnostics save_png(QImage image, const std::filesystem::path& file,
                                   const LoadedScene& scene, bool force);

}  // namespace flounce::editor
