#pragma once

#include "bake/allowed_folders.hpp"
#include "bake/glb.hpp"
#include "bake/gltf_uses.hpp"

// Moving a glTF's data into a GLB that has a copy of its JSON. Both functions throw BadFile.
namespace flounce {

/// Embeds the images, and puts one plain pixel in place of each that is held back. Those that the
/// model's own file has in a view stay there, and are added to `uses`.
void copy_images(const GltfDocument& document, const AllowedFolders& folders, GltfUses& uses,
                 Glb& glb, Diagnostics& diagnostics);

/// Joins the bytes that are used into one buffer. An accessor or a view that nothing uses keeps its
/// index and loses its data. It is an error if a forbidden file holds what the model needs.
void copy_buffers(const GltfDocument& document, const AllowedFolders& folders, const GltfUses& uses,
                  Glb& glb, Diagnostics& diagnostics);

}  // namespace flounce
