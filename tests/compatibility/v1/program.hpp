#pragma once

// A program written against version 1 of the C++ API, as its manual shows it. It runs in this
// folder.

#include <cmath>
#include <filesystem>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>

#include "flounce/autorig.hpp"
#include "flounce/bake.hpp"
#include "flounce/blueprint.hpp"
#include "flounce/body.hpp"
#include "flounce/body_chain.hpp"
#include "flounce/bone_rules.hpp"
#include "flounce/character.hpp"
#include "flounce/clip.hpp"
#include "flounce/cloth.hpp"
#include "flounce/constraint.hpp"
#include "flounce/controls.hpp"
#include "flounce/diagnostics.hpp"
#include "flounce/environment.hpp"
#include "flounce/fields.hpp"
#include "flounce/files.hpp"
#include "flounce/host.hpp"
#include "flounce/index.hpp"
#include "flounce/input.hpp"
#include "flounce/model.hpp"
#include "flounce/model_file.hpp"
#include "flounce/particles.hpp"
#include "flounce/path.hpp"
#include "flounce/pose_track.hpp"
#include "flounce/props.hpp"
#include "flounce/readings.hpp"
#include "flounce/rig.hpp"
#include "flounce/rig_file.hpp"
#include "flounce/scene.hpp"
#include "flounce/scene_file.hpp"
#include "flounce/shape.hpp"
#include "flounce/stage.hpp"
#include "flounce/strand.hpp"
#include "flounce/stress.hpp"
#include "flounce/tissue.hpp"
#include "flounce/transform.hpp"

#define CHECK(...) ::v1::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace v1 {

using namespace flounce;

inline int checks = 0;
inline int failures = 0;

inline void check(bool holds, const char* text, const char* file, int line) {
  ++checks;
  if (!holds) {
    ++failures;
    std::cerr << file << ':' << line << ": failed: " << text << '\n';
  }
}

template <typename Value>
Value need(std::optional<Value> value) {
  if (!value) {
    throw std::runtime_error("a value is missing");
  }
  return std::move(*value);
}

template <typename Value>
Value need(Result<Value> result) {
  if (!result) {
    throw std::runtime_error(to_string(result.diagnostics));
  }
  return need(std::move(result.value));
}

inline Index bone_named(const Model& model, std::string_view name) {
  for (Index bone = 0; bone < model.bones.size(); ++bone) {
    if (model.bones[bone].name == name) {
      return bone;
    }
  }
  throw std::runtime_error("a bone is missing");
}

/// The default allows for the rounding of floats near 1.
inline bool near(double a, double b, double tolerance = 1e-5) {
  return std::abs(a - b) <= tolerance;
}

inline bool near(const glm::dvec3& a, const glm::dvec3& b, double tolerance = 1e-5) {
  return near(a.x, b.x, tolerance) && near(a.y, b.y, tolerance) && near(a.z, b.z, tolerance);
}

inline constexpr glm::quat unturned{1.0F, 0.0F, 0.0F, 0.0F};
inline constexpr glm::vec3 zero{0.0F};
inline constexpr glm::vec3 x_axis{1.0F, 0.0F, 0.0F};
inline constexpr glm::vec3 y_axis{0.0F, 1.0F, 0.0F};
inline constexpr glm::vec3 z_axis{0.0F, 0.0F, 1.0F};

inline void in_turn(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t i = 0; i < count; ++i) {
    task(i);
  }
}

Rig full_rig();
Scene full_scene();

/// `scratch` is an empty folder to write in.
void use_files(const std::filesystem::path& scratch);
void use_defaults();
void use_fields();
void use_models();
void use_characters();
void use_world();
void use_stage(const std::filesystem::path& scratch);

}  // namespace v1
