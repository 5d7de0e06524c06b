#include <initializer_list>

#include "character/character_impl.hpp"

namespace flounce {
namespace {

/// A field that the blueprint was built on, and whether an edit leaves it alone.
struct Fixed {
  const char* path;
  bool kept;
};

void refuse_changes(std::initializer_list<Fixed> fields, Diagnostics& diagnostics) {
  for (const auto [path, kept] : fields) {
    if (!kept) {
      diagnostics.error(path, "cannot change while running; compile the rig and set the blueprint");
    }
  }
}

void check_structure(const Settings& /*old*/, const Settings& /*next*/,
                     Diagnostics& /*diagnostics*/) {}

void check_structure(const Body& old, const Body& next, Diagnostics& diagnostics) {
  const auto drives = [](const Body& body) { return body.apply_linear || body.apply_angular; };
  refuse_changes({{"name", next.name == old.name},
                  {"bone", next.bone == old.bone},
                  {"shape.type", next.shape.type == old.shape.type},
                  {"shape.to", next.shape.to == old.shape.to},
                  {"shape.points", next.shape.points == old.shape.points},
                  {"mass", (next.mass > 0.0F) == (old.mass > 0.0F)},
                  {"applyLinear", drives(old) || !drives(next)},
                  {"group", next.group == old.group},
                  {"collidesWith", next.collides_with == old.collides_with}},
                 diagnostics);
}

void check_structure(const Constraint& old, const Constraint& next, Diagnostics& diagnostics) {
  refuse_changes({{"name", next.name == old.name},
                  {"type", next.type == old.type},
                  {"a", next.a == old.a},
                  {"b", next.b == old.b},
                  {"collideConnected", next.collide_connected == old.collide_connected}},
                 diagnostics);
}

void check_structure(const Strand& old, const Strand& next, Diagnostics& diagnostics) {
  refuse_changes({{"name", next.name == old.name},
                  {"roots", next.roots == old.roots},
                  {"chains", next.chains == old.chains},
                  {"tipLength", next.tip_length == old.tip_length},
                  {"links", next.links == old.links},
                  {"colliders", next.colliders == old.colliders},
                  {"inertiaBone", next.inertia_bone == old.inertia_bone}},
                 diagnostics);
}

void check_structure(const Tissue& old, const Tissue& next, Diagnostics& diagnostics) {
  refuse_changes({{"name", next.name == old.name},
                  {"mesh", next.mesh == old.mesh},
                  {"material", next.material == old.material},
                  {"region", next.region == old.region},
                  {"center", next.center == old.center},
                  {"joints", next.joints == old.joints},
                  {"colliders", next.colliders == old.colliders}},
                 diagnostics);
}

void check_structure(const Cloth& old, const Cloth& next, Diagnostics& diagnostics) {
  refuse_changes({{"name", next.name == old.name},
                  {"mesh", next.mesh == old.mesh},
                  {"material", next.material == old.material},
                  {"subdivide", next.subdivide == old.subdivide},
                  {"grid", next.grid == old.grid},
                  {"pins", next.pins == old.pins},
                  {"rods", next.rods == old.rods},
                  {"colliders", next.colliders == old.colliders}},
                 diagnostics);
}

/// Stores `next` in the place that `select` picks, if it is a valid change.
template <typename Value, typename Select>
Diagnostics edit(Layers& layers, const Value& next, const Select& select) {
  if (next == select(layers.values())) {
    return {};
  }
  Diagnostics diagnostics = validate(next);
  check_structure(select(layers.blueprint().data().values), next, diagnostics);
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
  return edit(*impl_->layers, settings, [](auto& values) -> auto& { return values.settings; });
}

Diagnostics Character::set_body(Index body, const Body& value) {
  return edit(*impl_->layers, value, [body](auto& values) -> auto& { return values.bodies[body]; });
}

Diagnostics Character::set_constraint(Index constraint, const Constraint& value) {
  return edit(*impl_->layers, value,
              [constraint](auto& values) -> auto& { return values.constraints[constraint]; });
}

Diagnostics Character::set_strand(Index strand, const Strand& value) {
  return edit(*impl_->layers, value,
              [strand](auto& values) -> auto& { return values.strands[strand]; });
}

Diagnostics Character::set_tissue(Index tissue, const Tissue& value) {
  return edit(*impl_->layers, value,
              [tissue](auto& values) -> auto& { return values.tissues[tissue]; });
}

Diagnostics Character::set_cloth(Index cloth, const Cloth& value) {
  return edit(*impl_->layers, value,
              [cloth](auto& values) -> auto& { return values.cloths[cloth]; });
}

}  // namespace flounce
