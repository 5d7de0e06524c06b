#define GLM_ENABLE_EXPERIMENTAL
#include "session/picking.hpp"

#include <algorithm>
#include <glm/gtx/intersect.hpp>
#include <limits>
#include <map>

#include "renderer/path_marks.hpp"
#include "session/world_pose.hpp"

namespace flounce::editor {
namespace {

constexpr double pick_radius = 7.0;  // Pixels.

/// Keeps the nearest of the triangles that a ray meets.
struct NearestHit {
  Ray ray;
  double distance = std::numeric_limits<double>::infinity();
  glm::dvec2 weights{0.0};  // Of the second and third corners.

  bool improves(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    glm::dvec2 found(0.0);
    double along = 0.0;
    if (!glm::intersectRayTriangle(ray.origin, ray.direction, a, b, c, found, along) ||
        along <= 0.0 || along >= distance) {
      return false;
    }
    distance = along;
    weights = found;
    return true;
  }

  [[nodiscard]] glm::dvec3 position() const { return ray.origin + ray.direction * distance; }
};

/// Keeps the mark that is drawn nearest to the pointer, if any is within reach.
template <typename Mark>
struct NearestMark {
  const Camera& camera;
  glm::dvec2 pixel;
  double distance = pick_radius;
  std::optional<Mark> best;

  void offer(const Mark& candidate, const glm::dvec3& position) {
    const double apart = glm::distance(camera.project(position), pixel);
    if (apart < distance && glm::dot(position - camera.eye(), camera.target - camera.eye()) > 0.0) {
      distance = apart;
      best = candidate;
    }
  }
};

std::optional<Pick> pick_shape(const Character& character, const Ray& ray) {
  std::vector<DebugTriangle> triangles;
  character.debug_triangles(triangles);
  NearestHit hit{ray};
  std::optional<Pick> best;
  for (const auto& [corners, kind, part] : triangles) {
    if (part.kind == PartKind::body && hit.improves(corners[0], corners[1], corners[2])) {
      best = Pick{part, no_index, hit.position()};
    }
  }
  return best;
}

std::optional<Pick> pick_cloth(const Character& character, const Ray& ray) {
  NearestHit hit{ray};
  std::optional<Pick> best;
  for (Index cloth = 0; cloth < character.blueprint().cloths().size(); ++cloth) {
    const std::vector<glm::dvec3> points = cloth_points(character, cloth);
    for (const ClothPiece& piece : character.blueprint().cloth_mesh(cloth).pieces) {
      const std::span own = std::span(points).subspan(piece.first_vertex);
      for (const glm::uvec3& corners : piece.triangles) {
        if (hit.improves(own[corners.x], own[corners.y], own[corners.z])) {
          best = Pick{Part{PartKind::cloth, cloth}, no_index, hit.position()};
        }
      }
    }
  }
  return best;
}

std::optional<Part> tissue_at(const Character& character, const glm::dvec3& point) {
  std::optional<Part> best;
  double nearest = std::numeric_limits<double>::infinity();
  std::vector<SoftJointState> joints;
  for (Index tissue = 0; tissue < character.blueprint().tissues().size(); ++tissue) {
    character.soft_joints(tissue, joints);
    for (const SoftJointState& joint : joints) {
      const double apart = glm::distance(joint.target, point);
      if (apart < std::min(nearest, 1.5 * joint.collider_radius * std::abs(character.scale().y))) {
        nearest = apart;
        best = Part{PartKind::tissue, tissue};
      }
    }
  }
  return best;
}

/// Calls `visit` with each swinging bone of each strand.
template <typename Visit>
void for_each_strand_joint(const Character& character, const Visit& visit) {
  std::vector<StrandJointState> joints;
  for (Index strand = 0; strand < character.blueprint().strands().size(); ++strand) {
    character.strand_joints(strand, joints);
    for (const StrandJointState& joint : joints) {
      visit(Part{PartKind::strand, strand}, joint);
    }
  }
}

/// The dynamic body or the strand that moves the bone, or the nearest bone above it.
std::optional<Part> driver_of(const Character& character, Index bone) {
  const Blueprint& blueprint = character.blueprint();
  std::map<Index, Part> drivers;
  for (Index body = 0; body < blueprint.bodies().size(); ++body) {
    if (blueprint.bodies()[body].mass > 0.0F) {
      drivers.emplace(blueprint.bone_of(body), Part{PartKind::body, body});
    }
  }
  for_each_strand_joint(character, [&](Part strand, const StrandJointState& joint) {
    drivers.emplace(joint.bone, strand);
  });
  for (; bone != no_index; bone = blueprint.model().bones[bone].parent) {
    if (const auto found = drivers.find(bone); found != drivers.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

/// How far along a line the point lies that is drawn nearest to the pixel, from 0 to 1.
double nearest_t(const glm::dvec3& from, const glm::dvec3& to, const Camera& camera,
                 const glm::dvec2& pixel) {
  const glm::dvec2 head = camera.project(from);
  const glm::dvec2 line = camera.project(to) - head;
  return std::clamp(glm::dot(pixel - head, line) / std::max(glm::dot(line, line), 1e-9), 0.0, 1.0);
}

/// Tries the pivots, strands and bones that are shown.
std::optional<Pick> pick_mark(const Stage& stage, const ViewOptions& shown, const Camera& camera,
                              const glm::dvec2& pixel) {
  const Character& character = stage.characters().front();
  const Blueprint& blueprint = character.blueprint();
  NearestMark<Pick> mark{camera, pixel};
  const auto offer = [&](const Pick& candidate) { mark.offer(candidate, candidate.position); };
  for (Index joint = 0; shown.constraints && joint < blueprint.constraints().size(); ++joint) {
    offer({Part{PartKind::constraint, joint}, no_index,
           character.constraint_state(joint).frame_a.position});
  }
  if (shown.strands) {
    for_each_strand_joint(character, [&](Part strand, const StrandJointState& joint) {
      offer({strand, joint.bone,
             glm::mix(joint.head, joint.tip, nearest_t(joint.head, joint.tip, camera, pixel))});
    });
  }
  if (!mark.best && shown.skeleton) {
    const WorldPose pose(stage);
    for (Index bone = 0; bone < blueprint.model().bones.size(); ++bone) {
      offer({std::nullopt, bone, pose.position(bone)});
    }
  }
  return mark.best;
}

}  // namespace

std::optional<SkinHit> hit_skin(const Stage& stage, const Ray& ray) {
  const WorldPose pose(stage);
  const glm::dmat4 to_model = glm::inverse(pose.to_world());
  NearestHit hit{
      {to_model * glm::dvec4(ray.origin, 1.0), to_model * glm::dvec4(ray.direction, 0.0)}};
  std::optional<SkinHit> best;
  std::vector<glm::vec3> skin;
  const Blueprint& blueprint = stage.characters().front().blueprint();
  const std::vector<bool> replaced = meshes_under_cloth(blueprint);
  for (Index index = 0; index < replaced.size(); ++index) {
    if (replaced[index]) {
      continue;
    }
    const Mesh& mesh = blueprint.model().meshes[index];
    skin.resize(mesh.positions.size());
    skin_mesh(mesh, {pose.in_model(), stage.input(0).morph_weights}, skin);
    for (const glm::uvec3& corners : mesh.triangles) {
      if (!hit.improves(skin[corners.x], skin[corners.y], skin[corners.z])) {
        continue;
      }
      const glm::mat3 bind(mesh.positions[corners.x], mesh.positions[corners.y],
                           mesh.positions[corners.z]);
      const glm::vec3 point = bind * glm::vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights);
      const SkinBone& main =
          mesh.skin[std::ranges::max(mesh.influences_of(corners.x), {}, &Influence::weight)
                        .skin_bone];
      best = SkinHit{
          ray.origin + ray.direction * hit.distance, main.bone,
          glm::vec3(main.inverse_bind * glm::vec4(point, 1.0F)) * pose.rest_scale(main.bone)};
    }
  }
  return best;
}

std::optional<Pick> pick(const Stage& stage, const ViewOptions& shown, const Camera& camera,
                         const glm::dvec2& pixel) {
  if (const std::optional<Pick> mark = pick_mark(stage, shown, camera, pixel)) {
    return mark;
  }
  const Character& character = stage.characters().front();
  const Ray ray = camera.ray(pixel);
  const std::optional<SkinHit> skin = hit_skin(stage, ray);
  if (const std::optional<Pick> cloth = pick_cloth(character, ray);
      cloth && (!skin || glm::dot(cloth->position - skin->position, ray.direction) < 0.0)) {
    return cloth;
  }
  const std::optional<Part> tissue = skin ? tissue_at(character, skin->position) : std::nullopt;
  if (shown.colliders != ColliderStyle::hidden &&
      (!tissue || shown.joints == JointColoring::none)) {
    if (const std::optional<Pick> shape = pick_shape(character, ray)) {
      return shape;
    }
  }
  if (!skin) {
    return std::nullopt;
  }
  return Pick{tissue ? tissue : driver_of(character, skin->bone), skin->bone, skin->position};
}

std::optional<ClothVertex> pick_cloth_vertex(const Stage& stage, const Camera& camera,
                                             const glm::dvec2& pixel) {
  const Character& character = stage.characters().front();
  NearestMark<ClothVertex> mark{camera, pixel, 2.0 * pick_radius};
  for (Index cloth = 0; cloth < character.blueprint().cloths().size(); ++cloth) {
    const std::vector<glm::dvec3> points = cloth_points(character, cloth);
    for (Index vertex = 0; vertex < points.size(); ++vertex) {
      mark.offer({cloth, vertex}, points[vertex]);
    }
  }
  return mark.best;
}

std::optional<Index> pick_path_point(const Stage& stage, const Camera& camera,
                                     const glm::dvec2& pixel) {
  NearestMark<Index> mark{camera, pixel};
  const Route* route = stage.route(0);
  for (Index point = 0; route != nullptr && point < route->path().points.size(); ++point) {
    mark.offer(point, route->path().points[point].position);
  }
  return mark.best;
}

std::optional<double> pick_path_curve(const Stage& stage, const Camera& camera,
                                      const glm::dvec2& pixel) {
  NearestMark<double> mark{camera, pixel};
  const Route* route = stage.route(0);
  const std::vector<glm::dvec3> curve =
      route != nullptr ? curve_of(*route) : std::vector<glm::dvec3>();
  for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
    const double fraction = nearest_t(curve[i], curve[i + 1], camera, pixel);
    mark.offer((static_cast<double>(i) + fraction) / lines_a_segment,
               glm::mix(curve[i], curve[i + 1], fraction));
  }
  return mark.best;
}

}  // namespace flounce::editor
