#include <fmt/core.h>

#include <algorithm>

#include "bake/images.hpp"
#include "bake/original_parts.hpp"

namespace flounce {
namespace {

/// A PNG of one pixel that changes nothing: flat as a normal map, black as a glow, or else white.
std::string neutral_image(const GltfDocument& document, const GltfJson& image) {
  const auto serves_as = [&](const char* slot) {
    return std::ranges::any_of(list_in(document.root(), "materials"), [&](const GltfJson& each) {
      const GltfJson* texture = document.find("textures", object_in(each, slot), "index");
      return texture != nullptr && document.find("images", *texture, "source") == &image;
    });
  };
  const std::string start =
      "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nG";
  if (serves_as("normalTexture")) {
    return start + "NoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC";
  }
  return start + (serves_as("emissiveTexture") ? "NgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC"
                                               : "P4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC");
}

/// A link to a missing image, without the folders of the machine that wrote it.
std::string portable_link(const std::string& uri) {
  const std::string path = decode_uri(uri);
  const bool has_drive = path.size() > 1 && path[1] == ':';
  if (!has_drive && !path.starts_with("file:") && path.find_first_of("/\\") != 0) {
    return uri;
  }
  return uri.substr(uri.find_last_of("/\\") + 1);
}

class ImageCopier {
 public:
  ImageCopier(const GltfDocument& document, const AllowedFolders& folders, GltfUses& uses, Glb& glb,
              Diagnostics& diagnostics)
      : document_(document), folders_(folders), uses_(uses), glb_(glb), diagnostics_(diagnostics) {}

  void copy(std::size_t index) {
    const GltfJson& image = document_.entry("images", index);
    if (image.contains("uri")) {
      copy_from_uri(index, image.at("uri"));
    } else if (image.contains("bufferView")) {
      copy_from_view(index, document_.index_into("bufferViews", image.at("bufferView")));
    }
  }

 private:
  void copy_from_uri(std::size_t index, const std::string& uri) {
    const bool is_inside = uri.starts_with("data:");
    const SideFiles& files = document_.files();
    const std::filesystem::path file =
        is_inside || !files.is_on_disk() ? "" : files.image(uri).file;
    if (!file.empty() && hold_back(index, in_quotes(uri), file)) {
      return;
    }
    try {
      embed(index, is_inside ? decode_data_uri(uri)
                             : (file.empty() ? files.read(uri).bytes : read_bytes(file)));
    } catch (const BadFile& fault) {
      glb_.root["images"][index]["uri"] = is_inside ? uri : portable_link(uri);
      diagnostics_.warning(
          indexed("images", index),
          (is_inside ? "it stays a data URI: " : in_quotes(uri) + " stays outside the output: ") +
              fault.what());
    }
  }

  void copy_from_view(std::size_t index, std::size_t view) {
    const std::size_t buffer =
        document_.index_into("buffers", document_.entry("bufferViews", view).at("buffer"));
    const std::filesystem::path& file = document_.buffers()[buffer].file;
    if (file.empty()) {
      uses_.whole_views[view] = GltfUse::certain;
      return;
    }
    const std::string name = "in " + in_quotes(document_.entry("buffers", buffer).value("uri", ""));
    if (hold_back(index, name, file)) {
      return;
    }
    try {
      embed(index, std::string(document_.view_bytes(view)));
    } catch (const BadFile& fault) {
      neutralise(index);
      diagnostics_.warning(indexed("images", index),
                           fmt::format("the image {} is left out: {}", name, fault.what()));
    }
  }

  /// False if the file may be copied.
  bool hold_back(std::size_t index, const std::string& name, const std::filesystem::path& file) {
    std::error_code absent;
    std::string cause;
    if (folders_.forbid(file)) {
      cause = folders_.explain(file);
    } else if (uses_.images[index] == GltfUse::none && exists(file, absent) &&
               !folders_.were_given_for(file)) {
      cause = "nothing in the model uses it; to copy it, allow its folder";
    } else {
      return false;
    }
    neutralise(index);
    warn_held_back("the image " + name, cause, diagnostics_);
    return true;
  }

  void embed(std::size_t index, std::string_view bytes) {
    const std::optional<std::string> picture = as_gltf_image(bytes);
    if (!picture) {
      throw BadFile("it is of no kind that glTF holds, or it is damaged");
    }
    const std::size_t view = glb_.add_view(*picture);
    GltfJson& image = glb_.root["images"][index];
    image.update({{"mimeType", media_type(*picture)}, {"bufferView", view}});
    image.erase("uri");
  }

  /// The entry stays, since extensions refer to images by index.
  void neutralise(std::size_t index) {
    GltfJson& image = glb_.root["images"][index];
    image.update({{"mimeType", "image/png"},
                  {"uri", neutral_image(document_, document_.entry("images", index))}});
    image.erase("bufferView");
  }

  const GltfDocument& document_;
  const AllowedFolders& folders_;
  GltfUses& uses_;
  Glb& glb_;
  Diagnostics& diagnostics_;
};

}  // namespace

void copy_images(const GltfDocument& document, const AllowedFolders& folders, GltfUses& uses,
                 Glb& glb, Diagnostics& diagnostics) {
  ImageCopier copier(document, folders, uses, glb, diagnostics);
  for (std::size_t index = 0; index < uses.images.size(); ++index) {
    at_place(indexed("images", index), [&] { copier.copy(index); });
  }
}

}  // namespace flounce
