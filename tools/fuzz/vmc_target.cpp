// A tracker's packets, one after another, and the avatars that they pose.
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "base/math.hpp"
#include "flounce/vmc.hpp"
#include "mutators.hpp"
#include "tracking/figures.hpp"
#include "tracking/packets.hpp"

namespace flounce::fuzz {
namespace {

/// Comes between packets. The byte after it says how far the clock moves.
constexpr std::string_view packet_mark = "NEXT";

/// Mostly a frame or less, and sometimes seconds either way; s.
double time_step(char code) { return code > 120 || code < -120 ? code / 50.0 : (code & 63) * 1e-3; }

/// A copy that ends where reading faults. oscpack is a system library, which no sanitizer watches.
std::span<const std::byte> against_a_wall(std::string_view packet) {
  constexpr std::size_t room = 1 << 20;
  static std::byte* const wall = [] {
    void* memory = mmap(nullptr, 2 * room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    insist(mprotect(memory, room, PROT_READ | PROT_WRITE) == 0, "there is memory for a packet");
    return static_cast<std::byte*>(memory) + room;
  }();
  const std::size_t size = std::min(packet.size(), room);
  std::memcpy(wall - size, packet.data(), size);
  return {wall - size, size};
}

void check_pose(const FrameInput& frame) {
  const auto is_sound = [](const auto& place) {
    return is_finite(place.position) && std::abs(glm::length(place.rotation) - 1.0F) < 1e-3F;
  };
  insist(is_sound(frame.root) && std::ranges::all_of(frame.pose, is_sound),
         "a pose is finite, and its rotations are of unit length");
  insist(std::ranges::all_of(frame.morph_weights, [](float each) { return std::isfinite(each); }),
         "a face is finite");
}

}  // namespace

void run_vmc(std::string_view input) {
  static std::vector<HumanoidPoser> posers = [] {
    std::vector<HumanoidPoser> made;
    for (const auto& [name, bytes] : testing::figure_files()) {
      made.push_back(testing::or_fail(HumanoidPoser::make(testing::load_figure(name))));
    }
    return made;
  }();
  HumanoidPoser& poser = posers[input.size() / 4 % posers.size()];
  poser.clear();
  VmcDecoder decoder = testing::or_fail(VmcDecoder::make());
  double time = 0.0;
  while (!input.empty()) {
    const std::string_view packet = input.substr(0, input.find(packet_mark));
    decoder.receive(against_a_wall(packet), time);
    input.remove_prefix(std::min(packet.size() + packet_mark.size(), input.size()));
    time += input.empty() ? 1.0 : time_step(input.front());
    input.remove_prefix(std::min<std::size_t>(4, input.size()));
    decoder.apply(time, poser);
    check_pose(poser.pose());
  }
}

// OSC's words are big-endian, and lie on multiples of four.
std::string mutate_vmc(std::string input, Random& random) {
  if (input.size() < 4 || one_in(2, random)) {
    return mutate_binary(std::move(input), random);
  }
  const std::size_t place = 4 * below(input.size() / 4, random);
  if (one_in(4, random)) {  // One message, cut short at some word.
    const std::size_t start = std::min(input.rfind("/VMC", place), place);
    return input.substr(start, 4 + 4 * below(20, random));
  }
  if (const std::size_t tags = input.find(',', place); tags < input.size() && one_in(2, random)) {
    constexpr std::string_view types = "ifsbhtdScrmTFNI[]";
    input[std::min(tags + 1 + below(9, random), input.size() - 1)] =
        types[below(types.size(), random)];
    return input;
  }
  const std::uint32_t word = awkward_word(random);
  for (std::size_t byte = 0; byte < 4; ++byte) {
    input[place + byte] = static_cast<char>(word >> (24 - 8 * byte));
  }
  return input;
}

Seeds vmc_seeds() {
  using testing::osc_message;
  const auto frame = [](int number) {
    const glm::quat wobble = testing::turn(number % 2 == 0 ? 1.0F : -1.0F, {1, 1, 0});
    std::vector messages{
        testing::place_message("root", {0.1F * static_cast<float>(number), 0, 0}, wobble),
        testing::blend_message("A", 0.5F + wobble.x), testing::apply_message()};
    for (const auto& [role, rotation] : testing::lopsided_pose()) {
      if (number == 0 || role == "hips") {
        messages.push_back(
            testing::place_message(role, {0, role == "hips" ? 1 : -0.4F, 0}, rotation * wobble));
      }
    }
    return testing::osc_bundle(messages);
  };
  std::string stream;
  for (int number = 0; number < 16; ++number) {
    stream += frame(number) + std::string(packet_mark) + "!!!!";  // 33 ms.
  }
  const std::string every_type = osc_message(
      "/VMC/Ext/Blend/Val", "Joy", 1.0F, 2, 3.0, true, 'c', osc::OscNil, osc::Symbol("symbol"),
      osc::TimeTag(1), osc::BeginArray, 4.0F, osc::EndArray, osc::Blob("blob", 4), "text");
  return {stream, frame(0), every_type, testing::place_message("head", {}, no_rotation),
          testing::osc_bundle({testing::osc_bundle({every_type, osc_message("/VMC/Ext/OK", 1)})})};
}

}  // namespace flounce::fuzz
