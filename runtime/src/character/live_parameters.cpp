// The rig's values, which a host may read and change while it runs.
#include <cassert>
#include <type_traits>

#include "character/character_impl.hpp"
#include "fields/field_check.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

/// A body's mass and flags may change, but not whether it is dynamic, or moves its bone.
void add_changes_of_role(const Body& old, const Body& next, Names& paths) {
  const auto drives = [](const Body& body) { return body.apply_linear || body.apply_angular; };
  if ((next.mass > 0.0F) != (old.mass > 0.0F)) {
    paths.emplace_back("mass");
  }
  if (drives(next) && !drives(old)) {
    paths.emplace_back("applyLinear");
  }
}

/// Stores `next` in the place that `select` picks, if it is a valid change.
template <typename Value, typename Select>
Diagnostics edit(Layers& layers, const FieldTable& table, const Value& next, const Select& select) {
  if (next == select(layers.values())) {
    return {};
  }
  Diagnostics diagnostics = validate(next);
  const Value& compiled = select(layers.blueprint().data().values);
  Names refused = changes_of_structure(table, &compiled, &next);
  if constexpr (std::is_same_v<Value, Body>) {
    add_changes_of_role(compiled, next, refused);
  }
  for (const std::string& path : refused) {
    diagnostics.error(path, "cannot change while running; compile the rig and set the blueprint");
  }
  if (!diagnostics.has_errors()) {
    select(layers.edit_values()) = next;
    layers.reserve();
  }
  return diagnostics;
}

}  // namespace

const Settings& Character::settings() const { return impl_->layers->values().settings; }

const Body& Character::body(Index body) const { return impl_->layers->values().bodies[body]; }

const Constraint& Character::constraint(Index constraint) const {
  return impl_->layers->values().constraints[constraint];
}

const Strand& Character::strand(Index strand) const {
  return impl_->layers->values().strands[strand];
}

const Tissue& Character::tissue(Index tissue) const {
  return impl_->layers->values().tissues[tissue];
}

const Cloth& Character::cloth(Index cloth) const { return impl_->layers->values().cloths[cloth]; }

Diagnostics Character::set_settings(const Settings& settings) {
  return edit(*impl_->layers, settings_table(), settings,
              [](auto& values) -> auto& { return values.settings; });
}

Diagnostics Character::set_body(Index body, const Body& value) {
  assert(body < blueprint().bodies().size());
  return edit(*impl_->layers, body_table(), value,
              [body](auto& values) -> auto& { return values.bodies[body]; });
}

bool Character::set_kinematic(Index body, bool kinematic) {
  assert(body < blueprint().bodies().size());
  if (kinematic == is_kinematic(body)) {
    return true;
  }
  if (blueprint().data().topology.bodies[body].joint == no_index) {
    return false;
  }
  impl_->layers->set_kinematic(body, kinematic);
  return true;
}

bool Character::is_kinematic(Index body) const {
  return impl_->layers->bodies().is_kinematic(body);
}

Diagnostics Character::set_constraint(Index constraint, const Constraint& value) {
  assert(constraint < blueprint().constraints().size());
  return edit(*impl_->layers, constraint_table(), value,
              [constraint](auto& values) -> auto& { return values.constraints[constraint]; });
}

Diagnostics Character::set_strand(Index strand, const Strand& value) {
  assert(strand < blueprint().strands().size());
  return edit(*impl_->layers, strand_table(), value,
              [strand](auto& values) -> auto& { return values.strands[strand]; });
}

Diagnostics Character::set_tissue(Index tissue, const Tissue& value) {
  assert(tissue < blueprint().tissues().size());
  return edit(*impl_->layers, tissue_table(), value,
              [tissue](auto& values) -> auto& { return values.tissues[tissue]; });
}

Diagnostics Character::set_cloth(Index cloth, const Cloth& value) {
  assert(cloth < blueprint().cloths().size());
  return edit(*impl_->layers, cloth_table(), value,
              [cloth](auto& values) -> auto& { return values.cloths[cloth]; });
}

}  // namespace flounce
