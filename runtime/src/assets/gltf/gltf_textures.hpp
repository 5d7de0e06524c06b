#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

/// Adds a glTF's images to a model as its materials ask for them.
class GltfTextures {
 public:
  /// All three must outlive it.
  GltfTextures(const GltfDocument& document, Model& model, Diagnostics& diagnostics)
      : document_(document), model_(model), diagnostics_(diagnostics) {}

  /// The model's texture for the file's that `holder` refers to under `key`, or no_index.
  Index find(const GltfJson& holder, const char* key);

  /// Likewise for glTF's own way, in which the member is an object with an "index".
  Index of_member(const GltfJson& holder, const char* member) {
    return find(object_in(holder, member), "index");
  }

 private:
  [[nodiscard]] Texture read_image(const GltfJson& image) const;

  const GltfDocument& document_;
  Model& model_;
  Diagnostics& diagnostics_;
  std::map<const GltfJson*, Index> by_image_;
};

/// A colour or the like. Of a longer list the first numbers are taken.
template <int width>
[[nodiscard]] glm::vec<width, float> vector_in(const GltfJson& holder, const char* key,
                                               glm::vec<width, float> usual) {
  const std::vector<double> numbers = lenient(holder, key, std::vector<double>());
  for (int part = 0; part < width && width <= std::ssize(numbers); ++part) {
    usual[part] = static_cast<float>(std::clamp(numbers[part], -1e30, 1e30));
  }
  return usual;
}

[[nodiscard]] inline float number_in(const GltfJson& holder, const char* key, float usual) {
  return static_cast<float>(std::clamp(lenient<double>(holder, key, usual), -1e30, 1e30));
}

}  // namespace flounce
