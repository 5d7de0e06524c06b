// Where an exported file may be written.
#include "export/destination.hpp"

#define XXH_INLINE_ALL  // Only the header is needed.
#include <xxhash.h>

#include "bake/destination.hpp"
#include "bake/spring_writer.hpp"
#include "flounce/export.hpp"
#include "io/glb_json.hpp"

namespace flounce {
namespace {

GltfJson::json_pointer mark_place(const GltfJson& root) {
  return springs_place(root) / "extras" / "flounceExport";
}

/// Tools keep extras, so a hash of all else tells an export from one that has been edited since.
std::string export_mark(GltfJson root) {
  root[mark_place(root)] = nullptr;
  root.erase("buffers");  // The views say as much.
  const std::string text = root.dump(-1, ' ', false, GltfJson::error_handler_t::replace);
  return std::to_string(XXH3_64bits(text.data(), text.size()));
}

bool is_earlier_export(const std::filesystem::path& file) {
  const GltfJson root = read_glb_json(file);
  return root.is_object() && root.contains(mark_place(root)) &&
         root[mark_place(root)] == export_mark(root);
}

}  // namespace

void exporting::mark_as_exported(Glb& glb) {
  const GltfJson::json_pointer place = mark_place(glb.root);
  if (const GltfJson& extras = glb.root[place.parent_pointer()];
      extras.is_null() || extras.is_object()) {
    const std::string mark = export_mark(glb.root);
    glb.root[place] = mark;
  }
}

Diagnostics check_export_path(const std::filesystem::path& file,
                              std::span<const std::filesystem::path> inputs, bool force) {
  Diagnostics found;
  if (const std::string extension = lower_case_extension(file);
      extension != ".vrm" && extension != ".glb") {
    found.error("", "an exported file is a VRM, so its name must end in .vrm or .glb");
  } else if (!force) {
    found = check_overwrite(file, inputs, "export", is_earlier_export);
  }
  return in_file(std::move(found), to_utf8(file));
}

}  // namespace flounce
