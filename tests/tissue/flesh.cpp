#include "tissue/flesh.hpp"

#include "base/math.hpp"
#include "support/layered_rig.hpp"

namespace flounce::testing {

Model ball_model(int cells) {
  Mesh mesh = ball_mesh("Ball", 0, ball_radius, cells);
  mesh.material = 0;
  return {.bones = {{"Middle"}}, .meshes = {mesh}, .materials = {{"Felt"}}};
}

Rig soft_rig(float region_radius) {
  return {.tissues = {
              {.name = "belly", .region = {"Middle", {ball_radius, 0.0F, 0.0F}, region_radius}}}};
}

Flesh::Flesh(const Rig& rig, const Model& model)
    : character(must_compile(rig, model)), pose(rest_pose(model)), morphs(model.morphs.size()) {
  update(0.0);
}

void Flesh::update(double seconds) { character.update({pose, morphs, root, {&prop, 1}}, seconds); }

void Flesh::run(double seconds, const std::function<void(double)>& move, double fps) {
  for (long frame = 1; frame <= std::lround(seconds * fps); ++frame) {
    if (move) {
      move(static_cast<double>(frame) / fps);
    }
    update(1.0 / fps);
  }
}

// A zigzag with corners every sixth of a second, which all the usual frame rates land on.
glm::dvec3 swing(double time) {
  return glm::dvec3(0.05, 0.04, 0.03) * (1.0 - std::abs(std::fmod(time * 6.0, 2.0) - 1.0));
}

void Flesh::shake(double fps) {
  const glm::dvec3 start = root.position;
  const glm::dvec3 scale = character.scale();
  run(1.0, [&](double t) { root.position = start + swing(t) * scale; }, fps);
}

void Flesh::press(const Shape& shape, double reach, double depth) {
  const auto approach = [&](double t) {
    prop.position.x = ball_radius + reach + glm::mix(0.01, -depth, std::min(t, 1.0));
  };
  approach(0.0);
  ASSERT_FALSE(character.set_props(std::array{Prop{"hand", shape}}).has_errors());
  run(3.0, approach);
}

std::vector<glm::vec3> Flesh::skin(std::vector<glm::vec3>* normals) const {
  std::vector<glm::mat4> matrices(pose.size());
  model_matrices(character.blueprint().model(), character.pose(), matrices);
  std::vector<glm::vec3> positions(mesh().positions.size());
  std::vector<glm::vec3> turned(positions.size());
  skin_mesh(mesh(), {matrices, morphs, character.vertex_offsets(0)}, positions, turned);
  if (normals != nullptr) {
    *normals = turned;
  }
  return positions;
}

std::vector<SoftJointState> Flesh::joints() const {
  std::vector<SoftJointState> states;
  character.soft_joints(0, states);
  return states;
}

float Flesh::largest_offset() const {
  return farthest_apart(character.vertex_offsets(0).positions,
                        std::vector(mesh().positions.size(), glm::vec3(0.0F)));
}

double Flesh::volume() const {
  const std::vector<glm::vec3> points = skin();
  double sum = 0.0;
  for (const glm::uvec3& corners : mesh().triangles) {
    sum += glm::determinant(glm::dmat3(points[corners.x], points[corners.y], points[corners.z]));
  }
  return sum / 6.0;
}

float farthest_apart(std::span<const glm::vec3> a, std::span<const glm::vec3> b) {
  float farthest = 0.0F;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const float distance = glm::distance(a[index], b[index]);
    farthest = std::isnan(distance) || distance > farthest ? distance : farthest;
  }
  return farthest;
}

}  // namespace flounce::testing
