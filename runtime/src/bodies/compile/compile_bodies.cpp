#include "bodies/compile/compile_bodies.hpp"

#include "bodies/compile/body_chains.hpp"
#include "bodies/compile/feedback.hpp"
#include "bodies/compile/filters.hpp"
#include "bodies/compile/trees.hpp"
#include "bodies/compile/warnings.hpp"
#include "bodies/parameters.hpp"

namespace flounce {
namespace {

PoseGraph pose_graph_of(const BodyTopology& topology) {
  PoseGraph graph{.first_dynamic = topology.first_dynamic,
                  .driver_of_bone = topology.driver_of_bone};
  for (const BodyPlan& plan : topology.bodies) {
    graph.bodies.push_back({plan.carrier, plan.parent, plan.follows});
  }
  for (const Island& island : topology.islands) {
    graph.islands.push_back(island.bodies);
  }
  return graph;
}

RestBodies place_at_rest(const BodyTopology& topology, const RigValues& values,
                         std::span<const BoneFrame> bones) {
  const std::vector<std::uint8_t> none_collapsed(bones.size());
  BodyLayerParameters parameters;
  parameters.derive(topology, values.bodies, values.constraints, {bones, bones, none_collapsed},
                    1.0F / values.settings.step_rate);
  RestBodies rest;
  for (const BodyParameters& body : parameters.bodies) {
    rest.colliders.push_back({.geometry = body.geometry,
                              .pose = body.rest,
                              .inverse_mass = body.mass > 0.0F ? 1.0F / body.mass : 0.0F});
  }
  for (std::size_t joint = 0; joint < topology.joints.size(); ++joint) {
    const auto [a, b] = topology.joints[joint];
    rest.frames.push_back({parameters.bodies[a].rest * parameters.joints[joint].frame_a,
                           parameters.bodies[b].rest * parameters.joints[joint].frame_b});
  }
  return rest;
}

}  // namespace

CompiledBodies compile_bodies(const Rig& rig, const Skeleton& skeleton, RigValues& values,
                              Diagnostics& diagnostics) {
  CompiledBodies compiled;
  BodyTopology& topology = compiled.topology;
  Draft draft = make_draft(rig, skeleton, diagnostics);
  if (!diagnostics.has_errors()) {
    topology = plan_trees(draft);
  }
  topology.driver_of_bone = find_drivers(draft, skeleton, diagnostics);
  for (const DraftBody& body : draft.bodies) {
    values.bodies.push_back(body.value);
  }
  for (const DraftConstraint& constraint : draft.constraints) {
    values.constraints.push_back(constraint.value);
  }
  if (diagnostics.has_errors()) {
    compiled.rest.colliders.resize(draft.bodies.size());
  } else {
    topology.animated_joints = find_animated_joints(draft, skeleton.model);
    plan_filters(draft, topology);
    break_feedback(draft, skeleton.model, topology, diagnostics);
    topology.lanes = lay_out_bodies(topology);
    compiled.rest = place_at_rest(topology, values, skeleton.rest);
    check_bodies(draft, topology, compiled.rest.colliders, diagnostics);
  }
  compiled.graph = pose_graph_of(topology);
  return compiled;
}

}  // namespace flounce
