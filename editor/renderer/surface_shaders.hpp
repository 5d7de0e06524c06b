#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <string>

// The GLSL of surfaces. Normals and sight lines are in the camera's axes.
namespace flounce::editor::shaders {

/// The way to the one white light, of strength 1. It is near the camera, as for a portrait, so that
/// no shade falls across a face.
inline const glm::vec3 key_light = glm::normalize(glm::vec3(-0.36F, 0.38F, 0.85F));

extern const char* const surface_vertex;

/// A fragment shader around one of the shading models below.
[[nodiscard]] std::string surface_fragment(const char* shading_model);

/// Each defines `vec4 shade(vec3 n, vec3 v)`, which gives sRGB with straight alpha.
extern const char* const studio;
extern const char* const unlit;
extern const char* const mtoon;
extern const char* const mmd;
extern const char* const glass;

}  // namespace flounce::editor::shaders
