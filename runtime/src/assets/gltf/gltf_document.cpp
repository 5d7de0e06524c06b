#include "assets/gltf/gltf_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "assets/byte_reader.hpp"
#include "assets/gltf/gltf_meshopt.hpp"
#include "assets/gltf/gltf_repairs.hpp"
#include "flounce/limits.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  return ByteReader(bytes.substr(offset)).read<std::uint32_t>();
}

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks split_file(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) {
    return {.json = bytes};
  }
  constexpr std::size_t header_size = 12;
  constexpr std::size_t chunk_header_size = 8;
  const auto cut_short = [&] {
    return BadFile(fmt::format("the GLB file is cut short, at {} bytes", bytes.size()));
  };
  if (bytes.size() < header_size + chunk_header_size) {
    throw cut_short();
  }
  if (word_at(bytes, 4) == 1) {
    throw OldGltf();
  }
  Chunks chunks;
  std::string_view rest = bytes.substr(0, word_at(bytes, 8));
  rest.remove_prefix(std::min(header_size, rest.size()));
  while (rest.size() >= chunk_header_size) {
    const std::size_t size = word_at(rest, 0);
    const std::string_view kind = rest.substr(4, 3);
    rest.remove_prefix(chunk_header_size);
    if (size > rest.size()) {
      throw cut_short();
    }
    if (kind == "JSO" || kind == "BIN") {
      (kind == "BIN" ? chunks.binary : chunks.json) = rest.substr(0, size);
    }
    rest.remove_prefix(size);
  }
  return chunks;
}

/// A member that was NaN or infinite is left out, and such an item of a list is 0.
GltfJson to_gltf(const Json& value, int& non_finite_line) {
  if (value.type == Json::Type::string) {
    return value.text;
  }
  if (value.type == Json::Type::number || value.type == Json::Type::boolean) {
    return GltfJson::parse(value.text);  // Whole numbers stay whole, for a bake to write again.
  }
  GltfJson tree = value.type == Json::Type::array    ? GltfJson::array()
                  : value.type == Json::Type::object ? GltfJson::object()
                                                     : GltfJson();
  for (const Json& item : value.items) {
    if (item.type != Json::Type::null || item.text.empty()) {
      (tree.is_array() ? tree.emplace_back() : tree[item.key]) = to_gltf(item, non_finite_line);
      continue;
    }
    non_finite_line = non_finite_line > 0 ? non_finite_line : item.line;
    if (tree.is_array()) {
      tree.push_back(0);
    }
  }
  return tree;
}

Result<Json> parse_within_limits(std::string_view text) {
  const auto most_items = [](std::span<const std::string_view> keys) {
    return keys.size() == 1 && keys[0] == "nodes" ? limits::bones : SIZE_MAX;
  };
  return parse_loose_json(text, {.bytes = SIZE_MAX,
                                 .values = SIZE_MAX,
                                 .list_items = most_items,
                                 .non_finite_as_null = true});
}

GltfJson tree_or_throw(const Result<Json>& json, Diagnostics* warnings = nullptr) {
  if (!json) {
    throw BadFile(to_string(json.diagnostics[0]), json.diagnostics[0].line);
  }
  int line = 0;
  GltfJson tree = to_gltf(*json, line);
  if (line > 0 && warnings != nullptr) {
    warnings->add(
        {.severity = Severity::warning,
         .line = line,
         .message = "its JSON has NaN or Infinity; such values take their defaults, or 0"});
  }
  return tree;
}

/// Nothing for a fraction, a negative number, or one too large to count anything.
std::optional<std::size_t> to_whole(const GltfJson& value) {
  constexpr double too_large = std::min(0x1p53, static_cast<double>(SIZE_MAX));
  const double number = value.is_number() ? value.get<double>() : -1.0;
  return number >= 0.0 && number < too_large && number == std::floor(number)
             ? std::optional(static_cast<std::size_t>(number))
             : std::nullopt;
}

std::string excerpt_of(const GltfJson& value) { return value.dump(-1, ' ', true).substr(0, 20); }

}  // namespace

std::string decode_data_uri(std::string_view uri) {
  return decode_base64(uri.substr(uri.find(',') + 1));
}

const GltfJson& list_in(const GltfJson& object, const char* key) {
  static const GltfJson none = GltfJson::array();
  const auto entry = object.find(key);
  if (entry == object.end() || entry->is_null()) {
    return none;
  }
  if (!entry->is_array()) {
    throw BadFile(in_quotes(key) + " must be a list");
  }
  return *entry;
}

const GltfJson& object_in(const GltfJson& object, const char* key) {
  static const GltfJson none = GltfJson::object();
  const auto entry = object.find(key);
  return entry != object.end() && entry->is_object() ? *entry : none;
}

std::optional<std::size_t> index_below(const GltfJson& value, std::size_t count) {
  const std::optional<std::size_t> whole = to_whole(value);
  return whole && *whole < count ? whole : std::nullopt;
}

std::size_t whole_in(const GltfJson& object, const char* key, std::optional<std::size_t> usual) {
  const auto entry = object.find(key);
  if (const std::optional<std::size_t> whole = entry == object.end() ? usual : to_whole(*entry)) {
    return *whole;
  }
  throw BadFile(entry == object.end() ? in_quotes(key) + " is missing"
                                      : fmt::format("{} must be a whole number from 0, not {}",
                                                    in_quotes(key), excerpt_of(*entry)));
}

std::string explain(const GltfJson::exception& fault) {
  const std::string_view what = fault.what();
  return fmt::format("this is not valid glTF: {}", what.substr(what.find("] ") + 2));
}

GltfJson read_gltf_json(const std::filesystem::path& file) {
  return tree_or_throw(parse_within_limits(split_file(read_bytes(file)).json));
}

std::vector<std::filesystem::path> gltf_buffer_files(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file);
  // By its content, since Assimp knows glTF under any name.
  const std::string_view text = split_file(bytes).json;
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const Result<Json> json = parse_within_limits(text);
  if (json ? json->type != Json::Type::object : first == std::string::npos || text[first] != '{') {
    return {};
  }
  const GltfJson root = tree_or_throw(json);
  std::vector<std::filesystem::path> files;
  for (const GltfJson& buffer : root.value("buffers", GltfJson())) {  // In glTF 1, an object.
    if (const std::string uri = buffer.value("uri", "data:"); !uri.starts_with("data:")) {
      files.push_back(SideFiles(file).path_of(uri));
    }
  }
  return files;
}

GltfDocument::GltfDocument(SideFiles files, std::string_view bytes) : files_(std::move(files)) {
  const Chunks chunks = split_file(bytes);
  root_ = tree_or_throw(parse_within_limits(chunks.json), &warnings_);
  if (!root_.contains("asset")) {
    throw BadFile("this JSON is not glTF: it has no \"asset\"");
  }
  if (root_.contains("nodes") && root_.at("nodes").is_object()) {
    throw OldGltf();
  }
  check_requirements(root_, warnings_);
  remove_unset_indices(root_, warnings_);
  total_bytes_ = bytes.size();
  read_buffers(chunks.binary);
  total_bytes_ += decode_meshopt(*this, root_, buffers_);
}

void GltfDocument::read_buffers(std::string_view binary_chunk) {
  constexpr std::size_t most_repeated = std::size_t{64} << 20U;
  std::size_t repeated = 0;
  std::set<std::filesystem::path> sources;  // An empty path stands for the binary chunk.
  for (const GltfJson& buffer : list_in(root_, "buffers")) {
    const std::string uri = buffer.value("uri", "");
    if (uri.starts_with("data:")) {
      buffers_.push_back({decode_data_uri(uri)});
      total_bytes_ += buffers_.back().bytes.size();
      continue;
    }
    if (is_meshopt_placeholder(buffer)) {
      buffers_.emplace_back();
      continue;
    }
    buffers_.push_back(buffer.contains("uri") ? at_place("its buffer " + in_quotes(uri),
                                                         [&] { return files_.read(uri); })
                                              : SideFile{std::string(binary_chunk)});
    const std::filesystem::path& file = buffers_.back().file;
    const std::filesystem::path source = file.empty() ? beside({}, uri) : canonical(file);
    (sources.insert(source).second ? total_bytes_ : repeated) += buffers_.back().bytes.size();
    if (repeated > most_repeated) {
      throw BadFile(indexed("buffers", buffers_.size() - 1) +
                    ": the buffers repeat the same data too often");
    }
  }
}

std::size_t GltfDocument::index_into(const char* list, const GltfJson& index) const {
  const std::optional<std::size_t> whole = to_whole(index);
  if (!whole || *whole >= list_in(root_, list).size()) {
    const bool is_whole = whole || index.is_number_integer();
    throw BadFile(
        fmt::format("the file refers to {}[{}{}", list, excerpt_of(index),
                    is_whole ? "], which does not exist" : "]; an index is a whole number"));
  }
  return *whole;
}

const GltfJson* GltfDocument::find(const char* list, const GltfJson& holder,
                                   const char* key) const {
  const GltfJson& entries = list_in(root_, list);
  const auto index = holder.contains(key) ? index_below(holder[key], entries.size()) : std::nullopt;
  return index ? &entries[*index] : nullptr;
}

const GltfJson& GltfDocument::entry(const char* list, const GltfJson& index) const {
  return list_in(root_, list)[index_into(list, index)];
}

std::string GltfDocument::name_of(const char* list, std::size_t index) const {
  const std::string name = entry(list, index).value("name", "");
  return name.empty() ? indexed(list, index) : name;
}

std::string_view GltfDocument::range_bytes(const GltfJson& view) const {
  const std::size_t buffer = index_into("buffers", view.at("buffer"));
  const std::string_view bytes = buffers_[buffer].bytes;
  const std::size_t offset = whole_in(view, "byteOffset", 0);
  const std::size_t size = whole_in(view, "byteLength");
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw BadFile(
        fmt::format("{} is cut short, at {} bytes", indexed("buffers", buffer), bytes.size()));
  }
  return bytes.substr(offset, size);
}

}  // namespace flounce
