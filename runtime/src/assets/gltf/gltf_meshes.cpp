#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "assets/gltf/gltf_parts.hpp"

namespace flounce {
namespace {

constexpr std::size_t triangle_list_mode = 4;
constexpr std::size_t triangle_strip_mode = 5;
constexpr std::size_t triangle_fan_mode = 6;

/// Stored numbers that count something of which there are `limit`. Any other becomes no_index.
std::vector<Index> to_indices(const std::vector<double>& numbers, std::size_t limit) {
  std::vector<Index> indices(numbers.size());
  std::ranges::transform(numbers, indices.begin(), [limit](double number) {
    return number >= 0.0 && number < static_cast<double>(limit) ? static_cast<Index>(number)
                                                                : no_index;
  });
  return indices;
}

std::vector<glm::uvec3> to_triangles(const std::vector<Index>& corners, std::size_t mode) {
  std::vector<glm::uvec3> triangles;
  for (std::size_t at = 0; at + 2 < corners.size(); at += mode == triangle_list_mode ? 3 : 1) {
    glm::uvec3& triangle = triangles.emplace_back(corners[mode == triangle_fan_mode ? 0 : at],
                                                  corners[at + 1], corners[at + 2]);
    if (mode == triangle_strip_mode && at % 2 == 1) {
      std::swap(triangle.x, triangle.y);
    }
  }
  return triangles;
}

/// Reads one primitive of one node.
class PrimitiveReader {
 public:
  PrimitiveReader(const GltfDocument& document, const GltfJson& source)
      : document_(document),
        source_(source),
        attributes_(source.at("attributes")),
        packed_(object_in(draco_of(source), "attributes")),
        count_(document.count_of(attributes_.at("POSITION"), 3)) {}

  Mesh read(Mesh named, Index first_morph) {
    LooseMesh loose =
        packed_.empty() ? LooseMesh{} : decode_draco(document_, source_, named.skin.size());
    Mesh& mesh = loose.mesh;
    mesh.name = std::move(named.name);
    mesh.node = named.node;
    mesh.skin = std::move(named.skin);
    mesh.material = source_.contains("material")
                        ? static_cast<Index>(document_.index_into("materials", source_["material"]))
                        : no_index;
    read_vertices(mesh);
    if (packed_.empty()) {
      mesh.triangles = to_triangles(corners(), whole_in(source_, "mode", triangle_list_mode));
    }
    read_weights(loose);
    for (const GltfJson& target : list_in(source_, "targets")) {
      mesh.morph_targets.push_back(
          {first_morph++, vectors<3>(target, "POSITION"), vectors<3>(target, "NORMAL")});
      mesh.morph_targets.back().positions.resize(count_, glm::vec3(0.0F));
    }
    // A host that draws the file itself needs offsets in the file's own numbering.
    return finish_mesh(std::move(loose), source_.contains("indices")
                                             ? Welding::keep_numbering
                                             : Welding::join_equal_vertices);
  }

 private:
  /// One for each vertex, or none if the holder has no such attribute.
  template <int width>
  std::vector<glm::vec<width, float>> vectors(const GltfJson& holder, const char* name) const {
    if (!holder.contains(name)) {
      return {};
    }
    if (document_.count_of(holder[name], width) != count_) {
      throw BadFile(&holder == &attributes_
                        ? std::string("its ") + name + " and POSITION differ in length"
                        : "a morph target does not fit the mesh");
    }
    const std::vector<float> numbers = document_.numbers(holder[name], width);
    std::vector<glm::vec<width, float>> vectors(count_);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      vectors[at / width][static_cast<int>(at % width)] = numbers[at];
    }
    return vectors;
  }

  template <int width>
  void read_unless_packed(const char* name, std::vector<glm::vec<width, float>>& values) const {
    if (!packed_.contains(name)) {
      values = vectors<width>(attributes_, name);
    } else if (attributes_.contains(name) && values.size() != count_) {
      throw BadFile(std::string("its Draco data and its ") + name + " differ in length");
    }
  }

  void read_vertices(Mesh& mesh) const {
    read_unless_packed("POSITION", mesh.positions);
    read_unless_packed("NORMAL", mesh.normals);
    read_unless_packed("TEXCOORD_0", mesh.uvs);
    if (color_width(document_, source_) == 4) {
      read_unless_packed("COLOR_0", mesh.colors);
      return;
    }
    std::vector<glm::vec3> opaque(mesh.colors.begin(), mesh.colors.end());
    read_unless_packed("COLOR_0", opaque);
    mesh.colors.resize(opaque.size());
    std::ranges::transform(opaque, mesh.colors.begin(),
                           [](const glm::vec3& color) { return glm::vec4(color, 1.0F); });
  }

  [[nodiscard]] std::vector<Index> corners() const {
    if (!source_.contains("indices")) {
      std::vector<Index> all(count_);
      std::iota(all.begin(), all.end(), 0);
      return all;
    }
    std::vector<Index> listed =
        to_indices(document_.numbers<double>(source_["indices"], 1), count_);
    if (std::ranges::count(listed, no_index) > 0) {
      throw BadFile("a triangle names a vertex that does not exist");
    }
    return listed;
  }

  /// Each set gives a vertex four bones.
  void read_weights(LooseMesh& loose) const {
    loose.weights.resize(count_);
    for (int set = packed_.contains("JOINTS_0") ? 1 : 0; !loose.mesh.skin.empty(); ++set) {
      const auto joints_key = "JOINTS_" + std::to_string(set);
      const auto weights_key = "WEIGHTS_" + std::to_string(set);
      if (!attributes_.contains(joints_key) || !attributes_.contains(weights_key)) {
        return;
      }
      if (document_.count_of(attributes_[joints_key], 4) != count_) {
        throw BadFile("its " + joints_key + " and POSITION differ in length");
      }
      const std::vector<Index> joints =
          to_indices(document_.numbers<double>(attributes_[joints_key], 4), loose.mesh.skin.size());
      const std::vector<glm::vec4> weights = vectors<4>(attributes_, weights_key.c_str());
      for (std::size_t at = 0; at < joints.size(); ++at) {
        const float weight = weights[at / 4][static_cast<int>(at % 4)];
        if (joints[at] != no_index && weight > 0.0F) {
          loose.weights[at / 4].push_back({joints[at], weight});
        }
      }
    }
  }

  const GltfDocument& document_;
  const GltfJson& source_;
  const GltfJson& attributes_;
  const GltfJson& packed_;  ///< The attributes that Draco holds.
  std::size_t count_;       ///< Of vertices.
};

std::vector<SkinBone> read_skin(const GltfDocument& document, const GltfJson& skin,
                                std::span<const GltfNode> nodes) {
  const std::vector<float> matrices = skin.contains("inverseBindMatrices")
                                          ? document.numbers(skin.at("inverseBindMatrices"), 16)
                                          : std::vector<float>();
  std::vector<SkinBone> bones;
  for (const GltfJson& joint : list_in(skin, "joints")) {
    const std::size_t first = 16 * bones.size();
    bones.push_back({nodes[document.index_into("nodes", joint)].bone,
                     first < matrices.size() ? glm::make_mat4(&matrices[first]) : glm::mat4(1.0F)});
  }
  if (bones.empty()) {
    throw BadFile("a skin has no joints");
  }
  return bones;
}

void add_node_meshes(const GltfDocument& document, std::size_t index,
                     std::span<const GltfNode> nodes, Model& model) {
  const GltfJson& node = document.entry("nodes", index);
  const std::size_t mesh = document.index_into("meshes", node.at("mesh"));
  const GltfJson& primitives = list_in(document.entry("meshes", mesh), "primitives");
  for (std::size_t slot = 0; slot < primitives.size(); ++slot) {
    at_place(indexed(indexed("meshes", mesh) + ".primitives", slot), [&] {
      if (!has_triangles(document, primitives[slot])) {
        return;
      }
      Mesh named{.name = document.name_of("meshes", mesh), .node = nodes[index].bone};
      if (node.contains("skin")) {
        named.skin = read_skin(document, document.entry("skins", node.at("skin")), nodes);
      }
      model.meshes.push_back(PrimitiveReader(document, primitives[slot])
                                 .read(std::move(named), nodes[index].first_morph));
    });
  }
}

}  // namespace

std::size_t color_width(const GltfDocument& document, const GltfJson& primitive) {
  const GltfJson* colors = document.find("accessors", primitive.at("attributes"), "COLOR_0");
  return colors != nullptr && colors->at("type") == "VEC3" ? 3 : 4;
}

bool has_triangles(const GltfDocument& document, const GltfJson& primitive) {
  const GltfJson& attributes = object_in(primitive, "attributes");
  const std::size_t mode = whole_in(primitive, "mode", triangle_list_mode);
  return mode >= triangle_list_mode && mode <= triangle_fan_mode &&
         attributes.contains("POSITION") &&
         whole_in(document.entry("accessors", primitive.value("indices", attributes["POSITION"])),
                  "count") >= 3;
}

void read_gltf_meshes(const GltfDocument& document, std::span<const GltfNode> nodes, Model& model) {
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].in_scene && document.entry("nodes", index).contains("mesh")) {
      add_node_meshes(document, index, nodes, model);
    }
  }
}

}  // namespace flounce
