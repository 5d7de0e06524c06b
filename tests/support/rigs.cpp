#include "support/rigs.hpp"

#include "base/math.hpp"

namespace flounce::testing {

Index add_bone(Model& model, std::string name, Index parent, const glm::vec3& position) {
  model.bones.push_back({std::move(name), parent, {position}});
  return static_cast<Index>(model.bones.size() - 1);
}

void add_chain(Model& model, const std::string& prefix, Index parent, const glm::vec3& start,
               const glm::vec3& step, int links) {
  for (int link = 0; link <= links; ++link) {
    parent = add_bone(model, prefix + std::to_string(link), parent, link == 0 ? start : step);
  }
}

void add_tube(Model& model, Index bone, const glm::vec3& reach, float radius) {
  constexpr unsigned sides = 24;
  constexpr unsigned rings = 9;
  Mesh& mesh = model.meshes.emplace_back(Mesh{.skin = {{bone}}});
  const glm::vec3 axis = glm::normalize(reach);
  for (unsigned i = 0; i < sides * rings; ++i) {
    const unsigned ring = i / sides;
    const glm::quat turn = glm::angleAxis(2.0F * pi * static_cast<float>(i) / sides, axis);
    mesh.positions.push_back(reach * (static_cast<float>(ring) / (rings - 1)) +
                             turn * any_perpendicular(axis) * radius);
    if (const unsigned next = ring * sides + (i + 1) % sides; ring + 1 < rings) {
      mesh.triangles.insert(mesh.triangles.end(),
                            {{i, next, next + sides}, {i, next + sides, i + sides}});
    }
  }
  mesh.normals.resize(mesh.positions.size(), axis);
  mesh.influences.resize(mesh.positions.size(), {0, 1.0F});
}

void add_panel(const Model& model, Mesh& mesh, const glm::vec3& corner, const glm::vec3& across,
               const glm::vec3& down, Index cells, Index bone, Index held_rows) {
  std::vector<glm::mat4> rest(model.bones.size());
  model_matrices(model, rest_pose(model), rest);
  mesh.node = 0;
  mesh.skin.clear();
  for (Index each = 0; each < rest.size(); ++each) {
    mesh.skin.push_back({each, glm::inverse(rest[each])});
  }
  for (Index row = 0; row <= cells; ++row) {
    for (Index column = 0; column <= cells; ++column) {
      const auto at = static_cast<Index>(mesh.positions.size());
      const glm::vec2 place = glm::vec2(column, row) / static_cast<float>(cells);
      mesh.positions.push_back(corner + across * place.x + down * place.y);
      mesh.normals.push_back(glm::normalize(glm::cross(down, across)));
      mesh.influences.push_back({row < held_rows ? 0 : bone, 1.0F});
      if (row < cells && column < cells) {
        mesh.triangles.emplace_back(at, at + cells + 1, at + 1);
        mesh.triangles.emplace_back(at + 1, at + cells + 1, at + cells + 2);
      }
    }
  }
}

Shape sphere(float radius) { return {.type = ShapeType::sphere, .radius = radius}; }
Shape tapered_capsule(float radius, float end_radius, float height) {
  return {.type = ShapeType::tapered_capsule,
          .radius = radius,
          .height = height,
          .end_radius = end_radius};
}

Shape box(const glm::vec3& size) { return {.type = ShapeType::box, .size = size}; }

AxisSettings within(float limit) { return {.lower = glm::vec3(-limit), .upper = glm::vec3(limit)}; }
AxisSettings free_axes() { return within(-1.0F); }

Model arm_model(const glm::vec3& arm) {
  Model model;
  add_bone(model, "Tip", add_bone(model, "Base", no_index, {}), arm);
  return model;
}

Rig pendulum_rig(const Shape& shape) {
  Rig rig;
  rig.bodies = {
      {.name = "base", .bone = "Base", .mass = 0.0F},
      {.name = "tip", .bone = "Tip", .shape = shape, .linear_damping = 0, .angular_damping = 0}};
  rig.constraints = {{.a = "base", .b = "tip", .angular = free_axes()}};
  return rig;
}

Model chain_model() {
  Model model;
  const Index head = add_bone(model, "Head", add_bone(model, "Root", no_index, {}), {0, 1.5F, 0});
  add_chain(model, "Hair", head, {0.0F, 0.0F, -0.1F}, {0.0F, -0.05F, 0.0F}, 8);
  return model;
}

Rig chain_rig() {
  BodyChain chain{.name = "hair", .roots = {"Hair0"}, .radius = 0.01F};
  chain.body = {.mass = 0.05F, .linear_damping = 0.8F, .angular_damping = 0.8F};
  chain.constraint.angular = within(40.0F);
  chain.constraint.angular.stiffness = glm::vec3(0.02F);
  chain.constraint.angular.damping_ratio = glm::vec3(1.0F);
  return {.body_chains = {chain}};
}

Rig strand_rig() { return {.strands = {{.name = "hair", .roots = {"Hair0"}, .radius = {0.01F}}}}; }

WorldTransform zigzag(double time) {
  const auto triangle = [](double phase) {
    return std::abs(phase - 2.0 * std::round(phase / 2.0));
  };
  return {{0.3 * triangle(3.0 * time), 0.05 * triangle(3.0 * time), 0.4 * triangle(1.5 * time)}};
}

Player zigzag_chain(const Rig& rig) {
  Player player(chain_model(), rig);
  player.animate = [](Player& self) { self.root = zigzag(self.time); };
  return player;
}

}  // namespace flounce::testing
