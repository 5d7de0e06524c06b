// Models from the host's arrays, and the same arrays back out of any model.
#include "c_api/handles.hpp"
#include "flounce/host.hpp"

namespace flounce::c_api {
namespace {

template <typename Value>
auto copy_if_given(const Value* items, std::size_t count) {
  return copy_array(items, items != nullptr ? count : 0, "");
}

Bone to_bone(const FlounceBone& bone) {
  Transform rest = twin(bone.rest);
  rest.rotation = or_unturned(rest.rotation);
  rest.scale = rest.scale == glm::vec3(0.0F) ? glm::vec3(1.0F) : rest.scale;
  return {or_empty(bone.name), bone.parent, rest};
}

Index add_material(const char* name, std::vector<Material>& materials) {
  if (name == nullptr) {
    return no_index;
  }
  const auto index = std::ranges::find(materials, name, &Material::name) - materials.begin();
  if (index == std::ssize(materials)) {
    materials.push_back({.name = name});
  }
  return static_cast<Index>(index);
}

Mesh to_mesh(const FlounceMesh& mesh, std::vector<Material>& materials) {
  const std::size_t vertices = mesh.vertex_count;
  return {
      .name = or_empty(mesh.name),
      .node = mesh.node,
      .material = add_material(mesh.material, materials),
      .positions = copy_array(mesh.positions, vertices, "a mesh's positions"),
      .normals = copy_if_given(mesh.normals, vertices),
      .uvs = copy_if_given(mesh.uvs, vertices),
      .colors = copy_if_given(mesh.colors, vertices),
      .triangles = copy_array(mesh.triangles, mesh.triangle_count, "a mesh's triangles"),
      .skin = copy_array(mesh.skin, mesh.skin_count, "a mesh's skin"),
      .influences_per_vertex = mesh.influences_per_vertex,
      .influences =
          copy_array(mesh.influences, vertices * mesh.influences_per_vertex, "a mesh's influences"),
      .file_vertices = mesh.file_vertices != nullptr
                           ? std::vector(mesh.file_vertices, mesh.file_vertices + vertices)
                           : std::vector<Index>(),
  };
}

void add_morph_target(const FlounceMorphTarget& target, Model& model) {
  require_index(target.mesh, model.meshes.size(), "mesh");
  require_index(target.morph, model.morphs.size(), "morph");
  Mesh& mesh = model.meshes[target.mesh];
  const std::size_t vertices = mesh.positions.size();
  mesh.morph_targets.push_back(
      {target.morph, copy_array(target.positions, vertices, "a morph target's positions"),
       copy_if_given(target.normals, vertices)});
}

Model to_model(const FlounceModelDefinition& definition) {
  require_known(definition.flags == 0, "flags", definition.flags);
  Model model;
  for (std::size_t i = 0; i < definition.bone_count; ++i) {
    model.bones.push_back(to_bone(read_struct(definition.bones, "bones", i)));
  }
  for (std::size_t i = 0; i < definition.mesh_count; ++i) {
    model.meshes.push_back(to_mesh(read_struct(definition.meshes, "meshes", i), model.materials));
  }
  for (std::size_t i = 0; i < definition.morph_count; ++i) {
    const FlounceMorph morph = read_struct(definition.morphs, "morphs", i);
    require_finite(std::isfinite(morph.rest_weight), "a morph's rest_weight");
    model.morphs.push_back({or_empty(morph.name), morph.rest_weight});
  }
  for (std::size_t i = 0; i < definition.morph_target_count; ++i) {
    add_morph_target(read_struct(definition.morph_targets, "morph_targets", i), model);
  }
  return model;
}

FlounceMesh to_c_mesh(const Mesh& mesh, const Model& model) {
  return {
      .node = mesh.node,
      .name = mesh.name.c_str(),
      .material = mesh.material != no_index ? model.materials[mesh.material].name.c_str() : nullptr,
      .positions = twins(mesh.positions).data(),
      .vertex_count = mesh.positions.size(),
      .triangles = twins(mesh.triangles).data(),
      .triangle_count = mesh.triangles.size(),
      .skin = twins(mesh.skin).data(),
      .skin_count = mesh.skin.size(),
      .influences = twins(mesh.influences).data(),
      .influences_per_vertex = mesh.influences_per_vertex,
      .normals = twins(mesh.normals).data(),
      .uvs = twins(mesh.uvs).data(),
      .colors = twins(mesh.colors).data(),
      .file_vertices = mesh.file_vertices.empty() ? nullptr : mesh.file_vertices.data(),
  };
}

/// `convert(mesh, target)` for each morph target.
template <typename Convert>
auto list_targets(const Model& model, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, std::size_t, MorphTarget>> list;
  for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
    for (const MorphTarget& target : model.meshes[mesh].morph_targets) {
      list.push_back(convert(mesh, target));
    }
  }
  return list;
}

FlounceSparseMorphTarget to_sparse_target(std::size_t mesh, const MorphTarget& target) {
  return {.morph = target.morph,
          .mesh = mesh,
          .positions = twins(target.positions.entries()).data(),
          .position_count = target.positions.entries().size(),
          .normals = twins(target.normals.entries()).data(),
          .normal_count = target.normals.entries().size()};
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_model_create(const FlounceModelDefinition* definition, FlounceModel** model) {
  return call(__func__, [&] {
    FlounceModel*& made = new_handle(model, "model");
    made = new FlounceModel{take(make_model(to_model(read_struct(definition, "definition"))))};
  });
}

void flounce_model_destroy(FlounceModel* model) { delete model; }

FlounceStatus flounce_model_get_bones(const FlounceModel* model, FlounceBone* bones,
                                      size_t capacity, size_t* count) {
  return call(__func__, [&] {
    Output{bones, capacity, count}.convert(model_of(model).bones, [](const Bone& bone) {
      return FlounceBone{.parent = bone.parent, .name = bone.name.c_str(), .rest = twin(bone.rest)};
    });
  });
}

FlounceStatus flounce_model_get_rest_pose(const FlounceModel* model, FlounceTransform* pose,
                                          size_t capacity, size_t* count) {
  return call(__func__, [&] {
    Output{pose, capacity, count}.convert(model_of(model).bones,
                                          [](const Bone& bone) { return twin(bone.rest); });
  });
}

FlounceStatus flounce_model_get_meshes(const FlounceModel* model, FlounceMesh* meshes,
                                       size_t capacity, size_t* count) {
  return call(__func__, [&] {
    const Model& source = model_of(model);
    Output{meshes, capacity, count}.convert(
        source.meshes, [&](const Mesh& mesh) { return to_c_mesh(mesh, source); });
  });
}

FlounceStatus flounce_model_get_morphs(const FlounceModel* model, FlounceMorph* morphs,
                                       size_t capacity, size_t* count) {
  return call(__func__, [&] {
    Output{morphs, capacity, count}.convert(model_of(model).morphs, [](const Morph& morph) {
      return FlounceMorph{.rest_weight = morph.rest_weight, .name = morph.name.c_str()};
    });
  });
}

FlounceStatus flounce_model_get_morph_targets(const FlounceModel* model,
                                              FlounceMorphTarget* targets, size_t capacity,
                                              size_t* count) {
  return call(__func__, [&] {
    FlounceModel::DenseTargets& dense = *need(model, "model").dense;
    const auto in_full = [&](const SparseVector<glm::vec3>& offsets) {
      return twins(dense.offsets.emplace_back(offsets.dense())).data();
    };
    std::call_once(dense.made, [&] {
      dense.targets = list_targets(*model->model, [&](std::size_t mesh, const MorphTarget& target) {
        return FlounceMorphTarget{.morph = target.morph,
                                  .mesh = mesh,
                                  .positions = in_full(target.positions),
                                  .normals = in_full(target.normals)};
      });
    });
    Output{targets, capacity, count}.convert(dense.targets, std::identity());
  });
}

FlounceStatus flounce_model_get_sparse_morph_targets(const FlounceModel* model,
                                                     FlounceSparseMorphTarget* targets,
                                                     size_t capacity, size_t* count) {
  return call(__func__, [&] {
    Output{targets, capacity, count}.convert(list_targets(model_of(model), to_sparse_target),
                                             std::identity());
  });
}

FlounceStatus flounce_model_find_bone(const FlounceModel* model, const char* name, uint32_t* bone) {
  return call(__func__, [&] {
    const Model& source = model_of(model);
    uint32_t& found = need(bone, "bone");
    found = take(find_bone(source, &need(name, "name")), FLOUNCE_NOT_FOUND);
  });
}
