#pragma once

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {

using GltfJson = nlohmann::json;

/// As ModelFile::format gives it.
inline constexpr const char* gltf_format = "glTF 2";

/// Some of an accessor's component types.
inline constexpr int unsigned_short_code = 5123;
inline constexpr int unsigned_int_code = 5125;
inline constexpr int float_code = 5126;

/// With no buffer view an accessor is all zeros, and Draco packs a vertex into a few bits.
inline constexpr std::size_t most_elements_per_byte = 8;

/// The type of an accessor whose elements have so many numbers, such as "VEC3".
[[nodiscard]] std::string accessor_type(std::size_t width);

/// Shading is no reason to refuse a model, so a value of the wrong kind takes its default.
template <typename Value>
[[nodiscard]] Value lenient(const GltfJson& object, const char* key, const Value& usual) {
  try {
    return object.value(key, usual);
  } catch (const GltfJson::exception&) {
    return usual;
  }
}

/// Of the "componentType" of an accessor, or of its sparse indices; bytes.
[[nodiscard]] std::size_t component_size(const GltfJson& holder);

/// Takes an accessor's stored numbers to what they stand for.
class Normalisation {
 public:
  explicit Normalisation(const GltfJson& accessor);

  double operator()(double stored) const {
    return largest_ > 0.0 ? std::max(stored / largest_, -1.0) : stored;
  }

 private:
  double largest_;  ///< What stands for 1, or 0 if the accessor is not normalised.
};

/// The bytes of a `data:` URI, which are in base 64.
[[nodiscard]] std::string decode_data_uri(std::string_view uri);

/// The list under `key`, which is empty if there is none.
[[nodiscard]] const GltfJson& list_in(const GltfJson& object, const char* key);

/// The object under `key`, which is empty if there is none.
[[nodiscard]] const GltfJson& object_in(const GltfJson& object, const char* key);

/// The holder's extension of that name, which is empty if there is none.
[[nodiscard]] inline const GltfJson& extension_in(const GltfJson& holder, const char* name) {
  return object_in(object_in(holder, "extensions"), name);
}

/// The value as a place in a list of `count`; nothing if it is no whole number below that.
[[nodiscard]] std::optional<std::size_t> index_below(const GltfJson& value, std::size_t count);

/// The count, size or code under `key`. Throws BadFile if it is none, or is missing with no
/// `usual`.
[[nodiscard]] std::size_t whole_in(const GltfJson& object, const char* key,
                                   std::optional<std::size_t> usual = std::nullopt);

/// A complaint of the JSON library's, such as of a missing key, in a message's words.
[[nodiscard]] std::string explain(const GltfJson::exception& fault);

/// Gives what `read` does, and puts `place` before the cause of any fault.
template <typename Read>
auto at_place(const std::string& place, const Read& read) {
  try {
    return read();
  } catch (const BadFile& fault) {
    throw BadFile(place + ": " + fault.what());
  } catch (const GltfJson::exception& fault) {
    throw BadFile(place + ": " + explain(fault));
  }
}

/// Thrown for glTF 1, which is another format in all but name.
class OldGltf : public std::exception {};

/// The JSON of a glTF or GLB file, without reading its buffers. Throws BadFile.
[[nodiscard]] GltfJson read_gltf_json(const std::filesystem::path& file);

/// The other files that a glTF of either version keeps buffers in; none for another format. Throws
/// BadFile.
[[nodiscard]] std::vector<std::filesystem::path> gltf_buffer_files(
    const std::filesystem::path& file);

/// A glTF or GLB file with its buffers, decompressed and without its blemishes. Every index and
/// range is checked; faults throw BadFile.
class GltfDocument {
 public:
  GltfDocument(SideFiles files, std::string_view bytes);

  [[nodiscard]] const SideFiles& files() const { return files_; }
  /// Of what it passed over.
  [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }
  [[nodiscard]] const GltfJson& root() const { return root_; }
  [[nodiscard]] std::span<const SideFile> buffers() const { return buffers_; }
  /// Of the file and its buffers; bytes.
  [[nodiscard]] std::size_t size() const { return total_bytes_; }

  /// `index` as a place in a top-level list, such as "nodes".
  [[nodiscard]] std::size_t index_into(const char* list, const GltfJson& index) const;
  [[nodiscard]] const GltfJson& entry(const char* list, const GltfJson& index) const;
  /// The entry that `holder` refers to under `key`, or null if it has no such key or index.
  [[nodiscard]] const GltfJson* find(const char* list, const GltfJson& holder,
                                     const char* key) const;

  /// The entry's name, or its place, such as `nodes[3]`, if it has none.
  [[nodiscard]] std::string name_of(const char* list, std::size_t index) const;

  [[nodiscard]] std::string_view view_bytes(const GltfJson& view_index) const {
    return range_bytes(entry("bufferViews", view_index));
  }
  /// Of whatever names a part of a buffer as a view does.
  [[nodiscard]] std::string_view range_bytes(const GltfJson& view) const;

  /// How many elements an accessor has, each of which must be of `width` numbers.
  [[nodiscard]] std::size_t count_of(const GltfJson& accessor_index, std::size_t width) const;

  /// An accessor's elements, each of `width` numbers, whatever their type, stride or sparseness.
  template <typename Number = float>
  [[nodiscard]] std::vector<Number> numbers(const GltfJson& accessor_index,
                                            std::size_t width) const;

  /// Likewise those of a morph target. One that is not finite is 0, and clears `is_finite`.
  template <int width>
  [[nodiscard]] SparseVector<glm::vec<width, float>> offsets(const GltfJson& accessor_index,
                                                             bool& is_finite) const;

 private:
  void read_buffers(std::string_view binary_chunk);

  SideFiles files_;
  Diagnostics warnings_;
  GltfJson root_;
  std::vector<SideFile> buffers_;
  std::size_t total_bytes_ = 0;
};

/// Where the file's nodes went in the model, by their index in the file.
struct GltfNode {
  Index bone = no_index;
  bool in_scene = false;
  Index first_morph = 0;
  std::size_t morph_count = 0;
};

/// Adds a bone for each node, and the morphs of the default scene.
[[nodiscard]] std::vector<GltfNode> read_gltf_nodes(const GltfDocument& document, Model& model);

/// False for points, lines, and primitives too small to hold a triangle. Those make no mesh.
[[nodiscard]] bool has_triangles(const GltfDocument& document, const GltfJson& primitive);

}  // namespace flounce
