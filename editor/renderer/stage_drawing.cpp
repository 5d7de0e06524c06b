#include "renderer/stage_drawing.hpp"

#include <algorithm>

#include "renderer/palette.hpp"
#include "renderer/particle_batches.hpp"
#include "renderer/path_marks.hpp"
#include "renderer/rig_marks.hpp"
#include "renderer/smooth_normals.hpp"

namespace flounce::editor {
namespace {

/// Every character is given the same props, so the first speaks for all.
void add_props(const Stage& stage, DrawList& list) {
  const Scene& scene = stage.scene().scene;
  if (scene.props.empty() || stage.characters().empty()) {
    return;
  }
  std::vector<DebugTriangle> faces;
  stage.characters().front().debug_triangles(faces);
  for (Index prop = 0; prop < scene.props.size(); ++prop) {
    Marks& marks = scene.props[prop].name == poking_ball_name ? list.poking_ball : list.in_scene;
    const std::size_t first = marks.triangles.size();
    for (const DebugTriangle& face : faces) {
      if (face.part == Part{PartKind::prop, prop}) {
        marks.triangles.push_back({face.corners, palette::prop});
      }
    }
    smooth_normals(std::span(marks.triangles).subspan(first));
  }
}

/// Nodes that stand alone are left out, unless all do: they are the file's lamps and cameras.
void add_bone_points(const Character& character, std::vector<glm::dvec3>& points) {
  const std::vector<Bone>& bones = character.blueprint().model().bones;
  const std::vector<glm::dvec3> places = bone_places(character);
  const std::size_t before = points.size();
  for (Index bone = 0; bone < bones.size(); ++bone) {
    if (bones[bone].parent != no_index) {
      points.insert(points.end(), {places[bone], places[bones[bone].parent]});
    }
  }
  if (points.size() == before) {
    points.insert(points.end(), places.begin(), places.end());
  }
}

void add_skin_points(const Character& character, std::vector<glm::dvec3>& points) {
  const Model& model = character.blueprint().model();
  const glm::dmat4 to_world = to_matrix(character.root(), character.scale());
  std::vector<glm::vec3> skin;
  const std::vector<bool> replaced = meshes_under_cloth(character.blueprint());
  for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
    if (replaced[mesh]) {
      continue;
    }
    skin.resize(model.meshes[mesh].positions.size());
    character.write_vertices(mesh, skin);
    for (const glm::vec3& point : skin) {
      points.emplace_back(to_world * glm::dvec4(point, 1.0));
    }
  }
}

}  // namespace

void StageDrawing::add_figures(const Stage& stage, Index character, bool with_ghost) {
  const Character& shown = stage.characters()[character];
  const FrameInput& input = stage.input(character);
  const ModelFile& file = *stage.scene().roles[stage.role_of(character)].avatar->model_file;
  Figure figure{.model = file.model,
                .to_world = to_matrix(input.root, shown.scale()),
                .pose = shown.pose(),
                .morph_weights = input.morph_weights,
                .tissue = &shown,
                .cloths = cloths_of(shown, character),
                .metres_per_unit = file.metres_per_unit};
  list_.figures.push_back(figure);
  if (with_ghost) {
    std::vector<Transform>& pose = ghost_poses_[character];
    pose.assign(input.pose.begin(), input.pose.end());
    for (Index bone = 0; bone < pose.size(); ++bone) {
      pose[bone].scale *= shown.bone_scale(bone);
    }
    figure.pose = pose;
    figure.tissue = nullptr;
    figure.ghost = true;
    // The model's own mesh is what the animation alone makes of a cloth, but a grid has none.
    figure.cloths.clear();
    const Blueprint& blueprint = shown.blueprint();
    for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
      if (blueprint.cloths()[cloth].grid) {
        const RigidSheet& sheet = ghost_sheets_.emplace_back(rigid_sheet(shown, cloth));
        figure.cloths.push_back({&blueprint.cloth_mesh(cloth), {sheet.positions, sheet.normals}});
      }
    }
    list_.figures.push_back(figure);
  }
}

DrawList& StageDrawing::draw(const Stage& stage, const ViewOptions& options) {
  const Environment& environment = stage.scene().scene.environment;
  list_ = {.ground = environment.ground.value_or(0.0),
           .particles = std::move(list_.particles),  // For their memory.
           .medium = environment.medium,
           .time = stage.time(),
           .background = options.background};
  ghost_sheets_.clear();
  ghost_poses_.resize(stage.characters().size());
  for (Index index = 0; index < stage.characters().size(); ++index) {
    const Character& character = stage.characters()[index];
    ViewOptions own = options;
    if (index > 0) {
      own.selected_parts.clear();
      own.hovered_parts.clear();
      own.selected_bones.clear();
    }
    // A skeleton with no skin would otherwise show nothing.
    own.skeleton = own.skeleton || character.blueprint().model().meshes.empty();
    add_figures(stage, index, options.ghost);
    add_rig_marks(character, own, list_.on_top);
  }
  add_props(stage, list_);
  add_path_marks(stage, options, list_);
  fill_particle_batches(stage, options.particles, list_.particles);
  return list_;
}

std::vector<glm::dvec3> points_of(const Stage& stage, Index character) {
  const Character& shown = stage.characters()[character];
  std::vector<glm::dvec3> points;
  if (shown.blueprint().model().meshes.empty()) {
    add_bone_points(shown, points);
  } else {
    add_skin_points(shown, points);
  }
  for (Index cloth = 0; cloth < shown.blueprint().cloths().size(); ++cloth) {
    std::ranges::copy(cloth_points(shown, cloth), std::back_inserter(points));
  }
  return points;
}

std::vector<glm::dvec3> points_of(const Stage& stage) {
  std::vector<glm::dvec3> points;
  for (Index character = 0; character < stage.characters().size(); ++character) {
    std::ranges::copy(points_of(stage, character), std::back_inserter(points));
  }
  return points;
}

double front_of(const LoadedScene& scene) {
  return !scene.roles.empty() && scene.roles.front().avatar->model_file->faces_backward ? 180.0
                                                                                        : 0.0;
}

Ball ball_around(std::span<const glm::dvec3> points) {
  if (points.empty()) {
    return {.radius = 0.0};
  }
  glm::dvec3 low = points.front();
  glm::dvec3 high = low;
  for (const glm::dvec3& point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  Ball ball{(low + high) / 2.0, 0.0};
  for (const glm::dvec3& point : points) {
    ball.radius = std::max(ball.radius, glm::distance(point, ball.center));
  }
  return ball;
}

Ball bounds_of(const Stage& stage) {
  const Ball ball = ball_around(points_of(stage));
  return ball.radius > 0.0 ? ball : Ball{.center = ball.center};
}

}  // namespace flounce::editor
