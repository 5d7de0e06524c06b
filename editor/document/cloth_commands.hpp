#pragma once

#include <string>
#include <vector>

#include "document/item.hpp"
#include "flounce/model.hpp"
#include "flounce/rig.hpp"

// Making cloth, and choosing its pins.

namespace flounce::editor {

/// Across the model at rest, where that is widest; m.
[[nodiscard]] float model_extent(const Model& model);

/// A sheet, sized to the model, that hangs straight down from a bone by its top edge.
Item add_grid_cloth(Rig& rig, const Model& model, Index bone);

/// How a rig names each of the model's meshes: by its node, where that has a name.
[[nodiscard]] std::vector<std::string> mesh_names(const Model& model);

/// Makes cloth of the meshes of such a name, pinned along their top.
Item add_mesh_cloth(Rig& rig, const Model& model, const std::string& name);

/// Pins a vertex, or frees it. A pin that held other vertices too gives way to one for each of
/// them. False if the cloth has errors.
bool toggle_pin(Cloth& cloth, const Model& model, Index vertex);

/// A pin's position is in the model's axes, so a grid that changes would leave it behind. This
/// moves the strokes, and each pin of one vertex, to where they were on the cloth `before`.
void carry_pins(Cloth& cloth, const Cloth& before, const Model& model);

enum class PinKind : std::uint8_t { side, above, position, bone };

/// Adds a pin of that kind, at the cloth's top.
void add_pin(Cloth& cloth, const Model& model, PinKind kind);

}  // namespace flounce::editor
