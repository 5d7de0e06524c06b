#include "bodies/compile/body_chains.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "flounce/limits.hpp"
#include "model/bone_chains.hpp"

namespace flounce {
namespace {

class ChainWriter {
 public:
  ChainWriter(const BodyChain& chain, Index index, const Skeleton& skeleton, Draft& draft)
      : chain_(chain),
        index_(index),
        path_(indexed("bodyChains", index)),
        skeleton_(skeleton),
        draft_(draft) {
    // Sampling copies the chain for every bone, and needs no selectors.
    chain_.roots.clear();
    chain_.chains.clear();
  }

  void write(const BoneChain& bone_chain) {
    const std::string anchor = write_anchor(bone_chain.front());
    const Index deepest = std::ranges::max(bone_chain, {}, &Segment::depth).depth;
    for (const Segment& segment : bone_chain) {
      const BodyChain sampled = sample_along(
          chain_, static_cast<float>(segment.depth) / static_cast<float>(std::max(deepest, 1U)));
      write_capsule(segment, sampled);
      Constraint joint = sampled.constraint;
      joint.name.clear();
      joint.a = segment.above == no_index ? anchor : name_of(bone_chain[segment.above]);
      joint.b = name_of(segment);
      joint.pivot = Pivot::bone;
      joint.frame_a = joint.frame_b = std::nullopt;
      draft_.constraints.push_back(
          {.value = std::move(joint), .path = path_, .follows_animation = true});
    }
  }

  /// A loop-closing distance joint between the far ends of two bones.
  void link(const Segment& a, const Segment& b) {
    Constraint link{.type = ConstraintType::distance, .a = name_of(a), .b = name_of(b)};
    link.frame_a = Placement{inverse(capsule_at_rest(a)) * a.end};
    link.frame_b = Placement{inverse(capsule_at_rest(b)) * b.end};
    link.linear.lower.x = -link_slack * glm::distance(a.end, b.end);
    link.linear.upper.x = link_stretch * glm::distance(a.end, b.end);
    draft_.constraints.push_back({std::move(link), path_});
  }

 private:
  [[nodiscard]] std::string name_of(const Segment& segment) const {
    return chain_.name + '.' + skeleton_.names.unique_name(segment.bone);
  }

  /// From a bone to its far end, in the bone's axes; m.
  [[nodiscard]] glm::vec3 reach_of(const Segment& segment) const {
    const BoneFrame& bone = skeleton_.rest[segment.bone];
    return glm::conjugate(bone.rotation) * (segment.end - bone.position) * bone.signs;
  }

  [[nodiscard]] Rigid capsule_at_rest(const Segment& segment) const {
    const BoneFrame& bone = skeleton_.rest[segment.bone];
    return {(bone.position + segment.end) / 2.0F,
            bone.rotation * mirrored(lay_y_along(reach_of(segment)), bone.signs)};
  }

  /// The anchor sits at the root's origin with the first capsule's axes, so that Y is twist at
  /// every joint of the chain.
  std::string write_anchor(const Segment& root) {
    const Bone& bone = skeleton_.model.bones[root.bone];
    const BoneFrame parent = bone.parent == no_index ? BoneFrame{} : skeleton_.rest[bone.parent];
    DraftBody anchor{{.name = name_of(root) + ".anchor", .mass = 0.0F}, path_, {}, index_};
    anchor.plan.bone = bone.parent;
    if (bone.parent != no_index) {
      anchor.value.bone = skeleton_.names.unique_name(bone.parent);
    }
    anchor.value.offset = {
        bone.rest.position * parent.scale(),
        mirrored(glm::conjugate(parent.rotation) * capsule_at_rest(root).rotation, parent.signs)};
    draft_.bodies.push_back(std::move(anchor));
    return draft_.bodies.back().value.name;
  }

  void write_capsule(const Segment& segment, const BodyChain& sampled) {
    DraftBody body{sampled.body, path_, {.bone = segment.bone, .reaches_to = segment.tip}, index_};
    body.value.name = name_of(segment);
    body.value.bone = skeleton_.names.unique_name(segment.bone);
    body.value.shape = {.type = ShapeType::capsule, .radius = sampled.radius};
    body.value.offset = {};
    if (segment.tip != no_index) {
      body.value.shape.to = skeleton_.names.unique_name(segment.tip);
    } else {
      body.value.shape.height = segment.length;
      body.value.offset = {reach_of(segment) / 2.0F, lay_y_along(reach_of(segment))};
    }
    draft_.bodies.push_back(std::move(body));
  }

  BodyChain chain_;
  Index index_;
  std::string path_;
  const Skeleton& skeleton_;
  Draft& draft_;
};

}  // namespace

std::vector<AnimatedJoint> find_animated_joints(const Draft& draft, const Model& model) {
  std::vector<AnimatedJoint> joints;
  for (Index joint = 0; joint < draft.constraints.size(); ++joint) {
    if (!draft.constraints[joint].follows_animation) {
      continue;
    }
    const auto [a, b] = draft.constraints[joint].plan;
    std::vector<Index>& bones = joints.emplace_back(AnimatedJoint{joint}).bones;
    for (Index bone = draft.bodies[b].plan.bone; bone != draft.bodies[a].plan.bone;
         bone = model.bones[bone].parent) {
      bones.push_back(bone);
    }
    std::ranges::reverse(bones);
  }
  return joints;
}

void write_out_chain(const BodyChain& chain, Index index, const Skeleton& skeleton, Draft& draft,
                     Diagnostics& diagnostics) {
  const std::vector<BoneChain> bone_chains =
      select_bones({chain.roots, chain.chains, chain.tip_length}, limits::bodies,
                   indexed("bodyChains", index), skeleton, diagnostics);
  ChainWriter writer(chain, index, skeleton, draft);
  for (const BoneChain& bone_chain : bone_chains) {
    writer.write(bone_chain);
  }
  for_each_link(bone_chains, chain.links,
                [&](const Segment& a, const Segment& b) { writer.link(a, b); });
}

}  // namespace flounce
