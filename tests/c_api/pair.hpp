#pragma once

#include <gmock/gmock.h>

#include <cstring>

#include "base/text.hpp"
#include "flounce/character.hpp"
#include "flounce/flounce.h"
#include "flounce/input.hpp"

namespace flounce::testing {

/// Throws the last error unless all went well.
void ok(FlounceStatus status);

/// Whether a call failed in this way, with these words in its error.
::testing::AssertionResult failed(FlounceStatus status, FlounceStatus expected,
                                  std::string_view words);

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Calls a function whose last argument takes a new handle.
template <typename Handle, typename Create, typename... Arguments>
Owned<Handle> own(void (*destroy)(Handle*), Create create, Arguments... arguments) {
  Handle* handle = nullptr;
  ok(create(arguments..., &handle));
  return {handle, destroy};
}

Owned<FlounceCharacter> character_of(const FlounceBlueprint* blueprint);

/// A zeroed struct with its size set, if it has one.
template <typename Struct>
Struct sized() {
  Struct value{};
  if constexpr (requires { value.size; }) {
    value.size = sizeof value;
  }
  return value;
}

/// Calls a function that gives a list: once for the count, and again for the items.
template <typename Item, typename Get, typename... Arguments>
std::vector<Item> list_of(Get get, Arguments... arguments) {
  std::size_t count = 0;
  ok(get(arguments..., nullptr, 0, &count));
  std::vector<Item> items(count, sized<Item>());
  ok(get(arguments..., items.data(), items.size(), &count));
  return items;
}

template <typename First, typename Second>
bool same_bytes(const First& first, const Second& second) {
  if constexpr (std::ranges::range<First>) {
    return std::ranges::equal(std::as_bytes(std::span(first)), std::as_bytes(std::span(second)));
  } else {
    return same_bytes(std::span(&first, 1), std::span(&second, 1));
  }
}

/// The mascot, which has every kind of part, through each API.
struct Mascot {
  Avatar avatar;
  Owned<FlounceBlueprint> blueprint;
  const FlounceModel* model;
  Owned<FlounceClip> dance;

  [[nodiscard]] FlouncePart part(FlouncePartKind kind, const char* name) const;
};

const Mascot& mascot();

/// All that a character shows: its pose, the offsets of its first mesh and its first cloth.
std::vector<std::byte> shown_by(const FlounceCharacter* character);
std::vector<std::byte> shown_by(const Character& character);

/// Two mascots that dance the same dance, one through each API.
class Pair {
 public:
  Pair();

  /// Plays frames at 60 fps.
  void play(int frames);
  [[nodiscard]] bool agrees() const { return shown_by(c) == shown_by(cpp); }

  FlounceCharacter* c;
  Character cpp;
  FlounceFrame frame = sized<FlounceFrame>();  ///< Its pose and morphs are filled in.
  FrameInput input;                            ///< Likewise.
  int frames_played = 0;

 private:
  Owned<FlounceCharacter> owner_;
};

}  // namespace flounce::testing
