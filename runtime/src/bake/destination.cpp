// Where a baked file may be written.
#include "bake/destination.hpp"

#include <algorithm>

#include "bake/request.hpp"
#include "flounce/files.hpp"
#include "io/glb_json.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

/// Tools keep extras, so the buffer's length tells a bake from one that has been edited since.
GltfJson bake_mark(const GltfJson& buffer_length) {
  return {{"generator", "Flounce"}, {"bufferLength", buffer_length}};
}

bool is_earlier_bake(const fs::path& file) {
  const GltfJson root = read_glb_json(file);
  const GltfJson::json_pointer length("/buffers/0/byteLength");
  if (!root.contains(length) || !root[length].is_number() || !root.contains("animations") ||
      root["animations"].empty()) {
    return false;
  }
  return object_in(root["animations"].back(), "extras") == bake_mark(root[length]);
}

/// Where the model cannot be read, or no character is chosen, preparing the bake says so.
bool would_be_vrm(const LoadedScene& scene, std::optional<Index> character) {
  Diagnostics ignored;
  const Index role = role_to_bake(scene, character, ignored);
  if (role == no_index) {
    return true;
  }
  const Avatar& avatar = *scene.roles[role].avatar;
  const auto read = [&](Diagnostics&) { return is_vrm(read_gltf_json(avatar.model_path)); };
  return avatar.model_file->format == gltf_format &&
         reading<bool>(avatar.model_path, read).value.value_or(true);
}

}  // namespace

void mark_as_baked(Glb& glb) {
  glb.root["animations"].back()["extras"] = bake_mark(glb.buffer_length());
}

Diagnostics check_overwrite(const fs::path& file, std::span<const fs::path> inputs,
                            const std::string& product, bool (*is_earlier)(const fs::path&)) {
  const auto is_it = [&](const fs::path& input) {
    std::error_code absent;
    return fs::equivalent(file, input, absent);
  };
  Diagnostics found;
  if (std::ranges::any_of(inputs, is_it)) {
    found.error("", "is an input, so it is not written over");
  } else if (holds_data(file) && !is_earlier(file)) {
    found.error("", "is not an earlier " + product + ", so it is not written over");
  }
  return found;
}

Diagnostics check_bake_path(const fs::path& file, const LoadedScene& scene, bool force,
                            std::optional<Index> character) {
  Diagnostics found;
  if (const std::string extension = lower_case_extension(file);
      extension != ".glb" && extension != ".vrm") {
    found.error("", "a baked file is binary glTF, so its name must end in .glb or .vrm");
  } else if (is_named_vrm(file) && !would_be_vrm(scene, character)) {
    found.error("", "the model is not a VRM, so the name of its bake must end in .glb");
  } else if (!force) {
    found = check_overwrite(file, scene.files, "bake", is_earlier_bake);
  }
  return in_file(std::move(found), to_utf8(file));
}

}  // namespace flounce
