// A snapshot fits only one build, so the input is not one: its first byte picks a real snapshot,
// and the rest are edits to that. A corpus therefore outlives a rebuild.
#include <algorithm>
#include <cstring>

#include "character/snapshot.hpp"
#include "doll.hpp"
#include "mutators.hpp"

namespace flounce::fuzz {
namespace {

struct Edit {
  std::uint32_t place = 0;  ///< In bytes past the header; it wraps.
  std::uint32_t word = 0;
};

constexpr std::array held_kinds{PartKind::body, PartKind::strand, PartKind::tissue,
                                PartKind::cloth};
constexpr std::size_t start_count = 2 * held_kinds.size();

Character character_for(std::size_t start) {
  Character character(doll().blueprint, start % 2 == 0 ? Solver::bullet : Solver::wide);
  character.set_props({{{"ball", {.type = ShapeType::sphere, .radius = 0.15F}}}});
  return character;
}

/// Against a ball that touches every layer.
void play_against_ball(Character& character, int frames) {
  const WorldTransform ball{{0.05, 1.0, -0.1}};
  for (int frame = 0; frame < frames; ++frame) {
    character.update({.props = {&ball, 1}, .wind = {1.0F, 0.0F, 0.0F}}, 1.0 / 50.0);
  }
}

const std::vector<std::byte>& snapshot_for(std::size_t start) {
  static std::array<std::vector<std::byte>, start_count> snapshots;
  if (snapshots.at(start).empty()) {
    Character character = character_for(start);
    play_against_ball(character, 4);
    const PartKind kind = held_kinds.at(start / 2);
    const auto last_body = static_cast<Index>(doll().blueprint.bodies().size() - 1);
    character.grab({kind, kind == PartKind::body ? last_body : 0}, {0.0, 1.0, 0.0});
    play_against_ball(character, 1);
    character.snapshot(snapshots.at(start));
  }
  return snapshots.at(start);
}

}  // namespace

void run_snapshot(std::string_view input) {
  if (input.empty()) {
    return;
  }
  const std::size_t start = static_cast<unsigned char>(input[0]) % start_count;
  std::vector<std::byte> bytes = snapshot_for(start);
  const std::span body = std::span(bytes).subspan(sizeof(SnapshotHeader));
  for (input.remove_prefix(1); input.size() >= sizeof(Edit); input.remove_prefix(sizeof(Edit))) {
    Edit edit;
    input.copy(reinterpret_cast<char*>(&edit), sizeof edit);
    std::memcpy(&body[edit.place % (body.size() - 3)], &edit.word, sizeof edit.word);
  }
  // Bytes left over cut the snapshot short.
  bytes.resize(bytes.size() - input.size() * body.size() / sizeof(Edit));
  seal_snapshot(bytes);

  Character character = character_for(start);
  character.restore(bytes);
  character.warm_up(0.0);  // A minute of that would pass for a hang.
  read_everything(character);
  play_against_ball(character, 2);
  read_everything(character);
}

std::string mutate_snapshot(std::string input, Random& random) {
  constexpr std::size_t longest = 1 + 64 * sizeof(Edit);
  if (input.empty() || one_in(8, random)) {
    return mutate_binary(std::move(input), random).substr(0, longest);
  }
  input.resize(1 + (std::min(input.size(), longest) - 1) / sizeof(Edit) * sizeof(Edit));
  if (input.size() > 1 && (input.size() == longest || one_in(4, random))) {
    input.erase(1 + below(input.size() / sizeof(Edit), random) * sizeof(Edit), sizeof(Edit));
  }
  // Most of a snapshot is unused lanes, so one run tries several places.
  for (std::size_t left = 1 + below(6, random); left > 0 && input.size() < longest; --left) {
    const Edit edit{static_cast<std::uint32_t>(random()), awkward_word(random)};
    input.append(reinterpret_cast<const char*>(&edit), sizeof edit);
  }
  return input;
}

Seeds snapshot_seeds() {
  Seeds seeds;
  for (std::size_t start = 0; start < start_count; ++start) {
    seeds.emplace_back(1, static_cast<char>(start));
  }
  return seeds;
}

}  // namespace flounce::fuzz
