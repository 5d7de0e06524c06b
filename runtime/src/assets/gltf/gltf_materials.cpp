#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "assets/gltf/gltf_parts.hpp"

namespace flounce {
namespace {

Texture read_image(const GltfDocument& document, const GltfJson& image) {
  const auto holding = [](std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return Texture{.bytes = {bytes.begin(), bytes.end()}};
  };
  if (!image.contains("uri")) {
    return holding(document.view_bytes(image.at("bufferView")));
  }
  const std::string uri = image.at("uri");
  return uri.starts_with("data:") ? holding(decode_data_uri(uri))
                                  : Texture{.file = find_image(document.file(), uri)};
}

class MaterialReader {
 public:
  MaterialReader(const GltfDocument& document, Model& model) : document_(document), model_(model) {}

  Material read(const GltfJson& source) {
    const GltfJson& metallic = object_in(source, "pbrMetallicRoughness");
    const GltfJson& glossy = extension_in(source, "KHR_materials_pbrSpecularGlossiness");
    const std::string mode = lenient(source, "alphaMode", std::string());
    const std::array white{1.0F, 1.0F, 1.0F, 1.0F};
    const GltfJson& texture = metallic.contains("baseColorTexture")
                                  ? object_in(metallic, "baseColorTexture")
                                  : object_in(glossy, "diffuseTexture");
    return {.name = lenient(source, "name", std::string()),
            .base_color = glm::make_vec4(lenient(metallic, "baseColorFactor", white).data()),
            .base_color_texture = texture_for(texture),
            .alpha_cutoff = mode == "MASK" ? lenient(source, "alphaCutoff", 0.5F) : 0.0F,
            .blended = mode == "BLEND",
            .double_sided = lenient(source, "doubleSided", false)};
  }

 private:
  /// Shading is no reason to refuse a model, so a value of the wrong kind takes its default.
  template <typename Value>
  static Value lenient(const GltfJson& object, const char* key, const Value& usual) {
    try {
      return object.value(key, usual);
    } catch (const GltfJson::exception&) {
      return usual;
    }
  }

  Index texture_for(const GltfJson& use) {
    const GltfJson* texture = document_.find("textures", use, "index");
    const GltfJson* image =
        texture != nullptr ? document_.find("images", *texture, "source") : nullptr;
    if (image == nullptr || !(image->contains("uri") || image->contains("bufferView"))) {
      return no_index;
    }
    return index_or_add(textures_, image, model_.textures,
                        [&] { return read_image(document_, *image); });
  }

  const GltfDocument& document_;
  Model& model_;
  std::map<const GltfJson*, Index> textures_;  ///< By image.
};

}  // namespace

void read_gltf_materials(const GltfDocument& document, Model& model) {
  MaterialReader reader(document, model);
  std::map<Index, Index> kept{{no_index, no_index}};
  for (Mesh& mesh : model.meshes) {
    mesh.material = index_or_add(kept, mesh.material, model.materials, [&] {
      return at_place(indexed("materials", mesh.material),
                      [&] { return reader.read(document.entry("materials", mesh.material)); });
    });
  }
}

}  // namespace flounce
