#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "flounce/humanoid.hpp"

// Tracking by the VMC protocol, in the library flounce::stage. Times are in seconds.
namespace flounce {

/// What a sender's bone rotations are measured from. No message says.
enum class VmcBones : std::uint8_t {
  detected,    ///< Whichever of these its bones fit better.
  normalized,  ///< The T-pose, as for every VRM 0.x.
  own,         ///< The axes of the avatar's own bones, as VRM 1.0 senders are advised to use.
};

/// A plain value.
struct VmcOptions {
  /// How late poses play, from 0 to 1. Unless it is 0, it grows for a tracker that is too slow for
  /// it, up to 0.25.
  double delay = 2.0 / 30.0;
  float smoothing = 1.0F;  ///< As for a PoseTrack, from 0 to 100.
  VmcBones bones = VmcBones::detected;
};

/// Counts since the start. A plain value.
struct VmcStatus {
  std::uint64_t packets = 0;
  std::uint64_t used = 0;     ///< Messages for the root, a bone or the face.
  std::uint64_t ignored = 0;  ///< Messages for anything else.
  std::uint64_t bad = 0;      ///< Broken packets and messages, impossible values, and spikes.
  std::uint64_t gaps = 0;     ///< Dropouts, of the bone that has had most.
  std::optional<double> last_heard;  ///< When the last that was used came.
};

/// Turns a tracker's packets into smooth poses for any avatar. It has no socket and no clock of its
/// own. Good packets never allocate. For one thread at a time.
class VmcDecoder {
 public:
  /// An error for an option out of range, or in a build without oscpack.
  [[nodiscard]] static Result<VmcDecoder> make(const VmcOptions& options = {});

  VmcDecoder(VmcDecoder&&) noexcept;
  VmcDecoder& operator=(VmcDecoder&&) noexcept;
  VmcDecoder(const VmcDecoder&) = delete;
  VmcDecoder& operator=(const VmcDecoder&) = delete;
  ~VmcDecoder();

  /// Takes one UDP datagram, of any bytes, and the time at which it came.
  void receive(std::span<const std::byte> packet, double time);

  /// Sets what the tracker has sent, as it was the delay before `time`, and leaves the rest of the
  /// poser alone. The last pose is held through a silence. It may pose several avatars in turn.
  void apply(double time, HumanoidPoser& poser);

  [[nodiscard]] VmcStatus status() const;

 private:
  struct Impl;
  explicit VmcDecoder(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

/// A decoder on a UDP port. A thread of its own takes packets as they come, so a slow frame loses
/// none and a flood slows no frame. It sends nothing. Any threads may use it at once.
class VmcListener {
 public:
  /// `endpoint` is `[ADDRESS:]PORT`, with an IPv6 address in brackets. The address defaults to
  /// 127.0.0.1, and port 0 takes any that is free. A port that is in use is an error.
  [[nodiscard]] static Result<VmcListener> open(std::string_view endpoint,
                                                const VmcOptions& options = {});
  /// An error unless the text has that form. It opens nothing.
  [[nodiscard]] static Diagnostics check(std::string_view endpoint);

  VmcListener(VmcListener&&) noexcept;
  VmcListener& operator=(VmcListener&&) noexcept;
  VmcListener(const VmcListener&) = delete;
  VmcListener& operator=(const VmcListener&) = delete;
  ~VmcListener();

  /// Where it listens, such as `127.0.0.1:39539`.
  [[nodiscard]] const std::string& endpoint() const;
  [[nodiscard]] std::uint16_t port() const;
  /// The time since it was opened.
  [[nodiscard]] double now() const;

  /// As the decoder's, now or at a time on this clock.
  void apply(HumanoidPoser& poser) { apply(now(), poser); }
  void apply(double time, HumanoidPoser& poser);

  [[nodiscard]] VmcStatus status() const;

 private:
  struct Impl;
  explicit VmcListener(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
