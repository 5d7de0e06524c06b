#pragma once

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

/// Whether a buffer only stands for what compressed views decode to, and need not be read.
[[nodiscard]] bool is_meshopt_placeholder(const GltfJson& buffer);

/// Makes plain views of the compressed ones that have no data of their own, in buffers that it
/// adds. `root` and `buffers` are the document's. Gives the bytes that it added. Throws BadFile.
std::size_t decode_meshopt(const GltfDocument& document, GltfJson& root,
                           std::vector<SideFile>& buffers);

}  // namespace flounce
