#pragma once

#include <cstdint>
#include <string>

#include "flounce/diagnostics.hpp"

namespace flounce::cli {

enum class ExitStatus : std::uint8_t {
  done = 0,    ///< Warnings are allowed.
  failed = 1,  ///< Bad input, a failed expectation, or output that could not be written.
  bad_usage = 2,
};

/// Prints to standard error. True if none is an error.
bool print_diagnostics(const Diagnostics& diagnostics, bool with_warnings = true);

/// A name from a user's file, with its control characters escaped for a terminal.
[[nodiscard]] std::string printable(const std::string& name);

/// Such as "1 body" or "3 bodies". With no `many`, an s is added.
[[nodiscard]] std::string counted(std::size_t count, const std::string& one,
                                  const std::string& many = "");

/// To four significant digits.
[[nodiscard]] std::string rounded(double number);

}  // namespace flounce::cli
