#include "tracking/osc_reader.hpp"

#include <oscpack/osc/OscReceivedElements.h>

#include <algorithm>

namespace flounce {
namespace {

constexpr std::size_t largest_datagram = 65536;
constexpr int deepest_bundle = 8;

osc::ReceivedPacket packet_of(std::string_view bytes) { return {bytes.data(), bytes.size()}; }

void read_message(std::string_view bytes, OscHandler& handler) {
  const osc::ReceivedMessage received(packet_of(bytes));
  OscMessage message{received.AddressPattern()};
  auto argument = received.ArgumentsBegin();
  if (argument != received.ArgumentsEnd() && argument->IsString()) {
    message.name = (argument++)->AsString();
    while (argument != received.ArgumentsEnd() && argument->IsFloat() &&
           message.number_count < message.numbers.size()) {
      message.numbers[message.number_count++] = (argument++)->AsFloat();
    }
  }
  handler.take(message);
}

// oscpack 1.1 does not check a blob's length, and reads on past the end of the packet. VMC has no
// blobs, so it is shown a copy of the message in which the type tags end at the first.
void read_message_up_to_blobs(std::string_view bytes, OscHandler& handler) {
  // The address ends as oscpack has it: with a word whose last byte is 0.
  std::size_t tags = 4;
  while (tags < bytes.size() && bytes[tags - 1] != '\0') {
    tags += 4;
  }
  const std::size_t blob = bytes.find_first_of(std::string_view("b\0", 2), tags);
  if (blob == std::string_view::npos || bytes[blob] != 'b') {
    read_message(bytes, handler);
    return;
  }
  std::array<char, 512> copy{};  // What VMC uses of a message comes well within this.
  const std::size_t size = bytes.copy(copy.data(), copy.size());
  for (std::size_t tag = blob; tag < size && copy[tag] != '\0'; ++tag) {
    copy[tag] = osc::NIL_TYPE_TAG;
  }
  read_message({copy.data(), size}, handler);
}

void read_element(std::string_view bytes, int depth, OscHandler& handler) {
  try {
    const osc::ReceivedPacket packet = packet_of(bytes);
    if (packet.IsMessage() && bytes.front() == '/') {
      read_message_up_to_blobs(bytes, handler);
    } else if (packet.IsMessage() || depth == deepest_bundle) {
      handler.note_broken();
    } else {
      const osc::ReceivedBundle bundle(packet);
      for (auto element = bundle.ElementsBegin(); element != bundle.ElementsEnd(); ++element) {
        read_element({element->Contents(), static_cast<std::size_t>(element->Size())}, depth + 1,
                     handler);
      }
    }
  } catch (const osc::Exception&) {
    handler.note_broken();
  }
}

}  // namespace

void read_osc(std::span<const std::byte> packet, OscHandler& handler) {
  if (packet.size() > largest_datagram) {
    handler.note_broken();
  } else {
    read_element({reinterpret_cast<const char*>(packet.data()), packet.size()}, 0, handler);
  }
}

}  // namespace flounce
