#pragma once

#include <string>

#include "flounce/model_file.hpp"
#include "report.hpp"

// The machine-readable form of each command's output.
namespace flounce::cli {

[[nodiscard]] std::string model_json(const ModelFile& file);
[[nodiscard]] std::string check_json(const Diagnostics& diagnostics);
[[nodiscard]] std::string report_json(const Report& report);

}  // namespace flounce::cli
