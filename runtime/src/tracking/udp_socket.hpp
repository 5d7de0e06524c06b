#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "platform/socket.hpp"

namespace flounce {

/// A UDP port that only receives.
class UdpSocket {
 public:
  /// `endpoint` is `[ADDRESS:]PORT`, by default on loopback. No name is ever looked up.
  [[nodiscard]] static Result<UdpSocket> open(std::string_view endpoint);
  [[nodiscard]] static Diagnostics check(std::string_view endpoint);

  [[nodiscard]] const std::string& endpoint() const { return endpoint_; }
  [[nodiscard]] std::uint16_t port() const { return socket_.port(); }

  /// The next datagram, valid until the next call; or nothing after 50 ms.
  [[nodiscard]] std::optional<std::span<const std::byte>> receive();

 private:
  UdpSocket(platform::DatagramSocket socket, const std::string& address);

  platform::DatagramSocket socket_;
  std::string endpoint_;
  std::vector<std::byte> buffer_;
};

}  // namespace flounce
