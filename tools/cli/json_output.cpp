#include "json_output.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "flounce/skinning.hpp"

namespace flounce::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json bones_json(const Model& model, const std::vector<std::string>& names) {
  std::vector<glm::mat4> matrices(model.bones.size());
  model_matrices(model, rest_pose(model), matrices);
  Json bones = Json::array();
  for (std::size_t i = 0; i < model.bones.size(); ++i) {
    const Bone& bone = model.bones[i];
    const glm::vec3 place = matrices[i][3];
    bones.push_back({{"name", bone.name},
                     {"path", names[i]},
                     {"parent", bone.parent == no_index ? Json() : Json(names[bone.parent])},
                     {"position", {place.x, place.y, place.z}}});
  }
  return bones;
}

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back({{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                    {"file", diagnostic.file},
                    {"line", diagnostic.line},
                    {"path", diagnostic.path},
                    {"message", diagnostic.message}});
  }
  return list;
}

Json embedded_rig_json(const ModelFile& file) {
  if (file.embedded_physics.empty()) {
    return {};
  }
  const Rig& rig = file.embedded_rig;
  return {{"bodies", rig.bodies.size()},
          {"constraints", rig.constraints.size()},
          {"strands", rig.strands.size()},
          {"warnings", diagnostics_json(file.import_warnings)}};
}

Json role_json(const RoleMeasurements& measured, const Avatar& avatar, int copies) {
  Json parts = Json::array();
  for (const PartMeasurements& part : measured.parts) {
    parts.push_back({{"name", part.name},
                     {"kind", kind_name(part.kind)},
                     {"travel", part.travel},
                     {"contactFrames", part.contact_frames},
                     {"deepestContact", part.deepest_contact}});
  }
  return {{"model", avatar.model_path.string()},
          {"rig", text_or_null(avatar.rig_path.string())},
          {"copies", copies},
          {"bodies", avatar.blueprint.bodies().size()},
          {"constraints", avatar.blueprint.constraints().size()},
          {"strands", avatar.blueprint.strands().size()},
          {"tissues", avatar.blueprint.tissues().size()},
          {"cloths", avatar.blueprint.cloths().size()},
          {"steps", measured.steps},
          {"cappedUpdates", measured.capped_updates},
          {"teleports", measured.teleports},
          {"recoveries", measured.recoveries},
          {"lastRecovered", text_or_null(measured.last_recovered)},
          {"jointGap",
           {{"mean", measured.mean_joint_gap},
            {"worst", measured.worst_joint_gap},
            {"worstConstraint", text_or_null(measured.worst_joint)}}},
          {"parts", parts}};
}

Json figures_json(const ClippingFigures& figures) {
  Json json{{"clipping", figures.clipping}, {"fractionOfFrames", figures.fraction},
            {"worst", figures.worst},       {"worstTime", figures.worst_time},
            {"swing", figures.swing},       {"drift", figures.drift},
            {"stretch", figures.stretch}};
  for (const float cut : figures.frames) {
    json["frames"].push_back(std::round(cut * 1e5) / 1e5);
  }
  return json;
}

Json clipping_json(const ClipClipping& measured) {
  Json json{{"duration", measured.seconds}};
  json.update(figures_json(measured.whole));
  json["parts"] = Json::array();
  for (const PartClipping& part : measured.parts) {
    Json own{{"name", part.name}, {"kind", kind_name(part.part.kind)}, {"vertices", part.vertices}};
    own.update(figures_json(part.figures));
    json["parts"].push_back(own);
  }
  return json;
}

Json licence_json(const Licence& licence) {
  Json terms = Json::object();
  for (const auto& [name, value] : licence.terms) {
    terms[name] = value;
  }
  return {{"title", text_or_null(licence.title)},
          {"authors", licence.authors},
          {"terms", terms},
          {"forbidsChanges", licence.forbids_changes},
          {"forbidsSharingChanges", licence.forbids_sharing_changes}};
}

}  // namespace

std::string model_json(const ModelFile& file) {
  const Model& model = *file.model;
  const std::vector<std::string> names = unique_bone_names(model);
  Json meshes = Json::array();
  for (const Mesh& mesh : model.meshes) {
    meshes.push_back(
        {{"name", mesh.name},
         {"node", mesh.node == no_index ? Json() : Json(names[mesh.node])},
         {"material",
          mesh.material == no_index ? Json() : Json(model.materials[mesh.material].name)},
         {"vertices", mesh.positions.size()},
         {"triangles", mesh.triangles.size()},
         {"skinBones", mesh.skin.size()}});
  }
  Json morphs = Json::array();
  for (const Morph& morph : model.morphs) {
    morphs.push_back(morph.name);
  }
  Json clips = Json::array();
  for (const Clip& clip : file.clips) {
    clips.push_back({{"name", clip.name}, {"duration", clip.duration}});
  }
  Json humanoid = Json::object();
  for (const auto& [role, bone] : file.humanoid) {
    humanoid[role] = names[bone];
  }
  return text_of({{"format", file.format},
                  {"metresPerUnit", file.metres_per_unit},
                  {"upAxis", file.up_axis},
                  {"licence", licence_json(file.licence)},
                  {"embeddedPhysics", text_or_null(file.embedded_physics)},
                  {"embeddedRig", embedded_rig_json(file)},
                  {"bones", bones_json(model, names)},
                  {"humanoid", humanoid},
                  {"meshes", meshes},
                  {"morphs", morphs},
                  {"clips", clips}});
}

std::string check_json(const Diagnostics& diagnostics, std::span<const RigClipping> clipping) {
  Json json{{"ok", !diagnostics.has_errors()}, {"diagnostics", diagnostics_json(diagnostics)}};
  for (const auto& [avatar, report] : clipping) {
    Json rig{{"model", avatar->model_path.string()},
             {"rig", text_or_null(avatar->rig_path.string())},
             {"fps", clipping_fps}};
    rig.update(clipping_json(report.all));
    for (const ClipClipping& clip : report.clips) {
      Json own{{"name", clip.name}};
      own.update(clipping_json(clip));
      rig["clips"].push_back(own);
    }
    json["clipping"].push_back(rig);
  }
  return text_of(json);
}

std::string report_json(const Report& report) {
  const Measurements& measured = report.measurements;
  Json characters = Json::array();
  for (std::size_t role = 0; role < measured.roles.size(); ++role) {
    characters.push_back(role_json(measured.roles[role], *report.scene.roles[role].avatar,
                                   report.scene.scene.characters[role].copies));
  }
  Json json = {{"frames", measured.frames},
               {"fps", report.fps},
               {"duration", static_cast<double>(measured.frames) / report.fps},
               {"threads", report.threads},
               {"updateSeconds",
                {{"mean", measured.mean_update_cost}, {"worst", measured.worst_update_cost}}},
               {"characters", characters}};
  if (const std::optional<TraceComparison>& comparison = report.comparison) {
    json["expectation"] = {{"met", !comparison->diagnostics.has_errors()},
                           {"frames", comparison->frames},
                           {"values", comparison->values},
                           {"worst", comparison->worst},
                           {"worstFrame", comparison->worst_frame},
                           {"worstPath", comparison->worst_path}};
  }
  return text_of(json);
}

bool is_report(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  // Not the ordered kind, which copies deep values by recursion as an object grows.
  const nlohmann::json json = nlohmann::json::parse(stream, nullptr, false);
  return json.contains("frames") && json.contains("updateSeconds") && json.contains("characters");
}

}  // namespace flounce::cli
