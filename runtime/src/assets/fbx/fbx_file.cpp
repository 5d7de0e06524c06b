#include "assets/fbx/fbx_parts.hpp"
#include "assets/source_model.hpp"
#include "assets/units.hpp"
#include "io/source_file.hpp"

namespace flounce {

bool is_fbx(const std::filesystem::path& file, std::string_view bytes) {
  constexpr std::size_t room_for_comments = 1024;
  return is_binary_fbx(bytes) || lower_case_extension(file) == ".fbx" ||
         bytes.substr(0, room_for_comments).find("FBXHeaderExtension:") != std::string_view::npos;
}

SourceModel read_fbx(const SideFiles& files, std::string_view bytes, Diagnostics& diagnostics) {
  FbxDocument document(bytes);
  SourceModel source{.format = "FBX"};
  const FbxObject& settings = document.scene();
  set_fbx_units(source, settings.number("UnitScaleFactor", 1.0), settings.number("UpAxis", 1.0),
                settings.number("UpAxisSign", 1.0));
  const std::vector<FbxNode> nodes = read_fbx_nodes(document, source.model);
  const std::vector<FbxShapeChannel> channels =
      read_fbx_meshes(document, nodes, files, source.model);
  source.clips = read_fbx_clips(document, nodes, channels);
  warn_of_lost_letters(source.model, diagnostics);
  return source;
}

}  // namespace flounce
