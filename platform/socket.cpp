// Berkeley sockets, as every system has them. Each one's socket_calls.hpp holds what differs.
#include "platform/socket.hpp"

#ifdef _WIN32
#include "platform/windows/socket_calls.hpp"
#else
#include "platform/posix/socket_calls.hpp"
#endif

namespace flounce::platform {
namespace {

std::shared_ptr<addrinfo> parse(const SocketAddress& address) {
  start_sockets();
  addrinfo wanted{};
  wanted.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  wanted.ai_family = address.is_v6 ? AF_INET6 : AF_INET;
  wanted.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &found) !=
      0) {
    return nullptr;
  }
  return {found, freeaddrinfo};
}

void require(bool succeeded) {
  if (!succeeded) {
    throw std::system_error(last_socket_error());
  }
}

template <typename Value>
bool set_option(NativeSocket socket, int name, const Value& value) {
  return setsockopt(socket, SOL_SOCKET, name, reinterpret_cast<const char*>(&value),
                    sizeof value) == 0;
}

}  // namespace

bool is_valid(const SocketAddress& address) { return parse(address) != nullptr; }

struct DatagramSocket::Descriptor {
  explicit Descriptor(int family) : socket(open_datagram_socket(family)) {
    require(socket != no_socket);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close_socket(socket); }

  NativeSocket socket;
};

DatagramSocket::DatagramSocket(const SocketAddress& address, std::chrono::milliseconds timeout) {
  const std::shared_ptr<addrinfo> wanted = parse(address);
  if (!wanted) {
    throw std::system_error(std::make_error_code(std::errc::invalid_argument));
  }
  descriptor_ = std::make_unique<Descriptor>(wanted->ai_family);
  const NativeSocket socket = descriptor_->socket;
  require(set_option(socket, SO_RCVTIMEO, as_timeout(timeout)));
  constexpr int room = 4 << 20;  // Bytes. Linux grants what it allows, and macOS may refuse.
  set_option(socket, SO_RCVBUF, room);
  require(bind(socket, wanted->ai_addr, static_cast<socklen_t>(wanted->ai_addrlen)) == 0);
  sockaddr_in6 bound{};  // Its port lies where that of IPv4 does.
  socklen_t size = sizeof bound;
  require(getsockname(socket, reinterpret_cast<sockaddr*>(&bound), &size) == 0);
  port_ = ntohs(bound.sin6_port);
}

DatagramSocket::DatagramSocket(DatagramSocket&&) noexcept = default;
DatagramSocket& DatagramSocket::operator=(DatagramSocket&&) noexcept = default;
DatagramSocket::~DatagramSocket() = default;

std::optional<std::size_t> DatagramSocket::receive(std::span<std::byte> buffer) {
  const auto size = recv(descriptor_->socket, reinterpret_cast<char*>(buffer.data()),
                         static_cast<socklen_t>(buffer.size()), 0);
  return size >= 0 ? std::optional(static_cast<std::size_t>(size)) : std::nullopt;
}

}  // namespace flounce::platform
