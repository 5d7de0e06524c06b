#pragma once

#include <filesystem>
#include <string>

#include "clipping_table.hpp"
#include "flounce/model_file.hpp"
#include "report.hpp"

// The machine-readable form of each command's output.
namespace flounce::cli {

[[nodiscard]] std::string model_json(const ModelFile& file);
[[nodiscard]] std::string check_json(const Diagnostics& diagnostics,
                                     std::span<const RigClipping> clipping);
[[nodiscard]] std::string report_json(const Report& report);

/// Whether the file holds what report_json gives.
[[nodiscard]] bool is_report(const std::filesystem::path& file);

}  // namespace flounce::cli
