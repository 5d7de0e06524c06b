#include "flounce/scene_file.hpp"

#include "base/text.hpp"
#include "fields/document.hpp"
#include "fields/field_schema.hpp"
#include "stage/scene_fields.hpp"

namespace flounce {

Result<SceneFile> parse_scene(std::string_view bytes, const std::string& file_name) {
  return parse_file<SceneFile, Scene>(scene_table(), bytes, file_name);
}

Result<SceneFile> read_scene(const std::filesystem::path& file) {
  const Result<std::string> bytes = read_json_bytes(file);
  return bytes ? parse_scene(*bytes, to_utf8(file)) : Result<SceneFile>{{}, bytes.diagnostics};
}

std::string to_json(const Scene& scene) { return document_text(scene_table(), &scene); }

Diagnostics write_scene(const Scene& scene, const std::filesystem::path& file) {
  return write_document(scene_table(), &scene, file);
}

std::string scene_schema() { return json_schema(scene_table()); }

FieldView::FieldView(Scene& scene) : FieldView(scene_table(), &scene) {}

}  // namespace flounce
