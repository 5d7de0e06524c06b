// A character's life, and its snapshots.
#include "c_api/handles.hpp"

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_create(const FlounceBlueprint* blueprint,
                                       FlounceCharacter** character) {
  return call(__func__, [&] {
    FlounceCharacter*& made = new_handle(character, "character");
    made = new FlounceCharacter{Character(blueprint_of(blueprint)), *blueprint};
  });
}

void flounce_character_destroy(FlounceCharacter* character) { delete character; }

FlounceStatus flounce_character_get_blueprint(const FlounceCharacter* character,
                                              const FlounceBlueprint** blueprint) {
  return call(__func__,
              [&] { need(blueprint, "blueprint") = &need(character, "character").blueprint; });
}

FlounceStatus flounce_character_set_blueprint(FlounceCharacter* character,
                                              const FlounceBlueprint* blueprint) {
  return call_on(character, __func__, [&](Character& self) {
    self.set_blueprint(blueprint_of(blueprint));
    character->blueprint = *blueprint;
  });
}

FlounceStatus flounce_character_snapshot(const FlounceCharacter* character, void* bytes,
                                         size_t capacity, size_t* count) {
  return call_on(character, __func__, [&](const Character& self) {
    self.snapshot(character->snapshot);
    Output{static_cast<std::byte*>(bytes), capacity, count}.copy(character->snapshot);
  });
}

FlounceStatus flounce_character_restore(FlounceCharacter* character, const void* bytes,
                                        size_t count) {
  return call_on(character, __func__, [&](Character& self) {
    require_no_errors(self.restore(need(static_cast<const std::byte*>(bytes), count, "bytes")));
  });
}
