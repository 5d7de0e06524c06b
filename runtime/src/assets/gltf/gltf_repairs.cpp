#include "assets/gltf/gltf_repairs.hpp"

#include <fmt/core.h>

#include <array>

namespace flounce {
namespace {

template <typename Names>
bool starts_with_any(std::string_view name, const Names& prefixes) {
  return std::ranges::any_of(prefixes, [&](const char* each) { return name.starts_with(each); });
}

void check_version(const GltfJson& asset) {
  const std::string version = lenient(asset, "version", std::string("2.0"));
  const std::string least = lenient(asset, "minVersion", std::string("2.0"));
  const double number = parse_number(version).value_or(2.0);
  if (number >= 3.0 || parse_number(least).value_or(2.0) > 2.0) {
    throw BadFile(fmt::format("it needs glTF {}, and only 2.0 is known",
                              in_quotes(number >= 3.0 ? version : least)));
  }
}

/// Gives the path of the first that it removed, below `holder`; or "".
std::string remove_in(GltfJson& holder) {
  std::string first;
  for (auto member = holder.begin(); holder.is_structured() && member != holder.end();) {
    const std::string step =
        holder.is_array() ? indexed("", member - holder.begin()) : '.' + member.key();
    if (holder.is_object() && *member == -1) {
      first = first.empty() ? step : first;
      member = holder.erase(member);
      continue;
    }
    if (holder.is_array() || step == ".primitives" || step == ".attributes" || step == ".targets") {
      if (const std::string below = remove_in(*member); first.empty() && !below.empty()) {
        first = step + below;
      }
    }
    ++member;
  }
  return first;
}

}  // namespace

void check_requirements(const GltfJson& root, Diagnostics& warnings) {
  // Lights and materials' extras change only the shading, which is the host's.
  constexpr std::array known{"EXT_meshopt_compression", "EXT_texture_webp",
                             "KHR_animation_pointer",   "KHR_draco_mesh_compression",
                             "KHR_lights_punctual",     "KHR_materials_",
                             "KHR_mesh_quantization",   "KHR_meshopt_compression",
                             "KHR_texture_transform",   "KHR_xmp_json_ld",
                             "VRMC_materials_",         "VRMC_node_constraint",
                             "VRMC_springBone",         "VRMC_vrm"};
  constexpr std::array undrawn{"EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds"};
  check_version(object_in(root, "asset"));
  for (const GltfJson& extension : list_in(root, "extensionsRequired")) {
    const std::string name = extension;
    if (starts_with_any(name, undrawn)) {
      warnings.warning(
          "extensionsRequired",
          fmt::format("the images of {} are kept, but the viewer does not draw them", name));
    } else if (!starts_with_any(name, known) && name != "VRM") {
      throw BadFile(fmt::format(
          "it requires the extension {}, which Flounce lacks; export the model without it",
          in_quotes(name)));
    }
  }
}

void remove_unset_indices(GltfJson& root, Diagnostics& warnings) {
  for (const char* list : {"accessors", "meshes", "nodes", "skins", "textures"}) {
    if (const std::string first = root.contains(list) ? remove_in(root[list]) : "";
        !first.empty()) {
      warnings.warning(list + first, "-1 is taken to mean none, here and wherever else it stands");
    }
  }
}

}  // namespace flounce
