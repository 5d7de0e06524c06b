#include "bake/new_materials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bake/images.hpp"
#include "bake/primitives.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

bool is_writable(const std::string& type) {
  return type == "image/png" || type == "image/jpeg" || type == "image/webp";
}

GltfJson texture_of(GltfJson image, Glb& glb) {
  const bool is_webp = image["mimeType"] == "image/webp";
  GltfJson source = {{"source", glb.append("images", std::move(image))}};
  if (!is_webp) {
    return source;
  }
  constexpr const char* extension = "EXT_texture_webp";
  glb.declare(extension);
  glb.root["extensionsRequired"] = GltfJson::array({extension});
  return {{"extensions", {{extension, std::move(source)}}}};
}

/// Empty if it is left out.
std::string read_image(const Texture& texture, const AllowedFolders& folders,
                       Diagnostics& diagnostics) {
  const std::string name =
      "the texture " + (texture.file.empty() ? "inside it" : in_quotes(to_utf8(texture.file)));
  if (texture.bytes.empty() && folders.forbid(texture.file)) {
    warn_held_back(name, folders.explain(texture.file), diagnostics);
    return {};
  }
  try {
    std::optional<std::string> image = as_gltf_image(
        texture.bytes.empty() ? read_bytes(texture.file) : std::string(as_text(texture.bytes)));
    if (!image || !is_writable(media_type(*image))) {
      throw BadFile("it is not PNG, JPEG, WebP, BMP, TGA, GIF, PSD or PNM, or it is damaged");
    }
    return std::move(*image);
  } catch (const BadFile& fault) {
    diagnostics.warning("", fmt::format("{} is left out: {}", name, fault.what()));
    return {};
  }
}

/// As one image, where a file of its own has the alpha.
std::string read_texture(const Texture& texture, const AllowedFolders& folders,
                         Diagnostics& diagnostics) {
  std::string image = read_image(texture, folders, diagnostics);
  const Texture alpha{texture.alpha_file(), texture.alpha_bytes};
  std::error_code ignored;
  const bool has_alpha =
      texture.bytes.empty() ? std::filesystem::exists(alpha.file, ignored) : !alpha.bytes.empty();
  if (image.empty() || !has_alpha) {
    return image;
  }
  return with_alpha(image, read_image(alpha, folders, diagnostics)).value_or(image);
}

/// Areas of an image, in texels.
struct Coverage {
  double clear = 0.0;
  double partial = 0.0;
  double solid = 0.0;
};

/// Samples a triangle about once for each texel. Materials share atlases, so only its own count.
void add_coverage(const AlphaImage& image, const std::array<glm::vec2, 3>& uvs,
                  Coverage& coverage) {
  constexpr int rounding = 8;  // Of 255.
  constexpr float most_steps = 32.0F;
  const glm::vec2 size(image.width, image.height);
  const glm::mat2 edges(uvs[1] - uvs[0], uvs[2] - uvs[0]);
  const float area = std::max(std::abs(glm::determinant(edges)) * size.x * size.y / 2.0F, 1.0F);
  if (!std::isfinite(area)) {
    return;
  }
  const auto steps = static_cast<int>(std::min(std::sqrt(2.0F * area), most_steps));
  for (int across = 0; across < steps; ++across) {
    for (int down = 0; across + down < steps; ++down) {
      const glm::vec2 uv =
          uvs[0] + edges * ((glm::vec2(across, down) + 1.0F / 3.0F) / static_cast<float>(steps));
      const glm::ivec2 texel =
          glm::clamp(glm::ivec2(glm::fract(uv) * size), glm::ivec2(0), glm::ivec2(size) - 1);
      const int alpha = image.alpha[static_cast<std::size_t>(texel.y) * image.width + texel.x];
      double& kind = alpha < rounding ? coverage.clear : coverage.partial;
      (alpha > 255 - rounding ? coverage.solid : kind) += 2.0 * area / (steps * (steps + 1));
    }
  }
}

/// MMD blends everything, in the file's order. glTF's players sort instead, and get a whole figure
/// wrong, so a material is blended only where that shows.
void choose_alpha_mode(const Model& model, Index index, const AlphaImage& image,
                       Material& material) {
  Coverage coverage;
  for (const Mesh& mesh : model.meshes) {
    if (mesh.material == index && !image.alpha.empty() && !mesh.uvs.empty()) {
      for (const glm::uvec3& corners : mesh.triangles) {
        add_coverage(image, {mesh.uvs[corners.x], mesh.uvs[corners.y], mesh.uvs[corners.z]},
                     coverage);
      }
    }
  }
  // The smoothed edges of a cut-out are partial too.
  const double most_partial = coverage.clear > coverage.partial ? 0.15 : 0.02;
  material.blended =
      material.base_color.a < 1.0F || coverage.partial > most_partial * coverage.solid;
  material.alpha_cutoff = coverage.clear > 0.0 ? 0.5F : 0.0F;
}

}  // namespace

void write_materials(FigureFile& file, const Model& model, const AllowedFolders& folders,
                     Diagnostics& diagnostics) {
  std::map<Index, std::vector<Index>> by_texture;
  for (Index index = 0; index < model.materials.size(); ++index) {
    by_texture[model.materials[index].base_color_texture].push_back(index);
  }
  for (const auto& [texture, materials] : by_texture) {
    const std::string image =
        texture == no_index ? "" : read_texture(model.textures[texture], folders, diagnostics);
    GltfJson reference;
    if (!image.empty()) {
      GltfJson entry = {{"bufferView", file.glb.add_view(image)}, {"mimeType", media_type(image)}};
      if (const std::filesystem::path& path = model.textures[texture].file; !path.empty()) {
        entry["name"] = to_utf8(path.stem());
      }
      reference["index"] = file.glb.append("textures", texture_of(std::move(entry), file.glb));
    }
    const AlphaImage alpha = model.materials[materials[0]].mmd ? alpha_of(image) : AlphaImage();
    for (const Index index : materials) {
      Material material = model.materials[index];
      if (material.mmd) {
        choose_alpha_mode(model, index, alpha, material);
      }
      GltfJson& entry = file.glb.root["materials"][index] = describe_material(material);
      if (!reference.is_null()) {
        entry["pbrMetallicRoughness"]["baseColorTexture"] = reference;
      }
    }
  }
}

}  // namespace flounce
