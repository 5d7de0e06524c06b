#define GLM_ENABLE_EXPERIMENTAL
#include "session/picking.hpp"

#include <algorithm>
#include <glm/gtx/intersect.hpp>
#include <limits>
#include <map>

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

/// Keeps the point that is drawn nearest to the pointer, if any is within reach.
struct NearestMark {
  const Camera& camera;
  glm::dvec2 pixel;
  double distance = pick_radius;
  std::optional<Pick> best;

  void offer(const Pick& candidate) {
    const double apart = glm::distance(camera.project(candidate.position), pixel);
    if (apart < distance &&
        glm::dot(candidate.position - camera.eye(), camera.target - camera.eye()) > 0.0) {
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

/// The point of a strand's bone that is drawn nearest to the pixel.
glm::dvec3 nearest_on(const StrandJointState& joint, const Camera& camera,
                      const glm::dvec2& pixel) {
  const glm::dvec2 head = camera.project(joint.head);
  const glm::dvec2 line = camera.project(joint.tip) - head;
  const double share = glm::dot(pixel - head, line) / std::max(glm::dot(line, line), 1e-9);
  return glm::mix(joint.head, joint.tip, std::clamp(share, 0.0, 1.0));
}

}  // namespace

std::optional<SkinHit> hit_skin(const Stage& stage, const Ray& ray) {
  const WorldPose pose(stage);
  const glm::dmat4 to_model = glm::inverse(pose.to_world());
  NearestHit hit{
      {to_model * glm::dvec4(ray.origin, 1.0), to_model * glm::dvec4(ray.direction, 0.0)}};
  std::optional<SkinHit> best;
  std::vector<glm::vec3> skin;
  for (const Mesh& mesh : stage.characters().front().blueprint().model().meshes) {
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
  const Character& character = stage.characters().front();
  const Blueprint& blueprint = character.blueprint();
  NearestMark mark{camera, pixel};
  for (Index joint = 0; shown.constraints && joint < blueprint.constraints().size(); ++joint) {
    mark.offer({Part{PartKind::constraint, joint}, no_index,
                character.constraint_state(joint).frame_a.position});
  }
  if (shown.strands) {
    for_each_strand_joint(character, [&](Part strand, const StrandJointState& joint) {
      mark.offer({strand, joint.bone, nearest_on(joint, camera, pixel)});
    });
  }
  if (!mark.best && shown.skeleton) {
    const WorldPose pose(stage);
    for (Index bone = 0; bone < blueprint.model().bones.size(); ++bone) {
      mark.offer({std::nullopt, bone, pose.position(bone)});
    }
  }
  if (mark.best) {
    return mark.best;
  }
  const Ray ray = camera.ray(pixel);
  const std::optional<SkinHit> skin = hit_skin(stage, ray);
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

}  // namespace flounce::editor
