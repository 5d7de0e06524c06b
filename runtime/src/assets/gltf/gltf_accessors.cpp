// The numbers of a glTF's accessors, whatever their type, stride or sparseness.
#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "assets/gltf/gltf_document.hpp"

namespace flounce {
namespace {

template <typename Number>
Number load(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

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

/// Calls `set(element, part, number)` for each number that the file holds of an accessor: those of
/// its view, and then its sparse ones. The rest are zero.
template <typename Set>
void decode_accessor(const GltfDocument& document, const GltfJson& index, std::size_t width,
                     const Set& set) {
  const GltfJson& accessor = document.entry("accessors", index);
  const std::size_t count = whole_in(accessor, "count");
  const Component component = component_of(accessor);
  const Normalisation normalise(accessor);
  const auto copy = [&](const Elements& from, std::size_t element, std::size_t to) {
    for (std::size_t part = 0; part < width; ++part) {
      set(to, part, normalise(from.at(element, part)));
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
}

}  // namespace

Normalisation::Normalisation(const GltfJson& accessor)
    : largest_(accessor.value("normalized", false) ? component_of(accessor).largest : 0.0) {}

std::string accessor_type(std::size_t width) {
  return width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : fmt::format("VEC{}", width));
}

std::size_t component_size(const GltfJson& holder) { return component_of(holder).size; }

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
  std::vector<Number> numbers(count_of(accessor_index, width) * width);
  at_place(indexed("accessors", index_into("accessors", accessor_index)), [&] {
    decode_accessor(*this, accessor_index, width,
                    [&](std::size_t element, std::size_t part, double number) {
                      numbers[element * width + part] = static_cast<Number>(number);
                    });
  });
  return numbers;
}

template std::vector<float> GltfDocument::numbers(const GltfJson&, std::size_t) const;
template std::vector<double> GltfDocument::numbers(const GltfJson&, std::size_t) const;

template <int width>
SparseVector<glm::vec<width, float>> GltfDocument::offsets(const GltfJson& accessor_index,
                                                           bool& is_finite) const {
  using Offsets = SparseVector<glm::vec<width, float>>;
  const std::size_t count = count_of(accessor_index, width);
  const bool has_view = entry("accessors", accessor_index).contains("bufferView");
  std::vector<typename Offsets::Entry> entries;
  at_place(indexed("accessors", index_into("accessors", accessor_index)), [&] {
    decode_accessor(
        *this, accessor_index, width, [&](std::size_t element, std::size_t part, double number) {
          // A view gives every element in turn, and a sparse value then replaces its own.
          if (part == 0 && (!has_view || element == entries.size())) {
            entries.push_back({static_cast<Index>(element), glm::vec<width, float>(0.0F)});
          }
          is_finite = is_finite && std::isfinite(number);
          (has_view ? entries[element] : entries.back()).value[static_cast<int>(part)] =
              std::isfinite(number) ? static_cast<float>(number) : 0.0F;
        });
  });
  std::erase_if(entries,
                [](const auto& each) { return each.value == glm::vec<width, float>(0.0F); });
  return Offsets::of(count, std::move(entries));
}

template SparseVector<glm::vec2> GltfDocument::offsets<2>(const GltfJson&, bool&) const;
template SparseVector<glm::vec3> GltfDocument::offsets<3>(const GltfJson&, bool&) const;

}  // namespace flounce
