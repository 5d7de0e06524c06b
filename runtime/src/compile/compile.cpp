#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/argsort.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "bodies/compile/compile_bodies.hpp"
#include "cloth/compile_cloths.hpp"
#include "compile/blueprint_data.hpp"
#include "compile/limbs.hpp"
#include "compile/pose_plans.hpp"
#include "flounce/limits.hpp"
#include "model/humanoid_roles.hpp"
#include "model/rest_size.hpp"
#include "strands/compile_strands.hpp"
#include "tissue/compile_tissues.hpp"

namespace flounce {
namespace {

/// Keeps the valid parts in order of name, and gives their paths in the rig's JSON.
template <typename Value>
std::vector<std::string> keep_sorted(const std::vector<Value>& parts, const std::string& key,
                                     std::vector<Value>& kept) {
  const auto by_name = [&](Index a, Index b) { return parts[a].name < parts[b].name; };
  std::vector<std::string> paths;
  for (const Index i : argsort(parts.size(), by_name)) {
    if (!validate(parts[i]).has_errors()) {
      kept.push_back(parts[i]);
      paths.push_back(indexed(key, i));
    }
  }
  return paths;
}

/// For each bone, whether a body or a strand moves it.
std::vector<bool> find_swung_bones(const BlueprintData& data) {
  std::vector<bool> is_swung(data.rest.size());
  for (const StrandJoint& joint : data.strands.joints) {
    is_swung[joint.bone] = true;
  }
  for (Index bone = 0; bone < is_swung.size(); ++bone) {
    const Index parent = data.model->bones[bone].parent;
    is_swung[bone] = is_swung[bone] || data.graph.driver_of_bone[bone] != no_index ||
                     (parent != no_index && is_swung[parent]);
  }
  return is_swung;
}

void compile_soft_parts(const Rig& rig, const Skeleton& skeleton, BlueprintData& data,
                        Diagnostics& diagnostics) {
  RigValues& values = data.values;
  std::vector<std::string> paths = keep_sorted(rig.strands, "strands", values.strands);
  data.strands =
      compile_strands({skeleton, values.strands, paths, values.bodies, data.graph}, diagnostics);

  paths = keep_sorted(rig.cloths, "cloths", values.cloths);
  data.cloths = compile_cloths({skeleton, values.cloths, paths, values.bodies, data.graph},
                               find_swung_bones(data), diagnostics);
  std::vector<Index> cloth_meshes;
  for (const ClothLayout& cloth : data.cloths) {
    for (const ClothPiece& piece : cloth.mesh.pieces) {
      const auto is_own = [&](Index vertex) {
        return vertex - piece.first_vertex < piece.vertex_count;
      };
      if (std::ranges::none_of(cloth.mesh.outside, is_own)) {  // Else the body may share it.
        cloth_meshes.push_back(piece.mesh);
      }
    }
  }

  // An outfit lies on the flesh as cloth does, so soft joints stay put when it goes on.
  for (const WornOutfit& outfit : data.outfits) {
    for (Index mesh = 0; mesh < outfit.mesh_count; ++mesh) {
      cloth_meshes.push_back(outfit.first_mesh + mesh);
    }
  }

  paths = keep_sorted(rig.tissues, "tissues", values.tissues);
  data.tissues = compile_tissues({skeleton, values.tissues, paths, values.bodies, data.graph},
                                 cloth_meshes, diagnostics);
}

/// Warns of a model so large that its unit is probably not the metre. `across` is its size; m.
void check_model_size(float across, Diagnostics& diagnostics) {
  if (across > largest_avatar) {
    diagnostics.warning("modelScale",
                        fmt::format("the model is {} m across, so it seems to be in centimetres; "
                                    "if it is, set \"modelScale\" to 0.01",
                                    to_text(std::round(across))));
  }
}

}  // namespace

Result<Blueprint> compile(const Rig& rig, std::shared_ptr<const Model> model) {
  return compile_dressed(rig, std::move(model), {});
}

Result<Blueprint> compile_dressed(const Rig& rig, std::shared_ptr<const Model> model,
                                  std::vector<WornOutfit> outfits) {
  Result<Blueprint> result{.diagnostics = validate(rig)};
  Diagnostics& diagnostics = result.diagnostics;
  if (!model) {
    diagnostics.error("model", "there is no model to put the rig on");
    return result;
  }
  const Diagnostics model_faults = validate(*model);
  diagnostics.append(model_faults);
  if (model_faults.has_errors() || rig.bodies.size() > limits::bodies ||
      rig.constraints.size() > limits::constraints) {
    return result;
  }

  const auto data = std::make_shared<BlueprintData>();
  data->model = std::move(model);
  data->rig = rig;
  data->outfits = std::move(outfits);
  data->rest = rest_frames(*data->model);
  data->values.settings = rig.settings;
  const BoneNames names(*data->model);
  std::ignore = find_named_roles(rig.humanoid, names, diagnostics);  // Only to check them.
  const Skeleton skeleton{*data->model, names, data->rest};
  const float model_size = rest_size(*data->model);
  if (!rig.model_scale) {
    check_model_size(model_size, diagnostics);
  }
  CompiledBodies bodies = compile_bodies(rig, skeleton, data->values, diagnostics);
  data->topology = std::move(bodies.topology);
  data->graph = std::move(bodies.graph);
  data->rest_bodies = std::move(bodies.rest);
  compile_soft_parts(rig, skeleton, *data, diagnostics);
  if (diagnostics.has_errors()) {
    return result;
  }
  find_limbs(find_swung_bones(*data), *data);
  plan_poses(*data);
  data->kinematic = find_kinematic_skeleton(*data, model_size);
  log_info(fmt::format("compiled {} bodies, {} constraints, {} strands, {} tissues and {} cloths",
                       data->values.bodies.size(), data->values.constraints.size(),
                       data->values.strands.size(), data->values.tissues.size(),
                       data->values.cloths.size()));
  result.value.emplace(data);
  return result;
}

}  // namespace flounce
