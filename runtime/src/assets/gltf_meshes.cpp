// Assimp decodes glTF's surfaces and materials, but misreads or refuses quantised, strided and
// empty accessors. So it is given a plain copy: one node for each primitive, and dense floats.
#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "assets/assimp_import.hpp"
#include "assets/gltf_document.hpp"
#include "loading/source_file.hpp"

namespace flounce {
namespace {

/// glTF allows an integer to be written as 1.0, and Assimp does not.
void drop_zero_fractions(GltfJson& value) {
  if (value.is_structured()) {
    std::for_each(value.begin(), value.end(), drop_zero_fractions);
  } else if (value.is_number_float() && value >= 0 && value <= UINT32_MAX &&
             value == std::floor(value.get<double>())) {
    value = value.get<std::uint32_t>();
  }
}

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// One primitive of one node.
struct Primitive {
  const GltfJson* node;
  const GltfJson* source;
  const GltfNode* place;
};

/// Stored numbers that count something, such as vertices, of which there are `limit`.
template <typename Integer>
std::vector<Integer> to_integers(const std::vector<double>& numbers, std::size_t limit) {
  std::vector<Integer> integers(numbers.size());
  std::ranges::transform(numbers, integers.begin(), [limit](double number) {
    return static_cast<Integer>(number >= 0.0 && number < static_cast<double>(limit)
                                    ? static_cast<std::size_t>(number)
                                    : limit);
  });
  return integers;
}

class PlainCopy {
 public:
  explicit PlainCopy(const GltfDocument& document) : document_(document) {
    root_["asset"]["version"] = "2.0";
    root_["scene"] = 0;
    for (const char* list : {"extensionsUsed", "materials", "textures", "images", "samplers"}) {
      root_[list] = list_in(document.root(), list);
    }
    for (GltfJson& image : root_["images"]) {
      if (image.contains("bufferView")) {
        image["bufferView"] = add_view(document.view_bytes(image["bufferView"]));
      }
    }
  }

  /// The mesh is named by its number.
  void add(const Primitive& primitive) {
    const std::size_t number = root_["meshes"].size();
    root_["meshes"].push_back(
        {{"name", std::to_string(number)},
         {"primitives", GltfJson::array({copy_primitive(*primitive.source)})}});
    GltfJson node = {{"mesh", number}};
    if (primitive.node->contains("skin")) {
      node["skin"] = add_skin(document_.entry("skins", primitive.node->at("skin")));
    }
    root_["scenes"][0]["nodes"].push_back(append("nodes", std::move(node)));
  }

  [[nodiscard]] AssimpImport import() {
    root_["buffers"] = GltfJson::array({{{"uri", "plain.bin"}, {"byteLength", buffer_.size()}}});
    drop_zero_fractions(root_);
    const std::string text = root_.dump();
    return {"plain.gltf", {{"plain.gltf", text}, {"plain.bin", buffer_}}};
  }

 private:
  std::size_t append(const char* list, GltfJson entry) {
    root_[list].push_back(std::move(entry));
    return root_[list].size() - 1;
  }

  std::size_t add_view(std::string_view bytes) {
    const std::size_t offset = (buffer_.size() + 3) / 4 * 4;
    buffer_.resize(offset);
    buffer_ += bytes;
    return append("bufferViews",
                  {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
  }

  template <typename Number>
  std::size_t add_accessor(const std::vector<Number>& numbers, int code, std::size_t width) {
    const std::size_t view =
        add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    return append("accessors", {{"bufferView", view},
                                {"componentType", code},
                                {"count", numbers.size() / width},
                                {"type", accessor_type(width)}});
  }

  /// Assimp gives weights only for a skin, so this is one of the right size with dummy joints.
  std::size_t add_skin(const GltfJson& skin) {
    const std::size_t size = list_in(skin, "joints").size();
    if (size == 0) {
      throw BadFile("a skin has no joints");
    }
    const auto [entry, is_new] = skin_by_size_.try_emplace(size);
    if (is_new) {
      GltfJson joints = GltfJson::array();
      for (std::size_t joint = 0; joint < size; ++joint) {
        joints.push_back(append("nodes", GltfJson::object()));
      }
      const std::size_t matrices = add_accessor(std::vector<float>(size * 16), float_code, 16);
      entry->second = append("skins", {{"joints", joints}, {"inverseBindMatrices", matrices}});
    }
    return entry->second;
  }

  std::size_t copy_attribute(std::string_view name, const GltfJson& index, std::size_t width) {
    if (name == "JOINTS_0") {
      return add_accessor(to_integers<std::uint16_t>(document_.numbers<double>(index, 4), 0xFFFF),
                          unsigned_short_code, 4);
    }
    if (name == "COLOR_0" && document_.entry("accessors", index).at("type") == "VEC3") {
      width = 3;
    }
    return add_accessor(document_.numbers(index, width), float_code, width);
  }

  GltfJson copy_primitive(const GltfJson& source) {
    GltfJson copy = {{"mode", source.value("mode", 4)}};
    if (source.contains("material")) {
      copy["material"] = document_.index_into("materials", source.at("material"));
    }
    const GltfJson& draco = object_in(object_in(source, "extensions"), draco_extension);
    if (!draco.empty()) {
      copy["extensions"][draco_extension]["bufferView"] =
          add_view(document_.view_bytes(draco.at("bufferView")));
    }
    // Draco fills the accessors that it covers; they hold no data of their own.
    const auto describe = [&](const GltfJson& index) {
      GltfJson accessor = document_.entry("accessors", index);
      accessor.erase("bufferView");
      return append("accessors", std::move(accessor));
    };

    const GltfJson& attributes = source.at("attributes");
    const GltfJson& count = document_.entry("accessors", attributes.at("POSITION")).at("count");
    for (const auto& [name, width] : {std::pair("POSITION", 3U),
                                      {"NORMAL", 3U},
                                      {"TEXCOORD_0", 2U},
                                      {"COLOR_0", 4U},
                                      {"JOINTS_0", 4U},
                                      {"WEIGHTS_0", 4U}}) {
      if (!attributes.contains(name)) {
        continue;
      }
      if (document_.entry("accessors", attributes.at(name)).at("count") != count) {
        throw BadFile(std::string("a mesh's ") + name + " and POSITION differ in length");
      }
      if (object_in(draco, "attributes").contains(name)) {
        copy["extensions"][draco_extension]["attributes"][name] = draco.at("attributes").at(name);
        copy["attributes"][name] = describe(attributes.at(name));
      } else {
        copy["attributes"][name] = copy_attribute(name, attributes.at(name), width);
      }
    }
    if (source.contains("indices")) {
      copy["indices"] = draco.empty() ? copy_indices(source.at("indices"), count)
                                      : describe(source.at("indices"));
    }
    return copy;
  }

  std::size_t copy_indices(const GltfJson& index, std::size_t vertex_count) {
    const auto indices =
        to_integers<std::uint32_t>(document_.numbers<double>(index, 1), vertex_count);
    if (std::ranges::count(indices, vertex_count) > 0) {
      throw BadFile("a triangle names a vertex that does not exist");
    }
    return add_accessor(indices, unsigned_int_code, 1);
  }

  const GltfDocument& document_;
  GltfJson root_;
  std::string buffer_;
  std::map<std::size_t, std::size_t> skin_by_size_;
};

void read_skin(const GltfDocument& document, const Primitive& primitive,
               std::span<const GltfNode> nodes, LooseMesh& loose) {
  const GltfJson& skin = document.entry("skins", primitive.node->at("skin"));
  const std::vector<float> matrices = skin.contains("inverseBindMatrices")
                                          ? document.numbers(skin.at("inverseBindMatrices"), 16)
                                          : std::vector<float>();
  for (const GltfJson& joint : skin.at("joints")) {
    const std::size_t first = 16 * loose.mesh.skin.size();
    loose.mesh.skin.push_back(
        {nodes[document.index_into("nodes", joint)].bone,
         first < matrices.size() ? glm::make_mat4(&matrices[first]) : glm::mat4(1.0F)});
  }
  // Assimp stops at four bones to a vertex.
  const GltfJson& attributes = primitive.source->at("attributes");
  for (int set = 1; attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
    const auto joints = to_integers<Index>(
        document.numbers<double>(attributes.at("JOINTS_" + std::to_string(set)), 4),
        loose.mesh.skin.size());
    const auto weights = document.numbers(attributes.at("WEIGHTS_" + std::to_string(set)), 4);
    for (std::size_t at = 0;
         at < std::min({joints.size(), weights.size(), 4 * loose.weights.size()}); ++at) {
      if (joints[at] < loose.mesh.skin.size()) {
        loose.weights[at / 4].push_back({joints[at], weights[at]});
      }
    }
  }
}

void read_morph_targets(const GltfDocument& document, const Primitive& primitive, Mesh& mesh) {
  const auto offsets = [&](const GltfJson& target, const char* attribute) {
    std::vector<glm::vec3> vectors;
    if (target.contains(attribute)) {
      const std::vector<float> numbers = document.numbers(target.at(attribute), 3);
      if (numbers.size() != 3 * mesh.positions.size()) {
        throw BadFile("a morph target does not fit the mesh " + in_quotes(mesh.name));
      }
      for (std::size_t at = 0; at < numbers.size(); at += 3) {
        vectors.push_back(glm::make_vec3(&numbers[at]));
      }
    }
    return vectors;
  };
  Index morph = primitive.place->first_morph;
  for (const GltfJson& target : list_in(*primitive.source, "targets")) {
    mesh.morph_targets.push_back({morph++, offsets(target, "POSITION"), offsets(target, "NORMAL")});
    mesh.morph_targets.back().positions.resize(mesh.positions.size(), glm::vec3(0.0F));
  }
}

Mesh read_mesh(const GltfDocument& document, const Primitive& primitive,
               std::span<const GltfNode> nodes, const aiMesh& decoded) {
  LooseMesh loose = read_geometry(decoded);
  Mesh& mesh = loose.mesh;
  const GltfJson& source = *primitive.source;
  mesh.name = document.name_of("meshes", primitive.node->at("mesh"));
  mesh.node = primitive.place->bone;
  if (!source.contains("material")) {
    mesh.material = no_index;
  }
  if (!mesh.colors.empty() &&
      document.entry("accessors", source.at("attributes").at("COLOR_0")).at("type") == "VEC3") {
    for (glm::vec4& color : mesh.colors) {
      color.a = 1.0F;
    }
  }
  if (primitive.node->contains("skin")) {
    read_skin(document, primitive, nodes, loose);
  }
  read_morph_targets(document, primitive, mesh);
  // A host that draws the file itself needs offsets in the file's own numbering.
  return finish_mesh(std::move(loose), source.contains("indices") ? Welding::keep_numbering
                                                                  : Welding::join_equal_vertices);
}

}  // namespace

bool has_triangles(const GltfDocument& document, const GltfJson& primitive) {
  const GltfJson& attributes = object_in(primitive, "attributes");
  const int mode = primitive.value("mode", 4);
  return mode >= 4 && mode <= 6 && attributes.contains("POSITION") &&
         document.entry("accessors", primitive.value("indices", attributes.at("POSITION")))
                 .at("count") >= 3;
}

void read_gltf_meshes(const GltfDocument& document, std::span<const GltfNode> nodes, Model& model) {
  std::vector<Primitive> primitives;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const GltfJson& node = document.entry("nodes", index);
    if (nodes[index].in_scene && node.contains("mesh")) {
      for (const GltfJson& source :
           list_in(document.entry("meshes", node.at("mesh")), "primitives")) {
        if (has_triangles(document, source)) {
          primitives.push_back({&node, &source, &nodes[index]});
        }
      }
    }
  }
  if (primitives.empty()) {
    return;
  }
  PlainCopy copy(document);
  for (const Primitive& primitive : primitives) {
    copy.add(primitive);
  }
  const AssimpImport import = copy.import();
  const aiScene& scene = import.scene();
  model.meshes.resize(primitives.size());
  for (const aiMesh* decoded : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const std::size_t number = std::stoul(decoded->mName.C_Str());
    model.meshes.at(number) = read_mesh(document, primitives.at(number), nodes, *decoded);
  }
  read_materials(scene, document.file(), model);
}

}  // namespace flounce
