#include "flounce/rig_file.hpp"

#include "base/text.hpp"
#include "fields/document.hpp"
#include "fields/field_schema.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {

Result<RigFile> parse_rig(std::string_view bytes, const std::string& file_name) {
  return parse_file<RigFile, Rig>(rig_table(), bytes, file_name);
}

Result<RigFile> read_rig(const std::filesystem::path& file) {
  const Result<std::string> bytes = read_json_bytes(file);
  return bytes ? parse_rig(*bytes, to_utf8(file)) : Result<RigFile>{{}, bytes.diagnostics};
}

std::string to_json(const Rig& rig) { return document_text(rig_table(), &rig); }

Diagnostics write_rig(const Rig& rig, const std::filesystem::path& file) {
  return write_document(rig_table(), &rig, file);
}

std::string rig_schema() { return json_schema(rig_table()); }

}  // namespace flounce
