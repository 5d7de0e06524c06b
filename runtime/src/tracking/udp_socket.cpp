#include "tracking/udp_socket.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "base/text.hpp"

namespace flounce {
namespace {

struct Endpoint {
  std::string address;  ///< As it is written before the port.
  platform::SocketAddress parsed;
};

Result<Endpoint> parse_endpoint(std::string_view text) {
  Result<Endpoint> result{Endpoint{"127.0.0.1"}};
  platform::SocketAddress& parsed = result->parsed;
  const std::size_t colon = text.rfind(':');
  const std::string_view port = text.substr(colon == std::string_view::npos ? 0 : colon + 1);
  if (const auto [end, error] =
          std::from_chars(port.data(), port.data() + port.size(), parsed.port);
      error != std::errc() || end != port.data() + port.size()) {
    result.diagnostics.error(
        "", fmt::format("expected [ADDRESS:]PORT with a port up to 65535, such as 39539, not {}",
                        in_quotes(text)));
    return result;
  }
  if (colon != std::string_view::npos && text.substr(0, colon) != "localhost") {
    result->address = text.substr(0, colon);
  }
  const std::string& address = result->address;
  parsed.is_v6 = address.starts_with('[') && address.ends_with(']');
  parsed.host = parsed.is_v6 ? address.substr(1, address.size() - 2) : address;
  if (!is_valid(parsed)) {
    result.diagnostics.error(
        "", fmt::format("{} is no address; give one of this machine's, such as 192.168.1.5 or "
                        "[::1], or 0.0.0.0 for all of them",
                        in_quotes(address)));
  }
  return result;
}

std::string why_not_bound(const std::error_code& error) {
  if (error == std::errc::address_in_use) {
    return "the port is in use; close the program that has it, or choose another";
  }
  return error == std::errc::address_not_available
             ? "that is not this machine's address; give its own, not the tracker's"
             : error.message();
}

}  // namespace

Diagnostics UdpSocket::check(std::string_view endpoint) {
  return parse_endpoint(endpoint).diagnostics;
}

Result<UdpSocket> UdpSocket::open(std::string_view endpoint) {
  Result<Endpoint> place = parse_endpoint(endpoint);
  try {
    if (place) {
      return {UdpSocket({place->parsed, std::chrono::milliseconds(50)}, place->address)};
    }
  } catch (const std::system_error& fault) {
    place.diagnostics.error("", fmt::format("cannot listen on {}:{}: {}", place->address,
                                            place->parsed.port, why_not_bound(fault.code())));
  }
  return {std::nullopt, place.diagnostics};
}

UdpSocket::UdpSocket(platform::DatagramSocket socket, const std::string& address)
    : socket_(std::move(socket)),
      endpoint_(fmt::format("{}:{}", address, port())),
      buffer_(65536) {}

std::optional<std::span<const std::byte>> UdpSocket::receive() {
  const std::optional<std::size_t> size = socket_.receive(buffer_);
  return size ? std::optional(std::span<const std::byte>(buffer_).first(*size)) : std::nullopt;
}

}  // namespace flounce
