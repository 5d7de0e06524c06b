#pragma once

#include <deque>
#include <mutex>
#include <tuple>

#include "base/math.hpp"
#include "c_api/structs.hpp"
#include "c_api/values.hpp"
#include "flounce/character.hpp"
#include "flounce/model_file.hpp"

struct FlounceModel {
  /// Morph targets with an offset for every vertex, made when a host first asks.
  struct DenseTargets {
    std::once_flag made;
    std::deque<std::vector<glm::vec3>> offsets;
    std::vector<FlounceMorphTarget> targets;
  };

  std::shared_ptr<const flounce::Model> model;
  std::shared_ptr<const flounce::ModelFile> file;  ///< Null for one made from arrays.
  flounce::LoadOptions options;
  std::shared_ptr<DenseTargets> dense = std::make_shared<DenseTargets>();
};

struct FlounceBlueprint {
  flounce::Blueprint blueprint;
  FlounceModel model;
};

struct FlounceCharacter {
  template <typename... Items>
  using Vectors = std::tuple<std::vector<Items>...>;

  flounce::Character character;
  FlounceBlueprint blueprint;
  std::vector<flounce::WorldTransform> prop_places;  ///< Room for one of each of the host's props.

  // Scratch memory, kept between calls.
  mutable std::vector<std::byte> snapshot;
  mutable std::vector<std::string> parameter_texts;
  std::vector<flounce::Character> crowd;  ///< For an update of many that begins with this one.
  std::vector<flounce::FrameInput> crowd_inputs;
  bool in_crowd = false;
  std::vector<flounce::Character*> collider_sharers;  ///< Likewise for sharing colliders.
  mutable Vectors<flounce::StrandJointState, flounce::SoftJointState, glm::vec3, flounce::Contact,
                  flounce::DebugLine, flounce::DebugTriangle>
      readings;
};

namespace flounce::c_api {

[[nodiscard]] inline const Model& model_of(const FlounceModel* model) {
  return *need(model, "model").model;
}

[[nodiscard]] inline const Blueprint& blueprint_of(const FlounceBlueprint* blueprint) {
  return need(blueprint, "blueprint").blueprint;
}

/// As const as its handle. A crowd borrows it while the host's parallel-for runs.
template <typename Handle>
[[nodiscard]] auto& character_in(Handle* handle, const char* name) {
  if (need(handle, name).in_crowd) {
    refuse(FLOUNCE_BAD_INPUT, std::string(name) + " is being updated");
  }
  return handle->character;
}

/// As `call`, for a body that takes the Character.
template <typename Handle, typename Body>
[[nodiscard]] FlounceStatus call_on(Handle* handle, const char* function,
                                    const Body& body) noexcept {
  return call(function, [&] { body(character_in(handle, "character")); });
}

template <typename Vector>
auto finite(const Vector* vector, const char* name) {
  const auto value = twin(need(vector, name));
  require_finite(is_finite(value), name);
  return value;
}

/// A part with no index is of no kind.
[[nodiscard]] FlouncePart to_c_part(Part part);

/// Refuses a part that the blueprint lacks, props among them.
[[nodiscard]] Part existing_part(const Blueprint& blueprint, FlouncePart part);

/// Such as `the strand "tail"`.
[[nodiscard]] std::string describe(const Character& character, Part part);

[[noreturn]] void refuse_immovable(const Character& character, std::optional<Part> part);

[[nodiscard]] Prop to_prop(const FlounceProp& prop);

}  // namespace flounce::c_api
