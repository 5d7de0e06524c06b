#include "session/gizmo_target.hpp"

#include "document/cloth_commands.hpp"
#include "document/lookup.hpp"
#include "document/rounding.hpp"
#include "document/scene_commands.hpp"
#include "session/world_pose.hpp"

namespace flounce::editor {
namespace {

glm::vec3 tidy_length(const glm::vec3& metres) { return to_multiples(metres, 1e4); }

/// As degrees, to a tenth.
glm::vec3 tidy_turn(const glm::quat& rotation) {
  return to_multiples(glm::degrees(glm::eulerAngles(glm::dquat(rotation))), 10.0);
}

float grown(float metres, float growth) {
  return std::max(tidy_length(glm::vec3(metres * growth)).x, 1e-4F);
}

/// The growth of whichever of these axes was dragged.
float either(float first, float second) { return first != 1.0F ? first : second; }
float any_axis(const glm::vec3& growth) { return either(growth.x, either(growth.y, growth.z)); }

/// The space that a placement is written in.
struct Axes {
  glm::dmat3 to_world{1.0};
  glm::vec3 mirror{1.0F};

  [[nodiscard]] glm::vec3 moved(const glm::vec3& position, const GizmoChange& change) const {
    return change.move == glm::dvec3(0.0)
               ? position
               : tidy_length(position + glm::vec3(glm::inverse(to_world) * change.move));
  }

  /// Of these axes, once scale and mirroring are taken out.
  [[nodiscard]] glm::quat rotation() const {
    const glm::vec3 x = glm::normalize(to_world[0]) * static_cast<double>(mirror.x);
    const glm::vec3 z = glm::normalize(glm::cross(x, glm::vec3(to_world[1]) * mirror.y));
    return glm::quat_cast(glm::mat3(x, glm::cross(z, x), z));
  }

  /// The same turn on the other side of the character's mirror.
  [[nodiscard]] glm::quat reflected(const glm::quat& turn) const {
    return {turn.w, glm::vec3(turn.x, turn.y, turn.z) * mirror * (mirror.x * mirror.y * mirror.z)};
  }

  [[nodiscard]] Placement changed(Placement placement, const GizmoChange& change) const {
    placement.position = moved(placement.position, change);
    if (change.turn.w < 1.0F) {
      placement.rotation = tidy_turn(to_quaternion(placement.rotation) * reflected(change.turn));
    }
    return placement;
  }
};

void grow(Shape& shape, const glm::vec3& growth) {
  switch (shape.type) {
    case ShapeType::sphere:
      shape.radius = grown(shape.radius, any_axis(growth));
      break;
    case ShapeType::tapered_capsule:
      shape.end_radius = grown(shape.end_radius, either(growth.x, growth.z));
      [[fallthrough]];
    case ShapeType::capsule:
    case ShapeType::cylinder:
      shape.radius = grown(shape.radius, either(growth.x, growth.z));
      shape.height = shape.to.empty() ? grown(shape.height, growth.y) : shape.height;
      break;
    case ShapeType::box:
      shape.size = glm::max(tidy_length(shape.size * growth), 1e-4F);
      break;
    case ShapeType::mesh:
      for (glm::vec3& point : shape.points) {
        point *= growth;
      }
      break;
    case ShapeType::plane:
    case ShapeType::empty:
      break;
  }
}

class Finder {
 public:
  Finder(const Stage& stage, const Rig& rig, Index index, GizmoMode mode)
      : character_(stage.characters().front()),
        pose_(stage),
        rig_(rig),
        index_(index),
        mode_(mode) {}

  [[nodiscard]] std::optional<GizmoTarget> body(Index part) const {
    const Shape& shape = rig_.bodies[index_].shape;
    const WorldTransform place = character_.body_state(part).transform;
    if (mode_ != GizmoMode::size) {
      return GizmoTarget{
          place, [index = index_, axes = axes_of(character_.blueprint().bone_of(part))](
                     const GizmoChange& change, Rig& rig) {
            rig.bodies[index].offset = axes.changed(rig.bodies[index].offset, change);
          }};
    }
    if (shape.type == ShapeType::empty || shape.type == ShapeType::plane ||
        (shape.type == ShapeType::mesh && !shape.file.empty())) {
      return std::nullopt;
    }
    return GizmoTarget{place, [index = index_](const GizmoChange& change, Rig& rig) {
                         grow(rig.bodies[index].shape, change.growth);
                       }};
  }

  [[nodiscard]] std::optional<GizmoTarget> frame(Index part, bool frame_b) const {
    const Constraint& constraint = rig_.constraints[index_];
    const bool on_b = frame_b || (constraint.frame_b && !constraint.frame_a);
    const Blueprint& blueprint = character_.blueprint();
    const auto body = blueprint.find(PartKind::body, on_b ? constraint.b : constraint.a);
    if (!body || mode_ == GizmoMode::size) {
      return std::nullopt;
    }
    const ConstraintState state = character_.constraint_state(part);
    const WorldTransform place = on_b ? state.frame_b : state.frame_a;
    const WorldTransform holder = character_.body_state(*body).transform;
    Axes axes = axes_of(blueprint.bone_of(*body));
    const auto scale = static_cast<float>(std::cbrt(std::abs(glm::determinant(axes.to_world))));
    axes.to_world = to_matrix(holder, axes.mirror * scale);
    const Placement computed{
        tidy_length(glm::inverse(axes.to_world) * (place.position - holder.position)),
        tidy_turn(axes.reflected(glm::conjugate(holder.rotation) * place.rotation))};
    return GizmoTarget{place, [=, index = index_](const GizmoChange& change, Rig& rig) {
                         auto& frame =
                             on_b ? rig.constraints[index].frame_b : rig.constraints[index].frame_a;
                         frame = axes.changed(frame.value_or(computed), change);
                       }};
  }

  [[nodiscard]] std::optional<GizmoTarget> region() const {
    const TissueRegion& region = rig_.tissues[index_].region;
    if (!region.bones.empty() || mode_ == GizmoMode::turn) {
      return std::nullopt;
    }
    const Index bone = bone_named(region.bone);
    return GizmoTarget{{pose_.rig_axes(bone) * glm::dvec4(region.position, 1.0)},
                       [index = index_, axes = axes_of(bone)](const GizmoChange& change, Rig& rig) {
                         TissueRegion& ball = rig.tissues[index].region;
                         ball.position = axes.moved(ball.position, change);
                         ball.radius = grown(ball.radius, any_axis(change.growth));
                       }};
  }

  [[nodiscard]] std::optional<GizmoTarget> chain(Index part) const {
    if (mode_ != GizmoMode::size) {
      return std::nullopt;
    }
    return GizmoTarget{
        character_.body_state(part).transform,
        [index = index_](const GizmoChange& change, Rig& rig) {
          BodyChain& chain = rig.body_chains[index];
          const float growth = any_axis(change.growth);
          chain.radius = grown(chain.radius, growth);
          for (AlongChain& curve : chain.along) {
            for (glm::vec3& value : curve.values) {
              value = curve.field == "body.radius" ? glm::vec3(grown(value.x, growth)) : value;
            }
          }
        }};
  }

  [[nodiscard]] std::optional<GizmoTarget> strand(Index part) const {
    std::vector<StrandJointState> joints;
    character_.strand_joints(part, joints);
    if (mode_ != GizmoMode::size || joints.empty()) {
      return std::nullopt;
    }
    return GizmoTarget{{joints.front().head},
                       [index = index_](const GizmoChange& change, Rig& rig) {
                         for (float& radius : rig.strands[index].radius) {
                           radius = grown(radius, any_axis(change.growth));
                         }
                       }};
  }

  [[nodiscard]] std::optional<GizmoTarget> grid() const {
    const Cloth& before = rig_.cloths[index_];
    if (!before.grid) {
      return std::nullopt;
    }
    const ClothGrid start = *before.grid;
    const Index bone = bone_named(start.bone);
    const Axes axes = axes_of(bone);
    const WorldTransform place{
        pose_.rig_axes(bone) * glm::dvec4(start.offset.position, 1.0),
        axes.rotation() * axes.reflected(to_quaternion(start.offset.rotation))};
    return GizmoTarget{place, [=, index = index_, &model = character_.blueprint().model()](
                                  const GizmoChange& change, Rig& rig) {
                         ClothGrid dragged = start;
                         dragged.offset = axes.changed(start.offset, change);
                         for (int axis = 0; axis < 2; ++axis) {
                           if (change.growth[axis] != 1.0F) {
                             dragged.size[axis] = grown(start.size[axis], change.growth[axis]);
                           }
                         }
                         rig.cloths[index].grid = dragged;
                         carry_pins(rig.cloths[index], before, model);
                       }};
  }

 private:
  [[nodiscard]] Index bone_named(const std::string& name) const {
    return name.empty() ? no_index
                        : find_bone(character_.blueprint().model(), name).value.value_or(no_index);
  }

  [[nodiscard]] Axes axes_of(Index bone) const {
    return {pose_.rig_axes(bone), glm::mix(glm::vec3(1.0F), glm::vec3(-1.0F),
                                           glm::lessThan(character_.scale(), glm::vec3(0.0F)))};
  }

  const Character& character_;
  WorldPose pose_;
  const Rig& rig_;
  Index index_;
  GizmoMode mode_;
};

std::optional<GizmoTarget> point_target(const Scene& scene, Item point, GizmoMode mode) {
  if (mode != GizmoMode::move || !exists(scene, point)) {
    return std::nullopt;
  }
  const glm::dvec3 start = path_in(scene)->points[point.index].position;
  return GizmoTarget{.place = {start},
                     .apply_to_scene = [=](const GizmoChange& change, Scene& edited) {
                       std::optional<Path>& path = edited.characters.front().motion.path;
                       if (path && change.move != glm::dvec3(0.0)) {
                         path->points[point.index].position = to_millimetres(start + change.move);
                       }
                     }};
}

}  // namespace

std::optional<GizmoTarget> find_gizmo_target(const Stage& stage, const Work& work, Item item,
                                             GizmoMode mode, bool frame_b) {
  if (item.kind == ItemKind::path_point) {
    return point_target(work.scene, item, mode);
  }
  const Rig& rig = work.rig;
  const std::vector<Part> parts = parts_of(rig, stage.characters().front().blueprint(), item);
  if (parts.empty()) {
    return std::nullopt;
  }
  const Finder finder(stage, rig, item.index, mode);
  switch (item.kind) {
    case ItemKind::body:
      return finder.body(parts.front().index);
    case ItemKind::constraint:
      return finder.frame(parts.front().index, frame_b);
    case ItemKind::tissue:
      return finder.region();
    case ItemKind::body_chain:
      return finder.chain(parts.front().index);
    case ItemKind::strand:
      return finder.strand(parts.front().index);
    case ItemKind::cloth:
      return finder.grid();
    default:
      return std::nullopt;
  }
}

}  // namespace flounce::editor
