// The clock, weights, size, cost and impulses.
#include <array>

#include "base/math.hpp"
#include "c_api/handles.hpp"
#include "character/space.hpp"

namespace flounce::c_api {
namespace {

static_assert(static_cast<int>(Teleport::reset) == FLOUNCE_TELEPORT_RESET);
static_assert(static_cast<int>(Solver::wide) == FLOUNCE_SOLVER_WIDE);

/// Each flag turns one switch from its default.
constexpr std::array<std::pair<std::uint32_t, bool Detail::*>, 6> detail_flags{{
    {FLOUNCE_DETAIL_NO_BODIES, &Detail::bodies},
    {FLOUNCE_DETAIL_NO_STRANDS, &Detail::strands},
    {FLOUNCE_DETAIL_NO_TISSUE, &Detail::tissue},
    {FLOUNCE_DETAIL_NO_CLOTH, &Detail::cloth},
    {FLOUNCE_DETAIL_SUSPENDED, &Detail::suspended},
    {FLOUNCE_DETAIL_NO_SLEEP, &Detail::may_sleep},
}};

/// What the C++ API would silently ignore is an error here.
glm::vec3 valid_scale(const FlounceVec3* scale) {
  const glm::vec3 value = finite(scale, "scale");
  if (!is_valid_scale(value)) {
    refuse(FLOUNCE_BAD_INPUT, "scale must be less than a million");
  }
  return value;
}

Part weighted_part(const Character& character, FlouncePart part) {
  const Part found = existing_part(character.blueprint(), part);
  if (found.kind == PartKind::constraint) {
    refuse(FLOUNCE_BAD_INPUT, describe(character, found) + " has no weight; its bodies have");
  }
  return found;
}

}  // namespace

void refuse_immovable(const Character& character, std::optional<Part> part) {
  refuse(FLOUNCE_BAD_INPUT,
         (part ? describe(character, *part) : "the character") +
             " cannot be moved: it is not dynamic, or the numbers are too large");
}

}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_reset(FlounceCharacter* character) {
  return call_on(character, __func__, [](Character& self) { self.reset(); });
}

FlounceStatus flounce_character_teleport(FlounceCharacter* character, FlounceTeleport kind) {
  return call_on(character, __func__, [&](Character& self) {
    require_known(kind == FLOUNCE_TELEPORT_KEEP || kind == FLOUNCE_TELEPORT_RESET, "kind", kind);
    self.teleport(static_cast<Teleport>(kind));
  });
}

FlounceStatus flounce_character_cut(FlounceCharacter* character) {
  return call_on(character, __func__, [](Character& self) { self.cut(); });
}

FlounceStatus flounce_character_warm_up(FlounceCharacter* character, double seconds) {
  return call_on(character, __func__, [&](Character& self) {
    require_finite(std::isfinite(seconds), "seconds");
    self.warm_up(seconds);
  });
}

FlounceStatus flounce_character_set_paused(FlounceCharacter* character, bool paused) {
  return call_on(character, __func__, [&](Character& self) { self.set_paused(paused); });
}

FlounceStatus flounce_character_get_paused(const FlounceCharacter* character, bool* paused) {
  return call_on(character, __func__,
                 [&](const Character& self) { need(paused, "paused") = self.paused(); });
}

FlounceStatus flounce_character_set_weight(FlounceCharacter* character, FlouncePart part,
                                           float weight) {
  return call_on(character, __func__, [&](Character& self) {
    require_finite(std::isfinite(weight), "weight");
    if (part.kind == FLOUNCE_PART_NONE) {
      self.set_weight(weight);
    } else {
      self.set_weight(weighted_part(self, part), weight);
    }
  });
}

FlounceStatus flounce_character_get_weight(const FlounceCharacter* character, FlouncePart part,
                                           float* weight) {
  return call_on(character, __func__, [&](const Character& self) {
    need(weight, "weight") =
        part.kind == FLOUNCE_PART_NONE ? self.weight() : self.weight(weighted_part(self, part));
  });
}

FlounceStatus flounce_character_set_kinematic(FlounceCharacter* character, uint32_t body,
                                              bool kinematic) {
  return call_on(character, __func__, [&](Character& self) {
    require_index(body, self.blueprint().bodies().size(), "body");
    if (!self.set_kinematic(body, kinematic)) {
      refuse(FLOUNCE_BAD_INPUT, describe(self, {PartKind::body, body}) + " hangs from nothing");
    }
  });
}

FlounceStatus flounce_character_set_scale(FlounceCharacter* character, const FlounceVec3* scale) {
  return call_on(character, __func__, [&](Character& self) { self.set_scale(valid_scale(scale)); });
}

FlounceStatus flounce_character_get_scale(const FlounceCharacter* character, FlounceVec3* scale) {
  return call_on(character, __func__,
                 [&](const Character& self) { need(scale, "scale") = twin(self.scale()); });
}

FlounceStatus flounce_character_set_bone_scale(FlounceCharacter* character, uint32_t bone,
                                               const FlounceVec3* scale) {
  return call_on(character, __func__, [&](Character& self) {
    require_index(bone, self.pose().size(), "bone");
    self.set_bone_scale(bone, valid_scale(scale));
  });
}

FlounceStatus flounce_character_get_bone_scale(const FlounceCharacter* character, uint32_t bone,
                                               FlounceVec3* scale) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(bone, self.pose().size(), "bone");
    need(scale, "scale") = twin(self.bone_scale(bone));
  });
}

FlounceStatus flounce_character_set_solver(FlounceCharacter* character, FlounceSolver solver) {
  return call_on(character, __func__, [&](Character& self) {
    require_known(solver == FLOUNCE_SOLVER_BULLET || solver == FLOUNCE_SOLVER_WIDE, "solver",
                  solver);
    self.set_solver(static_cast<Solver>(solver));
  });
}

FlounceStatus flounce_character_get_solver(const FlounceCharacter* character,
                                           FlounceSolver* solver) {
  return call_on(character, __func__, [&](const Character& self) {
    need(solver, "solver") = static_cast<FlounceSolver>(self.solver());
  });
}

FlounceStatus flounce_character_set_detail(FlounceCharacter* character,
                                           const FlounceDetail* detail) {
  return call_on(character, __func__, [&](Character& self) {
    const FlounceDetail given = read_struct(detail, "detail");
    Detail value;
    value.rate = given.rate != 0.0F ? given.rate : value.rate;
    std::uint32_t unknown = given.flags;
    for (const auto& [flag, member] : detail_flags) {
      value.*member ^= (given.flags & flag) != 0;
      unknown &= ~flag;
    }
    require_known(unknown == 0, "a flag", unknown);
    require_no_errors(self.set_detail(value));
  });
}

FlounceStatus flounce_character_get_detail(const FlounceCharacter* character,
                                           FlounceDetail* detail) {
  return call_on(character, __func__, [&](const Character& self) {
    FlounceDetail value{.rate = self.detail().rate};
    for (const auto& [flag, member] : detail_flags) {
      value.flags |= self.detail().*member != Detail{}.*member ? flag : 0;
    }
    write_struct(value, detail, "detail");
  });
}

FlounceStatus flounce_character_get_asleep(const FlounceCharacter* character, bool* asleep) {
  return call_on(character, __func__,
                 [&](const Character& self) { need(asleep, "asleep") = self.asleep(); });
}

FlounceStatus flounce_character_add_impulse(FlounceCharacter* character, uint32_t body,
                                            const FlounceVec3* impulse, const FlouncePoint* point) {
  return call_on(character, __func__, [&](Character& self) {
    const Part part = existing_part(self.blueprint(), {FLOUNCE_PART_BODY, body});
    if (!self.add_impulse(body, finite(impulse, "impulse"), finite(point, "point"))) {
      refuse_immovable(self, part);
    }
  });
}

FlounceStatus flounce_character_add_kick(FlounceCharacter* character, const FlounceKick* kick) {
  return call_on(character, __func__, [&](Character& self) {
    const FlounceKick given = read_struct(kick, "kick");
    Kick value{finite(&given.velocity, "kick->velocity"), finite(&given.center, "kick->center")};
    if (std::isnan(given.radius) || given.radius < 0.0) {
      refuse(FLOUNCE_BAD_INPUT, "kick->radius must be above 0, or 0 for no limit");
    }
    value.radius = given.radius > 0.0 ? static_cast<float>(given.radius) : value.radius;
    if (given.part.kind != FLOUNCE_PART_NONE) {
      value.part = existing_part(self.blueprint(), given.part);
    }
    if (!self.add_kick(value)) {
      refuse_immovable(self, value.part);
    }
  });
}
