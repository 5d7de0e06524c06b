#include "bake/spring_writer.hpp"

#include "bake/spring_source.hpp"

namespace flounce {

bool is_vrm_0(const GltfJson& root) {
  return extension_in(root, "VRMC_vrm").empty() && !extension_in(root, "VRM").empty();
}

GltfJson::json_pointer springs_place(const GltfJson& root) {
  return GltfJson::json_pointer(is_vrm_0(root) ? "/extensions/VRM/secondaryAnimation"
                                               : "/extensions/VRMC_springBone");
}

SpringCounts write_springs(FigureFile& file, const Rig& rig, std::shared_ptr<const Model> model,
                           const std::optional<Restanding>& restanding) {
  const Result<Blueprint> blueprint = compile(rig, std::move(model));
  if (!blueprint) {
    throw BadFile(to_string(blueprint.diagnostics));
  }
  GltfJson& root = file.glb.root;
  for (const char* extension :
       {"VRMC_springBone", "VRMC_springBone_extended_collider", "VRMC_springBone_limit"}) {
    if (is_vrm_0(root) || extension != std::string_view("VRMC_springBone")) {
      file.glb.undeclare(extension);
    }
  }
  SpringSource source(file, rig, *blueprint, restanding);
  GltfJson springs =
      is_vrm_0(root) ? springs_of_version_0(source, file) : springs_of_version_1(source, file);
  SpringCounts counts{list_in(springs, is_vrm_0(root) ? "boneGroups" : "springs").size(),
                      list_in(springs, "colliders").size()};
  for (const GltfJson& group : list_in(springs, "colliderGroups")) {
    counts.colliders += is_vrm_0(root) ? list_in(group, "colliders").size() : 0;
  }
  if (is_vrm_0(root)) {
    root["extensions"].erase("VRMC_springBone");  // A reader would take it first.
  }
  GltfJson& place = root[springs_place(root)];
  for (const char* key : {"extensions", "extras"}) {
    if (place.contains(key)) {
      springs[key] = place[key];
    }
  }
  place = std::move(springs);
  return counts;
}

}  // namespace flounce
