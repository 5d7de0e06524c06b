#include <map>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "io/source_file.hpp"
#include "model/mmd_colors.hpp"

namespace flounce {
namespace {

void add_pmx_materials(const pmx::Document& document, const SideFiles& files, Model& model,
                       Diagnostics& diagnostics) {
  std::map<Index, Index> textures;
  for (const pmx::Material& source : document.materials) {
    const std::string place = indexed("materials", model.materials.size());
    const std::string name = source.name.empty() ? place : source.name;
    const auto texture_for = [&](Index listed) {
      if (listed < document.textures.size()) {
        return index_or_add(textures, listed, model.textures,
                            [&] { return files.image(document.textures[listed]); });
      }
      if (listed != no_index) {
        diagnostics.warning(
            place, in_quotes(name) + " names a texture that is not in the list; it gets none");
      }
      return no_index;
    };
    // An image's alpha always counts. An opacity of 0 hides a blush or the like.
    Material material{.name = name,
                      .base_color = base_color_of(source.shading.colors),
                      .base_color_texture = texture_for(source.texture),
                      .blended = true,
                      .double_sided = source.double_sided};
    MmdShading& shading = material.mmd.emplace(source.shading);
    shading.sphere_texture = texture_for(shading.sphere_texture);
    shading.toon_texture = texture_for(shading.toon_texture);
    model.materials.push_back(std::move(material));
  }
}

void add_material_morphs(const pmx::Document& document, Model& model, Diagnostics& diagnostics) {
  for (Index morph = 0; morph < document.morphs.size(); ++morph) {
    bool lost = false;
    for (MaterialMorph change : document.morphs[morph].materials) {
      change.morph = morph;
      if (change.material == no_index || change.material < model.materials.size()) {
        model.material_morphs.push_back(change);
      } else {
        lost = true;
      }
    }
    if (lost) {
      pmx::warn_of(diagnostics, "morphs", morph, document.morphs[morph].name,
                   "changes a material that does not exist; that part is left out");
    }
  }
}

bool is_pmd(const std::filesystem::path& file, std::string_view bytes) {
  return bytes.starts_with("Pmd") ||
         (!bytes.starts_with("PMX") && lower_case_extension(file) == ".pmd");
}

}  // namespace

bool is_mmd_model(const std::filesystem::path& file, std::string_view bytes) {
  return bytes.starts_with("PMX") || lower_case_extension(file) == ".pmx" || is_pmd(file, bytes);
}

SourceModel read_mmd_model(const SideFiles& files, std::string_view bytes, float metres_per_unit,
                           Diagnostics& diagnostics) {
  pmx::Document document = is_pmd(files.owner(), bytes) ? pmx::parse_pmd(bytes) : pmx::parse(bytes);
  SourceModel source{.format = document.format,
                     .metres_per_unit = metres_per_unit,
                     .stands_on_floor = true,
                     .licence = {.title = document.name}};
  if (!document.comment.empty()) {
    source.licence.terms.push_back({"comment", document.comment});
  }
  Model& model = source.model;
  const pmx::BoneOrder order = pmx::add_bones(document, model, diagnostics);
  add_pmx_materials(document, files, model, diagnostics);
  for (const pmx::Morph& morph : document.morphs) {
    model.morphs.push_back(
        {morph.name.empty() ? indexed("morphs", model.morphs.size()) : morph.name});
  }
  pmx::flatten_groups(document.morphs, diagnostics);
  add_material_morphs(document, model, diagnostics);
  pmx::add_meshes(document, order, model, diagnostics);
  model.bone_rules = pmx::make_bone_rules(document, model, order, metres_per_unit, diagnostics);
  if (!document.bodies.empty() || !document.soft_bodies.empty()) {
    source.embedded_physics = document.format.substr(0, 3) + " bodies and joints";
    source.embedded_rig =
        pmx::make_rig(document, model, order, metres_per_unit, source.import_warnings);
  }
  return source;
}

}  // namespace flounce
