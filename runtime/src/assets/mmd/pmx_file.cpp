#include <glm/gtc/color_space.hpp>
#include <map>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Only the images that give a colour become textures, not sphere maps or toon ramps.
void add_pmx_materials(const pmx::Document& document, const std::filesystem::path& file,
                       Model& model, Diagnostics& diagnostics) {
  std::map<Index, Index> textures;
  for (const pmx::Material& source : document.materials) {
    const std::string place = indexed("materials", model.materials.size());
    // An image's alpha always counts. An opacity of 0 hides a blush or the like.
    Material& material = model.materials.emplace_back(
        Material{.name = source.name.empty() ? place : source.name,
                 .base_color = glm::convertSRGBToLinear(glm::clamp(source.diffuse, 0.0F, 1.0F)),
                 .blended = true,
                 .double_sided = source.double_sided});
    if (source.texture < document.textures.size()) {
      material.base_color_texture = index_or_add(textures, source.texture, model.textures, [&] {
        return Texture{.file = find_image(file, document.textures[source.texture])};
      });
    } else if (source.texture != no_index) {
      diagnostics.warning(place, in_quotes(material.name) +
                                     " names a texture that is not in the list; it gets none");
    }
  }
}

}  // namespace

bool is_pmx(const std::filesystem::path& file, std::string_view bytes) {
  return bytes.starts_with("PMX ") || lower_case_extension(file) == ".pmx";
}

SourceModel read_pmx(const std::filesystem::path& file, std::string_view bytes,
                     float metres_per_unit, Diagnostics& diagnostics) {
  pmx::Document document = pmx::parse(bytes);
  SourceModel source{.format = "PMX " + document.version,
                     .metres_per_unit = metres_per_unit,
                     .stands_on_floor = true};
  Model& model = source.model;
  const pmx::BoneOrder order = pmx::add_bones(document, model, diagnostics);
  add_pmx_materials(document, file, model, diagnostics);
  for (const pmx::Morph& morph : document.morphs) {
    model.morphs.push_back(
        {morph.name.empty() ? indexed("morphs", model.morphs.size()) : morph.name});
  }
  pmx::flatten_groups(document.morphs, diagnostics);
  pmx::add_meshes(document, order, model, diagnostics);
  model.bone_rules = pmx::make_bone_rules(document, model, order, metres_per_unit, diagnostics);
  if (!document.bodies.empty() || !document.soft_bodies.empty()) {
    source.embedded_physics = "PMX bodies and joints";
    source.embedded_rig =
        pmx::make_rig(document, model, order, metres_per_unit, source.import_warnings);
  }
  return source;
}

}  // namespace flounce
