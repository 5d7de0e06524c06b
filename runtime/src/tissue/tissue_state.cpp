#include "tissue/tissue_state.hpp"

#include <algorithm>

#include "flounce/strand.hpp"

namespace flounce {
namespace {

ResponseWeights weights_of(const TissueParameter& value, const Tissue& tissue) {
  const std::array responses{tissue.depth_physics ? value.depth_in : Response{},
                             tissue.depth_physics ? value.depth_out : Response{},
                             tissue.local_distortion ? value.compression : Response{},
                             tissue.local_distortion ? value.stretching : Response{}};
  ResponseWeights weights;
  for (std::size_t cause = 0; cause < responses.size(); ++cause) {
    const auto [effect, sensitivity] = responses[cause];
    weights.straight[cause] = effect * sensitivity;
    weights.curved[cause] = effect * (1.0F - sensitivity);
  }
  return weights;
}

/// What a default is multiplied by in a region of another size. Its sag under gravity then keeps
/// its proportion, and its damping ratio stays.
float factor_for(std::size_t name, float proportion) {
  if (name == parameter::limit || name == parameter::mass) {
    return proportion;
  }
  return name == parameter::damper ? std::sqrt(proportion) : 1.0F;
}

}  // namespace

BoundPose pose_tissue(const TissueLayout& layout, const LayerInput& input,
                      std::span<BoneMotion> motions) {
  for (std::size_t index = 0; index < layout.bones.size(); ++index) {
    const BoundBone& bone = layout.bones[index];
    const BoneFrame& frame = input.bones[bone.bone];
    motions[index] = motion_of(bone, frame);
    // The preload carries the weight of the upright rest pose, and turns with the bone.
    const glm::vec3 preload =
        frame.rotation *
        (frame.signs * bone.rest.signs * (glm::conjugate(bone.rest.rotation) * input.rest_gravity));
    motions[index].load = (input.gravity - preload) * motions[index].size;
  }
  return {motions, input.morph_weights};
}

TissueState::TissueState(const TissueLayout& tissue_layout)
    : layout(&tissue_layout),
      rest_targets(layout->joints.size()),
      bones(layout->bones.size()),
      targets(layout->joints.size()),
      motion(layout->joints.size()),
      senses(layout->joints.size()),
      work(layout->joints.size()),
      target_table(layout->joints.size() * simd::block_size, glm::vec4(0.0F)),
      offset_table(target_table) {
  parameters.base.resize(layout->joints.size());
  parameters.rest_bones.resize(layout->bones.size());
}

void TissueState::derive(const Tissue& tissue, std::span<const BoneFrame> scaled_rest) {
  for (std::size_t name = 0; name < parameter::count; ++name) {
    const TissueParameter& given = tissue.*parameter::members[name];
    const float usual = layout->default_values[name];
    const float own = given.value.value_or(usual);
    const float value = own == usual ? own * factor_for(name, layout->proportion) : own;
    for (std::size_t block = 0; block < layout->joints.size(); ++block) {
      std::ranges::transform(
          layout->joints[block].rim, parameters.base[block][name].begin(), [&](float rim) {
            return given.gradient.empty() ? value : value * sample_profile(given.gradient, rim);
          });
    }
    parameters.responses[name] = weights_of(given, tissue);
  }
  parameters.radius =
      tissue.collider_radius.value.value_or(layout->default_values[parameter::radius]);
  parameters.link_stiffness = tissue.link_stiffness;
  static const float usual_range = Tissue().depth_range;
  parameters.depth_range =
      tissue.depth_range * (tissue.depth_range == usual_range ? layout->proportion : 1.0F);
  parameters.distortion_range = tissue.distortion_range;
  parameters.mesh_pressure = tissue.mesh_pressure;
  parameters.has_effects = tissue.depth_physics || tissue.local_distortion;
  pose_tissue(*layout, {.bones = scaled_rest}, parameters.rest_bones);
}

BoundPose TissueState::take_pose(const LayerInput& input) {
  const BoundPose pose = pose_tissue(*layout, input, bones);
  center = glm::vec3(0.0F);
  for (const CenterTerm& term : layout->center) {
    center += bones[term.bone].linear * term.point + bones[term.bone].position * term.weight;
  }
  return pose;
}

}  // namespace flounce
