#include "base/log.hpp"

#include <spdlog/logger.h>

#include <functional>
#include <mutex>

#include "flounce/logging.hpp"

namespace flounce {
namespace {

struct HostLogger {
  std::mutex mutex;
  /// Behind a function, so that a program which sets no logger links none of spdlog.
  std::function<void(std::string_view)> write;
};

HostLogger& host_logger() {
  static HostLogger instance;
  return instance;
}

}  // namespace

void set_logger(std::shared_ptr<spdlog::logger> logger) {
  HostLogger& host = host_logger();
  const std::scoped_lock lock(host.mutex);
  host.write = nullptr;
  if (logger) {
    host.write = [kept = std::move(logger)](std::string_view message) {
      kept->log(spdlog::level::info, spdlog::string_view_t(message.data(), message.size()));
    };
  }
}

void log_info(std::string_view message) {
  HostLogger& host = host_logger();
  const std::scoped_lock lock(host.mutex);
  if (host.write) {
    host.write(message);
  }
}

}  // namespace flounce
