// Compiling a rig, and steering and reading a character.
#include <algorithm>
#include <set>

#include "program.hpp"

namespace v1 {
namespace {

constexpr double tick = 1.0 / 60;  ///< s.

Part part_of(const Blueprint& blueprint, PartKind kind, std::string_view name) {
  return {.kind = kind, .index = need(blueprint.find(kind, name))};
}

void play(Character& character, int frames, const FrameInput& input = {}) {
  for (int frame = 0; frame < frames; ++frame) {
    character.update(input, tick);
  }
}

/// One ball of 2 kg that nothing holds or slows, at a height of 1 m.
Character loose_ball(const std::shared_ptr<const Model>& model, Solver solver) {
  const char* text = R"({"version": 1, "bodies": [{"name": "ball", "bone": "Hips", "mass": 2,
      "linearDamping": 0, "shape": {"type": "sphere", "radius": 0.25}}]})";
  Character character(need(compile_rig_text(text, model, "ball.rig.json")), solver);
  CHECK(character.solver() == solver && character.set_medium(Medium::none).empty());
  character.update({}, 0.0);
  return character;
}

void read_blueprint(const Blueprint& blueprint) {
  const Rig rig = full_rig();
  const Index tip = need(blueprint.find(PartKind::body, "tip"));
  CHECK(blueprint.settings() == rig.settings && blueprint.bodies()[tip] == rig.bodies[1]);
  CHECK(blueprint.constraints()[need(blueprint.find(PartKind::constraint, "cone"))].bias == 0.4F);
  CHECK(blueprint.strands().size() == 3 && blueprint.tissues().size() == 2);
  CHECK(blueprint.cloths().size() == 3);
  // Files and programs refer to a chain's parts by these names.
  CHECK(blueprint.find(PartKind::body, "tail.Tail1.anchor"));
  CHECK(blueprint.find(PartKind::constraint, "tail.Tail1-tail.Tail2"));
  CHECK(blueprint.bodies()[need(blueprint.find(PartKind::body, "rope.Rope2"))].mass == 0.1F);

  // The sail is 3 by 3 and 0.25 m square, hung from (-2, 2, 0), and pinned all round.
  const ClothMesh& sail = blueprint.cloth_mesh(need(blueprint.find(PartKind::cloth, "sail")));
  CHECK(near(sail.rest_positions.at(0), {-2.125, 2.0, 0.0}));
  CHECK(near(sail.rest_positions.at(8), {-1.875, 1.75, 0.0}) && sail.uvs.at(4) == glm::vec2(0.5F));
  CHECK(sail.colors.size() == 9 && sail.pinned == std::vector<Index>{0, 1, 2, 3, 5, 6, 7, 8});
  const ClothPiece& piece = sail.pieces.at(0);
  CHECK(piece.mesh == no_index && piece.first_vertex == 0 && piece.vertex_count == 9);
  CHECK(piece.triangles.size() == 8);
}

void fall_and_land(const std::shared_ptr<const Model>& model, Solver solver) {
  Character ball = loose_ball(model, solver);
  CHECK(ball.add_impulse(0, 2.0F * x_axis, {0.0, 1.0, 0.0}));
  CHECK(ball.add_kick({.velocity = 2.0F * z_axis,
                       .center = {0.0, 1.0, 0.0},
                       .radius = 100.0F,
                       .part = Part{PartKind::body, 0}}));
  play(ball, 6);
  // v = J/m + kick + g·t, to within one step of gravity.
  const BodyState state = ball.body_state(0);
  CHECK(near(state.linear_velocity, {1.0, -1.0, 2.0}, 0.09) && near(state.angular_velocity, zero));
  CHECK(near(state.transform.position, {0.1, 0.95, 0.2}, 0.02));

  ball.reset();
  const std::vector<Prop> props{{.name = "floor", .shape = {.type = ShapeType::plane}}};
  ball.share_props(need(SharedProps::make(props)));
  CHECK(ball.set_detail({.may_sleep = false}).empty());
  const std::vector<WorldTransform> places{{.position = {0.0, 0.7, 0.0}}};
  play(ball, 60, {.props = places});
  std::vector<Contact> contacts;
  ball.contacts(contacts);
  const Contact& touch = contacts.at(0);
  CHECK(touch.part == Part{PartKind::body, 0} && touch.other == Part{PartKind::prop, 0});
  CHECK(near(touch.position, {0.0, 0.7, 0.0}, 0.01) && near(touch.normal, y_axis, 1e-3));
  // At rest the floor gives m·g·dt in each step.
  CHECK(near(touch.depth, 0.0, 0.01) && near(touch.impulse, 2 * 10.0 / 120, 0.01));

  CHECK(ball.grab(touch.part, ball.body_state(0).transform.position));
  ball.drag({0.0, 3.0, 0.0});
  play(ball, 60);
  CHECK(ball.body_state(0).transform.position.y > 2.0);
  ball.release();
  play(ball, 60);
  CHECK(ball.body_state(0).transform.position.y < 2.0);
}

void read_pose(const Blueprint& blueprint) {
  const Model& model = blueprint.model();
  const Index head = bone_named(model, "Head");
  const std::vector<Transform> rest = rest_pose(model);
  const std::vector weights{1.0F};
  const WorldTransform root{.position = {5.0, 0.0, 0.0}};
  Character character(blueprint);
  character.update({.pose = rest,
                    .morph_weights = weights,
                    .root = root,
                    .props = {},
                    .wind = x_axis,
                    .time = 0.0},
                   0.0);
  CHECK(character.solver() == Solver::bullet && character.root() == root);
  CHECK(character.pose()[head] == rest[head] && character.morph_weights()[0] == 1.0F);

  std::vector<Transform> bones(rest.size());
  std::vector<glm::mat4> matrices(rest.size());
  CHECK(character.write_local_pose(bones) && near(bones[head].position, 0.5F * y_axis));
  CHECK(character.write_model_pose(bones) && near(bones[head].position, 1.5F * y_axis));
  CHECK(character.write_model_matrices(matrices) && near(matrices[head][3], 1.5F * y_axis));
  CHECK(character.write_skinning_matrices(model.meshes[2].skin, matrices) &&
        near(matrices[0][3], zero));
  // The morph doubles the belly, a ball of 0.125 m whose first vertex is toward +X.
  std::vector<glm::vec3> points(66);
  std::vector<glm::vec3> normals(66);
  CHECK(character.write_vertices(0, points, normals) && near(points[0], {0.25, 1.125, 0.25}));
  CHECK(near(normals[0], x_axis, 1e-3) && character.vertex_offsets(0).positions.size() == 66);

  const Index sail = need(blueprint.find(PartKind::cloth, "sail"));
  const ClothVertices cloth = character.cloth_vertices(sail);
  CHECK(near(cloth.positions[1], {-2.0, 2.0, 0.0}) && near(cloth.normals[4], z_axis));
}

void read_joints(const Blueprint& blueprint) {
  Character character(blueprint);
  character.update({}, 0.0);
  CHECK(near(character.body_state(need(blueprint.find(PartKind::body, "neck"))).transform.position,
             1.25F * y_axis));

  std::vector<StrandJointState> hair;
  character.strand_joints(need(blueprint.find(PartKind::strand, "hair")), hair);
  CHECK(hair.size() == 3 && hair.at(0).bone == bone_named(blueprint.model(), "Hair1"));
  CHECK(near(hair.at(0).head, {0.0, 1.5, -0.25}) && near(hair.at(0).radius, 0.03));
  CHECK(near(hair.at(2).tip, {0.0, 1.2, -0.25}));

  // The cheek has no responses, so each joint keeps the values of its file.
  std::vector<SoftJointState> cheek;
  character.soft_joints(need(blueprint.find(PartKind::tissue, "cheek")), cheek);
  const SoftJointState& joint = cheek.at(0);
  CHECK(cheek.size() == 4 && near(joint.target, {0.0, 1.5, 0.375}) &&
        near(joint.position, joint.target));
  CHECK(near(joint.depth, 0.0) && near(joint.distortion, 0.0) && near(joint.spring, 30.0));
  CHECK(near(joint.damper, 0.35) && near(joint.mass, 0.03) && near(joint.distance_limit, 0.04));
  CHECK(near(joint.pressure_multiplier, 1.5 * (1.0 - 0.9 * joint.rim)));
  CHECK(near(joint.collider_radius, 0.015) && near(joint.collider_depth, 0.002));
  CHECK(near(joint.collider_friction, 0.6));
}

void draw_lines(const Blueprint& blueprint) {
  const std::vector<Prop> props{{"rock", {.type = ShapeType::sphere, .radius = 0.1F}}};
  const SharedProps shared = need(SharedProps::make(props));
  CHECK(shared.list()[0].name == "rock");
  Character character(blueprint);
  character.share_props(shared);
  const std::vector<WorldTransform> under_the_tail{{.position = {0.05, 0.65, -0.75}}};
  play(character, 3, {.props = under_the_tail});

  std::vector<DebugLine> lines;
  character.debug_lines(lines);
  std::set<LineKind> kinds;
  for (const DebugLine& line : lines) {
    kinds.insert(line.kind);
  }
  for (const LineKind kind :
       {LineKind::bone, LineKind::kinematic_body, LineKind::dynamic_body, LineKind::prop,
        LineKind::constraint, LineKind::axis_x, LineKind::axis_y, LineKind::axis_z, LineKind::limit,
        LineKind::strand, LineKind::strand_link, LineKind::soft_joint, LineKind::contact}) {
    CHECK(kinds.contains(kind));
  }
  CHECK(std::ranges::any_of(lines, [](const DebugLine& line) {
    return line.part.index == no_index && near(line.from + line.to, 2.5F * y_axis);
  }));
  std::vector<DebugTriangle> faces;
  character.debug_triangles(faces);
  CHECK(std::ranges::any_of(faces, [&](const DebugTriangle& face) {
    return face.kind == LineKind::prop && face.part.kind == PartKind::prop &&
           near(glm::distance(face.corners[0], under_the_tail[0].position), 0.1);
  }));
}

void set_parameters(const Blueprint& blueprint) {
  Character character(blueprint);
  Settings settings = character.settings();
  Body body = character.body(0);
  Constraint constraint = character.constraint(0);
  Strand strand = character.strand(0);
  Tissue tissue = character.tissue(0);
  Cloth cloth = character.cloth(0);
  settings.gravity = zero;
  body.friction = tissue.link_stiffness = cloth.air_drag = 0.875F;
  constraint.linear.damping_ratio = x_axis;
  strand.drag = {0.875F};
  CHECK(!character.set_settings(settings).has_errors() && character.settings() == settings);
  CHECK(!character.set_body(0, body).has_errors() && character.body(0) == body);
  CHECK(!character.set_constraint(0, constraint).has_errors() &&
        character.constraint(0) == constraint);
  CHECK(!character.set_strand(0, strand).has_errors() && character.strand(0) == strand);
  CHECK(!character.set_tissue(0, tissue).has_errors() && character.tissue(0) == tissue);
  CHECK(!character.set_cloth(0, cloth).has_errors() && character.cloth(0) == cloth);
  character.set_blueprint(blueprint);
  CHECK(character.settings() == character.blueprint().settings() && character.body(0) != body);

  const Part hair = part_of(blueprint, PartKind::strand, "hair");
  character.set_weight(0.5F);
  CHECK(character.set_weight(hair, 0.25F) && character.weight(hair) == 0.25F &&
        character.weight() == 0.5F);
  character.set_solver(Solver::wide);
  const Detail low{.rate = 0.5F,
                   .bodies = false,
                   .strands = true,
                   .tissue = false,
                   .cloth = true,
                   .suspended = false,
                   .may_sleep = false};
  CHECK(character.set_detail(low).empty() && character.detail() == low &&
        character.solver() == Solver::wide);
  character.set_scale(glm::vec3(2.0F));
  character.set_bone_scale(1, glm::vec3(3.0F));
  CHECK(character.scale() == glm::vec3(2.0F));
  CHECK(character.set_wind(full_scene().environment.wind).empty());
}

void keep_time(const Blueprint& blueprint) {
  Character character(blueprint);
  character.update({}, 0.0);
  play(character, 4);
  CHECK(near(static_cast<double>(character.counters().steps), 4 * tick * 180, 1.0));
  std::vector<std::byte> bytes;
  character.snapshot(bytes);
  const Index tip = bone_named(blueprint.model(), "Hat2");
  const Transform saved = character.pose()[tip];
  character.teleport();
  character.update({}, 1.0);
  character.update({.wind = glm::vec3(NAN)}, tick);
  const Counters counters = character.counters();
  CHECK(counters.capped_updates == 1 && counters.teleports == 1 && counters.bad_inputs == 1);
  CHECK(counters.recoveries == 0 && counters.last_recovered.index == no_index);
  const Timings& cost = character.timings();
  CHECK(
      std::isfinite(cost.bodies + cost.strands + cost.tissue + cost.cloth + cost.pose + cost.skin));
  CHECK(character.pose()[tip] != saved);
  CHECK(character.restore(bytes).empty() && character.pose()[tip] == saved);

  character.set_paused(true);
  const std::uint64_t steps = character.counters().steps;
  play(character, 2);
  CHECK(character.counters().steps == steps);
  character.set_paused(false);
  character.teleport(Teleport::reset);
  character.warm_up(0.1);
  character.update({}, 0.0);
  CHECK(character.body_state(need(blueprint.find(PartKind::body, "stone"))).transform.position.y <
        3.0);
}

void wear_and_crowd(const std::shared_ptr<const Model>& model) {
  const Blueprint bare = need(compile(Rig{}, model));
  std::vector<Character> crowd;
  crowd.emplace_back(bare);
  crowd.push_back(loose_ball(model, Solver::bullet));
  crowd[1] = Character(bare);
  CHECK(crowd[0].attach(crowd[1], bone_named(*model, "Head")).empty());
  const std::vector<FrameInput> inputs{{}, {.root = {.position = x_axis}}};
  update_all(crowd, inputs, tick, ParallelFor(in_turn));
  CHECK(near(crowd[0].root().position, {1.0, 1.5, 0.0}));
  crowd[0].detach();
  update_all(crowd, inputs, tick);
  CHECK(near(crowd[0].root().position, zero));
}

void track_poses() {
  PoseTrack track(2.0);
  for (const double time : {0.0, 1.0, 2.0, 3.0}) {
    track.add(time, {.root = {.position = {time, 0.0, 0.0}}});
  }
  CHECK(near(track.at(3.5).root.position, 1.5F * x_axis));
  track.clear();
  track.add(0.0, {.root = {.position = y_axis}});
  CHECK(near(track.at(3.5).root.position, y_axis));
}

}  // namespace

void use_characters() {
  const std::shared_ptr<const Model> model = need(load_model("doll.gltf")).model;
  const Blueprint blueprint = need(compile_rig_file("full.rig.json", model));
  read_blueprint(blueprint);
  fall_and_land(model, Solver::bullet);
  fall_and_land(model, Solver::wide);
  read_pose(blueprint);
  read_joints(blueprint);
  draw_lines(blueprint);
  set_parameters(blueprint);
  keep_time(blueprint);
  wear_and_crowd(model);
  track_poses();
}

}  // namespace v1
