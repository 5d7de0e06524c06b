#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "assets/gltf/gltf_parts.hpp"
#include "assets/gltf/gltf_primitive.hpp"

namespace flounce {
namespace {

/// One for each vertex, or none if there is no such attribute.
template <int width>
std::vector<glm::vec<width, float>> vectors_of(const GltfPrimitive& primitive,
                                               const std::string& name) {
  if (!primitive.has(name)) {
    return {};
  }
  const std::vector<double> numbers = primitive.numbers(name, width);
  std::vector<glm::vec<width, float>> vectors(primitive.vertex_count());
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    vectors[at / width][static_cast<int>(at % width)] = static_cast<float>(numbers[at]);
  }
  return vectors;
}

/// Each set gives a vertex four bones.
void read_weights(const GltfPrimitive& primitive, LooseMesh& loose) {
  loose.weights.resize(primitive.vertex_count());
  for (int set = 0; !loose.mesh.skin.empty(); ++set) {
    const auto joints_key = fmt::format("JOINTS_{}", set);
    const auto weights_key = fmt::format("WEIGHTS_{}", set);
    if (!primitive.has(joints_key) || !primitive.has(weights_key)) {
      return;
    }
    const std::vector<Index> joints =
        to_indices(primitive.numbers(joints_key, 4), loose.mesh.skin.size());
    const std::vector<double> weights = primitive.numbers(weights_key, 4);
    for (std::size_t at = 0; at < joints.size(); ++at) {
      if (joints[at] != no_index && weights[at] > 0.0) {
        loose.weights[at / 4].push_back({joints[at], static_cast<float>(weights[at])});
      }
    }
  }
}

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

class MeshReader {
 public:
  MeshReader(const GltfDocument& document, std::span<const GltfNode> nodes,
             Diagnostics& diagnostics)
      : document_(document),
        nodes_(nodes),
        diagnostics_(diagnostics),
        sharing_(primitives_that_share(document)) {}

  void read_node(std::size_t index, Model& model) {
    const std::size_t mesh =
        document_.index_into("meshes", document_.entry("nodes", index).at("mesh"));
    const GltfJson& primitives = list_in(document_.entry("meshes", mesh), "primitives");
    source_of_vertices_ = {};
    for (std::size_t slot = 0; slot < primitives.size(); ++slot) {
      place_ = indexed(indexed("meshes", mesh) + ".primitives", slot);
      at_place(place_, [&] {
        if (const GltfJson& source = primitives[slot]; has_triangles(document_, source)) {
          model.meshes.push_back(read_primitive(source, index, sharing_.contains(&source)));
          model.meshes.back().name = document_.name_of("meshes", mesh);
        }
      });
    }
  }

 private:
  Mesh read_primitive(const GltfJson& source, std::size_t node, bool shares_vertices) {
    const GltfPrimitive primitive(document_, source);
    const std::string uv_name = uv_attribute_of(document_, source);
    // Primitives that share their vertices come together, so the last are worth keeping.
    GltfJson origin = {source.at("attributes"), list_in(source, "targets"), draco_of(source),
                       uv_name};
    if (origin != source_of_vertices_) {
      vertices_ = read_vertices(primitive, source, node, uv_name);
    }
    source_of_vertices_ = shares_vertices ? std::move(origin) : GltfJson();
    LooseMesh loose;
    if (shares_vertices) {
      loose = part_of(vertices_, primitive.triangles());
    } else {
      loose = std::move(vertices_);
      loose.mesh.triangles = primitive.triangles();
    }
    if (source.contains("material")) {
      loose.mesh.material =
          static_cast<Index>(document_.index_into("materials", source["material"]));
    }
    // A host that draws the file itself needs offsets in the file's own numbering.
    return finish_mesh(std::move(loose), source.contains("indices") ? Welding::keep_numbering
                                                                    : Welding::join_equal_vertices);
  }

  LooseMesh read_vertices(const GltfPrimitive& primitive, const GltfJson& source, std::size_t node,
                          const std::string& uv_name) {
    LooseMesh loose{{.node = nodes_[node].bone,
                     .positions = vectors_of<3>(primitive, "POSITION"),
                     .normals = vectors_of<3>(primitive, "NORMAL"),
                     .uvs = vectors_of<2>(primitive, uv_name)}};
    Mesh& mesh = loose.mesh;
    const GltfJson* colors = document_.find("accessors", source.at("attributes"), "COLOR_0");
    if (colors != nullptr && colors->at("type") == "VEC3") {
      for (const glm::vec3& opaque : vectors_of<3>(primitive, "COLOR_0")) {
        mesh.colors.emplace_back(opaque, 1.0F);
      }
    } else {
      mesh.colors = vectors_of<4>(primitive, "COLOR_0");
    }
    if (const GltfJson& holder = document_.entry("nodes", node); holder.contains("skin")) {
      mesh.skin = read_skin(document_, document_.entry("skins", holder.at("skin")), nodes_);
    }
    read_weights(primitive, loose);
    read_targets(source, nodes_[node].first_morph, uv_name, mesh);
    return loose;
  }

  void read_targets(const GltfJson& source, Index morph, const std::string& uv_name, Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    bool is_finite = true;
    const auto read = [&]<int width>(const GltfJson& target, const std::string& name,
                                     SparseVector<glm::vec<width, float>>& offsets) {
      if (target.contains(name)) {
        if (document_.count_of(target[name], width) != count) {
          throw BadFile("a morph target does not fit the mesh");
        }
        offsets = document_.offsets<width>(target[name], is_finite);
      }
    };
    for (const GltfJson& target : list_in(source, "targets")) {
      MorphTarget& out =
          mesh.morph_targets.emplace_back(MorphTarget{morph++, SparseVector<glm::vec3>::of(count)});
      read(target, "POSITION", out.positions);
      read(target, "NORMAL", out.normals);
      if (!mesh.uvs.empty()) {
        read(target, uv_name, out.uvs);
      }
    }
    if (!is_finite) {
      diagnostics_.warning(place_,
                           "a morph target has offsets that are not finite; they are taken as 0");
    }
  }

  const GltfDocument& document_;
  std::span<const GltfNode> nodes_;
  Diagnostics& diagnostics_;
  std::set<const GltfJson*> sharing_;
  std::string place_;
  GltfJson source_of_vertices_;  ///< What `vertices_` were read from, if they may be used again.
  LooseMesh vertices_;
};

}  // namespace

std::set<const GltfJson*> primitives_that_share(const GltfDocument& document) {
  std::map<const GltfJson*, std::vector<const GltfJson*>> users;
  for (const GltfJson& mesh : list_in(document.root(), "meshes")) {
    for (const GltfJson& primitive : list_in(mesh, "primitives")) {
      if (primitive.contains("indices")) {
        users[document.find("accessors", object_in(primitive, "attributes"), "POSITION")].push_back(
            &primitive);
      }
    }
  }
  std::set<const GltfJson*> sharing;
  for (const auto& [positions, primitives] : users) {
    if (primitives.size() > 1) {
      sharing.insert(primitives.begin(), primitives.end());
    }
  }
  return sharing;
}

void read_gltf_meshes(const GltfDocument& document, std::span<const GltfNode> nodes, Model& model,
                      Diagnostics& diagnostics) {
  MeshReader reader(document, nodes, diagnostics);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].in_scene && document.entry("nodes", index).contains("mesh")) {
      reader.read_node(index, model);
    }
  }
}

}  // namespace flounce
