#include "renderer/model_cache.hpp"

namespace flounce::editor {
namespace {

template <typename Element>
gl::Object upload(const std::vector<Element>& elements) {
  if (elements.empty()) {
    return {};
  }
  gl::Object buffer(gl::Kind::buffer);
  gl::fill(buffer, elements, GL_STATIC_DRAW);
  return buffer;
}

}  // namespace

const ModelBuffers& ModelCache::buffers_of(const std::shared_ptr<const Model>& model) {
  for (const ModelBuffers& entry : entries_) {
    if (entry.model.lock() == model) {
      return entry;
    }
  }
  ModelBuffers& entry = entries_.emplace_back(ModelBuffers{.model = model});
  for (const Mesh& mesh : model->meshes) {
    entry.meshes.push_back({upload(mesh.triangles), upload(mesh.uvs), upload(mesh.colors),
                            upload(mesh.outline_widths)});
  }
  for (const Material& material : model->materials) {
    entry.materials.push_back(entry.images.of(*model, material));
  }
  return entry;
}

void ModelCache::sweep() {
  entries_.remove_if([](const ModelBuffers& entry) { return entry.model.expired(); });
}

}  // namespace flounce::editor
