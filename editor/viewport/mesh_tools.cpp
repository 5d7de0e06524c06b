#include "viewport/mesh_tools.hpp"

#include "document/lookup.hpp"
#include "flounce/files.hpp"
#include "renderer/palette.hpp"
#include "session/session.hpp"
#include "session/surface_hits.hpp"
#include "session/world_pose.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

void MeshTools::forget() {
  aim_.reset();
  garments_.reset();
  locks_.reset();
}

MeshTools::Aim& MeshTools::aim(const Ray& ray) {
  if (aim_ && aim_->ray.origin == ray.origin && aim_->ray.direction == ray.direction) {
    return *aim_;
  }
  Session& session = workspace_.session();
  Aim& fresh = aim_.emplace(Aim{ray});
  const std::optional<SkinHit> skin = hit_skin(session.stage(), ray);
  if (const std::optional<ClothHit> cloth = hit_cloth(session.stage(), ray, skin)) {
    fresh.cloth = cloth->cloth;
  } else if (skin &&
             skin->triangle.mesh < session.avatar().own().model_file->model->meshes.size()) {
    fresh.triangle = skin->triangle;  // Any later mesh is an outfit's.
  }
  return fresh;
}

const FoundGarment* MeshTools::garment_at(const Ray& ray) {
  Aim& at = aim(ray);
  if (at.triangle && !at.garment) {
    if (!garments_) {
      garments_ = std::make_unique<GarmentFinder>(*workspace_.session().avatar().own().model_file,
                                                  workspace_.rig());
    }
    at.garment = garments_->find(*at.triangle);
  }
  return at.garment.value_or(nullptr);
}

const RigidLock* MeshTools::lock_at(const Ray& ray) {
  Aim& at = aim(ray);
  if (at.triangle && !at.lock) {
    if (!locks_) {
      locks_ = std::make_unique<LockFinder>(*workspace_.session().avatar().own().model_file,
                                            workspace_.rig());
    }
    at.lock = locks_->find(*at.triangle);
  }
  return at.lock.value_or(nullptr);
}

void MeshTools::light(std::span<const MeshTriangle> triangles, Marks& marks) const {
  const glm::vec4 color(glm::vec3(palette::selected), 0.5F);
  const Stage& stage = workspace_.session().stage();
  const WorldPose pose(stage);
  std::vector<glm::vec3> skin;
  Index skinned = no_index;
  for (const auto& [index, triangle] : triangles) {
    const Mesh& mesh = workspace_.model().meshes[index];
    if (std::exchange(skinned, index) != index) {
      skin.resize(mesh.positions.size());
      skin_mesh(mesh, {pose.in_model(), stage.input(0).morph_weights}, skin);
    }
    const auto corner = [&, &corners = mesh.triangles[triangle]](int which) {
      return glm::dvec3(pose.to_world() * glm::dvec4(skin[corners[which]], 1.0));
    };
    marks.tints.push_back({{corner(0), corner(1), corner(2)}, {color, color, color}});
  }
}

void MeshTools::light_garment(const Ray& ray, Marks& marks) {
  if (const FoundGarment* garment = garment_at(ray)) {
    light(garment->triangles, marks);
  }
}

std::string MeshTools::make_cloth(const Ray& ray) {
  if (const Index cloth = aim(ray).cloth; cloth != no_index) {
    if (const std::optional<Item> item = item_of(
            workspace_.rig(), workspace_.character().blueprint(), {PartKind::cloth, cloth})) {
      workspace_.select({*item});
    }
    return "That is cloth already. Press V to paint it.";
  }
  const FoundGarment* garment = garment_at(ray);
  if (garment == nullptr) {
    return "There is no garment there. What a click would take lights up.";
  }
  const AutoRig made = garments_->make_cloth(*garment);
  workspace_.select({});  // It may hold a strand that goes.
  workspace_.edit("Make cloth", [&](Rig& rig) { rig = made.rig; });
  workspace_.select({{ItemKind::cloth, count_of(made.rig, ItemKind::cloth) - 1}});
  std::string news = "Made the cloth \"" + made.rig.cloths.back().name + "\".";
  for (const std::string& finding : made.findings) {
    news += ' ' + finding;
  }
  return news;
}

void MeshTools::light_lock(const Ray& ray, Marks& marks) {
  const RigidLock* lock = lock_at(ray);
  if (lock == nullptr) {
    return;
  }
  light(lock->triangles, marks);
  const Model& model = workspace_.model();
  const WorldPose pose(workspace_.session().stage());
  std::vector<glm::mat4> rest(model.bones.size());
  model_matrices(model, rest_pose(model), rest);
  const glm::dmat4 to_world =
      pose.to_world() * glm::dmat4(pose.in_model()[lock->bone] * glm::inverse(rest[lock->bone]));
  for (const glm::vec3& joint : lock->joints) {
    const glm::dvec3 place(to_world * glm::dvec4(joint, 1.0));
    if (&joint != lock->joints.data()) {
      marks.lines.push_back({marks.dots.back().position, place, palette::bone, 1.8F});
    }
    marks.dots.push_back({place, palette::bone, 5.0F});
  }
}

std::string MeshTools::add_bones(const Ray& ray) {
  const RigidLock* lock = lock_at(ray);
  if (lock == nullptr) {
    return "Nothing there hangs rigid from one bone. What has bones already needs only a strand.";
  }
  const std::string count = std::to_string(lock->joints.size());
  Result<ModelWithBones> made =
      flounce::add_bones(workspace_.session().avatar().own(), workspace_.rig(), *lock);
  const Result<Work> next =
      made ? workspace_.document().with_model(made->rig, made->extension, made->bytes)
           : Result<Work>{std::nullopt, made.diagnostics};
  if (!next) {
    return "No bones were added. " + to_string(next.diagnostics);
  }
  workspace_.select({});  // The copy may number its bones anew.
  workspace_.edit_work("Add bones", [&](Work& work) { work = *next; });
  const std::filesystem::path copy = workspace_.document().model_file();
  if (workspace_.session().avatar().own().model_path != copy) {
    const std::string cause = to_string(workspace_.problems());
    workspace_.undo();
    return "No bones were added. " + cause;
  }
  workspace_.select({{ItemKind::strand, count_of(next->rig, ItemKind::strand) - 1}});
  std::string news = "Added " + count + " bones in " + path_from(copy, copy) +
                     ", a copy of the model, which is kept if you save.";
  for (const Diagnostic& warning : made.diagnostics) {
    news += " Note: " + warning.message + '.';
  }
  return news;
}

}  // namespace flounce::editor
