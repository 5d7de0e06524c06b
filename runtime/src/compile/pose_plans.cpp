#include "compile/pose_plans.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace flounce {
namespace {

std::vector<Index> bones_in(const PoseOrder& order) {
  std::vector<Index> bones;
  for (const PoseStep step : order.steps) {
    if (step.kind == PoseStep::Kind::bone) {
      bones.push_back(step.index);
    }
  }
  return bones;
}

/// A step poses the kinematic bodies. They are also as shown, unless some ride dynamic ones.
PoseOrder left_after_bodies(PoseOrder order, const BodyTopology& topology) {
  if (topology.kinematic_order.has_dynamic_bodies) {
    return order;
  }
  std::set<std::pair<PoseStep::Kind, Index>> posed;
  for (const auto [kind, index] : topology.kinematic_order.steps) {
    posed.emplace(kind, index);
  }
  std::erase_if(order.steps,
                [&](PoseStep step) { return posed.contains({step.kind, step.index}); });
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
  for (const Index bone : data.limb_bones) {
    wanted.push_back({PoseStep::Kind::bone, bone});
  }
  std::ranges::sort(data.stepped_bones);
  data.stepped_bones.erase(std::ranges::unique(data.stepped_bones).begin(),
                           data.stepped_bones.end());
  data.used_bones = bones_in(plan_pose_order(wanted, *data.model, data.graph));
}

}  // namespace

void plan_poses(BlueprintData& data) {
  BodyTopology& topology = data.topology;
  std::vector<PoseStep> wanted;
  std::size_t planned = 0;
  const auto plan_all = [&] { return plan_pose_order(wanted, *data.model, data.graph); };
  const auto plan_latest = [&] {
    return plan_pose_order(std::span(wanted).subspan(std::exchange(planned, wanted.size())),
                           *data.model, data.graph);
  };
  for (const TissueLayout& tissue : data.tissues.tissues) {
    for (const BoundBone& bone : tissue.bones) {
      wanted.push_back({PoseStep::Kind::bone, bone.bone});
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
  for (const ClothLayout& cloth : data.cloths) {  // The collider set is posed once, for both.
    for (const Index body : cloth.bodies) {
      wanted.push_back({PoseStep::Kind::body, body});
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

}  // namespace flounce
