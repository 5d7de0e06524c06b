#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "commands.hpp"
#include "flounce/logging.hpp"

namespace flounce::cli {

void log_verbosely() {
  const auto logger = std::make_shared<spdlog::logger>(
      "flounce", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("[%T.%e] %v");
  set_logger(logger);
}

}  // namespace flounce::cli
