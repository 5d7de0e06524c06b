#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "assets/mmd/pmx_document.hpp"
#include "flounce/input.hpp"

// A figure with one of everything, and small enough to load hundreds of times a second.
namespace flounce::fuzz {

/// `extensions` are members for the file's own "extensions".
[[nodiscard]] std::string doll_glb(std::string_view extensions = "");
[[nodiscard]] std::string doll_rig();
[[nodiscard]] std::string doll_scene();
[[nodiscard]] pmx::Document doll_document();
[[nodiscard]] std::string doll_pmx(bool is_utf16 = true);
[[nodiscard]] std::string doll_vmd();

/// Writes a file to a temporary folder, which also holds `doll.glb`, its rig and its scene,
/// `dancer.pmx`, `dancer.vmd` and `hull.obj`.
std::filesystem::path write_beside_doll(std::string_view name, std::string_view bytes);
[[nodiscard]] std::filesystem::path beside_doll(std::string_view name);

[[nodiscard]] const Avatar& doll();

}  // namespace flounce::fuzz
