#include "base/log.hpp"

#include <spdlog/logger.h>

#include <mutex>

#include "flounce/logging.hpp"

namespace flounce {
namespace {

struct HostLogger {
  std::mutex mutex;
  std::shared_ptr<spdlog::logger> logger;
};

HostLogger& host_logger() {
  static HostLogger instance;
  return instance;
}

}  // namespace

void set_logger(std::shared_ptr<spdlog::logger> logger) {
  HostLogger& host = host_logger();
  const std::scoped_lock lock(host.mutex);
  host.logger = std::move(logger);
}

void log_info(std::string_view message) {
  HostLogger& host = host_logger();
  const std::scoped_lock lock(host.mutex);
  if (host.logger) {
    host.logger->log(spdlog::level::info, spdlog::string_view_t(message.data(), message.size()));
  }
}

}  // namespace flounce
