#pragma once

#include <list>
#include <memory>
#include <vector>

#include "flounce/model.hpp"
#include "renderer/material_images.hpp"

namespace flounce::editor {

/// What no pose changes. A buffer that the mesh has no data for holds nothing.
struct MeshBuffers {
  gl::Object triangles;
  gl::Object uvs;
  gl::Object colors;
  gl::Object outline_widths;
};

struct ModelBuffers {
  std::weak_ptr<const Model> model;
  std::vector<MeshBuffers> meshes;
  ModelImages images;
  std::vector<MaterialImages> materials;
};

/// Keeps each model on the GPU for as long as the model lives.
class ModelCache {
 public:
  /// Valid until the model is gone.
  [[nodiscard]] const ModelBuffers& buffers_of(const std::shared_ptr<const Model>& model);

  /// Frees what belonged to models that are gone.
  void sweep();

 private:
  std::list<ModelBuffers> entries_;
};

}  // namespace flounce::editor
