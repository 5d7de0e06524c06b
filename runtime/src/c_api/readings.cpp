#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "c_api/handles.hpp"

namespace flounce::c_api {
namespace {

static_assert(static_cast<int>(LineKind::prop) == FLOUNCE_LINE_PROP &&
              static_cast<int>(LineKind::limit) == FLOUNCE_LINE_LIMIT &&
              static_cast<int>(LineKind::contact) == FLOUNCE_LINE_CONTACT);

FlounceStrandJoint to_c(const StrandJointState& joint) {
  return {.bone = joint.bone,
          .head = twin(joint.head),
          .tip = twin(joint.tip),
          .radius = joint.radius,
          .angle = joint.angle,
          .stretch = joint.stretch,
          .is_held = joint.is_held ? 1U : 0U,
          .is_posed = joint.is_posed ? 1U : 0U};
}

FlounceSoftJoint to_c(const SoftJointState& joint) {
  return {.rim = joint.rim,
          .position = twin(joint.position),
          .target = twin(joint.target),
          .depth = joint.depth,
          .distortion = joint.distortion,
          .spring = joint.spring,
          .damper = joint.damper,
          .mass = joint.mass,
          .distance_limit = joint.distance_limit,
          .pressure_multiplier = joint.pressure_multiplier,
          .collider_radius = joint.collider_radius,
          .collider_depth = joint.collider_depth,
          .collider_friction = joint.collider_friction};
}

FlounceVec3 to_c(const glm::vec3& vector) { return twin(vector); }

FlounceContact to_c(const Contact& contact) {
  return {.normal = twin(contact.normal),
          .part = to_c_part(contact.part),
          .other = to_c_part(contact.other),
          .position = twin(contact.position),
          .depth = contact.depth,
          .impulse = contact.impulse,
          .character = contact.character,
          .body = contact.body};
}

FlounceDebugLine to_c(const DebugLine& line) {
  return {.kind = static_cast<FlounceLineKind>(line.kind),
          .ends = {twin(line.from), twin(line.to)},
          .part = to_c_part(line.part)};
}

FlounceDebugTriangle to_c(const DebugTriangle& triangle) {
  const auto& [first, second, third] = triangle.corners;
  return {.kind = static_cast<FlounceLineKind>(triangle.kind),
          .corners = {twin(first), twin(second), twin(third)},
          .part = to_c_part(triangle.part)};
}

/// Up to this many, a caller with room enough sees no allocation after its first call.
constexpr std::size_t most_reserved = 4096;

/// Gives a reading of the whole character.
template <typename Reading, typename Item>
FlounceStatus give(const FlounceCharacter* character, const char* function,
                   void (Character::*read)(std::vector<Reading>&) const,
                   const Output<Item>& output) {
  return call_on(character, function, [&](const Character& self) {
    auto& readings = std::get<std::vector<Reading>>(character->readings);
    readings.reserve(std::min(output.capacity, most_reserved));
    (self.*read)(readings);
    output.convert(readings, [](const Reading& each) { return to_c(each); });
  });
}

/// Gives a reading of one part.
template <typename Reading, typename Item>
FlounceStatus give(const FlounceCharacter* character, const char* function, FlouncePart part,
                   void (Character::*read)(Index, std::vector<Reading>&) const,
                   const Output<Item>& output) {
  return call_on(character, function, [&](const Character& self) {
    auto& readings = std::get<std::vector<Reading>>(character->readings);
    (self.*read)(existing_part(self.blueprint(), part).index, readings);
    output.convert(readings, [](const Reading& each) { return to_c(each); });
  });
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_get_body_state(const FlounceCharacter* character, uint32_t body,
                                               FlounceBodyState* state) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(body, self.blueprint().bodies().size(), "body");
    const BodyState now = self.body_state(body);
    write_struct({.bone = self.blueprint().bone_of(body),
                  .transform = twin(now.transform),
                  .linear_velocity = twin(now.linear_velocity),
                  .angular_velocity = twin(now.angular_velocity)},
                 state, "state");
  });
}

FlounceStatus flounce_character_get_constraint_state(const FlounceCharacter* character,
                                                     uint32_t constraint,
                                                     FlounceConstraintState* state) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(constraint, self.blueprint().constraints().size(), "constraint");
    const auto [a, b] = self.constraint_state(constraint);
    write_struct({.gap = static_cast<float>(glm::distance(a.position, b.position)),
                  .frame_a = twin(a),
                  .frame_b = twin(b)},
                 state, "state");
  });
}

FlounceStatus flounce_character_get_strand_state(const FlounceCharacter* character, uint32_t strand,
                                                 FlounceStrandState* state) {
  return call_on(character, __func__, [&](const Character& self) {
    require_index(strand, self.blueprint().strands().size(), "strand");
    const StrandState now = self.strand_state(strand);
    write_struct({.angle = now.angle,
                  .stretch = now.stretch,
                  .is_held = now.is_held ? 1U : 0U,
                  .is_posed = now.is_posed ? 1U : 0U},
                 state, "state");
  });
}

FlounceStatus flounce_character_get_strand_joints(const FlounceCharacter* character,
                                                  uint32_t strand, FlounceStrandJoint* joints,
                                                  size_t capacity, size_t* count) {
  return give(character, __func__, {FLOUNCE_PART_STRAND, strand}, &Character::strand_joints,
              Output{joints, capacity, count});
}

FlounceStatus flounce_character_get_soft_joints(const FlounceCharacter* character, uint32_t tissue,
                                                FlounceSoftJoint* joints, size_t capacity,
                                                size_t* count) {
  return give(character, __func__, {FLOUNCE_PART_TISSUE, tissue}, &Character::soft_joints,
              Output{joints, capacity, count});
}

FlounceStatus flounce_character_get_cloth_targets(const FlounceCharacter* character, uint32_t cloth,
                                                  FlounceVec3* targets, size_t capacity,
                                                  size_t* count) {
  return give(character, __func__, {FLOUNCE_PART_CLOTH, cloth}, &Character::cloth_targets,
              Output{targets, capacity, count});
}

FlounceStatus flounce_character_get_contacts(const FlounceCharacter* character,
                                             FlounceContact* contacts, size_t capacity,
                                             size_t* count) {
  return give(character, __func__, &Character::contacts, Output{contacts, capacity, count});
}

FlounceStatus flounce_character_get_debug_lines(const FlounceCharacter* character,
                                                FlounceDebugLine* lines, size_t capacity,
                                                size_t* count) {
  return give(character, __func__, &Character::debug_lines, Output{lines, capacity, count});
}

FlounceStatus flounce_character_get_debug_triangles(const FlounceCharacter* character,
                                                    FlounceDebugTriangle* triangles,
                                                    size_t capacity, size_t* count) {
  return give(character, __func__, &Character::debug_triangles, Output{triangles, capacity, count});
}

FlounceStatus flounce_character_get_counters(const FlounceCharacter* character,
                                             FlounceCounters* counters) {
  return call_on(character, __func__, [&](const Character& self) {
    const Counters& now = self.counters();
    write_struct({.steps = now.steps,
                  .capped_updates = now.capped_updates,
                  .teleports = now.teleports,
                  .bad_inputs = now.bad_inputs,
                  .recoveries = now.recoveries,
                  .last_recovered = to_c_part(now.last_recovered)},
                 counters, "counters");
  });
}

FlounceStatus flounce_character_get_timings(const FlounceCharacter* character,
                                            FlounceTimings* timings) {
  return call_on(character, __func__, [&](const Character& self) {
    const Timings& last = self.timings();
    write_struct({.bodies = static_cast<float>(last.bodies),
                  .strands = static_cast<float>(last.strands),
                  .tissue = static_cast<float>(last.tissue),
                  .cloth = static_cast<float>(last.cloth),
                  .pose = static_cast<float>(last.pose),
                  .skin = static_cast<float>(last.skin)},
                 timings, "timings");
  });
}

FlounceStatus flounce_character_get_part_name(const FlounceCharacter* character, FlouncePart part,
                                              const char** name) {
  return call_on(character, __func__, [&](const Character& self) {
    // Each name is a view of a whole std::string, so it ends in a zero. No part gives no string.
    const std::string_view found =
        self.name_of(part.kind == FLOUNCE_PART_PROP ? Part{PartKind::prop, part.index}
                                                    : existing_part(self.blueprint(), part));
    if (found.data() == nullptr) {
      refuse(FLOUNCE_BAD_INDEX, fmt::format("no prop {}", part.index));
    }
    need(name, "name") = found.data();
  });
}
