#include "viewport/clicks.hpp"

#include "document/cloth_commands.hpp"
#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "document/scene_commands.hpp"
#include "session/gizmo.hpp"
#include "session/picking.hpp"
#include "session/session.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {
namespace {

std::optional<Item> item_under(const Workspace& workspace, const ViewOptions& shown,
                               const Camera& camera, const glm::dvec2& pixel) {
  const Stage& stage = workspace.session().stage();
  if (const std::optional<Index> point = pick_path_point(stage, camera, pixel);
      point && shown.paths && workspace.has({ItemKind::path_point, *point})) {
    return Item{ItemKind::path_point, *point};
  }
  const std::optional<Pick> picked = pick(stage, shown, camera, pixel);
  if (!picked) {
    return std::nullopt;
  }
  return picked->part ? item_of(workspace.rig(), workspace.character().blueprint(), *picked->part)
                      : Item{ItemKind::bone, picked->bone};
}

/// Under the pixel, at the height of `beside`; or at its depth, where that level is seen edge on.
glm::dvec3 level_with(const glm::dvec3& beside, const Camera& camera, const glm::dvec2& pixel) {
  constexpr double least_slope = 0.05;
  const Ray ray = camera.ray(pixel);
  const double rise = beside.y - ray.origin.y;
  return std::abs(ray.direction.y) > least_slope && rise * ray.direction.y > 0.0
             ? ray.origin + ray.direction * (rise / ray.direction.y)
             : across_view(camera, beside, pixel);
}

}  // namespace

void select_at(Workspace& workspace, const ViewOptions& shown, const Camera& camera,
               const glm::dvec2& pixel, bool extend) {
  std::vector<Item> items = extend ? workspace.selection() : std::vector<Item>();
  if (const std::optional<Item> item = item_under(workspace, shown, camera, pixel);
      item && std::erase(items, *item) == 0) {
    items.push_back(*item);
  }
  workspace.select(std::move(items));
}

bool add_tissue_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel) {
  const std::optional<SkinHit> hit = hit_skin(workspace.session().stage(), camera.ray(pixel));
  if (!hit) {
    return false;
  }
  // A patch a few times the size of the poking ball suits a figure of any size.
  const double radius =
      2.5 * workspace.session().playback().poke_radius() /
      std::abs(workspace.session().stage().scene().scene.characters.front().scale.y);
  Item added;
  workspace.edit("Add tissue", [&](Rig& rig) {
    added = add_tissue(rig, workspace.model(), hit->bone, hit->position_in_bone,
                       static_cast<float>(radius));
  });
  workspace.select({added});
  return true;
}

bool toggle_pin_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel) {
  const std::optional<ClothVertex> picked =
      pick_cloth_vertex(workspace.session().stage(), camera, pixel);
  if (!picked) {
    return false;
  }
  const std::optional<Item> cloth =
      item_of(workspace.rig(), workspace.character().blueprint(), {PartKind::cloth, picked->cloth});
  if (!cloth) {
    return false;
  }
  workspace.edit("Pin or free a vertex",
                 [&, index = cloth->index, vertex = picked->vertex](Rig& rig) {
                   toggle_pin(rig.cloths[index], workspace.model(), vertex);
                 });
  workspace.select({*cloth});
  return true;
}

void add_path_point_at(Workspace& workspace, const Camera& camera, const glm::dvec2& pixel) {
  const Stage& stage = workspace.session().stage();
  const glm::dvec3 root = stage.input(0).root.position;
  Index index = no_index;
  glm::dvec3 position = level_with(root, camera, pixel);
  if (const std::optional<double> progress = pick_path_curve(stage, camera, pixel)) {
    index = static_cast<Index>(*progress) + 1;
    position = stage.route(0)->at_progress(*progress).position;
  } else if (const Path* path = path_in(workspace.scene());
             path != nullptr && !path->points.empty()) {
    const std::vector<Item>& selection = workspace.selection();
    index = !selection.empty() && selection.back().kind == ItemKind::path_point
                ? selection.back().index + 1
                : static_cast<Index>(path->points.size());
    position = level_with(path->points[index - 1].position, camera, pixel);
  }
  Item added;
  workspace.edit_scene("Add path point",
                       [&](Scene& scene) { added = add_path_point(scene, index, position, root); });
  workspace.select({added});
}

}  // namespace flounce::editor
