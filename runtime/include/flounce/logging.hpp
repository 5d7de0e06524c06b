#pragma once

#include <memory>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming)
}

namespace flounce {

/// Sends the library's notes on loading and compiling to `logger`; null, the default, drops them.
/// The library shares it until the next call, and never uses spdlog's own default logger. Safe from
/// any thread.
void set_logger(std::shared_ptr<spdlog::logger> logger);

}  // namespace flounce
