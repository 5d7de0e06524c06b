#include "assets/gltf/gltf_document.hpp"
#include "flounce/input.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// A bake writes a dressed model anew, so it must know every file that went into it.
void add_source(const std::filesystem::path& path, const ModelFile& source, ModelFile& dressed) {
  std::vector<std::filesystem::path>& files = dressed.side_files;
  files.insert(files.end(), source.side_files.begin(), source.side_files.end());
  using Paths = std::vector<std::filesystem::path>;
  const Paths buffers = reading<Paths>(path, [&](Diagnostics&) {
                          return gltf_buffer_files(path);
                        }).value.value_or(Paths());
  files.insert(files.end(), buffers.begin(), buffers.end());
}

}  // namespace

Result<Avatar> dress(const Avatar& wearer, std::span<const Outfit> outfits) {
  const Avatar& own = wearer.own();
  if (outfits.empty()) {
    return {own};
  }
  Result<Blueprint> blueprint =
      dress(own.blueprint, outfits, find_physique(*own.model_file, own.blueprint.rig()));
  if (!blueprint) {
    return {std::nullopt, std::move(blueprint.diagnostics)};
  }
  ModelFile file = *own.model_file;
  file.model = blueprint->shared_model();
  file.format += " with outfits";
  file.side_files.clear();
  add_source(own.model_path, *own.model_file, file);
  for (const Outfit& outfit : outfits) {
    if (outfit.model_file) {
      add_source(outfit.model_path, *outfit.model_file, file);
      const Licence& own_terms = outfit.model_file->licence;
      std::ranges::copy(own_terms.authors, std::back_inserter(file.licence.authors));
      for (const auto& [name, value] : own_terms.terms) {
        file.licence.terms.push_back({outfit.name + ' ' + name, value});
      }
    }
  }
  Avatar dressed = own;
  dressed.model_file = std::make_shared<const ModelFile>(std::move(file));
  dressed.rig_file.rig = blueprint->rig();
  dressed.blueprint = *blueprint;
  dressed.undressed = wearer.undressed ? wearer.undressed : std::make_shared<const Avatar>(wearer);
  dressed.outfits.assign(outfits.begin(), outfits.end());
  return {std::move(dressed), std::move(blueprint.diagnostics)};
}

}  // namespace flounce
