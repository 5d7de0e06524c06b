// Saved files leave defaults out, so each is part of the format. Every one is spelled out here.
#include "program.hpp"

namespace v1 {
namespace {

void expect_plain(const Placement& placement) {
  CHECK(placement.position == zero && placement.rotation == Rotation(zero));
}

void expect_plain(const Shape& shape) {
  CHECK(shape.type == ShapeType::empty && shape.radius == 0.05F && shape.height == 0.1F);
  CHECK(shape.to.empty() && shape.size == glm::vec3(0.1F) && shape.file.empty());
  CHECK(shape.points.empty() && !shape.inside);
}

void expect_plain(const Body& body) {
  expect_plain(body.offset);
  expect_plain(body.shape);
  CHECK(body.mass == 1.0F && body.friction == 0.5F && body.restitution == 0.0F);
  CHECK(body.linear_damping == 0.25F && body.angular_damping == 0.25F);
  CHECK(body.external_force == zero && body.apply_linear && body.apply_angular);
  CHECK(body.group == "default" && !body.collides_with);
}

void expect_plain(const Constraint& joint) {
  CHECK(joint.name.empty() && joint.type == ConstraintType::six_dof && !joint.pivot);
  CHECK(!joint.frame_a && !joint.frame_b && !joint.collide_connected);
  for (const AxisSettings& axes : {joint.linear, joint.angular}) {
    CHECK(axes.lower == zero && axes.upper == zero && axes.stiffness == zero);
    CHECK(axes.damping_ratio == glm::vec3(0.3F) && axes.equilibrium == zero);
    CHECK(axes.motor_velocity == zero && axes.motor_max_force == zero);
  }
  CHECK(joint.swing_span == glm::vec2(90.0F) && joint.twist_span == 0.0F);
  CHECK(joint.softness == 1.0F && joint.bias == 0.3F && joint.relaxation == 1.0F);
}

void expect_plain(const Strand& strand) {
  CHECK(strand.chains.empty() && strand.tip_length == 0.0F && strand.links == Links::none);
  CHECK(strand.stiffness == Profile{1.0F} && strand.drag == Profile{0.4F});
  CHECK(strand.gravity_scale == Profile{1.0F} && !strand.gravity_direction);
  CHECK(strand.radius == Profile{0.02F} && strand.max_angle == Profile{180.0F});
  CHECK(strand.friction == Profile{0.0F} && strand.wind_scale == Profile{1.0F});
  CHECK(strand.stretch == Profile{0.0F} && !strand.colliders && strand.inertia_bone.empty());
  CHECK(strand.collide_segments);
}

/// The effects are of depth in, depth out, compression and stretching.
TissueParameter parameter_of(std::optional<float> value, const glm::vec4& effects,
                             std::vector<float> gradient = {1.0F}) {
  return {value,
          std::move(gradient),
          {effects.x, 1.0F},
          {effects.y, 1.0F},
          {effects.z, 1.0F},
          {effects.w, 1.0F}};
}

void expect_plain(const Tissue& tissue) {
  CHECK(tissue.mesh.empty() && tissue.material.empty() && tissue.region.bone.empty());
  CHECK(tissue.region.position == zero && tissue.region.radius == 0.1F);
  CHECK(need(tissue.center).bone.empty() && need(tissue.center).position == zero);
  CHECK(std::get<int>(tissue.joints) == 64 && tissue.link_stiffness == 20.0F && !tissue.colliders);
  CHECK(tissue.depth_range == 0.05F && tissue.distortion_range == 0.1F);
  CHECK(tissue.mesh_pressure && tissue.depth_physics && tissue.local_distortion);
  CHECK(tissue.spring == parameter_of(20.0F, {1.0F, -0.2F, 0.5F, 0.5F}));
  CHECK(tissue.damper == parameter_of(0.25F, glm::vec4(-0.2F)));
  CHECK(tissue.mass == parameter_of(0.02F, {0.2F, -0.2F, 0.2F, -0.2F}));
  CHECK(tissue.distance_limit == parameter_of(0.05F, glm::vec4(0.0F)));
  CHECK(tissue.pressure_multiplier == parameter_of(1.0F, glm::vec4(0.0F), {1.0F, 0.1F}));
  CHECK(tissue.collider_radius == parameter_of(std::nullopt, glm::vec4(0.2F)));
  CHECK(tissue.collider_depth == parameter_of(0.0F, {0.0F, 0.0F, 0.0F, 0.05F}));
  CHECK(tissue.collider_friction == parameter_of(0.5F, {0.5F, 0.0F, 0.0F, 0.1F}));
}

void expect_plain(const Cloth& cloth) {
  const ClothGrid grid = need(cloth.grid);
  expect_plain(grid.offset);
  CHECK(grid.bone.empty() && grid.size == glm::vec2(0.5F) && grid.resolution == glm::ivec2(16));
  const Pin& pin = cloth.pins.at(0);
  CHECK(pin.side == GridSide::top && !pin.above && !pin.position && pin.radius == 0.02F);
  CHECK(pin.bone.empty() && pin.min_weight == 0.5F);
  CHECK(cloth.mesh.empty() && cloth.material.empty() && cloth.subdivide == 0 && cloth.rods.empty());
  CHECK(cloth.density == 0.3F && cloth.stretch_stiffness == 2000.0F);
  CHECK(cloth.shear_stiffness == 20.0F && cloth.bend_stiffness == 0.1F && cloth.damping == 0.85F);
  CHECK(cloth.max_stretch == 0.1F && !cloth.max_distance && cloth.thickness == 0.005F);
  CHECK(cloth.friction == 0.3F && !cloth.self_collision && cloth.air_drag == 1.0F);
  CHECK(cloth.air_lift == 1.0F && !cloth.colliders);
}

void expect_plain(const Rig& rig) {
  CHECK(rig.schema.empty() && rig.name.empty() && rig.model.empty() && !rig.model_scale);
  CHECK(rig.extras.empty());
  const Settings& settings = rig.settings;
  CHECK(settings.gravity == -10.0F * y_axis && settings.step_rate == 120.0F);
  CHECK(settings.scaling == Scaling::similar && settings.root_inertia == RootInertia{1.0F, 1.0F});
  CHECK(settings.teleport_distance == 1.0F && settings.teleport_angle == 60.0F);
  expect_plain(rig.bodies.at(1));
  expect_plain(rig.constraints.at(0));
  const BodyChain& chain = rig.body_chains.at(0);
  CHECK(chain.chains.empty() && chain.tip_length == 0.0F && chain.links == Links::none);
  CHECK(chain.radius == 0.02F && chain.along.empty());
  expect_plain(chain.body);
  expect_plain(chain.constraint);
  expect_plain(rig.strands.at(0));
  expect_plain(rig.tissues.at(0));
  expect_plain(rig.cloths.at(0));
}

void expect_plain(const Environment& world) {
  CHECK(!world.ground && world.wind.layers.at(0) == WindLayer{0.0, zero});
  CHECK(world.wind.turbulence == Turbulence{0.0F, 2.0F, 0});
  const Waves calm{0.0F, 0.5F};
  CHECK(world.medium == Medium{1.2F, 1.8e-5F, std::nullopt, calm} && world.medium == Medium::air);
  CHECK(Medium::water == Medium{1000.0F, 0.001F, std::nullopt, calm});
  CHECK(Medium::none == Medium{0.0F, 0.0F, std::nullopt, calm});
  const SceneFile object = need(parse_scene(R"({"version": 1, "environment": {"medium": {}}})"));
  CHECK(object.scene.environment.medium == Medium::water);

  const Particles& snow = world.particles.at(0);
  CHECK(snow.name.empty() && snow.preset == ParticlePreset::snow && snow.count == 2000);
  CHECK(snow.box == ParticleBox{{-2.0, 0.0, -2.0}, {2.0, 4.0, 2.0}} && snow.seed == 0);
  CHECK(!snow.radius && !snow.radius_variation && !snow.density && !snow.density_variation);
  CHECK(!snow.cohesion);
}

void expect_plain(const Scene& scene) {
  CHECK(scene.schema.empty() && scene.name.empty() && scene.duration == 10.0);
  CHECK(scene.extras.empty());
  const SceneCharacter& first = scene.characters.at(0);
  CHECK(first.model.empty() && first.clip.empty() && first.morphs.empty() && !first.attach);
  CHECK(first.scale == glm::vec3(1.0F) && first.bone_scales.empty() && first.warm_up == 0.0);
  CHECK(first.weight == 1.0F && first.copies == 1 && !first.motion.path);
  const MotionKey& key = first.motion.keys.at(0);
  CHECK(key.position == glm::dvec3(0.0) && key.rotation == Rotation(zero));
  CHECK(key.scale == glm::vec3(1.0F) && !key.teleport);
  CHECK(need(scene.characters.at(1).attach).character == 0);

  const SceneProp& prop = scene.props.at(0);
  expect_plain(prop.shape);
  const Path path = need(prop.motion.path);
  CHECK(prop.name.empty() && prop.motion.keys.empty() && !path.loop && !path.speed);
  CHECK(path.roll == 0.0F && path.points.at(0) == PathPoint{glm::dvec3(0.0), std::nullopt});
  expect_plain(scene.environment);
}

void expect_preset(ParticlePreset preset, const char* name, const glm::vec2& radius,
                   const glm::vec2& density) {
  const Particles filled = with_preset({.preset = preset});
  CHECK(filled.name == name && filled.radius == radius.x && filled.radius_variation == radius.y);
  CHECK(filled.density == density.x && filled.density_variation == density.y);
  CHECK(filled.cohesion == 0.0F);
}

/// With no pivot, frames meet at b's bone if b sits away from it, and else at a.
void expect_pivots() {
  const std::shared_ptr<const Model> model = need(load_model("doll.gltf")).model;
  Rig rig = need(read_rig("plain.rig.json")).rig;
  const auto pivot_height = [&] {
    Character character(need(compile(rig, model)));
    character.update({}, 0.0);
    const Index joint = need(character.blueprint().find(PartKind::constraint, "base-tip"));
    return character.constraint_state(joint).frame_a.position.y;
  };
  CHECK(near(pivot_height(), 1.75));
  rig.bodies.at(1).offset.position = y_axis;
  CHECK(near(pivot_height(), 2.0));
  rig.constraints.at(0).pivot = Pivot::b;
  CHECK(near(pivot_height(), 3.0));
}

/// A program leaves these out, as a file does the others.
void expect_plain_options() {
  const Detail detail;
  CHECK(detail.rate == 1.0F && detail.bodies && detail.strands && detail.tissue && detail.cloth);
  CHECK(!detail.suspended && detail.may_sleep);
  const Kick kick;
  CHECK(kick.velocity == zero && near(kick.center, zero) && std::isinf(kick.radius) && !kick.part);
  const BakeOptions bake;
  CHECK(!bake.character && bake.name.empty() && bake.fps == 60.0 && !bake.duration && !bake.loop);
  CHECK(bake.settle == 4.0 && bake.vertex_error == 0.0005);
  CHECK(InputOptions().solver == Solver::bullet);
  CHECK(StressOptions().solver == Solver::bullet && Bone().parent == no_index);
  CHECK(Transform() == Transform{zero, unturned, glm::vec3(1.0F)});
  CHECK(WorldTransform() == WorldTransform{glm::dvec3(0.0), unturned});
}

}  // namespace

void use_defaults() {
  expect_plain(need(read_rig("plain.rig.json")).rig);
  expect_plain(need(read_scene("plain.scene.json")).scene);
  expect_preset(ParticlePreset::rain, "rain", {0.001F, 0.4F}, {1000.0F, 0.0F});
  expect_preset(ParticlePreset::snow, "snow", {0.0025F, 0.4F}, {12.0F, 0.3F});
  expect_preset(ParticlePreset::marine_snow, "marineSnow", {0.001F, 0.6F}, {1050.0F, 0.015F});
  expect_pivots();
  expect_plain_options();
}

}  // namespace v1
