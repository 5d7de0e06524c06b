#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "base/log.hpp"
#include "base/text.hpp"
#include "bodies/compile/body_chains.hpp"
#include "bodies/compile/feedback.hpp"
#include "bodies/compile/filters.hpp"
#include "bodies/compile/trees.hpp"
#include "bodies/compile/warnings.hpp"
#include "bodies/parameters.hpp"
#include "cloth/compile_cloths.hpp"
#include "compile/blueprint_data.hpp"
#include "compile/pose_order.hpp"
#include "flounce/limits.hpp"
#include "model/humanoid_roles.hpp"
#include "model/rest_size.hpp"
#include "strands/compile_strands.hpp"

namespace flounce {
namespace {

void keep_values(const Draft& draft, RigValues& values) {
  for (const DraftBody& body : draft.bodies) {
    values.bodies.push_back(body.value);
  }
  for (const DraftConstraint& constraint : draft.constraints) {
    values.constraints.push_back(constraint.value);
  }
}

std::vector<Collider> colliders_at_rest(const BlueprintData& data) {
  const std::vector<std::uint8_t> none_collapsed(data.rest.size());
  BodyLayerParameters parameters;
  parameters.derive(data.topology, data.values.bodies, data.values.constraints,
                    {data.rest, data.rest, none_collapsed}, 1.0F / data.values.settings.step_rate);
  std::vector<Collider> colliders;
  colliders.reserve(parameters.bodies.size());
  for (const BodyParameters& body : parameters.bodies) {
    colliders.push_back({.geometry = body.geometry,
                         .pose = body.rest,
                         .inverse_mass = body.mass > 0.0F ? 1.0F / body.mass : 0.0F});
  }
  return colliders;
}

/// Gives the bodies at rest. After an error they have no shapes, which is enough to check tissue.
std::vector<Collider> compile_bodies(const Rig& rig, const Skeleton& skeleton, BlueprintData& data,
                                     Diagnostics& diagnostics) {
  Draft draft = make_draft(rig, skeleton, diagnostics);
  if (!diagnostics.has_errors()) {
    data.topology = plan_trees(draft);
  }
  data.topology.driver_of_bone = find_drivers(draft, skeleton, diagnostics);
  keep_values(draft, data.values);
  if (diagnostics.has_errors()) {
    return std::vector<Collider>(draft.bodies.size());
  }
  data.topology.animated_joints = find_animated_joints(draft, skeleton.model);
  plan_filters(draft, data.topology);
  break_feedback(draft, skeleton.model, data.topology, diagnostics);
  data.topology.lanes = lay_out_bodies(data.topology);
  std::vector<Collider> colliders = colliders_at_rest(data);
  check_bodies(draft, data.topology, colliders, diagnostics);
  return colliders;
}

/// Keeps the sound parts in order of name, and gives their paths in the rig's JSON.
template <typename Value>
std::vector<std::string> keep_sorted(const std::vector<Value>& parts, const std::string& key,
                                     std::vector<Value>& kept) {
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) -> const auto& { return parts[i].name; });
  std::vector<std::string> paths;
  for (const std::size_t i : order) {
    if (!validate(parts[i]).has_errors()) {
      kept.push_back(parts[i]);
      paths.push_back(indexed(key, i));
    }
  }
  return paths;
}

void compile_soft_parts(const Rig& rig, const Skeleton& skeleton,
                        std::span<const Collider> colliders, BlueprintData& data,
                        Diagnostics& diagnostics) {
  RigValues& values = data.values;
  std::vector<std::string> paths = keep_sorted(rig.strands, "strands", values.strands);
  data.strands =
      compile_strands({values.strands, paths, values.bodies, data.topology}, skeleton, diagnostics);
  paths = keep_sorted(rig.cloths, "cloths", values.cloths);
  data.cloths = compile_cloths(
      {skeleton.model, skeleton.names, skeleton.rest, values.cloths, paths, values.bodies},
      diagnostics);
  std::vector<Index> cloth_meshes;
  for (const ClothLayout& cloth : data.cloths) {
    std::ranges::transform(cloth.mesh.pieces, std::back_inserter(cloth_meshes), &ClothPiece::mesh);
  }
  paths = keep_sorted(rig.tissues, "tissues", values.tissues);
  const BodyTopology* topology = diagnostics.has_errors() ? nullptr : &data.topology;
  data.tissues = compile_tissues({&skeleton.model, &skeleton.names, skeleton.rest, values.tissues,
                                  paths, values.bodies, colliders, cloth_meshes, topology},
                                 diagnostics);
}

std::vector<Index> bones_in(std::span<const PoseStep> order) {
  std::vector<Index> bones;
  for (const PoseStep step : order) {
    if (step.kind == PoseStep::Kind::bone) {
      bones.push_back(step.index);
    }
  }
  return bones;
}

/// A step poses the kinematic bodies. They are also as shown, unless some ride dynamic ones.
std::vector<PoseStep> left_after_bodies(std::vector<PoseStep> order, const BodyTopology& topology) {
  std::set<std::pair<PoseStep::Kind, Index>> posed;
  for (const auto [kind, index] : topology.kinematic_order) {
    if (kind == PoseStep::Kind::body && topology.is_dynamic(index)) {
      return order;
    }
    posed.emplace(kind, index);
  }
  std::erase_if(order, [&](PoseStep step) { return posed.contains({step.kind, step.index}); });
  return order;
}

/// Strands work out their own bones, so these are in no order unless something else needs them.
void add_strand_bones(BlueprintData& data) {
  std::vector<PoseStep> wanted;
  std::vector<bool> posed(data.rest.size());
  for (const Index bone : bones_in(data.topology.whole_order)) {
    posed[bone] = true;
    wanted.push_back({PoseStep::Kind::bone, bone});
  }
  for (Index index = 0; index < data.strands.joints.size(); ++index) {
    const StrandJoint& joint = data.strands.joints[index];
    if (posed[joint.bone]) {
      data.strands.ridden.push_back(index);
    }
    data.stepped_bones.push_back(joint.bone);
    wanted.push_back({PoseStep::Kind::bone, joint.tip != no_index ? joint.tip : joint.bone});
  }
  std::ranges::sort(data.stepped_bones);
  data.stepped_bones.erase(std::ranges::unique(data.stepped_bones).begin(),
                           data.stepped_bones.end());
  data.used_bones = bones_in(plan_pose_order(wanted, *data.model, data.topology));
}

/// Decides which bones and bodies each moment of an update works out, and in what order.
void plan_poses(BlueprintData& data) {
  BodyTopology& topology = data.topology;
  std::vector<PoseStep> wanted;
  std::size_t planned = 0;
  const auto plan_all = [&] { return plan_pose_order(wanted, *data.model, topology); };
  const auto plan_latest = [&] {
    return plan_pose_order(std::span(wanted).subspan(std::exchange(planned, wanted.size())),
                           *data.model, topology);
  };
  for (const std::vector<Index>& bones : data.tissues.bones) {
    for (const Index bone : bones) {
      wanted.push_back({PoseStep::Kind::bone, bone});
    }
  }
  data.tissue_order = plan_latest();

  for (const ClothLayout& cloth : data.cloths) {
    for (const BoundBone& bone : cloth.bones) {
      wanted.push_back({PoseStep::Kind::bone, bone.bone});
    }
    for (const Index body : cloth.bodies) {
      wanted.push_back({PoseStep::Kind::body, body});
    }
  }
  data.cloth_order = plan_latest();

  for (Index body = 0; body < topology.first_dynamic; ++body) {
    wanted.push_back({PoseStep::Kind::body, body});
  }
  topology.kinematic_order = plan_latest();

  for (const Index bone : data.strands.bases) {
    wanted.push_back({PoseStep::Kind::bone, bone});
  }
  for (const Bundle& bundle : data.strands.bundles) {
    for (const LaneCollider body : bundle.bodies) {
      wanted.push_back({PoseStep::Kind::body, body.collider});
    }
  }
  data.strand_order = plan_latest();
  data.strand_step_order = left_after_bodies(data.strand_order, topology);

  for (Index body = 0; body < topology.first_dynamic; ++body) {
    wanted.push_back({PoseStep::Kind::bone, topology.bodies[body].bone});
  }
  data.stepped_bones = bones_in(plan_all());
  for (const AnimatedJoint& joint : topology.animated_joints) {
    data.stepped_bones.insert(data.stepped_bones.end(), joint.bones.begin(), joint.bones.end());
  }

  for (Index body = 0; body < topology.body_count(); ++body) {
    wanted.push_back({PoseStep::Kind::body, body});
    wanted.push_back({PoseStep::Kind::bone, topology.bodies[body].bone});
    wanted.push_back({PoseStep::Kind::bone, topology.bodies[body].reaches_to});
  }
  topology.whole_order = plan_all();
  add_strand_bones(data);
}

}  // namespace

Result<Blueprint> compile(const Rig& rig, std::shared_ptr<const Model> model) {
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
  data->rest = rest_frames(*data->model);
  data->values.settings = rig.settings;
  const BoneNames names(*data->model);
  std::ignore = find_named_roles(rig.humanoid, names, diagnostics);  // Only to check them.
  const Skeleton skeleton{*data->model, names, data->rest};
  const float model_size = rest_size(*data->model);
  if (!rig.model_scale) {
    check_model_size(model_size, diagnostics);
  }
  const std::vector<Collider> colliders = compile_bodies(rig, skeleton, *data, diagnostics);
  compile_soft_parts(rig, skeleton, colliders, *data, diagnostics);
  if (diagnostics.has_errors()) {
    return result;
  }
  plan_poses(*data);
  data->kinematic = find_kinematic_skeleton(*data, model_size);
  log_info("compiled " + std::to_string(data->values.bodies.size()) + " bodies, " +
           std::to_string(data->values.constraints.size()) + " constraints, " +
           std::to_string(data->values.strands.size()) + " strands, " +
           std::to_string(data->values.tissues.size()) + " tissues and " +
           std::to_string(data->values.cloths.size()) + " cloths");
  result.value.emplace(data);
  return result;
}

}  // namespace flounce
