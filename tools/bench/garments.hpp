#pragma once

#include <glm/vec3.hpp>

#include "flounce/character.hpp"
#include "frames.hpp"

// Belle's skirt and coat in a dance, as a peer needs them.
namespace flounce::bench::garments {

/// The proxy that Flounce simulates.
struct Sheet {
  std::vector<glm::vec3> rest;
  std::vector<float> inverse_masses;  ///< 0 for a pin.
  std::vector<glm::uvec3> triangles;
  float thickness = 0.0F;
  std::vector<std::vector<glm::vec3>> skinned;  ///< For each frame, where the animation has it.
};

struct Recording {
  std::vector<Sheet> sheets;
  std::vector<Shape> colliders;
  std::vector<std::vector<WorldTransform>> places;  ///< For each frame, the colliders'.
};

/// Jolt's soft bodies, or an error if the benchmarks were built without Jolt. Gives every sheet's
/// particles in each frame after the first.
std::vector<glm::vec3> time_jolt(benchmark::State& state, const Recording& recording);

}  // namespace flounce::bench::garments
