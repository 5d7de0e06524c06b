#include "c_api/pair.hpp"

#include "support/files.hpp"

namespace flounce::testing {
namespace {

constexpr Index dance_clip = 3;

Mascot load_mascot() {
  const std::filesystem::path file = source_file("samples/mascot/mascot.glb");
  auto blueprint =
      own(flounce_blueprint_destroy, flounce_blueprint_load, to_utf8(file).c_str(), nullptr);
  const FlounceModel* model = nullptr;
  ok(flounce_blueprint_get_model(blueprint.get(), &model));
  return {*load_avatar(file), std::move(blueprint), model,
          own(flounce_clip_destroy, flounce_clip_create, model, dance_clip)};
}

template <typename... Ranges>
std::vector<std::byte> joined(const Ranges&... ranges) {
  std::vector<std::byte> bytes;
  for (const std::span<const std::byte> each : {std::as_bytes(std::span(ranges))...}) {
    bytes.insert(bytes.end(), each.begin(), each.end());
  }
  return bytes;
}

template <typename Get>
std::vector<FlounceVec3> first_positions(Get get, const FlounceCharacter* character) {
  return list_of<FlounceVec3>(
      [&](FlounceVec3* positions, std::size_t capacity, std::size_t* count) {
        return get(character, 0, positions, nullptr, capacity, count);
      });
}

}  // namespace

void ok(FlounceStatus status) {
  if (status != FLOUNCE_OK) {
    throw std::runtime_error(flounce_last_error());
  }
}

::testing::AssertionResult failed(FlounceStatus status, FlounceStatus expected,
                                  std::string_view words) {
  const std::string error = flounce_last_error();
  return ::testing::AssertionResult(status == expected && error.find(words) != std::string::npos)
         << "status " << status << ": " << error;
}

Owned<FlounceCharacter> character_of(const FlounceBlueprint* blueprint) {
  return own(flounce_character_destroy, flounce_character_create, blueprint);
}

FlouncePart Mascot::part(FlouncePartKind kind, const char* name) const {
  FlouncePart found{};
  ok(flounce_blueprint_find_part(blueprint.get(), kind, name, &found));
  return found;
}

const Mascot& mascot() {
  static const Mascot loaded = load_mascot();
  return loaded;
}

std::vector<std::byte> shown_by(const FlounceCharacter* character) {
  return joined(list_of<FlounceTransform>(flounce_character_get_local_pose, character),
                first_positions(flounce_character_get_vertex_offsets, character),
                first_positions(flounce_character_get_cloth_vertices, character));
}

std::vector<std::byte> shown_by(const Character& character) {
  return joined(character.pose(), character.vertex_offsets(0).positions,
                character.cloth_vertices(0).positions);
}

Pair::Pair() : cpp(mascot().avatar.blueprint), owner_(character_of(mascot().blueprint.get())) {
  c = owner_.get();
}

void Pair::play(int frames) {
  const Model& model = mascot().avatar.blueprint.model();
  std::vector<FlounceTransform> c_pose(model.bones.size());
  std::vector<float> c_weights(model.morphs.size());
  std::vector<Transform> pose = rest_pose(model);
  std::vector<float> weights(model.morphs.size());
  frame.pose = c_pose.data();
  frame.bone_count = c_pose.size();
  frame.morph_weights = c_weights.data();
  frame.morph_count = c_weights.size();
  input.pose = pose;
  input.morph_weights = weights;
  for (int i = 0; i < frames; ++i) {
    const double time = frames_played++ / 60.0;
    ok(flounce_clip_sample(mascot().dance.get(), time, c_pose.data(), c_pose.size(),
                           c_weights.data(), c_weights.size()));
    ok(flounce_character_update(c, &frame, 1 / 60.0));
    sample_clip(mascot().avatar.model_file->clips[dance_clip], time, pose, weights);
    cpp.update(input, 1 / 60.0);
  }
}

}  // namespace flounce::testing
