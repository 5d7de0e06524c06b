#include "assets/gltf/gltf_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <set>

#include "flounce/limits.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

template <typename Number>
Number load(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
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
  if (load<std::uint32_t>(&bytes[4]) == 1) {
    throw OldGltf();
  }
  Chunks chunks;
  std::string_view rest = bytes.substr(0, load<std::uint32_t>(&bytes[8]));
  rest.remove_prefix(std::min(header_size, rest.size()));
  while (rest.size() >= chunk_header_size) {
    const std::size_t size = load<std::uint32_t>(&rest.front());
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

GltfJson to_gltf(const Json& value) {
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
    (tree.is_array() ? tree.emplace_back() : tree[item.key]) = to_gltf(item);
  }
  return tree;
}

Result<Json> parse_within_limits(std::string_view text) {
  const auto most_items = [](std::span<const std::string_view> keys) {
    return keys.size() == 1 && keys[0] == "nodes" ? limits::bones : SIZE_MAX;
  };
  return parse_loose_json(text, {.bytes = SIZE_MAX, .values = SIZE_MAX, .list_items = most_items});
}

GltfJson tree_or_throw(const Result<Json>& json) {
  if (!json) {
    throw BadFile(to_string(json.diagnostics[0]), json.diagnostics[0].line);
  }
  return to_gltf(*json);
}

std::filesystem::path buffer_file(const std::filesystem::path& owner, const std::string& uri) {
  std::error_code ignored;
  const std::filesystem::path as_named = beside(owner, uri);
  return exists(as_named, ignored) ? as_named : beside(owner, decode_uri(uri));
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

/// One of glTF's component types.
struct Component {
  std::size_t size;
  double largest;  ///< What stands for 1 when normalised.
  double (*read)(const char*);

  template <typename Number>
  static Component of() {
    return {sizeof(Number), std::is_integral_v<Number> ? std::numeric_limits<Number>::max() : 1.0,
            [](const char* bytes) { return static_cast<double>(load<Number>(bytes)); }};
  }
};

Component component_of(const GltfJson& holder) {
  switch (const std::size_t code = whole_in(holder, "componentType")) {
    case 5120:
      return Component::of<std::int8_t>();
    case 5121:
      return Component::of<std::uint8_t>();
    case 5122:
      return Component::of<std::int16_t>();
    case 5123:
      return Component::of<std::uint16_t>();
    case 5125:
      return Component::of<std::uint32_t>();
    case 5126:
      return Component::of<float>();
    default:
      throw BadFile(fmt::format("it has the unknown componentType {}", code));
  }
}

/// Elements laid out in a buffer view, checked to lie within it.
class Elements {
 public:
  Elements(const GltfDocument& document, const GltfJson& holder, const Component& component,
           std::size_t count, std::size_t width)
      : component_(component) {
    const std::string_view view = document.view_bytes(holder.at("bufferView"));
    const std::size_t size = component.size * width;
    const std::size_t offset = whole_in(holder, "byteOffset", 0);
    stride_ = std::max(
        size, whole_in(document.entry("bufferViews", holder.at("bufferView")), "byteStride", size));
    if (count > 0 && (offset > view.size() || size > view.size() - offset ||
                      count - 1 > (view.size() - offset - size) / stride_)) {
      throw BadFile(fmt::format("an accessor of {} elements overruns its {} bytes of data", count,
                                view.size()));
    }
    bytes_ = view.substr(std::min(offset, view.size()));
  }

  [[nodiscard]] double at(std::size_t element, std::size_t part = 0) const {
    return component_.read(&bytes_[element * stride_ + part * component_.size]);
  }

 private:
  Component component_;
  std::string_view bytes_;
  std::size_t stride_ = 0;
};

template <typename Number>
std::vector<Number> decode_accessor(const GltfDocument& document, const GltfJson& accessor,
                                    std::size_t count, std::size_t width) {
  const Component component = component_of(accessor);
  const Normalisation normalise(accessor);
  std::vector<Number> numbers(count * width);
  const auto copy = [&](const Elements& from, std::size_t element, std::size_t to) {
    for (std::size_t part = 0; part < width; ++part) {
      numbers[to * width + part] = static_cast<Number>(normalise(from.at(element, part)));
    }
  };
  if (accessor.contains("bufferView")) {
    const Elements elements(document, accessor, component, count, width);
    for (std::size_t element = 0; element < count; ++element) {
      copy(elements, element, element);
    }
  }
  if (const GltfJson& sparse = object_in(accessor, "sparse"); !sparse.empty()) {
    const std::size_t changes = whole_in(sparse, "count");
    if (changes > count) {
      throw BadFile("it has more sparse values than elements");
    }
    const GltfJson& indices = sparse.at("indices");
    const Elements places(document, indices, component_of(indices), changes, 1);
    const Elements values(document, sparse.at("values"), component, changes, width);
    for (std::size_t change = 0; change < changes; ++change) {
      const double place = places.at(change);
      if (std::isnan(place) || place < 0.0 || place >= static_cast<double>(count)) {
        throw BadFile("it has a sparse index past its end");
      }
      copy(values, change, static_cast<std::size_t>(place));
    }
  }
  return numbers;
}

}  // namespace

Normalisation::Normalisation(const GltfJson& accessor)
    : largest_(accessor.value("normalized", false) ? component_of(accessor).largest : 0.0) {}

std::string accessor_type(std::size_t width) {
  return width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : fmt::format("VEC{}", width));
}

std::size_t component_size(const GltfJson& holder) { return component_of(holder).size; }

std::string decode_data_uri(std::string_view uri) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char letter : uri.substr(uri.find(',') + 1)) {
    if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
      bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
      held += 6;
      if (held >= 8) {
        held -= 8;
        bytes += static_cast<char>(bits >> held);
      }
    }
  }
  return bytes;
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
      files.push_back(buffer_file(file, uri));
    }
  }
  return files;
}

GltfDocument::GltfDocument(const std::filesystem::path& file, std::string_view bytes)
    : file_(file) {
  const Chunks chunks = split_file(bytes);
  root_ = tree_or_throw(parse_within_limits(chunks.json));
  if (!root_.contains("asset")) {
    throw BadFile("this JSON is not glTF: it has no \"asset\"");
  }
  if (root_.contains("nodes") && root_.at("nodes").is_object()) {
    throw OldGltf();
  }
  for (const GltfJson& extension : list_in(root_, "extensionsRequired")) {
    if (extension.get<std::string>().ends_with("_meshopt_compression")) {
      throw BadFile("meshopt compression is not supported; export the model without it");
    }
  }
  total_bytes_ = bytes.size();
  read_buffers(chunks.binary);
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
    std::filesystem::path source;
    if (buffer.contains("uri")) {
      const std::filesystem::path named = buffer_file(file_, uri);
      buffers_.push_back(
          {at_place("its buffer " + in_quotes(uri), [&] { return read_bytes(named); }), named});
      source = canonical(named);
    } else {
      buffers_.push_back({std::string(binary_chunk)});
    }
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

std::string_view GltfDocument::view_bytes(const GltfJson& view_index) const {
  const GltfJson& view = entry("bufferViews", view_index);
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

std::size_t GltfDocument::count_of(const GltfJson& accessor_index, std::size_t width) const {
  const GltfJson& accessor = entry("accessors", accessor_index);
  return at_place(indexed("accessors", index_into("accessors", accessor_index)), [&] {
    if (const std::string type = accessor_type(width); accessor.at("type") != type) {
      throw BadFile("it must be of type " + type);
    }
    const std::size_t count = whole_in(accessor, "count");
    if (count / most_elements_per_byte > total_bytes_) {
      throw BadFile(fmt::format("it claims {} elements, too many for this file", count));
    }
    return count;
  });
}

template <typename Number>
std::vector<Number> GltfDocument::numbers(const GltfJson& accessor_index, std::size_t width) const {
  const std::size_t count = count_of(accessor_index, width);
  return at_place(indexed("accessors", index_into("accessors", accessor_index)), [&] {
    return decode_accessor<Number>(*this, entry("accessors", accessor_index), count, width);
  });
}

template std::vector<float> GltfDocument::numbers(const GltfJson&, std::size_t) const;
template std::vector<double> GltfDocument::numbers(const GltfJson&, std::size_t) const;

}  // namespace flounce
