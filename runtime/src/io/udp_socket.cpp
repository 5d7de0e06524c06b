#include "io/udp_socket.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <memory>
#include <system_error>
#include <utility>

#include "base/text.hpp"

namespace flounce {
namespace {

struct Endpoint {
  std::string address;  ///< As it is written before the port.
  std::shared_ptr<addrinfo> found;
  std::uint16_t port = 0;
};

Result<Endpoint> parse_endpoint(std::string_view text) {
  Result<Endpoint> result{Endpoint{"127.0.0.1"}};
  const std::size_t colon = text.rfind(':');
  const std::string_view port = text.substr(colon == std::string_view::npos ? 0 : colon + 1);
  if (const auto [end, error] =
          std::from_chars(port.data(), port.data() + port.size(), result->port);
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
  const bool is_v6 = address.starts_with('[') && address.ends_with(']');
  const std::string host = is_v6 ? address.substr(1, address.size() - 2) : address;
  addrinfo wanted{};
  wanted.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  wanted.ai_family = is_v6 ? AF_INET6 : AF_INET;
  wanted.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::string(port).c_str(), &wanted, &found) == 0) {
    result->found = {found, freeaddrinfo};
  } else {
    result.diagnostics.error(
        "", fmt::format("{} is no address; give one of this machine's, such as 192.168.1.5 or "
                        "[::1], or 0.0.0.0 for all of them",
                        in_quotes(address)));
  }
  return result;
}

std::string why_not_bound(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use; close the program that has it, or choose another";
    case EADDRNOTAVAIL:
      return "that is not this machine's address; give its own, not the tracker's";
    default:
      return std::generic_category().message(error);
  }
}

}  // namespace

Diagnostics UdpSocket::check(std::string_view endpoint) {
  return parse_endpoint(endpoint).diagnostics;
}

Result<UdpSocket> UdpSocket::open(std::string_view endpoint) {
  Result<Endpoint> place = parse_endpoint(endpoint);
  if (!place) {
    return {std::nullopt, place.diagnostics};
  }
  const addrinfo& wanted = *place->found;
  UdpSocket made(socket(wanted.ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  const timeval patience{0, 50'000};
  constexpr int room = 4 << 20;  // Bytes. The system grants what it allows.
  sockaddr_in6 bound{};          // Its port lies where that of IPv4 does.
  socklen_t size = sizeof bound;
  if (made.descriptor_ < 0 ||
      setsockopt(made.descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
      setsockopt(made.descriptor_, SOL_SOCKET, SO_RCVBUF, &room, sizeof room) != 0 ||
      bind(made.descriptor_, wanted.ai_addr, wanted.ai_addrlen) != 0 ||
      getsockname(made.descriptor_, reinterpret_cast<sockaddr*>(&bound), &size) != 0) {
    const std::string cause = why_not_bound(errno);
    place.diagnostics.error(
        "", fmt::format("cannot listen on {}:{}: {}", place->address, place->port, cause));
    return {std::nullopt, place.diagnostics};
  }
  made.port_ = ntohs(bound.sin6_port);
  made.endpoint_ = fmt::format("{}:{}", place->address, made.port_);
  made.buffer_.resize(65536);
  return {std::move(made)};
}

UdpSocket::UdpSocket(int descriptor) : descriptor_(descriptor) {}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      endpoint_(std::move(other.endpoint_)),
      port_(other.port_),
      buffer_(std::move(other.buffer_)) {}

UdpSocket::~UdpSocket() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

std::optional<std::span<const std::byte>> UdpSocket::receive() {
  const ssize_t size = recv(descriptor_, buffer_.data(), buffer_.size(), 0);
  if (size < 0) {
    return std::nullopt;
  }
  return std::span(buffer_).first(static_cast<std::size_t>(size));
}

}  // namespace flounce
