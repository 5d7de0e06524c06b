#include "bake/spring_source.hpp"

#include <algorithm>
#include <numeric>

#include "assets/vrm/vrm_springs.hpp"
#include "bake/nodes.hpp"
#include "flounce/limits.hpp"
#include "model/bone_chains.hpp"
#include "model/branches.hpp"

namespace flounce {

SpringSource::SpringSource(FigureFile& file, const Rig& rig, const Blueprint& springs,
                           std::optional<FrozenPose> frozen)
    : file_(file),
      blueprint_(springs),
      frozen_(frozen),
      node_parents_(parents_of_nodes(file.glb.root)) {
  find_joints(rig);
  find_runs();
}

void SpringSource::find_joints(const Rig& rig) {
  const BlueprintData& data = blueprint_.data();
  std::map<Index, const StrandJoint*> by_bone;
  for (const StrandJoint& joint : data.strands.joints) {
    by_bone[joint.bone] = &joint;
  }
  const BoneNames names(blueprint_.model());
  Diagnostics ignored;  // The rig has compiled.
  for (const Strand& strand : rig.strands) {
    for (const BoneChain& chain :
         select_bones({strand.roots, strand.chains, strand.tip_length}, limits::bones, "",
                      {blueprint_.model(), names, data.rest}, ignored)) {
      for (const Segment& segment : chain) {
        if (segment.length > least_bone_length) {
          joint_places_[segment.bone] = joints_.size();
          joints_.push_back(*by_bone.at(segment.bone));
        }
      }
    }
  }
}

const StrandJoint* SpringSource::joint_on(Index bone) const {
  const auto found = joint_places_.find(bone);
  return found != joint_places_.end() ? &joints_[found->second] : nullptr;
}

SpringValues SpringSource::values_of(const StrandJoint& joint) const {
  const Strand& strand = strand_of(joint);
  const auto value = [&](const Profile& profile) {
    // A list with a value for each bone is met at its knots, but for the rounding of `along`.
    const float place = joint.along * static_cast<float>(profile.size() - 1);
    return std::abs(place - std::round(place)) < 1e-4F ? profile[std::lround(place)]
                                                       : sample_profile(profile, joint.along);
  };
  const glm::vec3 down(0.0F, -1.0F, 0.0F);
  const glm::vec3 given = strand.gravity_direction.value_or(down);
  const glm::vec3 pull = direction_or(frozen_ ? frozen_->facing * given : given, {});
  const float power = value(strand.gravity_scale) / gravities_per_power / file_.metres_per_unit;
  return {.stiffness = value(strand.stiffness) / file_.metres_per_unit,
          .drag = value(strand.drag),
          .gravity_power = pull == glm::vec3(0.0F) ? 0.0F : std::abs(power),
          .gravity_direction = pull == glm::vec3(0.0F) ? down : (power < 0.0F ? -pull : pull),
          .radius = radius_in(joint.bone, value(strand.radius))};
}

std::optional<std::size_t> SpringSource::center_of(const StrandJoint& joint) const {
  const StrandLayout& layout = blueprint_.data().strands;
  const Index base = layout.strands[joint.strand].inertia_base;
  if (base == no_index || layout.bases[base] == no_index) {
    return std::nullopt;
  }
  // The specification wants it above the spring. A VRM that has it elsewhere plays well so.
  std::size_t center = node_of(layout.bases[base]);
  while (frozen_ && !is_node_within(node_parents_, node_of(joint.bone), center)) {
    center = node_parents_[center];
  }
  return center == no_node ? std::nullopt : std::optional(center);
}

glm::vec3 SpringSource::axes_of(Index bone) const {
  const BoneFrame& frame = blueprint_.data().rest[bone];
  return frozen_ ? frame.signs : glm::max(frame.scale(), 1e-12F) * file_.metres_per_unit;
}

glm::vec3 SpringSource::point_in(Index bone, const glm::vec3& metres) const {
  return metres / axes_of(bone);
}

glm::vec3 SpringSource::normal_in(Index bone, const glm::vec3& normal) const {
  return glm::normalize(normal * axes_of(bone));
}

float SpringSource::radius_in(Index bone, float metres) const {
  const glm::vec3 scale = frozen_ ? glm::vec3(1.0F) : blueprint_.data().rest[bone].scale();
  return metres / std::max(radius_scale(scale), 1e-12F) / file_.metres_per_unit;
}

bool SpringSource::is_child(Index bone, Index parent) const {
  return bone != no_index && node_parents_[node_of(bone)] == node_of(parent);
}

std::size_t SpringSource::add_tip(const StrandJoint& joint) {
  const BoneFrame& frame = blueprint_.data().rest[joint.bone];
  const glm::vec3 place = frozen_ ? glm::conjugate(frame.rotation) * (joint.end - frame.position)
                                  : seen_from(frame, joint.end);
  const std::size_t tip =
      add_node(file_.glb, blueprint_.model().bones[joint.bone].name + "_end", node_of(joint.bone));
  set_transform(file_.node(tip), {place}, file_.metres_per_unit);
  return tip;
}

std::vector<std::vector<Index>> SpringSource::cut_into_runs(std::span<const Index> bodies) const {
  const bool by_bone = is_vrm_0(file_.glb.root);
  std::vector<std::vector<Index>> runs;
  for (const Index body : bodies) {
    const Index last = runs.empty() ? body : runs.back().back();
    if (body != last + 1 || blueprint_.bodies()[body].group != blueprint_.bodies()[last].group ||
        (by_bone && blueprint_.bone_of(body) != blueprint_.bone_of(last))) {
      runs.emplace_back();
    }
    runs.back().push_back(body);
  }
  return runs;
}

void SpringSource::find_runs() {
  const std::vector<StrandPlan>& strands = blueprint_.data().strands.strands;
  std::vector<Index> unhit(blueprint_.bodies().size());
  std::iota(unhit.begin(), unhit.end(), 0);
  std::map<std::vector<Index>, std::size_t> places;
  for (const StrandPlan& strand : strands) {
    for (std::vector<Index>& run : cut_into_runs(strand.bodies)) {
      places[std::move(run)];
    }
    std::erase_if(unhit,
                  [&](Index body) { return std::ranges::binary_search(strand.bodies, body); });
  }
  for (std::vector<Index>& run : cut_into_runs(unhit)) {
    places[std::move(run)];
  }
  for (auto& [bodies, place] : places) {
    place = runs_.size();
    runs_.push_back({blueprint_.bodies()[bodies.front()].group, bodies});
  }
  for (const StrandPlan& strand : strands) {
    runs_by_strand_.emplace_back();
    for (const std::vector<Index>& run : cut_into_runs(strand.bodies)) {
      runs_by_strand_.back().push_back(places.at(run));
    }
  }
}

}  // namespace flounce
