#include <algorithm>
#include <map>

#include "assets/gltf/gltf_parts.hpp"

namespace flounce {
namespace {

/// Sizes are counted in vectors, of about 12 bytes; doubles cannot overflow.
constexpr double bytes_per_vector = 12.0;
constexpr double vectors_per_part = 32.0;  // For a mesh, a morph or a track of any size.

class SizeEstimate {
 public:
  explicit SizeEstimate(const GltfDocument& document)
      : document_(document), sharing_(primitives_that_share(document)) {}

  /// For each node that holds it, but for its skin.
  [[nodiscard]] double of_mesh(const GltfJson& mesh) const {
    const double part = vectors_per_part + text_of(mesh.value("name", GltfJson()));
    double size = text_of(mesh);
    for (const GltfJson& primitive : list_in(mesh, "primitives")) {
      const GltfJson& attributes = object_in(primitive, "attributes");
      const GltfJson& targets = list_in(primitive, "targets");
      const double corners = count_of(primitive, "indices");
      const double listed = count_of(attributes, "POSITION");
      const double vertices = sharing_.contains(&primitive) ? std::min(listed, corners) : listed;
      // Whatever its attributes, a vertex is given a normal, weights and room for them.
      size +=
          part + vertices * static_cast<double>(8 + 2 * attributes.size()) + corners + listed / 4.0;
      for (const GltfJson& target : targets) {
        size += part;
        for (const GltfJson& accessor : target) {
          size += std::min(vertices, stored_in(accessor));
        }
      }
    }
    return size;
  }

  [[nodiscard]] double of_skin(const GltfJson& skin) const {
    constexpr double vectors_per_matrix = 6.0;
    return vectors_per_matrix * (static_cast<double>(list_in(skin, "joints").size()) +
                                 count_of(skin, "inverseBindMatrices"));
  }

  [[nodiscard]] double of_clip(const GltfJson& animation, double most_morphs) const {
    const GltfJson& samplers = list_in(animation, "samplers");
    double size = 0.0;
    for (const GltfJson& channel : list_in(animation, "channels")) {
      if (const std::size_t index = whole_in(channel, "sampler", 0); index < samplers.size()) {
        const bool has_morphs = channel.dump().find("weights") != std::string::npos;
        size += count_of(samplers[index], "input") + count_of(samplers[index], "output") +
                vectors_per_part * (has_morphs ? most_morphs : 1.0);
      }
    }
    return size;
  }

 private:
  static double text_of(const GltfJson& value) {
    return static_cast<double>(value.dump().size()) / bytes_per_vector;
  }

  /// The elements that an accessor holds, leaving out those that are zero for want of a view.
  [[nodiscard]] double stored_in(const GltfJson& index) const {
    const GltfJson& accessors = list_in(document_.root(), "accessors");
    const std::optional<std::size_t> place = index_below(index, accessors.size());
    if (!place) {
      return 0.0;
    }
    const GltfJson& accessor = accessors[*place];
    const GltfJson& counted =
        accessor.contains("bufferView") ? accessor : object_in(accessor, "sparse");
    return std::max(lenient(counted, "count", 0.0), 0.0);
  }

  /// A reference that leads nowhere is the reader's to report, if it follows it.
  [[nodiscard]] double count_of(const GltfJson& holder, const char* key) const {
    const GltfJson* accessor = document_.find("accessors", holder, key);
    const GltfJson count =
        accessor != nullptr && accessor->contains("count") ? accessor->at("count") : GltfJson();
    return count.is_number() ? std::max(count.get<double>(), 0.0) : 0.0;
  }

  const GltfDocument& document_;
  std::set<const GltfJson*> sharing_;
};

}  // namespace

void check_gltf_size(const GltfDocument& document) {
  const GltfJson& root = document.root();
  const SizeEstimate estimate(document);
  double size = 0.0;
  const auto add_each = [&](const char* list, const auto& size_of) {
    for (std::size_t index = 0; index < list_in(root, list).size(); ++index) {
      at_place(indexed(list, index), [&] {
        size += size_of(root[list][index]);
        if (size > static_cast<double>(most_vectors + most_elements_per_byte * document.size())) {
          throw BadFile("the vertices and keys so far are too many for this file");
        }
      });
    }
  };
  std::map<const GltfJson*, double> mesh_sizes;
  std::size_t most_morphs = 0;
  add_each("meshes", [&](const GltfJson& mesh) {
    mesh_sizes[&mesh] = estimate.of_mesh(mesh);
    for (const GltfJson& primitive : list_in(mesh, "primitives")) {
      most_morphs = std::max(most_morphs, list_in(primitive, "targets").size());
    }
    return 0.0;
  });
  add_each("nodes", [&](const GltfJson& node) {
    const GltfJson* mesh = document.find("meshes", node, "mesh");
    const GltfJson* skin = document.find("skins", node, "skin");
    if (mesh == nullptr) {
      return 0.0;
    }
    const auto primitives = static_cast<double>(list_in(*mesh, "primitives").size());
    return mesh_sizes[mesh] + (skin != nullptr ? primitives * estimate.of_skin(*skin) : 0.0);
  });
  add_each("animations", [&](const GltfJson& animation) {
    return estimate.of_clip(animation, static_cast<double>(most_morphs));
  });
  add_each("images", [&](const GltfJson& image) {
    const GltfJson* view = document.find("bufferViews", image, "bufferView");
    return view != nullptr ? static_cast<double>(whole_in(*view, "byteLength")) / bytes_per_vector
                           : 0.0;
  });
}

}  // namespace flounce
