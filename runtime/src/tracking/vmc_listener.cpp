#include <chrono>
#include <mutex>

#include "flounce/vmc.hpp"
#include "platform/thread.hpp"
#include "tracking/udp_socket.hpp"

namespace flounce {

struct VmcListener::Impl {
  using Clock = std::chrono::steady_clock;

  Impl(UdpSocket bound, VmcDecoder made)
      : socket(std::move(bound)),
        decoder(std::move(made)),
        thread([this](const std::atomic<bool>& stop) { listen(stop); }) {}

  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(Clock::now() - opened).count();
  }

  /// A mutex is not fair, and a flood would keep it from a frame. So whoever is waiting for it
  /// holds the turnstile, and is next.
  [[nodiscard]] std::unique_lock<std::mutex> take_turn() {
    const std::scoped_lock waiting(turnstile);
    return std::unique_lock(mutex);
  }

  void listen(const std::atomic<bool>& stop) {
    while (!stop) {
      if (const auto packet = socket.receive()) {
        const double arrival = now();
        const std::unique_lock lock = take_turn();
        decoder.receive(*packet, arrival);
      }
    }
  }

  UdpSocket socket;
  Clock::time_point opened = Clock::now();
  std::mutex turnstile;
  std::mutex mutex;
  VmcDecoder decoder;
  platform::JoiningThread thread;  ///< Last, so that it ends before the rest goes.
};

Diagnostics VmcListener::check(std::string_view endpoint) { return UdpSocket::check(endpoint); }

Result<VmcListener> VmcListener::open(std::string_view endpoint, const VmcOptions& options) {
  Result<VmcDecoder> decoder = VmcDecoder::make(options);
  if (!decoder) {
    return {std::nullopt, decoder.diagnostics};
  }
  Result<UdpSocket> socket = UdpSocket::open(endpoint);
  if (!socket) {
    return {std::nullopt, socket.diagnostics};
  }
  return {VmcListener(std::make_unique<Impl>(std::move(*socket), std::move(*decoder)))};
}

VmcListener::VmcListener(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
VmcListener::VmcListener(VmcListener&&) noexcept = default;
VmcListener& VmcListener::operator=(VmcListener&&) noexcept = default;
VmcListener::~VmcListener() = default;

const std::string& VmcListener::endpoint() const { return impl_->socket.endpoint(); }
std::uint16_t VmcListener::port() const { return impl_->socket.port(); }
double VmcListener::now() const { return impl_->now(); }

void VmcListener::apply(double time, HumanoidPoser& poser) {
  const std::unique_lock lock = impl_->take_turn();
  impl_->decoder.apply(time, poser);
}

VmcStatus VmcListener::status() const {
  const std::unique_lock lock = impl_->take_turn();
  return impl_->decoder.status();
}

}  // namespace flounce
