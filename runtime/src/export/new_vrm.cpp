#include "export/new_vrm.hpp"

namespace flounce::exporting {
namespace {

GltfDocument read_back(Glb& glb) { return {SideFiles(MemoryFile()), glb.finish()}; }

/// A VRM has one scene, and no clips.
void leave_out_clips_and_scenes(Glb& glb, Losses& losses) {
  for (const GltfJson& animation : list_in(glb.root, "animations")) {
    losses.add("a VRM has no clips, so they are left out",
               lenient(animation, "name", std::string()));
  }
  glb.root.erase("animations");
  glb.undeclare("KHR_animation_pointer");
  if (list_in(glb.root, "scenes").size() > 1) {
    losses.add("a VRM has one scene, so the others are left out");
    glb.root["scenes"] = GltfJson::array({glb.root["scenes"][whole_in(glb.root, "scene", 0)]});
  }
  glb.root["scene"] = 0;
}

/// Eyes turn by their bones, as far as they can without showing the whites.
GltfJson look_at(const Conversion& conversion, std::span<const BoneFrame> rest) {
  const Humanoid& roles = conversion.roles;
  const BoneFrame& head = rest[roles.at("head")];
  const glm::vec3 between =
      (rest[roles.at("leftEye")].position + rest[roles.at("rightEye")].position) / 2.0F;
  const glm::vec3 offset = glm::conjugate(head.rotation) * (between - head.position);
  GltfJson entry = {{"type", "bone"}, {"offsetFromHeadBone", numbers_of(offset)}};
  for (const char* way : {"HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"}) {
    entry[std::string("rangeMap") + way] = {{"inputMaxValue", 90}, {"outputScale", 10}};
  }
  return entry;
}

}  // namespace

FrozenPose make_vrm(const Conversion& conversion, GltfJson meta) {
  const Model& model = *conversion.source.model;
  FigureFile& file = conversion.file;
  leave_out_clips_and_scenes(file.glb, conversion.losses);
  const GltfDocument before = read_back(file.glb);
  unpack_meshes(before, file.glb, conversion.losses);
  add_toon_shading(model, file.glb, conversion.losses);
  const FrozenPose frozen = freeze_t_pose(conversion, before, plan_hierarchy(conversion));

  GltfJson vrm = {{"specVersion", "1.0"}, {"meta", std::move(meta)}};
  for (const auto& [role, bone] : conversion.roles) {
    vrm["humanoid"]["humanBones"][role]["node"] = file.bone_nodes[bone];
  }
  if (GltfJson expressions = vrm_expressions(conversion.source, file); !expressions.empty()) {
    vrm["expressions"] = std::move(expressions);
  }
  if (conversion.roles.contains("leftEye")) {
    vrm["lookAt"] = look_at(conversion, rest_frames(model));
  }
  file.glb.root["extensions"]["VRMC_vrm"] = std::move(vrm);
  file.glb.declare("VRMC_vrm");

  Diagnostics ignored;  // The first copy has warned of all that this could.
  file.glb = copy_document(read_back(file.glb), AllowedFolders({}, {}), ignored);
  for (const GltfJson& extension : list_in(file.glb.root, "extensionsRequired")) {
    conversion.losses.add("many apps lack an extension that the model still requires", extension);
  }
  return frozen;
}

}  // namespace flounce::exporting
