#pragma once

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

/// A value of a VRM extension, with its place in the file. Exporters leave bad indices and odd
/// values in files that are otherwise good, so those give a warning and never stop the reading.
class VrmEntry {
 public:
  VrmEntry(const GltfJson& json, std::string path, Diagnostics& warnings)
      : json_(&json), path_(std::move(path)), warnings_(&warnings) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool exists() const { return !json_->is_null(); }
  void warn(std::string message) const { warnings_->warning(path_, std::move(message)); }

  /// A member, which need not exist.
  [[nodiscard]] VrmEntry operator[](const std::string& key) const;
  /// A list's items. Throws BadFile if this exists and is no list.
  [[nodiscard]] std::vector<VrmEntry> items() const;
  [[nodiscard]] std::vector<std::string> keys() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_true() const { return *json_ == true; }
  /// Whether it is left out, or is the -1 that Unity writes for no node.
  [[nodiscard]] bool is_unset() const { return !exists() || *json_ == -1; }
  [[nodiscard]] float number(float otherwise, float least = -1e9F, float most = 1e9F) const;
  /// `[x, y, z]`, or VRM 0.x's `{"x", "y", "z"}`, which is in Unity's axes.
  [[nodiscard]] glm::vec3 vector(const glm::vec3& otherwise = glm::vec3(0.0F)) const;

  /// A place in a list of `count`; else no_index, with a warning that ends in `consequence`.
  [[nodiscard]] Index index(std::size_t count, const char* noun, const char* consequence) const;
  /// Likewise, the bone that a node became.
  [[nodiscard]] Index bone(std::span<const GltfNode> nodes, const char* consequence) const;

 private:
  const GltfJson* json_;
  std::string path_;
  Diagnostics* warnings_;
};

/// These fill in a model's embedded physics, and its humanoid and expressions. `root` is the
/// file's.
void read_vrm_springs(const GltfJson& root, std::span<const GltfNode> nodes, float metres_per_unit,
                      SourceModel& source);
void read_vrm_humanoid(const GltfJson& root, std::span<const GltfNode> nodes, SourceModel& source,
                       Diagnostics& warnings);

void read_vrm_constraints(const GltfJson& root, std::span<const GltfNode> nodes, Model& model,
                          Diagnostics& warnings);

/// Of a VRM of either version, or of any glTF its copyright.
[[nodiscard]] Licence read_licence(const GltfJson& root);

}  // namespace flounce
