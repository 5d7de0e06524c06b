#include "random_rig.hpp"

#include "support/layered_rig.hpp"

namespace flounce::testing {
namespace {

constexpr float longest_bone = 0.2F;   // On each axis; m.
constexpr float longest_slide = 0.1F;  // Likewise.
constexpr float longest_offset = 0.05F;

int any_below(int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); }

/// As likely in one decade as in the next.
float any_size(float low, float high) {
  return low * std::pow(high / low, any_between(0.0F, 1.0F));
}

Shape any_shape() {
  using enum ShapeType;
  constexpr std::array bounded{empty, sphere, box, capsule, cylinder, mesh, tapered_capsule};
  Shape shape{.type = bounded[any_below(static_cast<int>(bounded.size()))]};
  if (shape.type == ShapeType::box) {
    shape.size = {any_size(0.005F, 0.3F), any_size(0.005F, 0.3F), any_size(0.005F, 0.3F)};
  } else if (shape.type == ShapeType::mesh) {
    shape.points = {{0.03F, 0, 0}, {0, 0.03F, 0}, {0, 0, 0.03F}, glm::vec3(-any_size(0.01F, 0.1F))};
  } else if (shape.type != ShapeType::empty) {
    shape.radius = any_size(0.003F, 0.15F);
    shape.height = shape.type == ShapeType::sphere ? shape.height : any_size(0.005F, 0.3F);
    shape.end_radius = shape.type == tapered_capsule ? any_size(0.003F, 0.15F) : shape.end_radius;
  }
  return shape;
}

Body any_body(const std::string& bone, bool is_dynamic) {
  return {.name = bone,
          .bone = bone,
          .offset = {any_vector(longest_offset), any_vector(180.0F)},
          .shape = any_shape(),
          .mass = is_dynamic ? any_size(0.01F, 20.0F) : 0.0F,
          .friction = any_between(0.0F, 1.5F),
          .restitution = one_in(4) ? any_between(0.0F, 1.0F) : 0.0F,
          .linear_damping = any_between(0.0F, 1.0F),
          .angular_damping = any_between(0.0F, 1.0F)};
}

AxisSettings any_axes(float widest, float strongest, bool may_be_free, int count = 3) {
  AxisSettings axes;
  for (int axis = 0; axis < count; ++axis) {
    if (may_be_free && one_in(4)) {
      axes.lower[axis] = 1.0F;
    } else if (!one_in(3)) {
      axes.lower[axis] = -any_between(0.0F, widest);
      axes.upper[axis] = any_between(0.0F, widest);
    }
    if (one_in(2)) {
      axes.stiffness[axis] = any_size(1e-4F, 1.0F) * strongest;
      axes.damping_ratio[axis] = any_between(0.0F, 2.0F);
    }
    if (one_in(8)) {
      axes.motor_velocity[axis] = any_between(-widest, widest);
      axes.motor_max_force[axis] = any_size(0.01F, 10.0F);
    }
  }
  return axes;
}

Constraint any_joint(const std::string& a, const std::string& b) {
  Constraint joint{.type = static_cast<ConstraintType>(any_below(3)), .a = a, .b = b};
  joint.collide_connected = one_in(6);
  if (joint.type == ConstraintType::cone_twist) {
    joint.swing_span = {any_between(0.0F, 360.0F), any_between(0.0F, 360.0F)};
    joint.twist_span = any_between(0.0F, 360.0F);
    joint.softness = one_in(2) ? any_between(0.0F, 1.0F) : 1.0F;
    joint.relaxation = one_in(2) ? any_between(0.0F, 1.0F) : 1.0F;
  } else if (joint.type == ConstraintType::distance) {
    joint.linear = any_axes(longest_slide, 1e4F, false, 1);
  } else {
    joint.linear = one_in(3) ? any_axes(longest_slide, 1e4F, false) : AxisSettings{};
    joint.angular = any_axes(170.0F, 100.0F, true);
  }
  return joint;
}

void add_strand(RandomRig& made, Index parent) {
  const std::string name = "strand" + std::to_string(made.rig.strands.size()) + '.';
  add_chain(made.model, name, parent, any_vector(0.1F), any_vector(0.05F), 1 + any_below(4));
  made.rig.strands.push_back({.name = name,
                              .roots = {name + '0'},
                              .stiffness = {any_between(0.0F, 4.0F)},
                              .drag = {any_between(0.0F, 1.0F)},
                              .radius = {any_size(0.002F, 0.05F)},
                              .max_angle = {any_between(0.0F, 180.0F)},
                              .stretch = {any_between(0.0F, 0.5F)}});
}

void add_tissue(RandomRig& made, Index bone) {
  made.model.meshes = {ball_mesh("Ball", bone, 0.1F, 4)};
  Tissue tissue{
      .name = "tissue",
      .region = {made.model.bones[bone].name, {0.1F, 0.0F, 0.0F}, any_between(0.05F, 0.3F)},
      .joints = 1 + any_below(24),
      .link_stiffness = any_size(0.1F, 1e3F)};
  tissue.spring.value = any_size(0.1F, 1e4F);
  tissue.damper.value = any_size(1e-3F, 10.0F);
  tissue.mass.value = any_size(1e-3F, 1.0F);
  made.rig.tissues = {tissue};
}

}  // namespace

float any_between(float low, float high) {
  constexpr int steps = 1000;
  return std::lerp(low, high, static_cast<float>(any_below(steps + 1)) / steps);
}

glm::vec3 any_vector(float reach) {
  return {any_between(-reach, reach), any_between(-reach, reach), any_between(-reach, reach)};
}

bool one_in(int times) { return any_below(times) == times - 1; }

RandomRig any_rig() {
  RandomRig made;
  Rig& rig = made.rig;
  rig.settings.step_rate = one_in(3) ? any_between(30.0F, 240.0F) : 120.0F;
  add_bone(made.model, "0", no_index, {});
  rig.bodies.push_back(any_body("0", false));
  const int count = 2 + any_below(12);
  const auto name_of = [](int bone) { return std::to_string(bone); };
  for (int bone = 1; bone < count; ++bone) {
    const int parent = bone - 1 - (one_in(3) ? any_below(bone) : 0);
    add_bone(made.model, name_of(bone), parent, any_vector(longest_bone));
    rig.bodies.push_back(any_body(name_of(bone), !one_in(6)));
    if (rig.bodies.back().mass > 0.0F) {
      rig.constraints.push_back(any_joint(name_of(parent), name_of(bone)));
    }
    if (const int other = any_below(bone); other != parent && one_in(5)) {
      rig.constraints.push_back(any_joint(name_of(other), name_of(bone)));
    }
  }
  while (rig.strands.size() < 3 && one_in(2)) {
    add_strand(made, any_below(count));
  }
  // Each link may slide and be offset at both ends; a strand or a cloth goes on from the last.
  made.reach =
      std::sqrt(3.0F) *
      (static_cast<float>(count) * (longest_bone + longest_slide + 4.0F * longest_offset) + 0.5F);
  if (one_in(3)) {
    add_tissue(made, any_below(count));
  }
  if (one_in(3)) {
    rig.cloths.push_back({.name = "cloth",
                          .grid = ClothGrid{name_of(any_below(count)), {}, {0.3F, 0.3F}, {5, 5}},
                          .pins = {{.side = GridSide::top}},
                          .self_collision = one_in(3)});
  }
  return made;
}

}  // namespace flounce::testing
