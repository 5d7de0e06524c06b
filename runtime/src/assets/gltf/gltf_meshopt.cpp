#include "assets/gltf/gltf_meshopt.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <array>
#include <map>

namespace flounce {
namespace {

constexpr std::array meshopt_keys{"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Far more than the codecs reach, even on zeros.
constexpr std::size_t greatest_meshopt_ratio = 256;

void undo_filter(const std::string& filter, void* data, std::size_t count, std::size_t stride) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(data, count, stride);
  } else if (filter != "NONE") {
    throw BadFile(fmt::format("the meshopt filter {} is not known for a stride of {}",
                              in_quotes(filter), stride));
  }
}

/// The library asserts what is checked here. `data` has room for `count` times `stride`.
void decode_into(void* data, std::size_t count, std::size_t stride, const GltfJson& packing,
                 std::string_view packed) {
  const std::string mode = packing.at("mode");
  const bool is_index = stride == 2 || stride == 4;
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    decode = meshopt_decodeVertexBuffer;
  } else if (mode == "TRIANGLES" && is_index && count % 3 == 0) {
    decode = meshopt_decodeIndexBuffer;
  } else if (mode == "INDICES" && is_index) {
    decode = meshopt_decodeIndexSequence;
  }
  if (decode == nullptr) {
    throw BadFile(fmt::format("the meshopt mode {} does not suit {} elements of {} bytes",
                              in_quotes(mode), count, stride));
  }
  if (decode(data, count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    throw BadFile("its meshopt data is damaged, or is newer than the meshoptimizer library here");
  }
  if (mode == "ATTRIBUTES") {
    undo_filter(packing.value("filter", "NONE"), data, count, stride);
  }
}

void forget_extension(GltfJson& root, const char* key) {
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    if (!list_in(root, list).empty()) {
      std::erase(root[list].get_ref<GltfJson::array_t&>(), key);
      if (root[list].empty()) {
        root.erase(list);
      }
    }
  }
}

class MeshoptDecoder {
 public:
  MeshoptDecoder(const GltfDocument& document, GltfJson& root, std::vector<SideFile>& buffers)
      : document_(document), root_(root), buffers_(buffers) {}

  std::size_t decode() {
    for (const char* key : meshopt_keys) {
      bool is_in_use = false;
      for (std::size_t index = 0; index < list_in(root_, "bufferViews").size(); ++index) {
        GltfJson& view = root_["bufferViews"][index];
        if (!extension_in(view, key).empty()) {
          at_place(indexed("bufferViews", index), [&] { decode_view(view, key); });
          is_in_use = is_in_use || !extension_in(view, key).empty();
        }
      }
      if (!is_in_use) {
        forget_extension(root_, key);
      }
    }
    return added_;
  }

 private:
  void decode_view(GltfJson& view, const char* key) {
    if (!buffers_[document_.index_into("buffers", view.at("buffer"))].bytes.empty()) {
      return;  // The file has it uncompressed too.
    }
    const GltfJson packing = extension_in(view, key);
    const std::size_t count = whole_in(packing, "count");
    const std::size_t stride = whole_in(packing, "byteStride");
    if (stride == 0 || stride > 256 ||
        added_ + count * stride > greatest_meshopt_ratio * document_.size()) {
      throw BadFile(fmt::format("it claims {} elements of {} bytes, which this file cannot hold",
                                count, stride));
    }
    const std::size_t buffer = buffer_for(document_.index_into("buffers", packing.at("buffer")));
    std::string& bytes = buffers_[buffer].bytes;
    const std::size_t offset = bytes.size();
    bytes.resize(offset + (count * stride + 3) / 4 * 4);
    added_ += bytes.size() - offset;
    decode_into(&bytes[offset], count, stride, packing, document_.range_bytes(packing));
    view.update({{"buffer", buffer}, {"byteOffset", offset}, {"byteLength", count * stride}});
    view["extensions"].erase(key);
    if (view["extensions"].empty()) {
      view.erase("extensions");
    }
  }

  /// What a buffer decodes to keeps its file, by which a bake knows whether it may copy it.
  std::size_t buffer_for(std::size_t packed) {
    const auto [entry, is_new] = decoded_.try_emplace(packed, buffers_.size());
    if (is_new) {
      buffers_.push_back({.file = buffers_[packed].file});
      root_["buffers"].push_back(GltfJson(root_["buffers"][packed]));
    }
    return entry->second;
  }

  const GltfDocument& document_;
  GltfJson& root_;
  std::vector<SideFile>& buffers_;
  std::map<std::size_t, std::size_t> decoded_;  ///< Buffers, by those that they were decoded from.
  std::size_t added_ = 0;
};

}  // namespace

bool is_meshopt_placeholder(const GltfJson& buffer) {
  return std::ranges::any_of(meshopt_keys, [&](const char* key) {
    return lenient(extension_in(buffer, key), "fallback", false);
  });
}

std::size_t decode_meshopt(const GltfDocument& document, GltfJson& root,
                           std::vector<SideFile>& buffers) {
  return MeshoptDecoder(document, root, buffers).decode();
}

}  // namespace flounce
