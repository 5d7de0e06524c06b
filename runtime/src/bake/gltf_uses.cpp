#include "bake/gltf_uses.hpp"

#include <algorithm>
#include <array>

namespace flounce {
namespace {

void mark_use(std::vector<GltfUse>& list, const GltfJson& index, GltfUse use) {
  if (const std::optional<std::size_t> place = index_below(index, list.size())) {
    list[*place] = std::max(list[*place], use);
  }
}

void mark_member(std::vector<GltfUse>& list, const GltfJson& holder, const char* key) {
  if (holder.contains(key)) {
    mark_use(list, holder[key], GltfUse::certain);
  }
}

void mark_each(std::vector<GltfUse>& list, const GltfJson& indices) {
  for (const GltfJson& index : indices) {
    mark_use(list, index, GltfUse::certain);
  }
}

/// Whether find_uses knows each accessor, view and image that the extension can refer to.
bool is_known_extension(std::string_view name) {
  constexpr std::array prefixes{"VRM",
                                "KHR_animation_pointer",
                                "KHR_draco_mesh_compression",
                                "KHR_lights_punctual",
                                "KHR_materials_",
                                "KHR_meshopt_compression",
                                "KHR_texture_",
                                "EXT_mesh_gpu_instancing",
                                "EXT_meshopt_compression",
                                "EXT_texture_"};
  return std::ranges::any_of(prefixes, [&](const char* each) { return name.starts_with(each); });
}

/// Keeps whatever a number in an unknown part could be the index of, as a conservative garbage
/// collector does.
void mark_possible_uses(const GltfJson& value, bool is_unknown, GltfUses& uses) {
  if (!value.is_structured()) {
    if (is_unknown) {
      for (std::vector<GltfUse>* list : {&uses.accessors, &uses.images, &uses.whole_views}) {
        mark_use(*list, value, GltfUse::possible);
      }
    }
    return;
  }
  for (const auto& [key, member] : value.items()) {
    if (key != "extensions") {
      mark_possible_uses(member, is_unknown || key == "extras", uses);
      continue;
    }
    for (const auto& [name, extension] : member.items()) {
      mark_possible_uses(extension, is_unknown || !is_known_extension(name), uses);
    }
  }
}

void mark_meshes(const GltfJson& root, GltfUses& uses) {
  for (const GltfJson& mesh : list_in(root, "meshes")) {
    for (const GltfJson& primitive : list_in(mesh, "primitives")) {
      mark_each(uses.accessors, object_in(primitive, "attributes"));
      mark_member(uses.accessors, primitive, "indices");
      for (const GltfJson& target : list_in(primitive, "targets")) {
        mark_each(uses.accessors, target);
      }
      mark_member(uses.whole_views, extension_in(primitive, "KHR_draco_mesh_compression"),
                  "bufferView");
    }
  }
  for (const GltfJson& skin : list_in(root, "skins")) {
    mark_member(uses.accessors, skin, "inverseBindMatrices");
  }
  for (const GltfJson& node : list_in(root, "nodes")) {
    mark_each(uses.accessors,
              object_in(extension_in(node, "EXT_mesh_gpu_instancing"), "attributes"));
  }
}

void mark_images(const GltfJson& root, GltfUses& uses) {
  for (const GltfJson& texture : list_in(root, "textures")) {
    mark_member(uses.images, texture, "source");
    for (const GltfJson& other_format : object_in(texture, "extensions")) {
      mark_member(uses.images, other_format, "source");
    }
  }
  mark_member(uses.images, object_in(extension_in(root, "VRMC_vrm"), "meta"), "thumbnailImage");
}

}  // namespace

GltfUses find_uses(const GltfJson& root) {
  const auto unused = [&](const char* list) {
    return std::vector(list_in(root, list).size(), GltfUse::none);
  };
  GltfUses uses{unused("accessors"), unused("images"), unused("bufferViews")};
  mark_meshes(root, uses);
  mark_images(root, uses);
  for (const GltfJson& animation : list_in(root, "animations")) {
    for (const GltfJson& sampler : list_in(animation, "samplers")) {
      mark_member(uses.accessors, sampler, "input");
      mark_member(uses.accessors, sampler, "output");
    }
  }
  mark_possible_uses(root, false, uses);
  return uses;
}

}  // namespace flounce
