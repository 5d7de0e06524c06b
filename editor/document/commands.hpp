#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "document/item.hpp"
#include "flounce/model.hpp"
#include "flounce/rig.hpp"

// What can be done to a rig. An index must be in range; items that are not in the rig's lists, such
// as bones, are passed over.
namespace flounce::editor {

/// A dynamic ball on a bone, sized by the bones around it and named after it.
Item add_body(Rig& rig, const Model& model, Index bone);

/// Hangs body `b` from body `a`, with every axis locked.
Item add_constraint(Rig& rig, Index a, Index b);

/// A body chain from a bone down, with springs that just hold its shape.
Item add_chain(Rig& rig, const Model& model, Index bone);

/// One strand from one or more bones down, with the preset that their names and shape suggest.
Item add_strand(Rig& rig, const Model& model, std::span<const Index> roots);

/// Makes a ball of skin soft. `position` is in the bone's axes, or with no_index the model's; m.
Item add_tissue(Rig& rig, const Model& model, Index bone, glm::vec3 position, float radius);

/// Gives the copies. Constraints between copied bodies are copied too, and join the copies.
std::vector<Item> duplicate(Rig& rig, std::span<const Item> items);

/// Makes or updates each item's twin on the other side of the model, and gives those twins. A body
/// brings the constraints that it hangs by, and a constraint the bodies that it lacks. What lies on
/// the middle has no twin.
std::vector<Item> mirror(Rig& rig, const Model& model, std::span<const Item> items);

/// Whatever names it follows. An empty or a taken name is an error, and changes
/// nothing; only a constraint may go without.
Diagnostics rename(Rig& rig, Item item, const std::string& name);

/// The constraints of removed bodies go too, and no list of colliders or strands names what
/// has gone.
void remove(Rig& rig, std::span<const Item> items);

/// Replaces a chain with its bodies and constraints, which move as it did, and gives the bodies.
/// It gives none and changes nothing if the chain has errors, or starts at the model's top bone.
std::vector<Item> expand_chain(Rig& rig, const Model& model, Index chain);

enum class Side : std::uint8_t { a, b };

/// Writes a constraint's frames so that they meet at rest, at the centre and with the axes of one
/// of its bodies. A cone points from `a` to `b`. False if a body or its bone is missing.
bool compute_frames(Rig& rig, const Model& model, Index constraint, Side from);

enum class AxisState : std::uint8_t { locked, limited, free };

[[nodiscard]] AxisState state_of(const AxisSettings& axes, int axis);

/// A newly limited axis gets ±`reach`. A locked one loses its spring, which could do nothing.
void set_state(AxisSettings& axes, int axis, AxisState state, float reach);

/// The same for the `linear` or `angular` axes of a chain's template, all along it.
void set_state(BodyChain& chain, AxisSettings Constraint::* axes, int axis, AxisState state,
               float reach);

}  // namespace flounce::editor
