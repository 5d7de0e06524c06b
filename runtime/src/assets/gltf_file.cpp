// glTF's nodes and animations, read by index. Assimp joins them by name, which need not be unique,
// and makes every key linear.
#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "assets/gltf_document.hpp"
#include "assets/units.hpp"
#include "assets/vrm_entry.hpp"
#include "base/math.hpp"
#include "loading/source_file.hpp"

namespace flounce {
namespace {

glm::quat make_rotation(const float* xyzw) { return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]}; }

Transform rest_of(const GltfJson& node) {
  if (node.contains("matrix")) {
    return to_transform(glm::make_mat4(node.at("matrix").get<std::array<float, 16>>().data()));
  }
  return {glm::make_vec3(node.value("translation", std::array{0.0F, 0.0F, 0.0F}).data()),
          glm::normalize(
              make_rotation(node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F}).data())),
          glm::make_vec3(node.value("scale", std::array{1.0F, 1.0F, 1.0F}).data())};
}

/// The default scene's roots, then the nodes that are in no tree of it: a skin may use those.
std::vector<std::size_t> find_roots(const GltfDocument& document, std::vector<GltfNode>& nodes) {
  const GltfJson& root = document.root();
  std::vector<bool> placed(nodes.size());
  for (const GltfJson& node : list_in(root, "nodes")) {
    for (const GltfJson& child : list_in(node, "children")) {
      placed[document.index_into("nodes", child)] = true;
    }
  }
  std::vector<std::size_t> roots;
  const bool has_scene = !list_in(root, "scenes").empty();
  if (has_scene) {
    for (const GltfJson& index :
         list_in(document.entry("scenes", root.value("scene", 0)), "nodes")) {
      const std::size_t node = document.index_into("nodes", index);
      nodes[node].in_scene = true;
      if (!placed[node]) {
        placed[node] = true;
        roots.push_back(node);
      }
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!placed[node]) {
      nodes[node].in_scene = !has_scene;
      roots.push_back(node);
    }
  }
  return roots;
}

std::vector<GltfNode> read_bones(const GltfDocument& document, Model& model) {
  const GltfJson& sources = list_in(document.root(), "nodes");
  std::vector<GltfNode> nodes(sources.size());
  std::vector<Index> parents(sources.size(), no_index);
  std::vector<std::size_t> pending = find_roots(document, nodes);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (nodes[node].bone != no_index) {
      throw BadFile(indexed("nodes", node) + " has two parents, or is its own ancestor");
    }
    nodes[node].bone = static_cast<Index>(model.bones.size());
    model.bones.push_back({document.name_of("nodes", node), parents[node], rest_of(sources[node])});
    const GltfJson& children = list_in(sources[node], "children");
    for (std::size_t place = children.size(); place-- > 0;) {
      const std::size_t child = pending.emplace_back(children[place].get<std::size_t>());
      parents[child] = nodes[node].bone;
      nodes[child].in_scene = nodes[child].in_scene || nodes[node].in_scene;
    }
  }
  if (model.bones.size() != nodes.size()) {
    throw BadFile("a node is its own ancestor");
  }
  return nodes;
}

/// Each node has morphs of its own, as each is animated apart.
void read_morphs(const GltfDocument& document, const GltfJson& source, GltfNode& node,
                 Model& model) {
  const GltfJson& mesh = document.entry("meshes", source.at("mesh"));
  const GltfJson* names = &list_in(object_in(mesh, "extras"), "targetNames");
  for (const GltfJson& primitive : list_in(mesh, "primitives")) {
    node.morph_count = std::max(node.morph_count, list_in(primitive, "targets").size());
    if (names->empty()) {  // VRM 0.x keeps them on the primitives.
      names = &list_in(object_in(primitive, "extras"), "targetNames");
    }
  }
  const GltfJson& weights = list_in(source.contains("weights") ? source : mesh, "weights");
  node.first_morph = static_cast<Index>(model.morphs.size());
  for (std::size_t slot = 0; slot < node.morph_count; ++slot) {
    model.morphs.push_back({slot < names->size() && (*names)[slot].is_string()
                                ? (*names)[slot].get<std::string>()
                                : indexed(document.name_of("meshes", source.at("mesh")), slot),
                            slot < weights.size() ? weights[slot].get<float>() : 0.0F});
  }
}

/// A sampler's keys, with `width` numbers to a value.
class Sampler {
 public:
  Sampler(const GltfDocument& document, const GltfJson& source, std::size_t accessor_width,
          std::size_t width)
      : times_(document.numbers(source.at("input"), 1)),
        numbers_(document.numbers(source.at("output"), accessor_width)),
        width_(width) {
    const std::string mode = source.value("interpolation", "LINEAR");
    interpolation_ = mode == "STEP"          ? Interpolation::step
                     : mode == "CUBICSPLINE" ? Interpolation::cubic
                                             : Interpolation::linear;
    value_count_ = times_.size() * (interpolation_ == Interpolation::cubic ? 3 : 1);
    if (numbers_.size() < value_count_ * width) {
      throw BadFile("an animation has fewer values than times");
    }
  }

  /// `make` turns the address of a value's first number into the value.
  template <typename Make>
  [[nodiscard]] auto curve(const Make& make) const {
    Curve<decltype(make(numbers_.data()))> keys{interpolation_, times_};
    keys.values.reserve(value_count_);
    for (std::size_t value = 0; value < value_count_; ++value) {
      keys.values.push_back(make(&numbers_[value * width_]));
    }
    return keys;
  }

 private:
  std::vector<float> times_;
  std::vector<float> numbers_;
  std::size_t width_;
  std::size_t value_count_ = 0;
  Interpolation interpolation_ = Interpolation::linear;
};

Clip read_clip(const GltfDocument& document, std::size_t index, std::span<const GltfNode> nodes) {
  const GltfJson& animation = document.entry("animations", index);
  Clip clip{.name = document.name_of("animations", index)};
  std::map<Index, BoneTrack> tracks;
  for (const GltfJson& channel : list_in(animation, "channels")) {
    const GltfJson& target = channel.at("target");
    if (!target.contains("node")) {
      continue;  // An extension's channel, for a material or the like.
    }
    const GltfNode& node = nodes[document.index_into("nodes", target.at("node"))];
    const GltfJson& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
    const std::string path = target.at("path");
    if (path == "translation") {
      tracks[node.bone].position = Sampler(document, sampler, 3, 3).curve(glm::make_vec3<float>);
    } else if (path == "rotation") {
      tracks[node.bone].rotation = Sampler(document, sampler, 4, 4).curve(make_rotation);
    } else if (path == "scale") {
      tracks[node.bone].scale = Sampler(document, sampler, 3, 3).curve(glm::make_vec3<float>);
    } else if (path == "weights") {
      const Sampler keys(document, sampler, 1, node.morph_count);
      for (Index slot = 0; slot < node.morph_count; ++slot) {
        clip.morphs.push_back({node.first_morph + slot,
                               keys.curve([slot](const float* weights) { return weights[slot]; })});
      }
    }
  }
  for (auto& [bone, track] : tracks) {
    track.bone = bone;
    clip.bones.push_back(std::move(track));
  }
  return clip;
}

SourceModel read_document(const GltfDocument& document, const LoadOptions& options,
                          Diagnostics& diagnostics) {
  const GltfJson& root = document.root();
  SourceModel source{.format = gltf_format, .metres_per_unit = 1.0F};
  const std::vector<GltfNode> nodes = read_gltf_nodes(document, source.model);
  read_gltf_meshes(document, nodes, source.model);
  for (std::size_t index = 0; index < list_in(root, "animations").size(); ++index) {
    source.clips.push_back(read_clip(document, index, nodes));
  }
  read_vrm_humanoid(root, nodes, source, diagnostics);
  read_vrm_springs(root, nodes, options.model_scale.value_or(1.0F), source);
  return source;
}

}  // namespace

std::vector<GltfNode> read_gltf_nodes(const GltfDocument& document, Model& model) {
  std::vector<GltfNode> nodes = read_bones(document, model);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (const GltfJson& node = document.entry("nodes", index);
        nodes[index].in_scene && node.contains("mesh")) {
      read_morphs(document, node, nodes[index], model);
    }
  }
  return nodes;
}

SourceModel read_gltf(const std::filesystem::path& file, const std::string& bytes,
                      const LoadOptions& options, Diagnostics& diagnostics) {
  try {
    return read_document(GltfDocument(file, bytes), options, diagnostics);
  } catch (const OldGltf&) {
    if (bytes.starts_with("glTF")) {
      throw BadFile("this is binary glTF 1, which cannot be read; convert it to glTF 2");
    }
    return read_with_assimp(file, bytes, diagnostics);
  } catch (const GltfJson::exception& fault) {
    const std::string_view what = fault.what();
    throw BadFile("this is not valid glTF: " + std::string(what.substr(what.find("] ") + 2)));
  }
}

}  // namespace flounce
