#include "session/picking.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "renderer/path_marks.hpp"
#include "session/world_pose.hpp"

namespace flounce::editor {
namespace {

constexpr double pick_radius = 7.0;  // Pixels.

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

std::optional<Pick> pick(const Stage& stage, const ViewOptions& shown, const Camera& camera,
                         const glm::dvec2& pixel) {
  if (const std::optional<Pick> mark = pick_mark(stage, shown, camera, pixel)) {
    return mark;
  }
  const Character& character = stage.characters().front();
  const Ray ray = camera.ray(pixel);
  const std::optional<SkinHit> skin = hit_skin(stage, ray);
  if (const std::optional<ClothHit> cloth = hit_cloth(stage, ray, skin)) {
    return Pick{Part{PartKind::cloth, cloth->cloth}, no_index, cloth->position};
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
    const std::vector<Index>& outside = character.blueprint().cloth_mesh(cloth).outside;
    for (Index vertex = 0; vertex < points.size(); ++vertex) {
      if (!std::ranges::binary_search(outside, vertex)) {
        mark.offer({cloth, vertex}, points[vertex]);
      }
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
