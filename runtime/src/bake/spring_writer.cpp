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
                           const std::optional<FrozenPose>& frozen) {
  const Result<Blueprint> blueprint = compile(rig, std::move(model));
  if (!blueprint) {
    throw BadFile(to_string(blueprint.diagnostics));
  }
  GltfJson& root = file.glb.root;
  const bool is_version_0 = is_vrm_0(root);
  file.glb.undeclare("VRMC_springBone_extended_collider");
  file.glb.undeclare("VRMC_springBone_limit");
  SpringSource source(file, rig, *blueprint, frozen);
  GltfJson springs =
      is_version_0 ? springs_of_version_0(source, file) : springs_of_version_1(source, file);
  if (is_version_0) {  // A reader would take it first.
    file.glb.undeclare("VRMC_springBone");
    root["extensions"].erase("VRMC_springBone");
  }
  SpringCounts counts{list_in(springs, is_version_0 ? "boneGroups" : "springs").size(),
                      list_in(springs, "colliders").size()};
  if (is_version_0) {  // Its groups hold their colliders.
    for (const GltfJson& group : list_in(springs, "colliderGroups")) {
      counts.colliders += list_in(group, "colliders").size();
    }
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
