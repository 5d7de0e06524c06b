#pragma once

#include <winsock2.h>
#include <ws2tcpip.h>

#include <chrono>
#include <system_error>

namespace flounce::platform {

using NativeSocket = SOCKET;
inline constexpr NativeSocket no_socket = INVALID_SOCKET;

/// Winsock stays until the process ends, since a DLL may not stop it while it unloads.
inline void start_sockets() {
  static WSADATA facts;
  [[maybe_unused]] static const int status = WSAStartup(MAKEWORD(2, 2), &facts);
}

/// A child process does not inherit it.
inline NativeSocket open_datagram_socket(int family) {
  return WSASocketW(family, SOCK_DGRAM, 0, nullptr, 0,
                    WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

inline void close_socket(NativeSocket socket) { closesocket(socket); }

inline DWORD as_timeout(std::chrono::milliseconds time) { return static_cast<DWORD>(time.count()); }

inline std::error_code last_socket_error() {
  switch (const int error = WSAGetLastError()) {
    case WSAEADDRINUSE:
      return std::make_error_code(std::errc::address_in_use);
    case WSAEADDRNOTAVAIL:
      return std::make_error_code(std::errc::address_not_available);
    default:
      return {error, std::system_category()};
  }
}

}  // namespace flounce::platform
