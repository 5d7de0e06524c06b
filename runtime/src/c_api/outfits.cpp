#include <fmt/core.h>

#include "base/text.hpp"
#include "c_api/handles.hpp"
#include "compile/named_files.hpp"
#include "flounce/input.hpp"
#include "flounce/transfer.hpp"

struct FlounceOutfit {
  flounce::Outfit outfit;
};

namespace flounce::c_api {
namespace {

ModelFile file_of(const FlounceModel& model) {
  return model.file ? *model.file : ModelFile{model.model};
}

/// Without flounce::assets, only a rig tells the roles.
Physique physique_of([[maybe_unused]] const FlounceModel& model, [[maybe_unused]] const Rig& rig) {
  if constexpr (has_assets) {
    return find_physique(file_of(model), rig);
  }
  return {};
}

Outfit to_outfit(const FlounceWear& wear) {
  require_known(wear.flags == 0, "flags", wear.flags);
  Outfit outfit = need(wear.outfit, "an outfit").outfit;
  outfit.name = wear.name != nullptr ? wear.name : outfit.name;
  outfit.bone = or_empty(wear.bone);
  outfit.scale = wear.scale != 0.0F ? wear.scale : 1.0F;
  outfit.offset = twin(wear.offset);
  return outfit;
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_outfit_load(const char* model_file, const char* rig_file,
                                  FlounceOutfit** outfit) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceOutfit*& made = new_handle(outfit, "outfit");
    require_model_or_rig(model_file, rig_file);
    require_assets();
    if constexpr (has_assets) {
      made = new FlounceOutfit{take(load_outfit(path_of(model_file), path_of(rig_file)))};
    }
  });
}

FlounceStatus flounce_outfit_create(const FlounceModel* model, const char* text, size_t length,
                                    const char* rig_file, FlounceOutfit** outfit) {
  return call(__func__, [&] {
    FlounceOutfit*& made = new_handle(outfit, "outfit");
    const FlounceModel& source = need(model, "model");
    const std::span json = need(text, length, "text");
    const std::filesystem::path file = path_of_text(rig_file);
    Result<RigFile> read{RigFile{source.file ? source.file->embedded_rig : Rig()}};
    if (!json.empty()) {
      read = parse_rig({json.data(), json.size()}, to_utf8(file));
      read_hulls(read, file);
    }
    RigFile rig = take(std::move(read));
    const Physique physique = physique_of(source, rig.rig);
    made = new FlounceOutfit{{rig.rig.name, source.model, rig.rig, physique, rig.source}};
  });
}

void flounce_outfit_destroy(FlounceOutfit* outfit) { delete outfit; }

FlounceStatus flounce_blueprint_dress(const FlounceBlueprint* wearer, const FlounceWear* outfits,
                                      size_t outfit_count, FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    const auto& [bare, model] = need(wearer, "wearer");
    std::vector<Outfit> worn;
    worn.reserve(outfit_count);
    for (std::size_t index = 0; index < outfit_count; ++index) {
      worn.push_back(to_outfit(read_struct(outfits, "outfits", index)));
    }
    const Blueprint dressed = take(dress(bare, worn, physique_of(model, bare.rig())));
    ModelFile file = file_of(model);
    file.model = dressed.shared_model();
    made = new FlounceBlueprint{
        dressed,
        {file.model, model.file ? std::make_shared<const ModelFile>(file) : nullptr,
         model.options}};
  });
}

FlounceStatus flounce_blueprint_get_outfits(const FlounceBlueprint* blueprint,
                                            FlounceWornOutfit* outfits, size_t capacity,
                                            size_t* count) {
  return call(__func__, [&] {
    Output{outfits, capacity, count}.convert(
        blueprint_of(blueprint).outfits(), [](const WornOutfit& worn) {
          return FlounceWornOutfit{.first_mesh = worn.first_mesh,
                                   .mesh_count = worn.mesh_count,
                                   .name = worn.name.c_str(),
                                   .bones = worn.bones.data(),
                                   .bone_count = worn.bones.size(),
                                   .morphs = worn.morphs.data(),
                                   .morph_count = worn.morphs.size()};
        });
  });
}

FlounceStatus flounce_blueprint_transfer(const FlounceBlueprint* source, const FlounceModel* model,
                                         FlounceBlueprint** blueprint) {
  return call(__func__, [&] {
    [[maybe_unused]] FlounceBlueprint*& made = new_handle(blueprint, "blueprint");
    [[maybe_unused]] const FlounceBlueprint& from = need(source, "source");
    [[maybe_unused]] FlounceModel target = need(model, "model");
    require_assets();
    if constexpr (has_assets) {
      const TransferredRig carried =
          take(transfer_rig(from.blueprint, file_of(from.model), file_of(target)));
      if (carried.rig.model_scale) {
        refuse(FLOUNCE_BAD_INPUT,
               fmt::format("the model is not in metres; load it with a metres_per_unit of {}",
                           to_text(*carried.rig.model_scale)));
      }
      Result<Blueprint> compiled = compile(carried.rig, target.model);
      for (const std::string& finding : carried.findings) {
        compiled.diagnostics.warning("", finding);
      }
      target.options.humanoid = carried.rig.humanoid;
      made = new FlounceBlueprint{take(std::move(compiled)), target};
    }
  });
}
