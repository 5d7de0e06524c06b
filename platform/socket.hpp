#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>

namespace flounce::platform {

/// An IP address as digits, and a port. No name is ever looked up.
struct SocketAddress {
  std::string host;
  bool is_v6 = false;
  std::uint16_t port = 0;
};

[[nodiscard]] bool is_valid(const SocketAddress& address);

/// A UDP socket that only receives.
class DatagramSocket {
 public:
  /// Throws std::system_error, whose code compares equal to those of std::errc.
  DatagramSocket(const SocketAddress& address, std::chrono::milliseconds timeout);
  DatagramSocket(DatagramSocket&&) noexcept;
  DatagramSocket& operator=(DatagramSocket&&) noexcept;
  DatagramSocket(const DatagramSocket&) = delete;
  DatagramSocket& operator=(const DatagramSocket&) = delete;
  ~DatagramSocket();

  [[nodiscard]] std::uint16_t port() const { return port_; }

  /// The size of the next datagram, or nothing after the timeout.
  [[nodiscard]] std::optional<std::size_t> receive(std::span<std::byte> buffer);

 private:
  struct Descriptor;

  std::unique_ptr<Descriptor> descriptor_;
  std::uint16_t port_ = 0;
};

}  // namespace flounce::platform
