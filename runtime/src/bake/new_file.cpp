// A model that was not glTF, written as glTF.
#include <algorithm>
#include <set>

#include "bake/figure_file.hpp"
#include "bake/new_materials.hpp"
#include "bake/nodes.hpp"
#include "bake/primitives.hpp"
#include "bake/terms.hpp"

namespace flounce {
namespace {

/// The meshes that one node holds under one name.
using Primitives = std::vector<Index>;

struct NewSkin {
  std::vector<SkinBone> bones;
  std::vector<std::size_t> joints;  ///< The node of each.

  /// Whether it binds the bone in that way, or not at all.
  [[nodiscard]] bool agrees_with(const SkinBone& wanted) const {
    const auto found = std::ranges::find(bones, wanted.bone, &SkinBone::bone);
    return found == bones.end() || found->inverse_bind == wanted.inverse_bind;
  }
};

bool is_rigid(const Mesh& mesh) {
  return mesh.skin.size() == 1 && mesh.skin[0].bone == mesh.node &&
         mesh.skin[0].inverse_bind == glm::mat4(1.0F);
}

class NewFile {
 public:
  NewFile(const Model& model, std::span<const SoftGroup> soft) : model_(model) {
    for (const Mesh& mesh : model.meshes) {
      meshes_.push_back(&mesh);
    }
    for (const SoftGroup& group : soft) {
      for (const SoftMesh& each : group) {
        if (each.mesh != no_index) {
          meshes_[each.mesh] = &each.shape;
        }
      }
    }
  }

  FigureFile write() {
    glb_.root["asset"] = {{"version", "2.0"}, {"generator", "Flounce"}};
    glb_.root["scene"] = glb_.append("scenes", GltfJson::object());
    write_bones();
    write_meshes();
    write_skins();
    return std::move(file_);
  }

 private:
  void write_bones() {
    for (const Bone& bone : model_.bones) {
      const std::size_t node = glb_.append("nodes", {{"name", bone.name}});
      file_.bone_nodes.push_back(node);
      set_transform(file_.node(node), bone.rest, 1.0F);
      (bone.parent == no_index ? glb_.root["scenes"][0]["nodes"]
                               : file_.node(bone.parent)["children"])
          .push_back(node);
    }
  }

  void write_meshes() {
    std::map<Index, std::vector<Primitives>> by_node;
    std::set<Index> joints;
    for (Index index = 0; index < meshes_.size(); ++index) {
      const Mesh& mesh = *meshes_[index];
      if (mesh.triangles.empty()) {
        continue;
      }
      std::vector<Primitives>& groups = by_node[mesh.node];
      const auto same = std::ranges::find(
          groups, mesh.name, [&](const Primitives& group) { return meshes_[group[0]]->name; });
      (same != groups.end() ? *same : groups.emplace_back()).push_back(index);
      for (const SkinBone& skin : is_rigid(mesh) ? std::span<const SkinBone>() : mesh.skin) {
        joints.insert(skin.bone);
      }
    }
    file_.places.resize(meshes_.size());
    for (const auto& [bone, groups] : by_node) {
      for (const Primitives& group : groups) {
        const bool skinned =
            !std::ranges::all_of(group, [&](Index mesh) { return is_rigid(*meshes_[mesh]); });
        // A node holds one mesh, and tools take a joint for a bone and nothing else.
        const bool fits = bone != no_index && groups.size() == 1 && !joints.contains(bone);
        const std::optional<std::size_t> parent = skinned ? std::nullopt : std::optional(bone);
        write_mesh(group, fits ? bone : add_node(glb_, meshes_[group[0]]->name, parent), skinned);
      }
    }
  }

  void write_mesh(const Primitives& group, std::size_t node, bool skinned) {
    std::set<Index> morphs;
    for (const Index index : group) {
      for (const MorphTarget& target : meshes_[index]->morph_targets) {
        morphs.insert(target.morph);
      }
    }
    file_.node_morphs[node].assign(morphs.begin(), morphs.end());
    GltfJson entry = {{"name", meshes_[group[0]]->name}};
    for (const Index morph : morphs) {
      entry["extras"]["targetNames"].push_back(model_.morphs[morph].name);
      entry["weights"].push_back(widen(model_.morphs[morph].rest_weight));
    }
    const std::size_t skin = skinned ? skin_for(group) : 0;
    for (const Index index : group) {
      const Mesh& mesh = *meshes_[index];
      file_.places[index] = {node, entry["primitives"].size()};
      entry["primitives"].push_back(primitive_of(
          mesh, skinned ? join_skin(skins_[skin], mesh) : std::vector<Index>(), morphs));
    }
    file_.node(node)["mesh"] = glb_.append("meshes", std::move(entry));
    if (skinned) {
      file_.node(node)["skin"] = skin;
    }
  }

  GltfJson primitive_of(const Mesh& mesh, std::span<const Index> joints,
                        const std::set<Index>& morphs) {
    GltfJson primitive = write_primitive(glb_, mesh, joints, 1.0F);
    if (mesh.material != no_index) {
      primitive["material"] = mesh.material;
      if (mesh.uvs.empty() && model_.materials[mesh.material].base_color_texture != no_index) {
        primitive["attributes"]["TEXCOORD_0"] = glb_.add_elements(
            std::vector(mesh.positions.size(), glm::vec2(0.0F)), AccessorUse::attribute);
      }
    }
    GltfJson still;
    for (const Index morph : morphs) {
      const auto own = std::ranges::find(mesh.morph_targets, morph, &MorphTarget::morph);
      if (own == mesh.morph_targets.end() && still.is_null()) {
        still = write_still_target(glb_, mesh.positions.size());
      }
      primitive["targets"].push_back(own == mesh.morph_targets.end() ? still : target_of(*own));
    }
    return primitive;
  }

  GltfJson target_of(const MorphTarget& morph) {
    GltfJson target = write_target(glb_, morph.positions.dense(), morph.normals.dense(), 1.0F);
    if (!morph.uvs.empty()) {
      target["TEXCOORD_0"] = glb_.add_elements(morph.uvs.dense(), AccessorUse::attribute);
    }
    return target;
  }

  /// Meshes share a skin where they can, so that a tool makes one skeleton of them.
  std::size_t skin_for(const Primitives& group) {
    const auto found = std::ranges::find_if(skins_, [&](const NewSkin& skin) {
      return std::ranges::all_of(group, [&](Index mesh) {
        return std::ranges::all_of(meshes_[mesh]->skin,
                                   [&](const SkinBone& bone) { return skin.agrees_with(bone); });
      });
    });
    const auto index = static_cast<std::size_t>(found - skins_.begin());
    skins_.resize(std::max(skins_.size(), index + 1));
    return index;
  }

  /// Gives the joint of each of the mesh's bones.
  std::vector<Index> join_skin(NewSkin& skin, const Mesh& mesh) {
    std::vector<Index> joints;
    for (const SkinBone& wanted : mesh.skin) {
      const auto found = std::ranges::find_if(skin.bones, [&](const SkinBone& bone) {
        return bone.bone == wanted.bone && bone.inverse_bind == wanted.inverse_bind;
      });
      joints.push_back(static_cast<Index>(found - skin.bones.begin()));
      if (found == skin.bones.end()) {
        // A node is a joint only once, so a child stands in for a bone that is bound in two ways.
        skin.joints.push_back(skin.agrees_with(wanted)
                                  ? wanted.bone
                                  : add_node(glb_, model_.bones[wanted.bone].name, wanted.bone));
        skin.bones.push_back(wanted);
      }
    }
    return joints;
  }

  void write_skins() {
    std::set<Index> trees;
    for (const NewSkin& skin : skins_) {
      std::vector<glm::mat4> matrices;
      for (const SkinBone& bone : skin.bones) {
        matrices.emplace_back(glm::mat4x3(bone.inverse_bind));  // The last row must be exact.
        Index top = bone.bone;
        while (model_.bones[top].parent != no_index) {
          top = model_.bones[top].parent;
        }
        trees.insert(top);
      }
      glb_.append("skins",
                  {{"joints", skin.joints},
                   {"inverseBindMatrices", glb_.add_elements(matrices, AccessorUse::other)}});
    }
    if (trees.size() > 1) {
      add_roots(glb_, "Skeleton");  // A skin's joints must have a root in common.
    }
  }

  const Model& model_;
  std::vector<const Mesh*> meshes_;
  std::vector<NewSkin> skins_;
  FigureFile file_;
  Glb& glb_ = file_.glb;
};

}  // namespace

FigureFile make_new_file(const ModelFile& source, std::span<const SoftGroup> soft,
                         const AllowedFolders& folders, Diagnostics& diagnostics) {
  FigureFile file = NewFile(*source.model, soft).write();
  write_materials(file, *source.model, folders, diagnostics);
  if (const std::string copyright = copyright_of(source.licence); !copyright.empty()) {
    file.glb.root["asset"]["copyright"] = copyright;
  }
  return file;
}

}  // namespace flounce
