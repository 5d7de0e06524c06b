#include <algorithm>

#include "assets/fbx/fbx_parts.hpp"
#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// The texture on the first of these properties that has one. Of layers, it is the lowest.
const FbxObject* texture_on(const FbxObject& material,
                            std::initializer_list<std::string_view> properties) {
  for (const std::string_view property : properties) {
    const auto link = std::ranges::find(material.links, property, &FbxObject::Link::property);
    if (link != material.links.end()) {
      const std::vector<const FbxObject*> layers = link->source->sources("Texture");
      return link->source->record.name == "LayeredTexture" && !layers.empty() ? layers[0]
                                                                              : link->source;
    }
  }
  return nullptr;
}

std::string_view image_name(const FbxObject* texture) {
  if (texture == nullptr) {
    return {};
  }
  const std::string_view relative = texture->record["RelativeFilename"].value().text;
  return relative.empty() ? texture->record["FileName"].value().text : relative;
}

const FbxObject* color_texture(const FbxObject& material) {
  return texture_on(material,
                    {"Maya|baseColor", "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map",
                     "3dsMax|main|base_color_map", "DiffuseColor"});
}

Material read_colors(const FbxObject& source) {
  const glm::dvec3 clear =
      source.vector("TransparentColor") * source.number("TransparencyFactor", 1.0);
  const double opacity = source.number("Opacity", 1.0 - (clear.r + clear.g + clear.b) / 3.0);
  // Exporters disagree on which end is opaque, and nobody means a mesh to be invisible.
  const bool see_through = opacity > 0.0 && opacity < 1.0;
  const std::string_view image = image_name(color_texture(source));
  // An image takes the place of the colour.
  const glm::dvec3 color =
      image.empty() ? source.vector("DiffuseColor", 1.0) * source.number("DiffuseFactor", 1.0)
                    : glm::dvec3(1.0);
  const std::string_view alpha_image =
      image_name(texture_on(source, {"TransparentColor", "TransparencyFactor"}));
  return {.name = source.name,
          .base_color = glm::dvec4(glm::clamp(color, 0.0, 1.0), see_through ? opacity : 1.0),
          .blended = see_through || (!image.empty() && alpha_image == image)};
}

}  // namespace

// Of the Video objects that name one file, only one holds its bytes.
FbxMaterials::FbxMaterials(const FbxDocument& document, const SideFiles& files, Model& model)
    : document_(document), files_(files), model_(model) {
  for (const FbxObject* video : document.all("Video")) {
    if (const FbxRecord& content = video->record["Content"]; !content.value().text.empty()) {
      embedded_.try_emplace(image_name(video), &content);
    }
  }
}

Texture FbxMaterials::read_image(const FbxObject& texture) const {
  const std::vector<const FbxObject*> videos = texture.sources("Video");
  for (const FbxObject* named : {&texture, videos.empty() ? &texture : videos[0]}) {
    if (const auto content = embedded_.find(image_name(named)); content != embedded_.end()) {
      std::string bytes;
      for (const FbxValue& piece : content->second->values) {
        bytes += document_.is_binary() ? std::string(piece.text) : decode_base64(piece.text);
      }
      return {.bytes = to_bytes(bytes)};
    }
  }
  return files_.image(valid_utf8(image_name(&texture)));
}

Index FbxMaterials::add(const FbxObject& material) {
  return index_or_add(materials_, &material, model_.materials, [&] {
    Material made = read_colors(material);
    const FbxObject* texture = color_texture(material);
    if (const std::string_view image = image_name(texture); !image.empty()) {
      made.base_color_texture =
          index_or_add(textures_, image, model_.textures, [&] { return read_image(*texture); });
    }
    return made;
  });
}

std::string_view FbxMaterials::uv_set_of(const FbxObject& material) {
  const FbxObject* texture = color_texture(material);
  return texture != nullptr ? texture->text("UVSet") : "";
}

}  // namespace flounce
