// Writes a copy of a model with a new chain of bones.
#include "flounce/added_bones.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "assets/gltf/gltf_primitive.hpp"
#include "autorig/names.hpp"
#include "autorig/survey.hpp"
#include "bake/animation.hpp"
#include "bake/figure_file.hpp"
#include "bake/nodes.hpp"
#include "bake/primitives.hpp"
#include "bake/terms.hpp"
#include "base/text.hpp"
#include "export/lock_skinning.hpp"
#include "export/mmd_with_bones.hpp"
#include "fit/skin_colliders.hpp"
#include "io/glb_json.hpp"

namespace flounce {
namespace {

/// Writes the new bones and weights of a model into the glTF file that it came from.
class SkinPatcher {
 public:
  SkinPatcher(FigureFile& file, const Model& model) : file_(file), model_(model) {}

  void add_new_bones() {
    for (const Bone& bone : std::span(model_.bones).subspan(file_.bone_nodes.size())) {
      const std::size_t node = add_node(file_.glb, bone.name, file_.bone_nodes[bone.parent]);
      set_transform(file_.node(node), bone.rest, file_.metres_per_unit);
      file_.bone_nodes.push_back(node);
    }
  }

  /// Gives the meshes of one node a skin of their own. Those that share vertices still do.
  void reskin(const SoftGroup& meshes) {
    std::map<GltfJson, std::vector<Index>> sharers;
    for (const SoftMesh& each : meshes) {
      sharers[file_.primitive(file_.places[each.mesh]).at("attributes")].push_back(each.mesh);
    }
    std::vector<SkinBone> bones;
    for (const auto& [attributes, group] : sharers) {
      const std::size_t positions = attributes.at("POSITION");
      write_weights(group, file_.glb.root["accessors"][positions].at("count"), bones);
    }
    GltfJson skin;
    std::vector<glm::mat4> matrices;
    for (const SkinBone& bone : bones) {
      skin["joints"].push_back(file_.bone_nodes[bone.bone]);
      glm::mat4x3 matrix(bone.inverse_bind);  // The last row must be exact.
      matrix[3] /= file_.metres_per_unit;
      matrices.emplace_back(matrix);
    }
    skin["inverseBindMatrices"] = file_.glb.add_elements(matrices, AccessorUse::other);
    set_skin(file_.places[meshes.front().mesh].node, skin);
  }

 private:
  /// The joint of each of the mesh's bones, which are added to `bones` if they are new.
  static std::vector<Index> join(const Mesh& mesh, std::vector<SkinBone>& bones) {
    std::vector<Index> joints;
    for (const SkinBone& wanted : mesh.skin) {
      const auto known = std::ranges::find(bones, wanted.bone, &SkinBone::bone);
      joints.push_back(static_cast<Index>(known - bones.begin()));
      if (known == bones.end()) {
        bones.push_back(wanted);
      }
    }
    return joints;
  }

  void write_weights(std::span<const Index> group, std::size_t count,
                     std::vector<SkinBone>& bones) {
    std::size_t width = 1;
    for (const Index mesh : group) {
      width = std::max(width, model_.meshes[mesh].influences_per_vertex);
    }
    Mesh all{.positions = std::vector(count, glm::vec3(0.0F)),
             .influences_per_vertex = width,
             .influences = std::vector<Influence>(count * width)};
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      all.influences[vertex * width].weight = 1.0F;  // For one that nothing draws.
    }
    for (const Index index : group) {
      const Mesh& mesh = model_.meshes[index];
      const std::vector<Index> joints = join(mesh, bones);
      const std::vector<Index>& own_vertices = file_.places[index].mesh_vertices;
      for (Index vertex = 0; vertex < count; ++vertex) {
        const Index own = own_vertices.empty() ? vertex : own_vertices[vertex];
        for (std::size_t slot = 0; own != no_index && slot < width; ++slot) {
          const Influence old =
              slot < mesh.influences_per_vertex ? mesh.influences_of(own)[slot] : Influence{};
          all.influences[vertex * width + slot] = {joints[old.skin_bone], old.weight};
        }
      }
    }
    std::vector<Index> same(bones.size());
    std::iota(same.begin(), same.end(), Index{0});
    GltfJson fresh;
    write_influences(file_.glb, all, same, fresh);
    for (const Index mesh : group) {
      GltfJson& primitive = file_.primitive(file_.places[mesh]);
      drop_weights(primitive["attributes"]);
      if (!draco_of(primitive).empty()) {
        drop_weights(primitive["extensions"]["KHR_draco_mesh_compression"]["attributes"]);
      }
      primitive["attributes"].update(fresh);
    }
  }

  /// A skin that other nodes use stays as it is.
  void set_skin(std::size_t node, const GltfJson& changes) {
    const GltfJson old = file_.node(node).value("skin", GltfJson());
    const GltfJson& nodes = file_.glb.root["nodes"];
    const auto users = std::count_if(nodes.begin(), nodes.end(), [&](const GltfJson& other) {
      return other.contains("skin") && other.at("skin") == old;
    });
    if (users != 1) {
      file_.node(node)["skin"] = file_.glb.append(
          "skins",
          old.is_null() ? GltfJson::object() : file_.glb.root["skins"][old.get<std::size_t>()]);
    }
    file_.glb.root["skins"][file_.node(node)["skin"].get<std::size_t>()].update(changes);
  }

  FigureFile& file_;
  const Model& model_;
};

/// All the meshes of each node that has any of the lock.
std::vector<SoftGroup> nodes_with(const RigidLock& lock, const Model& model) {
  std::map<Index, SoftGroup> by_node;
  for (const RigidLock::Vertex& vertex : lock.vertices) {
    by_node[model.meshes[vertex.mesh].node];
  }
  std::vector<SoftGroup> groups;
  for (auto& [node, group] : by_node) {
    for (Index mesh = 0; mesh < model.meshes.size(); ++mesh) {
      if (model.meshes[mesh].node == node) {
        group.push_back({mesh});
      }
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

ModelWithBones patched_gltf(const Avatar& avatar, const Model& changed, const RigidLock& lock,
                            Diagnostics& diagnostics) {
  const ModelFile& source = *avatar.model_file;
  const std::vector<SoftGroup> groups = nodes_with(lock, *source.model);
  const SideFiles files(avatar.model_path);
  FigureFile file = copy_original_file({files, read_bytes(avatar.model_path)}, source, groups,
                                       AllowedFolders(avatar.model_path, {}), diagnostics);
  SkinPatcher patcher(file, changed);
  patcher.add_new_bones();
  for (const SoftGroup& group : groups) {
    patcher.reskin(group);
  }
  return {file.glb.finish(), is_vrm(file.glb.root) ? ".vrm" : ".glb"};
}

ModelWithBones as_new_gltf(const Avatar& avatar, const ModelFile& changed,
                           Diagnostics& diagnostics) {
  diagnostics.warning("", fmt::format("the copy is a glTF file, with what Flounce reads of {}: "
                                      "bones, meshes, morphs, materials and clips",
                                      changed.format));
  FigureFile file = make_new_file(changed, {}, AllowedFolders(avatar.model_path, {}), diagnostics);
  for (const Clip& clip : changed.clips) {
    add_clip(file, *changed.model, clip);
  }
  return {file.glb.finish(), ".glb"};
}

}  // namespace

Result<ModelWithBones> add_bones(const Avatar& avatar, Rig rig, const RigidLock& lock) {
  const ModelFile& source = *avatar.model_file;
  Result<ModelWithBones> result =
      reading<ModelWithBones>(avatar.model_path, [&](Diagnostics& diagnostics) {
        check_side_files(avatar.model_path, source.side_files, {}, diagnostics);
        warn_of_terms(source.licence, "a model with added bones", diagnostics);
        ModelFile changed = source;
        changed.model = std::make_shared<Model>(exporting::with_chain(*source.model, lock));
        ModelWithBones made;
        if (source.format == gltf_format) {
          made = patched_gltf(avatar, *changed.model, lock, diagnostics);
        } else if (source.format.starts_with("PMX") || source.format == "PMD") {
          made = {exporting::mmd_with_bones(read_bytes(avatar.model_path), source, *changed.model),
                  '.' + lower_case(source.format.substr(0, 3))};
        } else {
          made = as_new_gltf(avatar, changed, diagnostics);
          rig.model_scale.reset();  // The copy is in metres.
        }

        const auto root = static_cast<Index>(source.model->bones.size());
        rigging::add_named(rig.strands, fit_strand(*changed.model, {&root, 1}));
        if (rig.bodies.empty()) {
          Rig colliders;
          fitting::SkinColliders(rigging::surveyed(changed, rig), colliders).add_to(colliders);
          rig.bodies = std::move(colliders.bodies);
        }
        made.rig = std::move(rig);
        return made;
      });
  if (result.diagnostics.has_errors()) {
    result.value.reset();
  }
  return result;
}

}  // namespace flounce
