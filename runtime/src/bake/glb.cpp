#include "bake/glb.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "io/source_file.hpp"

namespace flounce {
namespace {

constexpr int vertex_data = 34962;
constexpr int index_data = 34963;

template <typename Range>
std::string_view raw_bytes(const Range& range) {
  const std::span values(range);
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

GltfJson describe(int component, std::size_t width, std::size_t count) {
  return {{"componentType", component}, {"count", count}, {"type", accessor_type(width)}};
}

void add_bounds(GltfJson& accessor, std::span<const float> numbers, std::size_t width) {
  std::vector<float> least(width, std::numeric_limits<float>::max());
  std::vector<float> most(width, std::numeric_limits<float>::lowest());
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    least[at % width] = std::min(least[at % width], numbers[at]);
    most[at % width] = std::max(most[at % width], numbers[at]);
  }
  accessor["min"] = least;
  accessor["max"] = most;
}

void pad(std::string& bytes, char filler) { bytes.resize(word_aligned(bytes.size()), filler); }

}  // namespace

std::size_t Glb::append(const char* list, GltfJson entry) {
  root[list].push_back(std::move(entry));
  return root[list].size() - 1;
}

void Glb::declare(const std::string& extension) {
  GltfJson& used = root["extensionsUsed"];
  if (std::count(used.begin(), used.end(), extension) == 0) {
    used.push_back(extension);
  }
}

void Glb::undeclare(const std::string& extension) {
  for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
    GltfJson names = list_in(root, key);
    names.erase(std::remove(names.begin(), names.end(), extension), names.end());
    if (names.empty()) {  // glTF has no empty list.
      root.erase(key);
    } else {
      root[key] = std::move(names);
    }
  }
}

std::size_t Glb::add_bytes(std::string_view bytes) {
  pad(binary_, '\0');
  binary_ += bytes;
  return binary_.size() - bytes.size();
}

std::size_t Glb::add_view(std::string_view bytes) {
  return append("bufferViews",
                {{"buffer", 0}, {"byteOffset", add_bytes(bytes)}, {"byteLength", bytes.size()}});
}

std::size_t Glb::add_floats(std::span<const float> numbers, std::size_t width, AccessorUse use) {
  GltfJson accessor = describe(float_code, width, numbers.size() / width);
  accessor["bufferView"] = add_view(raw_bytes(numbers));
  if (use == AccessorUse::positions || use == AccessorUse::attribute) {
    root["bufferViews"].back()["target"] = vertex_data;
  }
  if (use == AccessorUse::positions || use == AccessorUse::times) {
    add_bounds(accessor, numbers, width);
  }
  return append("accessors", std::move(accessor));
}

std::size_t Glb::add_joints(std::span<const std::uint16_t> sets_of_four) {
  GltfJson accessor = describe(unsigned_short_code, 4, sets_of_four.size() / 4);
  accessor["bufferView"] = add_view(raw_bytes(sets_of_four));
  root["bufferViews"].back()["target"] = vertex_data;
  return append("accessors", std::move(accessor));
}

std::size_t Glb::add_triangles(std::span<const glm::uvec3> triangles, std::size_t vertex_count) {
  const bool is_small = vertex_count <= std::numeric_limits<std::uint16_t>::max();
  GltfJson accessor =
      describe(is_small ? unsigned_short_code : unsigned_int_code, 1, 3 * triangles.size());
  accessor["bufferView"] =
      is_small ? add_view(raw_bytes(std::vector<glm::u16vec3>(triangles.begin(), triangles.end())))
               : add_view(raw_bytes(triangles));
  root["bufferViews"].back()["target"] = index_data;
  return append("accessors", std::move(accessor));
}

std::size_t Glb::add_offsets(const std::vector<glm::vec3>& offsets, AccessorUse use) {
  std::vector<std::uint32_t> indices;
  std::vector<glm::vec3> values;
  for (std::uint32_t vertex = 0; vertex < offsets.size(); ++vertex) {
    // An accessor with no data at all is valid, but some readers fail on it.
    if (offsets[vertex] != glm::vec3(0.0F) || (indices.empty() && vertex + 1 == offsets.size())) {
      indices.push_back(vertex);
      values.push_back(offsets[vertex]);
    }
  }
  if (raw_bytes(indices).size() + raw_bytes(values).size() >= raw_bytes(offsets).size()) {
    return add_elements(offsets, use);
  }
  const auto [shared, is_new] = sparse_indices_.try_emplace(indices);
  if (is_new) {
    shared->second = add_view(raw_bytes(indices));
  }
  GltfJson accessor = describe(float_code, 3, offsets.size());
  GltfJson& sparse = accessor["sparse"];
  sparse["count"] = indices.size();
  sparse["indices"] = {{"bufferView", shared->second}, {"componentType", unsigned_int_code}};
  sparse["values"]["bufferView"] = add_view(raw_bytes(values));
  if (use == AccessorUse::positions) {
    add_bounds(accessor, {glm::value_ptr(offsets.front()), 3 * offsets.size()}, 3);
  }
  return append("accessors", std::move(accessor));
}

std::string Glb::finish() {
  if (!binary_.empty()) {
    root["buffers"][0]["byteLength"] = buffer_length();
  }
  pad(binary_, '\0');
  std::string text = root.dump(-1, ' ', false, GltfJson::error_handler_t::replace);
  pad(text, ' ');
  const std::size_t headers = binary_.empty() ? 20 : 28;
  const std::size_t size = headers + text.size() + binary_.size();
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    throw BadFile("the output would be more than the 4 GB that a GLB file holds");
  }
  std::string file;
  file.reserve(size);
  const auto add_word = [&](std::size_t word) {
    file += raw_bytes(std::array{static_cast<std::uint32_t>(word)});
  };
  file += "glTF";
  add_word(2);
  add_word(size);
  add_word(text.size());
  file.append("JSON").append(text);
  if (!binary_.empty()) {
    add_word(binary_.size());
    file.append("BIN").append(1, '\0').append(binary_);
  }
  return file;
}

std::string unused_name(const GltfJson& list, const std::string& wanted) {
  std::string name = wanted;
  const auto has_it = [&](const GltfJson& entry) { return entry.value("name", "") == name; };
  for (int number = 2; std::any_of(list.begin(), list.end(), has_it); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

GltfJson numbers_of(const glm::vec3& vector) {
  return {widen(vector.x), widen(vector.y), widen(vector.z)};
}

std::vector<glm::vec3> in_units(std::vector<glm::vec3> lengths, float metres_per_unit) {
  for (glm::vec3& length : lengths) {
    length /= metres_per_unit;
  }
  return lengths;
}

}  // namespace flounce
