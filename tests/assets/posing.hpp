#pragma once

#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <stdexcept>
#include <vector>

#include "flounce/model_file.hpp"
#include "flounce/skinning.hpp"

namespace flounce::testing {

MATCHER_P2(is_near, expected, tolerance, "") {
  *result_listener << "(" << arg.x << ", " << arg.y << ", " << arg.z << ")";
  return glm::distance(glm::vec3(arg), glm::vec3(expected)) <= tolerance;
}

/// The value, or an exception that fails the test with the diagnostics.
template <typename Value>
Value or_fail(Result<Value> result) {
  if (!result) {
    throw std::runtime_error(to_string(result.diagnostics));
  }
  return std::move(*result);
}

/// A model at one moment of a clip.
struct Posed {
  explicit Posed(const Model& posed, const Clip& clip = {}, double seconds = 0.0)
      : model(&posed), pose(rest_pose(posed)), morphs(posed.morphs.size()), matrices(pose.size()) {
    sample_clip(clip, seconds, pose, morphs);
    model_matrices(posed, pose, matrices);
  }

  [[nodiscard]] glm::vec3 position(std::string_view bone) const {
    return matrices[or_fail(find_bone(*model, bone))][3];
  }

  [[nodiscard]] std::vector<glm::vec3> vertices(std::size_t mesh = 0) const {
    std::vector<glm::vec3> positions(model->meshes.at(mesh).positions.size());
    skin_mesh(model->meshes[mesh], {matrices, morphs}, positions);
    return positions;
  }

  const Model* model;
  std::vector<Transform> pose;
  std::vector<float> morphs;
  std::vector<glm::mat4> matrices;
};

}  // namespace flounce::testing
