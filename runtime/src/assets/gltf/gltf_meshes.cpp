#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <optional>

#include "assets/gltf/gltf_draco.hpp"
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
        count_(document.count_of(attributes_.at("POSITION"), 3)) {
    if (!object_in(draco_of(source), "attributes").empty()) {
      draco_.emplace(document, source);
    }
  }

  Mesh read(Mesh named, Index first_morph) {
    LooseMesh loose{std::move(named)};
    Mesh& mesh = loose.mesh;
    mesh.material = source_.contains("material")
                        ? static_cast<Index>(document_.index_into("materials", source_["material"]))
                        : no_index;
    read_vertices(mesh);
    mesh.triangles = to_triangles(
        corners(), draco_ ? triangle_list_mode : whole_in(source_, "mode", triangle_list_mode));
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
  [[nodiscard]] std::vector<double> numbers_of(const GltfJson& holder, const std::string& name,
                                               std::size_t width) const {
    return draco_ && &holder == &attributes_ && draco_->holds(name)
               ? draco_->numbers(name, width)
               : document_.numbers<double>(holder[name], width);
  }

  /// One for each vertex, or none if the holder has no such attribute.
  template <int width>
  std::vector<glm::vec<width, float>> vectors(const GltfJson& holder, const char* name) const {
    if (!holder.contains(name)) {
      return {};
    }
    if (document_.count_of(holder[name], width) != count_) {
      throw BadFile(&holder == &attributes_
                        ? fmt::format("its {} and POSITION differ in length", name)
                        : "a morph target does not fit the mesh");
    }
    const std::vector<double> numbers = numbers_of(holder, name, width);
    std::vector<glm::vec<width, float>> vectors(count_);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      vectors[at / width][static_cast<int>(at % width)] = static_cast<float>(numbers[at]);
    }
    return vectors;
  }

  void read_vertices(Mesh& mesh) const {
    mesh.positions = vectors<3>(attributes_, "POSITION");
    mesh.normals = vectors<3>(attributes_, "NORMAL");
    mesh.uvs = vectors<2>(attributes_, "TEXCOORD_0");
    const GltfJson* colors = document_.find("accessors", attributes_, "COLOR_0");
    if (colors == nullptr || colors->at("type") != "VEC3") {
      mesh.colors = vectors<4>(attributes_, "COLOR_0");
      return;
    }
    for (const glm::vec3& opaque : vectors<3>(attributes_, "COLOR_0")) {
      mesh.colors.emplace_back(opaque, 1.0F);
    }
  }

  [[nodiscard]] std::vector<Index> corners() const {
    if (!draco_ && !source_.contains("indices")) {
      std::vector<Index> all(count_);
      std::iota(all.begin(), all.end(), 0);
      return all;
    }
    std::vector<Index> listed = to_indices(
        draco_ ? draco_->corners() : document_.numbers<double>(source_["indices"], 1), count_);
    if (std::ranges::count(listed, no_index) > 0) {
      throw BadFile("a triangle names a vertex that does not exist");
    }
    return listed;
  }

  /// Each set gives a vertex four bones.
  void read_weights(LooseMesh& loose) const {
    loose.weights.resize(count_);
    for (int set = 0; !loose.mesh.skin.empty(); ++set) {
      const auto joints_key = fmt::format("JOINTS_{}", set);
      const auto weights_key = fmt::format("WEIGHTS_{}", set);
      if (!attributes_.contains(joints_key) || !attributes_.contains(weights_key)) {
        return;
      }
      if (document_.count_of(attributes_[joints_key], 4) != count_) {
        throw BadFile(fmt::format("its {} and POSITION differ in length", joints_key));
      }
      const std::vector<Index> joints =
          to_indices(numbers_of(attributes_, joints_key, 4), loose.mesh.skin.size());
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
  std::size_t count_;  ///< Of vertices.
  std::optional<DracoMesh> draco_;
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
