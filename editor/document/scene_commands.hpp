#pragma once

#include <span>

#include "document/item.hpp"
#include "flounce/scene.hpp"

// What can be done to a scene, which must have a character. The path is the first character's.

namespace flounce::editor {

/// Null if there is none.
[[nodiscard]] const Path* path_in(const Scene& scene);

/// Whether the item is the scene's environment, its path or one of that path's points.
[[nodiscard]] bool exists(const Scene& scene, Item item);

/// The JSON path of such an item, or "" for one of the rig's.
[[nodiscard]] std::string scene_path_of(Item item);

/// A set with a name of its own.
void add_particles(Scene& scene, ParticlePreset preset, const ParticleBox& box);

/// A breeze; or above the layers that are there, a copy of the highest.
void add_wind_layer(Scene& scene);

/// A level loop that sets out from `start` along +Z. It takes the place of any keys.
void add_loop(Scene& scene, const glm::dvec3& start, double radius);

/// Makes `position` the point of that index, or the last. With no path yet, it makes one from
/// `start`, in the place of any keys.
Item add_path_point(Scene& scene, Index index, const glm::dvec3& position, const glm::dvec3& start);

/// One more point after the last: straight on, or on a loop halfway to the first.
void extend_path(Scene& scene);

/// Removes the path, or its points, among the items. A path goes with its last point but one.
void remove(Scene& scene, std::span<const Item> items);

}  // namespace flounce::editor
