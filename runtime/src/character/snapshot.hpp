#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "character/build_id.hpp"

namespace flounce {

/// Says what a snapshot fits. Each layer's own list follows it.
struct SnapshotHeader {
  std::array<char, 8> mark{'F', 'l', 'o', 'u', 'n', 'c', 'e', 'S'};
  std::uint64_t build = build_id;
  std::uint64_t checksum = 0;  ///< Of all that follows the header.
  std::uint64_t rig = 0;
  std::uint64_t solver = 0;
  std::uint32_t props = 0;
  std::uint32_t guest_room = 0;  ///< A restore makes as much.
};

/// Writes the checksum into a snapshot's header. Anyone can, so a restore also checks the state.
void seal_snapshot(std::span<std::byte> snapshot);

}  // namespace flounce
