#include <algorithm>

#include "bake/original_parts.hpp"

namespace flounce {
namespace {

/// `count` elements of `size` bytes each, from `offset` in a view.
struct ElementRun {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::size_t count = 0;
};

/// The bytes of one element. A matrix's columns each start on a word.
std::size_t element_size(const GltfJson& accessor) {
  const std::string type = accessor.at("type");
  const std::size_t component = component_size(accessor);
  if (!type.starts_with("VEC") && !type.starts_with("MAT")) {
    return component;
  }
  const std::size_t rows = std::clamp(type.back() - '0', 2, 4);
  const std::size_t column = rows * component;
  return type.starts_with("VEC") ? column : rows * word_aligned(column);
}

/// A view, or the second range that a compressed view names.
struct BufferRange {
  GltfJson* entry = nullptr;
  std::size_t buffer = 0;
  std::size_t start = 0;
  std::size_t used_end = 0;  ///< In the buffer. It equals `start` while nothing is used.
};

class BufferCopier {
 public:
  BufferCopier(const GltfDocument& document, const AllowedFolders& folders, Glb& glb)
      : document_(document), folders_(folders), glb_(glb) {
    for (const SideFile& buffer : document.buffers()) {
      copies_.push_back({.is_forbidden = folders.forbid(buffer.file)});
    }
    ranges_.resize(list_in(document.root(), "bufferViews").size());
    for (std::size_t view = 0; view < ranges_.size(); ++view) {
      at_place(indexed("bufferViews", view), [&] { add_ranges(view); });
    }
  }

  void keep_view(std::size_t view, GltfUse use) {
    for (BufferRange& range : ranges_[view]) {
      keep(range, {.size = whole_in(*range.entry, "byteLength"), .count = 1}, use);
    }
  }

  /// False if some of its data is held back.
  bool keep_accessor(const GltfJson& accessor, GltfUse use) {
    const std::size_t size = element_size(accessor);
    bool is_whole = !accessor.contains("bufferView") ||
                    keep_elements(accessor, size, whole_in(accessor, "count"), use);
    if (const GltfJson& sparse = object_in(accessor, "sparse"); !sparse.empty()) {
      const GltfJson& indices = sparse.at("indices");
      const std::size_t count = whole_in(sparse, "count");
      is_whole = keep_elements(indices, component_size(indices), count, use) && is_whole;
      is_whole = keep_elements(sparse.at("values"), size, count, use) && is_whole;
    }
    return is_whole;
  }

  /// Writes what was kept, and points each view at it.
  void write() {
    std::vector<std::vector<BufferRange>> by_buffer(copies_.size());
    for (const std::vector<BufferRange>& of_view : ranges_) {
      for (const BufferRange& range : of_view) {
        if (range.used_end == range.start) {  // glTF has no empty view.
          *of_view.front().entry = {{"buffer", 0}, {"byteLength", gltf_word}};
          break;
        }
        by_buffer[range.buffer].push_back(range);
      }
    }
    for (std::size_t buffer = 0; buffer < copies_.size(); ++buffer) {
      write_buffer(copies_[buffer].bytes, by_buffer[buffer]);
    }
  }

  void report(Diagnostics& diagnostics) const {
    for (std::size_t buffer = 0; buffer < copies_.size(); ++buffer) {
      if (!copies_[buffer].is_forbidden) {
        continue;
      }
      std::string what =
          "the buffer " + in_quotes(document_.entry("buffers", buffer).value("uri", ""));
      const std::string cause = folders_.explain(document_.buffers()[buffer].file);
      if (copies_[buffer].is_needed) {
        diagnostics.error(allowed_folders_path,
                          what.append(" holds geometry or motion, but ").append(cause));
      } else {
        warn_held_back(what, cause, diagnostics);
      }
    }
  }

 private:
  struct Copy {
    std::string bytes;  ///< Laid out as the buffer is, with zeros where nothing is kept.
    bool is_forbidden = false;
    bool is_needed = false;
  };

  void add_ranges(std::size_t index) {
    const auto add = [&](GltfJson& entry) {
      const std::size_t start = whole_in(entry, "byteOffset", 0);
      ranges_[index].push_back(
          {&entry, document_.index_into("buffers", entry.at("buffer")), start, start});
    };
    GltfJson& view = glb_.root["bufferViews"][index];
    add(view);
    if (view.contains("extensions")) {
      for (GltfJson& extension : view["extensions"]) {
        if (extension.contains("buffer")) {
          add(extension);
        }
      }
    }
  }

  bool keep_elements(const GltfJson& holder, std::size_t size, std::size_t count, GltfUse use) {
    const std::size_t view = document_.index_into("bufferViews", holder.at("bufferView"));
    BufferRange& range = ranges_[view].front();
    if (ranges_[view].size() > 1) {  // Compressed bytes cannot be told apart.
      keep_view(view, use);
    } else {
      keep(range, {whole_in(holder, "byteOffset", 0), size, count}, use);
    }
    return !copies_[range.buffer].is_forbidden;
  }

  /// Whatever overruns the view or the buffer is cut off there.
  void keep(BufferRange& range, const ElementRun& run, GltfUse use) {
    Copy& copy = copies_[range.buffer];
    copy.is_needed = copy.is_needed || use == GltfUse::certain;
    if (copy.is_forbidden) {
      return;
    }
    const std::string& source = document_.buffers()[range.buffer].bytes;
    copy.bytes.resize(source.size());
    const std::size_t end =
        std::min(range.start + whole_in(*range.entry, "byteLength"), source.size());
    const std::size_t stride = std::max(whole_in(*range.entry, "byteStride", 0), run.size);
    std::size_t at = range.start + run.offset;
    for (std::size_t element = 0; element < run.count && at < end; ++element, at += stride) {
      source.copy(&copy.bytes[at], std::min(run.size, end - at), at);
      // Some players read a whole stride for the last element too.
      range.used_end = std::max(range.used_end, std::min(at + stride, end));
    }
  }

  /// Ranges that overlap go on sharing their bytes, and each keeps its alignment.
  void write_buffer(std::string_view bytes, std::vector<BufferRange>& ranges) {
    std::ranges::stable_sort(ranges, {}, &BufferRange::start);
    for (auto first = ranges.begin(); first != ranges.end();) {
      const std::size_t start = first->start / gltf_word * gltf_word;
      std::size_t end = first->used_end;
      auto last = first;
      for (; last != ranges.end() && last->start < end; ++last) {
        end = std::max(end, last->used_end);
      }
      const std::size_t offset = glb_.add_bytes(bytes.substr(start, end - start));
      for (; first != last; ++first) {
        first->entry->update({{"buffer", 0},
                              {"byteOffset", offset + first->start - start},
                              {"byteLength", first->used_end - first->start}});
      }
    }
  }

  const GltfDocument& document_;
  const AllowedFolders& folders_;
  Glb& glb_;
  std::vector<Copy> copies_;                      ///< By buffer.
  std::vector<std::vector<BufferRange>> ranges_;  ///< By view, with its own range first.
};

}  // namespace

void copy_buffers(const GltfDocument& document, const AllowedFolders& folders, const GltfUses& uses,
                  Glb& glb, Diagnostics& diagnostics) {
  BufferCopier copier(document, folders, glb);
  for (std::size_t view = 0; view < uses.whole_views.size(); ++view) {
    if (const GltfUse use = uses.whole_views[view]; use != GltfUse::none) {
      at_place(indexed("bufferViews", view), [&] { copier.keep_view(view, use); });
    }
  }
  for (std::size_t index = 0; index < uses.accessors.size(); ++index) {
    at_place(indexed("accessors", index), [&] {
      GltfJson& accessor = glb.root["accessors"][index];
      if (const GltfUse use = uses.accessors[index];
          use == GltfUse::none || !copier.keep_accessor(accessor, use)) {
        for (const char* key : {"bufferView", "byteOffset", "sparse", "min", "max"}) {
          accessor.erase(key);
        }
      }
    });
  }
  copier.write();
  copier.report(diagnostics);
  if (!document.buffers().empty()) {
    glb.root["buffers"] = GltfJson::array({glb.root["buffers"][0]});
    glb.root["buffers"][0].erase("uri");
  }
}

}  // namespace flounce
