#pragma once

#include <optional>
#include <ostream>

#include "flounce/measurements.hpp"
#include "flounce/trace.hpp"

namespace flounce::cli {

/// What one run of `simulate` found.
struct Report {
  const LoadedScene& scene;
  double fps = 0.0;
  int threads = 0;
  Measurements measurements;
  std::optional<TraceComparison> comparison;
};

/// As reports write it.
[[nodiscard]] std::string kind_name(PartKind kind);

/// Prints it for people, with only the parts that moved most.
void print_report(const Report& report, std::ostream& out);

}  // namespace flounce::cli
