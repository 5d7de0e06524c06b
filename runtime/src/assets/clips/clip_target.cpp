#include "assets/clips/clip_target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/rest_match.hpp"
#include "assets/clips/retarget.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce {
namespace {

Humanoid guess_roles(const Model& model, const Humanoid& named, bool by_shape) {
  Humanoid roles = guess_humanoid(model, named);
  if (roles.empty() && by_shape) {
    Humanoid limbs = limbs_by_shape(model);
    override_roles(limbs, named);
    roles = guess_humanoid(model, limbs);
  }
  return roles;
}

bool all_have_namesakes(const SourceModel& source, std::span<const Index> namesakes) {
  return std::ranges::all_of(source.clips, [&](const Clip& clip) {
    return std::ranges::none_of(
        clip.bones, [&](const BoneTrack& track) { return namesakes[track.bone] == no_index; });
  });
}

std::vector<Clip> retarget_clips(const SourceModel& source, const Humanoid& source_roles,
                                 const ModelFile& target, const Humanoid& roles,
                                 Diagnostics& diagnostics) {
  const bool is_vrm = !source.humanoid.empty();
  const float leeway = is_vrm && !target.humanoid.empty() ? vrm_leeway : 0.0F;
  const Figure from(source.model, source_roles, source.faces_backward, leeway,
                    rest_pose(source.model));
  const Figure to(*target.model, roles, target.faces_backward, leeway, rest_pose(*target.model));
  std::vector<Clip> clips;
  for (const Clip& clip : source.clips) {
    clips.push_back(retarget_body(clip, from, to, is_vrm));
    clips.back().morphs = retarget_face(clip, source, target, diagnostics);
  }
  return clips;
}

}  // namespace

Humanoid ClipTarget::roles(bool by_shape) const {
  const Model& model = *file.model;
  Humanoid found = file.humanoid;
  if (!found.empty()) {
    override_roles(found, named);
    return found;
  }
  found = guess_roles(model, named, by_shape);
  // A fox has a head, hands and feet too.
  const bool is_upright =
      !named.empty() || to_t_pose(model, found, rest_frames(model), false, 0.0F).was_standing;
  return is_upright ? found : Humanoid();
}

std::vector<Clip> fit_clips(SourceModel source, const ClipTarget& target,
                            Diagnostics& diagnostics) {
  const Model& model = *target.file.model;
  if (source.humanoid.empty() && !source.expression_bones.empty()) {  // A face and no body.
    for (Clip& clip : source.clips) {
      clip = {clip.name, clip.duration, {}, retarget_face(clip, source, target.file, diagnostics)};
    }
    return std::move(source.clips);
  }
  const std::vector<Index> namesakes = match_bones(source.model, model);
  const bool is_vrm = !source.humanoid.empty();
  const bool names_fit = !is_vrm && all_have_namesakes(source, namesakes);
  // Shape alone is too weak a reason to pass over names that fit.
  const bool by_shape = !names_fit || !target.file.humanoid.empty() || !target.named.empty();
  const Humanoid source_roles = is_vrm ? source.humanoid : guess_roles(source.model, {}, by_shape);
  const Humanoid roles = target.roles(by_shape);
  if (!source.clips.empty() && !source_roles.empty() && !roles.empty() &&
      (is_vrm || !is_same_skeleton(source, source_roles, model, namesakes))) {
    return retarget_clips(source, source_roles, target.file, roles, diagnostics);
  }
  if (!names_fit && source_roles.empty() != roles.empty()) {
    diagnostics.warning(
        "", fmt::format("it is not retargeted, since {} head, arms and legs were not all found{}",
                        roles.empty() ? "the model's" : "its own",
                        roles.empty() ? R"(; a rig can name them under "humanoid")" : ""));
  }
  convert_keys(source, model, namesakes);
  rebind_clips(source.clips, source.model, model, namesakes, diagnostics);
  return std::move(source.clips);
}

}  // namespace flounce
