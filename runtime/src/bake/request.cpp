#include "bake/request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bake/allowed_folders.hpp"
#include "bake/glb.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Such as `0 is "fox.glb", 1 to 4 are "hat.glb"`.
std::string list_characters(const LoadedScene& scene) {
  constexpr std::size_t most_listed = 12;
  std::string list;
  int first = 0;
  for (std::size_t role = 0; role < std::min(scene.roles.size(), most_listed); ++role) {
    const int copies = scene.scene.characters[role].copies;
    list += fmt::format("{}{}{}{}", role > 0 ? ", " : "", first,
                        copies > 1 ? fmt::format(" to {} are ", first + copies - 1) : " is ",
                        in_quotes(to_utf8(scene.roles[role].avatar->model_path.filename())));
    first += copies;
  }
  return list + (scene.roles.size() > most_listed ? ", and there are more" : "");
}

/// Any file's bytes can be read as a glTF's keys, and would then be in the bake.
void check_buffer_files(const std::filesystem::path& file, const BakeOptions& options,
                        Diagnostics& diagnostics) {
  const auto check = [&](Diagnostics& found) {
    check_side_files(file, gltf_buffer_files(file), options.allowed_folders, found);
    return true;
  };
  if (!file.empty()) {
    diagnostics.append(reading<bool>(file, check).diagnostics);
  }
}

}  // namespace

Index role_to_bake(const LoadedScene& scene, std::optional<Index> character,
                   Diagnostics& diagnostics) {
  if (scene.roles.empty()) {
    diagnostics.error("characters", "the scene has no character to bake");
    return no_index;
  }
  if (!character && scene.roles.size() > 1) {
    diagnostics.error("character", "a file holds one character, so choose one of the scene's: " +
                                       list_characters(scene));
    return no_index;
  }
  Index end = 0;
  for (Index role = 0; role < scene.roles.size(); ++role) {
    end += scene.scene.characters[role].copies;
    if (character.value_or(0) < end) {
      return role;
    }
  }
  diagnostics.error("character", fmt::format("the scene has no character {}: {}",
                                             character.value_or(0), list_characters(scene)));
  return no_index;
}

Index check_request(const LoadedScene& scene, const BakeOptions& options,
                    Diagnostics& diagnostics) {
  const auto check = [&](const char* option, double value, double least, double most) {
    const bool in_range = value >= least && value <= most;
    if (!in_range) {
      diagnostics.error(option, fmt::format("must be from {} to {}, not {}", to_text(least),
                                            to_text(most), to_text(value)));
    }
  };
  check("fps", options.fps, 0.01, 1e5);
  check("duration", options.duration.value_or(0.0), 0.0, 1e7);
  check("settle", options.settle, 0.0, 3600.0);
  check("vertexError", options.vertex_error, 1e-5, 1.0);
  check_allowed_folders(options.allowed_folders, diagnostics);
  const Index role = role_to_bake(scene, options.character, diagnostics);
  return diagnostics.has_errors() ? no_index : role;
}

void check_sources(const LoadedScene& scene, Index role, const BakeOptions& options,
                   Diagnostics& diagnostics) {
  const Role& baked = scene.roles[role];
  check_buffer_files(baked.clip_file, options, diagnostics);
  check_side_files(baked.avatar->model_path, baked.avatar->model_file->side_files,
                   options.allowed_folders, diagnostics);
  while (const std::optional<Attachment>& attach = scene.scene.characters[role].attach) {
    role = attach->character;
    check_buffer_files(scene.roles[role].clip_file, options, diagnostics);
    check_buffer_files(scene.roles[role].avatar->model_path, options, diagnostics);
  }
}

std::string name_animation(const GltfJson& root, const Role& role, const std::string& wanted,
                           Diagnostics& diagnostics) {
  std::string usual = role.clip ? role.clip->name + "_baked" : "baked";
  if (is_builtin_clip(usual)) {  // Under that name it would be sought among the built-in motions.
    usual.erase(0, usual.find(':') + 1);
  }
  std::string name =
      unused_name(list_in(root, "animations"), wanted.empty() ? usual : valid_utf8(wanted));
  if (!wanted.empty() && name != valid_utf8(wanted)) {
    diagnostics.warning("", fmt::format("it keeps its own clip {}, so the new one is {}",
                                        in_quotes(wanted), in_quotes(name)));
  }
  return name;
}

}  // namespace flounce
