#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace flounce {

/// As much of an OSC message as VMC needs. Its text is the packet's.
struct OscMessage {
  std::string_view address;
  std::string_view name;           ///< The first argument, if that is a string.
  std::array<float, 7> numbers{};  ///< The floats that follow the name.
  std::size_t number_count = 0;
};

class OscHandler {
 public:
  virtual ~OscHandler() = default;

  virtual void take(const OscMessage& message) = 0;
  /// For a packet, a bundle or a message that cannot be read.
  virtual void note_broken() = 0;
};

/// Hands over each message of a packet of any bytes. Only a broken part allocates.
void read_osc(std::span<const std::byte> packet, OscHandler& handler);

}  // namespace flounce
