#include "document/reflection.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>

#include "document/chain_editing.hpp"
#include "document/rounding.hpp"

// A mirror M makes right-handed axes R left-handed. The twin's axes are M R F, where F flips one
// axis back, or all three. Lengths along axis i then change by F_i, and angles about it by -F_i.
namespace flounce::editor {
namespace {

constexpr std::array<glm::vec3, 4> flips{
    {{-1.0F, 1.0F, 1.0F}, {1.0F, 1.0F, -1.0F}, {1.0F, -1.0F, 1.0F}, {-1.0F, -1.0F, -1.0F}}};

glm::mat3 flipped(const glm::mat3& axes, const glm::vec3& flip) {
  return {axes[0] * flip.x, axes[1] * flip.y, axes[2] * flip.z};
}

/// The cosine between each axis and its counterpart.
glm::vec3 agreement(const glm::mat3& first, const glm::mat3& second) {
  return {glm::dot(first[0], second[0]), glm::dot(first[1], second[1]),
          glm::dot(first[2], second[2])};
}

/// The flip that brings `image` nearest to `wanted`. `required` may fix its sign on one axis, and
/// is 0 on the rest.
glm::vec3 nearest_flip(const glm::mat3& image, const glm::mat3& wanted, const glm::vec3& required) {
  return std::ranges::max(flips, {}, [&](const glm::vec3& flip) {
    return std::pair(glm::dot(flip, required) >= 0.0F, glm::dot(flip, agreement(image, wanted)));
  });
}

glm::vec3 without_negative_zero(const glm::vec3& values) { return values + 0.0F; }

void flip_axes(AxisSettings& axes, const glm::vec3& signs) {
  const glm::bvec3 turned = glm::lessThan(signs, glm::vec3(0.0F));
  const glm::vec3 lower = glm::mix(axes.lower, -axes.upper, turned);
  axes.upper = without_negative_zero(glm::mix(axes.upper, -axes.lower, turned));
  axes.lower = without_negative_zero(lower);
  axes.equilibrium = without_negative_zero(axes.equilibrium * signs);
  axes.motor_velocity = without_negative_zero(axes.motor_velocity * signs);
}

void flip_limits(Constraint& constraint, const glm::vec3& flip) {
  if (constraint.type == ConstraintType::six_dof) {
    flip_axes(constraint.linear, flip);
    flip_axes(constraint.angular, -flip);
  }
}

/// Exchanges the two axes that lie across a chain: X and Z, or a cone's Y and Z.
void swap_cross_axes(Constraint& constraint) {
  std::swap(constraint.swing_span.x, constraint.swing_span.y);
  for (AxisSettings* axes : {&constraint.linear, &constraint.angular}) {
    for (glm::vec3* values : {&axes->lower, &axes->upper, &axes->stiffness, &axes->damping_ratio,
                              &axes->equilibrium, &axes->motor_velocity, &axes->motor_max_force}) {
      std::swap(values->x, values->z);
    }
  }
}

/// The axes of the joint at a chain's first root.
std::optional<glm::mat3> root_axes(const BodyChain& chain, const RestPose& rest) {
  BodyChain first = chain;
  first.roots.resize(std::min<std::size_t>(first.roots.size(), 1));
  first.chains.resize(std::min<std::size_t>(first.chains.size(), 1));
  const std::optional<Blueprint> parts = rest.written_out(first);
  if (!parts) {
    return std::nullopt;
  }
  for (const Constraint& constraint : parts->constraints()) {
    if (constraint.a == constraint.b + ".anchor") {
      const std::optional<JointRest> joint = rest.joint({.body_chains = {first}}, constraint);
      return joint ? std::optional(joint->frame_a.axes) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// Those of a strand's limits at its first bone, before `limitRotation`.
std::optional<glm::mat3> limit_axes(const Strand& strand, const RestPose& rest) {
  const std::vector<std::string>& first = strand.chains.empty() ? strand.roots : strand.chains[0];
  const Index root = first.empty() ? no_index : rest.find(first[0]);
  const std::vector<Bone>& bones = rest.skeleton().bones;
  const auto tip = std::ranges::find(bones, root, &Bone::parent);
  if (root == no_index || tip == bones.end()) {
    return std::nullopt;
  }
  const Frame frame = rest.bone(root);
  const glm::vec3 arm = frame.to_local(rest.bone(static_cast<Index>(tip - bones.begin())).position);
  return frame.axes * glm::mat3_cast(limit_axes_of(arm));
}

void to_twins(std::vector<std::string>& bones, const Symmetry& symmetry) {
  for (std::string& bone : bones) {
    bone = symmetry.twin(bone);
  }
}

template <typename Chain>
Chain on_twin_bones(Chain chain, const Symmetry& symmetry) {
  to_twins(chain.roots, symmetry);
  for (std::vector<std::string>& bones : chain.chains) {
    to_twins(bones, symmetry);
  }
  return chain;
}

/// Whether frames with these axes would bound the motion alike.
bool serves_as(const Constraint& constraint, const glm::mat3& axes, const glm::mat3& wanted) {
  constexpr float aligned = 0.99999F;  // The cosine of a quarter of a degree.
  const glm::vec3 cosines = agreement(axes, wanted);
  const bool round_cone = constraint.type == ConstraintType::cone_twist &&
                          constraint.swing_span.x == constraint.swing_span.y;
  return constraint.type == ConstraintType::distance || round_cone ||
         std::min({cosines.x, cosines.y, cosines.z}) > aligned;
}

/// Left and right change places, as a twin grid's X is the one that is flipped.
GridSide opposite(GridSide side) {
  using enum GridSide;
  constexpr std::array sides{top,       bottom,   right,        left,
                             top_right, top_left, bottom_right, bottom_left};
  return sides[static_cast<std::size_t>(side)];
}

ClothGrid reflected_grid(const ClothGrid& grid, const Symmetry& symmetry) {
  ClothGrid twin = grid;
  twin.bone = symmetry.twin(grid.bone);
  twin.offset.position = symmetry.across(grid.offset.position, grid.bone);
  const std::optional<Frame> own = symmetry.rest().body({.bone = grid.bone, .offset = grid.offset});
  const std::optional<Frame> on_bone = symmetry.rest().body({.bone = twin.bone});
  if (own && on_bone) {
    twin.offset.rotation = to_degrees(glm::transpose(on_bone->axes) *
                                      flipped(symmetry.reflection() * own->axes, flips.front()));
  }
  return twin;
}

/// 1 if a tapered capsule's `end_radius` lies toward its body's +Y, or else -1.
float end_side(Body body, const RestPose& rest) {
  const Index bone = rest.find(body.bone);
  if (body.shape.to.empty()) {
    return rest.signs(bone).y;
  }
  body.offset.rotation = glm::vec3(0.0F);
  const glm::vec3 line = rest.bone(rest.find(body.shape.to)).position - rest.bone(bone).position;
  return std::copysign(1.0F, glm::dot(rest.body(body).value_or(Frame{}).axes[1], line));
}

}  // namespace

Body reflected(const Body& body, const Symmetry& symmetry) {
  const RestPose& rest = symmetry.rest();
  Body twin = body;
  twin.bone = symmetry.twin(body.bone);
  twin.shape.to = symmetry.twin(body.shape.to);
  twin.offset.position = symmetry.across(body.offset.position, body.bone);
  twin.external_force = without_negative_zero(symmetry.reflection() * body.external_force);

  Body unturned = twin;
  unturned.offset.rotation = glm::vec3(0.0F);
  const std::optional<Frame> own = rest.body(body);
  const std::optional<Frame> alike = rest.body(twin);
  const std::optional<Frame> on_bone = rest.body(unturned);
  if (!own || !alike || !on_bone) {
    return twin;
  }
  // A bone's negative scale flips the axes in which its body's turn and shape are written.
  const glm::vec3 signs = rest.signs(rest.find(twin.bone));
  const glm::mat3 image = symmetry.reflection() * own->axes;
  // These shapes differ from their own images along Y, so the flip of that axis is not free.
  float y_sign = body.shape.type == ShapeType::plane ? 1.0F : 0.0F;
  if (body.shape.type == ShapeType::tapered_capsule) {
    y_sign = end_side(body, rest) * end_side(twin, rest);
  }
  const glm::vec3 flip = nearest_flip(image, alike->axes, {0.0F, y_sign, 0.0F});
  twin.offset.rotation =
      to_degrees(glm::transpose(flipped(on_bone->axes, signs)) * flipped(image, flip * signs));
  if (body.shape.type == ShapeType::mesh) {
    twin.shape.file.clear();
    for (glm::vec3& point : twin.shape.points) {
      point = without_negative_zero(point * flip * signs * rest.signs(rest.find(body.bone)));
    }
  }
  return twin;
}

// A chain's frames come from its bones, so its limits go to whichever axes lie nearest. That is
// exact where the twin bones differ by half turns, as modelling tools leave them.
BodyChain reflected(const BodyChain& chain, const Symmetry& symmetry) {
  BodyChain twin = on_twin_bones(chain, symmetry);
  const std::optional<glm::mat3> own = root_axes(chain, symmetry.rest());
  const std::optional<glm::mat3> actual = root_axes(twin, symmetry.rest());
  if (!own || !actual || chain.constraint.type == ConstraintType::distance) {
    return twin;
  }
  glm::mat3 image = symmetry.reflection() * *own;
  const int across = chain.constraint.type == ConstraintType::cone_twist ? 1 : 0;
  const bool crossed =
      std::abs(glm::dot(image[across], (*actual)[2])) > std::abs(glm::dot(image[2], (*actual)[2]));
  if (crossed) {
    std::swap(image[across], image[2]);
  }
  const glm::vec3 flip = glm::sign(agreement(image, *actual));
  change_all_along(twin, [&](BodyChain& sample) {
    if (crossed) {
      swap_cross_axes(sample.constraint);
    }
    flip_limits(sample.constraint, flip);
    glm::vec3& force = sample.body.external_force;
    force = without_negative_zero(symmetry.reflection() * force);
  });
  return twin;
}

Strand reflected(const Strand& strand, const Symmetry& symmetry) {
  Strand twin = on_twin_bones(strand, symmetry);
  twin.inertia_bone = symmetry.twin(strand.inertia_bone);
  if (strand.gravity_direction) {
    twin.gravity_direction = tidied(symmetry.reflection() * *strand.gravity_direction);
  }
  const std::optional<glm::mat3> own = limit_axes(strand, symmetry.rest());
  const std::optional<glm::mat3> alike = limit_axes(twin, symmetry.rest());
  if (own && alike && has_turned_limits(strand)) {
    // The limits are even in X, so that axis makes the image right-handed again.
    glm::mat3 turn = glm::transpose(*alike) * symmetry.reflection() * *own *
                     glm::mat3_cast(to_quaternion(strand.limit_rotation));
    turn[0] *= glm::determinant(turn) < 0.0F ? -1.0F : 1.0F;
    twin.limit_rotation = to_degrees(turn);
  }
  return twin;
}

Tissue reflected(const Tissue& tissue, const Symmetry& symmetry) {
  Tissue twin = tissue;
  twin.region.bone = symmetry.twin(tissue.region.bone);
  twin.region.position = symmetry.across(tissue.region.position, tissue.region.bone);
  to_twins(twin.region.bones, symmetry);
  if (const std::optional<TissueCenter>& center = tissue.center) {
    twin.center = {symmetry.twin(center->bone), symmetry.across(center->position, center->bone)};
  }
  if (auto* points = std::get_if<std::vector<glm::vec3>>(&twin.joints)) {
    for (glm::vec3& point : *points) {
      point = tidied(symmetry.across(point));
    }
  }
  return twin;
}

Cloth reflected(const Cloth& cloth, const Symmetry& symmetry) {
  Cloth twin = cloth;
  if (cloth.grid) {
    twin.grid = reflected_grid(*cloth.grid, symmetry);
  }
  to_twins(twin.bones, symmetry);
  for (glm::vec3& point : twin.pieces) {
    point = tidied(symmetry.across(point));
  }
  for (Pin& pin : twin.pins) {
    pin.bone = symmetry.twin(pin.bone);
    if (pin.side) {
      pin.side = opposite(*pin.side);
    }
    if (pin.position) {
      pin.position = tidied(symmetry.across(*pin.position));
    }
  }
  for (BrushStroke& stroke : twin.strokes) {
    for (glm::vec3& point : stroke.points) {
      point = tidied(symmetry.across(point));
    }
  }
  for (std::string& rod : twin.rods) {
    rod = other_side(rod);
  }
  return twin;
}

Constraint reflected(const Constraint& constraint, const Symmetry& symmetry, const Rig& rig,
                     const std::string& a, const std::string& b) {
  Constraint twin = constraint;
  twin.a = a;
  twin.b = b;
  const std::optional<JointRest> own = symmetry.rest().joint(rig, constraint);
  const std::optional<JointRest> alike = symmetry.rest().joint(rig, twin);
  if (!own || !alike) {
    return twin;
  }
  const glm::vec3 flip =
      nearest_flip(symmetry.reflection() * own->frame_a.axes, alike->frame_a.axes,
                   {twin.type == ConstraintType::cone_twist ? 1.0F : 0.0F, 0.0F, 0.0F});
  // Where the model is not quite symmetric, the frames keep their place beside `b`.
  const auto image_of = [&](const Frame& frame) {
    return Frame{alike->b.position + symmetry.reflection() * (frame.position - own->b.position),
                 flipped(symmetry.reflection() * frame.axes, flip)};
  };
  const Frame frame_a = image_of(own->frame_a);
  if (twin.frame_a) {
    twin.frame_a = alike->a.placement_of(frame_a);
  }
  if (twin.frame_b) {
    twin.frame_b = alike->b.placement_of(image_of(own->frame_b));
  }
  if (!twin.frame_a && !twin.frame_b && !serves_as(twin, alike->frame_a.axes, frame_a.axes)) {
    twin.frame_a = alike->a.placement_of({alike->frame_a.position, frame_a.axes});
  }
  flip_limits(twin, flip);
  return twin;
}

}  // namespace flounce::editor
