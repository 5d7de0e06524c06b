#include "compile/kinematic_skeleton.hpp"

#include <algorithm>
#include <set>

#include "base/bounding_box.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce {
namespace {

std::set<Index> find_anchors(const BlueprintData& data) {
  std::set<Index> anchors(data.strands.bases.begin(), data.strands.bases.end());
  for (const IndexRange& tree : data.topology.trees) {
    if (const Index anchor = data.topology.anchor_of(tree.begin); anchor != no_index) {
      anchors.insert(data.topology.bodies[anchor].bone);
    }
  }
  for (const TissueLayout& tissue : data.tissues.tissues) {
    std::ranges::transform(tissue.bones, std::inserter(anchors, anchors.end()), &BoundBone::bone);
  }
  for (const ClothLayout& cloth : data.cloths) {
    anchors.insert(cloth.bones[cloth.carrier].bone);
  }
  return anchors;
}

/// The bones that move a collider, a cloth's skin or the first joint of a chain.
std::set<Index> find_movers(const BlueprintData& data) {
  std::set<Index> movers;
  for (const BodyPlan& body : std::span(data.topology.bodies).first(data.topology.first_dynamic)) {
    movers.insert({body.bone, body.reaches_to});
  }
  for (const AnimatedJoint& joint : data.topology.animated_joints) {
    if (!data.topology.is_dynamic(data.topology.joints[joint.joint].a)) {
      movers.insert(joint.bones.back());
    }
  }
  for (const StrandJoint& joint : data.strands.joints) {
    if (joint.parent == no_index) {
      movers.insert(joint.bone);
    }
  }
  for (const ClothLayout& cloth : data.cloths) {
    for (const BoundBone& bone : cloth.bones) {
      movers.insert(bone.bone);
    }
  }
  return movers;
}

/// For each bone, how many of `bones` are at or below it.
std::vector<std::size_t> count_below(const Model& model, const std::set<Index>& bones) {
  std::vector<std::size_t> counts(model.bones.size());
  for (auto bone = static_cast<Index>(counts.size()); bone-- > 0;) {
    counts[bone] += bones.count(bone);
    if (const Index parent = model.bones[bone].parent; parent != no_index) {
      counts[parent] += counts[bone];
    }
  }
  return counts;
}

/// A host may give bones with no meshes, or only the mesh of a garment.
float rig_size(const BlueprintData& data) {
  BoundingBox box;
  for (const Index bone : data.used_bones) {
    box.include(data.rest[bone].position);
  }
  for (const ClothLayout& cloth : data.cloths) {
    for (const glm::vec3& position : cloth.mesh.rest_positions) {
      box.include(position);
    }
  }
  return box.longest_side();
}

}  // namespace

void KinematicSkeleton::place(std::span<const Transform> locals, std::span<Rigid> placed) const {
  for (std::size_t index = 0; index < bones.size(); ++index) {
    const KinematicBone& own = bones[index];
    const Rigid local{locals[own.bone].position * own.parent_scale, locals[own.bone].rotation};
    placed[index] = own.parent == no_index ? local : placed[own.parent] * local;
  }
}

KinematicSkeleton find_kinematic_skeleton(const BlueprintData& data, float model_size) {
  const Model& model = *data.model;
  const std::set<Index> anchors = find_anchors(data);
  std::set<Index> wanted = find_movers(data);
  wanted.insert(anchors.begin(), anchors.end());
  wanted.erase(no_index);
  const std::vector<std::size_t> anchors_below = count_below(model, anchors);
  const std::vector<std::size_t> wanted_below = count_below(model, wanted);

  KinematicSkeleton skeleton{.size = std::max(model_size, rig_size(data)),
                             .has_colliders = !data.topology.shaped_kinematic.empty()};
  std::vector<Index> places(model.bones.size(), no_index);
  for (Index bone = 0; bone < places.size(); ++bone) {
    if (wanted_below[bone] == 0) {
      continue;
    }
    const Index parent = model.bones[bone].parent;
    places[bone] = static_cast<Index>(skeleton.bones.size());
    skeleton.bones.push_back(
        {.bone = bone,
         .parent = parent == no_index ? no_index : places[parent],
         .parent_scale = parent == no_index ? glm::vec3(1.0F) : data.rest[parent].scale(),
         .is_anchor = anchors.contains(bone),
         .moves_anchor = anchors_below[bone] > 0,
         .moves_all = wanted_below[bone] == wanted.size()});
  }
  return skeleton;
}

}  // namespace flounce
