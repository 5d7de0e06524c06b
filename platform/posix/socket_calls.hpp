#pragma once

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>

namespace flounce::platform {

using NativeSocket = int;
inline constexpr NativeSocket no_socket = -1;

inline void start_sockets() {}

/// A child process does not inherit it. macOS has no SOCK_CLOEXEC.
inline NativeSocket open_datagram_socket(int family) {
  const NativeSocket made = socket(family, SOCK_DGRAM, 0);
  if (made != no_socket) {
    fcntl(made, F_SETFD, FD_CLOEXEC);
  }
  return made;
}

inline void close_socket(NativeSocket socket) { close(socket); }

inline timeval as_timeout(std::chrono::milliseconds time) {
  return {static_cast<time_t>(time.count() / 1000),
          static_cast<suseconds_t>(time.count() % 1000 * 1000)};
}

inline std::error_code last_socket_error() { return {errno, std::generic_category()}; }

}  // namespace flounce::platform
