// Assimp's scene as bones, meshes and clips.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "assets/assimp/assimp_import.hpp"
#include "assets/assimp/hierarchy.hpp"
#include "assets/source_model.hpp"
#include "assets/units.hpp"
#include "base/math.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

struct TreeNode {
  const aiNode* node = nullptr;
  Index parent = no_index;
};

/// Parents before children, in the file's order.
std::vector<TreeNode> flatten(const aiNode& root, bool keep_root) {
  std::vector<TreeNode> nodes;
  std::vector<TreeNode> pending{{&root, no_index}};
  while (!pending.empty()) {
    const TreeNode next = pending.back();
    pending.pop_back();
    if (next.node == nullptr) {
      continue;  // Assimp's RAW reader leaves gaps.
    }
    Index index = no_index;
    if (keep_root || next.node != &root) {
      index = static_cast<Index>(nodes.size());
      nodes.push_back(next);
    }
    for (unsigned child = next.node->mNumChildren; child-- > 0;) {
      pending.push_back({next.node->mChildren[child], index});
    }
  }
  return nodes;
}

template <typename Value, typename Key>
Curve<Value> read_keys(const Key* keys, unsigned count, double ticks_per_second) {
  Curve<Value> curve;
  for (const Key& key : std::span(keys, keys != nullptr ? count : 0)) {
    curve.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
    curve.values.push_back(to_glm(key.mValue));
  }
  return curve;
}

class SceneReader {
 public:
  /// `labelled` is the same scene with the names that people know.
  SceneReader(const aiScene& scene, const aiScene& labelled, bool keep_root, Model& model,
              Diagnostics& diagnostics)
      : scene_(scene),
        labelled_(labelled),
        nodes_(flatten(*scene.mRootNode, keep_root)),
        model_(model),
        diagnostics_(diagnostics) {
    const std::vector<TreeNode> labels = flatten(*labelled.mRootNode, keep_root);
    for (Index bone = 0; bone < nodes_.size(); ++bone) {
      const auto& [node, parent] = nodes_[bone];
      std::string name = to_string(labels.at(bone).node->mName);
      if (name.empty() || name.starts_with("$ColladaAutoName$")) {
        name = node->mName.length > 0 ? to_string(node->mName) : indexed("nodes", bone);
      }
      model_.bones.push_back({name, parent, to_transform(to_glm(node->mTransformation))});
      bones_by_name_[node->mName.C_Str()].push_back(bone);
    }
  }

  void read_meshes() {
    for (Index bone = 0; bone < nodes_.size(); ++bone) {
      const aiNode& node = *nodes_[bone].node;
      for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (mesh < scene_.mNumMeshes && mesh < labelled_.mNumMeshes) {
          read_mesh(*scene_.mMeshes[mesh], to_string(labelled_.mMeshes[mesh]->mName), bone);
        }
      }
    }
  }

  Clip read_clip(const aiAnimation& source) {
    constexpr double assumed_rate = 25.0;  // Assimp's convention for a format that gives none.
    const double rate = source.mTicksPerSecond > 0.0 ? source.mTicksPerSecond : assumed_rate;
    Clip clip{.name = to_string(source.mName), .duration = std::max(source.mDuration, 0.0) / rate};
    for (const aiNodeAnim* keys : std::span(source.mChannels, source.mNumChannels)) {
      if (const Index bone = find(keys->mNodeName.C_Str()); bone != no_index) {
        clip.bones.push_back(
            {bone, read_keys<glm::vec3>(keys->mPositionKeys, keys->mNumPositionKeys, rate),
             read_keys<glm::quat>(keys->mRotationKeys, keys->mNumRotationKeys, rate),
             read_keys<glm::vec3>(keys->mScalingKeys, keys->mNumScalingKeys, rate)});
      }
    }
    for (const aiMeshMorphAnim* keys :
         std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
      read_morph_tracks(*keys, rate, clip);
    }
    return clip;
  }

 private:
  Index find(const std::string& name) {
    const auto entry = bones_by_name_.find(name);
    if (entry == bones_by_name_.end()) {
      return no_index;
    }
    if (entry->second.size() > 1) {
      diagnostics_.warning(
          "", fmt::format("several nodes are named {}; the skin and clips use the first",
                          in_quotes(valid_utf8(name))));
      entry->second.resize(1);
    }
    return entry->second.front();
  }

  void read_mesh(const aiMesh& source, const std::string& name, Index node) {
    LooseMesh loose = read_geometry(source);
    Mesh& mesh = loose.mesh;
    if (mesh.triangles.empty()) {
      return;
    }
    mesh.name = name.empty() ? model_.bones[node].name : name;
    mesh.node = node;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const Index found = find(bone->mName.C_Str());
      mesh.skin.push_back(found != no_index ? SkinBone{found, to_glm(bone->mOffsetMatrix)}
                                            : SkinBone{.bone = node});
    }
    for (unsigned slot = 0; slot < source.mNumAnimMeshes; ++slot) {
      const aiAnimMesh& morphed = *source.mAnimMeshes[slot];
      const auto [entry, is_new] =
          morph_by_slot_.try_emplace({node, slot}, static_cast<Index>(model_.morphs.size()));
      if (is_new) {
        model_.morphs.push_back(
            {morphed.mName.length > 0 ? to_string(morphed.mName) : indexed(mesh.name, slot)});
      }
      mesh.morph_targets.push_back(read_morph_target(source, morphed, entry->second));
    }
    model_.meshes.push_back(finish_mesh(std::move(loose), Welding::join_equal_vertices));
  }

  void read_morph_tracks(const aiMeshMorphAnim& keys, double rate, Clip& clip) {
    const std::string name = keys.mName.C_Str();  // The node's, then "*" and a mesh's number.
    const Index node = find(name.substr(0, name.rfind('*')));
    std::map<Index, Curve<float>> curves;
    for (const aiMeshMorphKey& key : std::span(keys.mKeys, keys.mNumKeys)) {
      for (unsigned entry = 0; entry < key.mNumValuesAndWeights; ++entry) {
        if (const auto morph = morph_by_slot_.find({node, key.mValues[entry]});
            morph != morph_by_slot_.end()) {
          curves[morph->second].times.push_back(static_cast<float>(key.mTime / rate));
          curves[morph->second].values.push_back(static_cast<float>(key.mWeights[entry]));
        }
      }
    }
    for (auto& [morph, curve] : curves) {
      clip.morphs.push_back({morph, std::move(curve)});
    }
  }

  const aiScene& scene_;
  const aiScene& labelled_;
  std::vector<TreeNode> nodes_;
  Model& model_;
  Diagnostics& diagnostics_;
  std::unordered_map<std::string, std::vector<Index>> bones_by_name_;
  std::map<std::pair<Index, unsigned>, Index> morph_by_slot_;  ///< By node and place in the mesh.
};

/// For a host's scene. What Assimp makes of these, if anything, it puts on the root.
void read_fbx_settings(const aiMetadata& settings, SourceModel& source) {
  float centimetres = 1.0F;
  if (double wide = 1.0; settings.Get("UnitScaleFactor", wide)) {
    centimetres = static_cast<float>(wide);
  }
  settings.Get("UnitScaleFactor", centimetres);
  std::int32_t axis = 1;
  std::int32_t sign = 1;
  settings.Get("UpAxis", axis);
  settings.Get("UpAxisSign", sign);
  set_fbx_units(source, centimetres, axis, sign);
}

/// Assimp puts Collada's unit and up axis on a root node of its own making.
void read_collada_settings(const aiNode& root, SourceModel& source) {
  const Transform correction = to_transform(to_glm(root.mTransformation));
  source.metres_per_unit = correction.scale.x > 0.0F ? correction.scale.x : 1.0F;
  source.up = glm::round(glm::conjugate(correction.rotation) * glm::vec3(0.0F, 1.0F, 0.0F));
}

std::string format_name(const std::string& reader, const std::filesystem::path& file) {
  for (const char* known : {"FBX", "Collada", "BVH"}) {
    if (reader.find(known) != std::string::npos) {
      return known;
    }
  }
  if (reader.starts_with("glTF")) {
    return reader.starts_with("glTF2") ? "glTF 2" : "glTF 1";
  }
  const std::string extension = to_utf8(file.extension());
  return extension.size() < 2 ? reader : upper_case(extension.substr(1));
}

/// Assimp's readers of these formats do not all cope with a byte-order mark or UTF-16.
bool is_text(const std::string& extension) {
  return extension == ".ac" || extension == ".bvh" || extension == ".dae" || extension == ".obj";
}

/// Assimp ends a BVH joint's name at a space, so this letter stands in while it reads.
constexpr char hidden_space = '\x1F';

void hide_spaces_in_names(std::string& bvh) {
  constexpr std::string_view gaps = " \t\r";
  for (std::size_t start = 0, end = 0; start < bvh.size(); start = end + 1) {
    end = std::min(bvh.find_first_of("{}\n", start), bvh.size());
    const std::string_view line = std::string_view(bvh).substr(start, end - start);
    const std::string_view words = line.substr(std::min(line.find_first_not_of(gaps), line.size()));
    if (words.starts_with("ROOT") || words.starts_with("JOINT")) {
      const std::size_t name = words.find_first_not_of(gaps, words.find_first_of(gaps));
      for (std::size_t at = name; at < words.find_last_not_of(gaps); ++at) {
        bvh[end - words.size() + at] = words[at] == ' ' ? hidden_space : words[at];
      }
    }
  }
}

SourceModel read_scene(const SideFiles& files, const aiScene& scene, const aiScene& labelled,
                       Diagnostics& diagnostics) {
  SourceModel source{.format = format_name(reader_of(scene), files.owner())};
  if (source.format == "FBX" && scene.mMetaData != nullptr) {
    read_fbx_settings(*scene.mMetaData, source);
  } else if (source.format == "Collada") {
    read_collada_settings(*scene.mRootNode, source);
  }
  const bool root_is_in_file = !source.metres_per_unit;
  SceneReader reader(scene, labelled, root_is_in_file, source.model, diagnostics);
  reader.read_meshes();
  for (Bone& bone : source.model.bones) {
    std::ranges::replace(bone.name, hidden_space, ' ');
    if (bone.name == to_utf8(files.owner())) {  // X3D and OpenGEX name the root by the file's path.
      bone.name = to_utf8(files.owner().filename());
    }
  }
  read_materials(scene, files, source.model);
  warn_of_lost_letters(source.model, diagnostics);
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    source.clips.push_back(reader.read_clip(*animation));
  }
  return source;
}

}  // namespace

SourceModel read_assimp_scene(const SideFiles& files, const aiScene& scene,
                              Diagnostics& diagnostics) {
  if (scene.mRootNode == nullptr) {
    throw BadFile("the scene has no root node");
  }
  check_indices(scene);
  return read_scene(files, scene, scene, diagnostics);
}

SourceModel read_with_assimp(const SideFiles& files, std::string_view bytes,
                             Diagnostics& diagnostics) {
  const std::string extension = lower_case_extension(files.owner());
  std::string text = is_text(extension) ? decode_text(bytes) : std::string(bytes);
  check_hierarchy(extension, text);
  if (may_be_bvh(extension, text)) {
    hide_spaces_in_names(text);
  }
  const AssimpImport import(files, text);
  std::optional<AssimpImport> labelled;
  if (reader_of(import.scene()).find("Collada") != std::string::npos) {
    labelled.emplace(files, text, ColladaLabels::names);
  }
  SourceModel source =
      read_scene(files, import.scene(), (labelled ? *labelled : import).scene(), diagnostics);
  source.side_files = import.side_files();
  return source;
}

}  // namespace flounce
