// Takes the place of what the small module never needs, so that the linker leaves that out. Its one
// file is the plugin's: plain glTF in memory, with no clips, images or licence.
#include <draco/compression/decode.h>

#include "assets/clips/clip_checks.hpp"
#include "assets/gltf/gltf_parts.hpp"
#include "assets/mmd/mmd.hpp"
#include "assets/vrm/vrm_entry.hpp"
#include "assets/vrm/vrm_materials.hpp"
#include "base/text.hpp"
#include "io/source_file.hpp"

// NOLINTBEGIN(readability-named-parameter,readability-convert-member-functions-to-static)
namespace flounce {
namespace {

[[noreturn]] void refuse() { throw BadFile("only plain glTF is read here"); }

}  // namespace

SourceModel read_fbx(const SideFiles&, std::string_view, Diagnostics&) { refuse(); }
SourceModel read_mmd_model(const SideFiles&, std::string_view, float, Diagnostics&) { refuse(); }
Clip read_gltf_clip(const GltfDocument&, std::size_t, std::span<const GltfNode>, Diagnostics&) {
  refuse();
}

void finish_clips(std::vector<Clip>&, Diagnostics&) {}
std::size_t decode_meshopt(const GltfDocument&, GltfJson&, std::vector<SideFile>&) { return 0; }
Licence read_licence(const GltfJson&) { return {}; }
void read_vrm_humanoid(const GltfJson&, std::span<const GltfNode>, SourceModel&, Diagnostics&) {}
void read_vrm_shading(const GltfJson&, Index, GltfTextures&, Material&) {}

Result<std::vector<glm::vec3>> load_hull_points(const std::filesystem::path& file) {
  return reading<std::vector<glm::vec3>>(
      file, [](Diagnostics&) -> std::vector<glm::vec3> { throw BadFile("no such file"); });
}
std::string read_bytes(const std::filesystem::path&) { refuse(); }

}  // namespace flounce

draco::StatusOr<std::unique_ptr<draco::Mesh>> draco::Decoder::DecodeMeshFromBuffer(DecoderBuffer*) {
  flounce::refuse();
}
// NOLINTEND(readability-named-parameter,readability-convert-member-functions-to-static)

// For nlohmann/json, which gives it one whole number. The C library's works in 128-bit floats.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" double strtod(const char* text, char** end) {
  const std::string_view number(text);
  *end = const_cast<char*>(text) + number.size();
  return flounce::parse_number(number).value_or(0.0);
}
