#include "assets/gltf/gltf_textures.hpp"

#include <fmt/core.h>

namespace flounce {

Texture GltfTextures::read_image(const GltfJson& image) const {
  if (!image.contains("uri")) {
    return {.bytes = to_bytes(document_.view_bytes(image.at("bufferView")))};
  }
  const std::string uri = image.at("uri");
  return uri.starts_with("data:") ? Texture{.bytes = to_bytes(decode_data_uri(uri))}
                                  : document_.files().image(uri);
}

Index GltfTextures::find(const GltfJson& holder, const char* key) {
  const GltfJson* texture = document_.find("textures", holder, key);
  if (texture == nullptr) {
    return no_index;
  }
  // Its own source is a PNG or a JPEG, which any host can draw.
  const GltfJson* image = document_.find("images", *texture, "source");
  for (const GltfJson& extension : object_in(*texture, "extensions")) {
    image = image != nullptr ? image : document_.find("images", extension, "source");
  }
  const auto [known, is_new] = by_image_.try_emplace(image != nullptr ? image : texture, no_index);
  try {
    if (is_new && image == nullptr) {
      throw BadFile("it names no image");
    }
    if (is_new) {
      model_.textures.push_back(at_place("its image", [&] { return read_image(*image); }));
      known->second = static_cast<Index>(model_.textures.size() - 1);
    }
  } catch (const BadFile& fault) {
    diagnostics_.warning(indexed("textures", document_.index_into("textures", holder[key])),
                         fmt::format("{}; its materials are plain", fault.what()));
  }
  return known->second;
}

}  // namespace flounce
