#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "assets/gltf/gltf_document.hpp"

namespace flounce {

/// glTF aligns chunks, views and the columns of a matrix to this; bytes.
inline constexpr std::size_t gltf_word = 4;

[[nodiscard]] constexpr std::size_t word_aligned(std::size_t bytes) {
  return (bytes + gltf_word - 1) / gltf_word * gltf_word;
}

/// What an accessor is for, which decides what glTF asks it to declare.
enum class AccessorUse : std::uint8_t { positions, attribute, times, other };

/// A binary glTF file being built. Whatever adds an entry to a list gives its index.
class Glb {
 public:
  GltfJson root = GltfJson::object();

  std::size_t append(const char* list, GltfJson entry);

  /// Adds an extension to `extensionsUsed`; or takes it out of that and `extensionsRequired`.
  void declare(const std::string& extension);
  void undeclare(const std::string& extension);

  /// Adds to the one buffer, and gives the offset.
  std::size_t add_bytes(std::string_view bytes);
  std::size_t add_view(std::string_view bytes);

  /// An accessor of elements with `width` numbers each.
  std::size_t add_floats(std::span<const float> numbers, std::size_t width, AccessorUse use);
  /// Likewise, of floats, vectors or matrices.
  template <typename Element>
  std::size_t add_elements(const std::vector<Element>& elements, AccessorUse use) {
    constexpr std::size_t bytes_per_float = 4;
    constexpr std::size_t width = sizeof(Element) / bytes_per_float;
    return add_floats({reinterpret_cast<const float*>(elements.data()), elements.size() * width},
                      width, use);
  }
  std::size_t add_joints(std::span<const std::uint16_t> sets_of_four);
  std::size_t add_triangles(std::span<const glm::uvec3> triangles, std::size_t vertex_count);
  /// A morph target's attribute, which is sparse if that is smaller.
  std::size_t add_offsets(const std::vector<glm::vec3>& offsets, AccessorUse use);

  /// Of the buffer as finish() will write it; bytes.
  [[nodiscard]] std::size_t buffer_length() const { return binary_.size(); }

  /// The whole file. Throws BadFile if it is more than the format can hold.
  [[nodiscard]] std::string finish();

 private:
  std::string binary_;
  std::map<std::vector<std::uint32_t>, std::size_t> sparse_indices_;  ///< Targets share these.
};

/// `wanted`, or that with a number, so that no entry of the list has it yet.
[[nodiscard]] std::string unused_name(const GltfJson& list, const std::string& wanted);

/// A list of its numbers, each with its shortest digits.
[[nodiscard]] GltfJson numbers_of(const glm::vec3& vector);

/// Lengths in metres as lengths in a file's unit.
[[nodiscard]] std::vector<glm::vec3> in_units(std::vector<glm::vec3> lengths,
                                              float metres_per_unit);

}  // namespace flounce
