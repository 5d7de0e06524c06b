#include "session/motion_log.hpp"

#include <algorithm>

#include "document/lookup.hpp"
#include "renderer/cloth_drawing.hpp"
#include "session/world_pose.hpp"

namespace flounce::editor {
namespace {

std::optional<glm::vec3> measure(const Stage& stage, const Rig& rig, Item item) {
  constexpr double millimetres = 1000.0;
  const Character& character = stage.characters().front();
  const glm::dmat4 to_model = glm::inverse(to_matrix(stage.input(0).root, character.scale()));
  const std::vector<Part> parts = parts_of(rig, character.blueprint(), item);
  if (item.kind == ItemKind::constraint && !parts.empty()) {
    const auto [a, b] = character.constraint_state(parts.front().index);
    return glm::degrees(glm::eulerAngles(glm::conjugate(a.rotation) * b.rotation));
  }
  if (item.kind == ItemKind::tissue && !parts.empty()) {
    std::vector<SoftJointState> joints;
    character.soft_joints(parts.front().index, joints);
    const SoftJointState central = std::ranges::min(joints, {}, &SoftJointState::rim);
    return to_model * glm::dvec4(central.position - central.target, 0.0) * millimetres;
  }
  const std::vector<glm::dvec3> points = points_of(stage, rig, item);
  if (points.empty()) {
    return std::nullopt;
  }
  return to_model * glm::dvec4(points.back(), 1.0) * millimetres;
}

}  // namespace

std::vector<glm::dvec3> points_of(const Stage& stage, const Rig& rig, Item item) {
  if (item.kind == ItemKind::bone) {
    return {WorldPose(stage).position(item.index)};
  }
  if (const Route* route = stage.route(0); item.kind == ItemKind::path_point && route != nullptr) {
    return {route->at_progress(item.index).position};
  }
  const Character& character = stage.characters().front();
  std::vector<glm::dvec3> points;
  std::vector<SoftJointState> joints;
  std::vector<StrandJointState> bones;
  for (const Part part : parts_of(rig, character.blueprint(), item)) {
    if (part.kind == PartKind::body) {
      points.push_back(character.body_state(part.index).transform.position);
    } else if (part.kind == PartKind::strand) {
      character.strand_joints(part.index, bones);
      for (const StrandJointState& bone : bones) {
        points.insert(points.end(), {bone.head, bone.tip});
      }
    } else if (part.kind == PartKind::tissue) {
      character.soft_joints(part.index, joints);
      std::ranges::transform(joints, std::back_inserter(points), &SoftJointState::position);
    } else if (part.kind == PartKind::cloth) {
      points = cloth_points(character, part.index);
    } else if (item.kind == ItemKind::constraint) {
      points.push_back(character.constraint_state(part.index).frame_a.position);
    }
  }
  return points;
}

void MotionLog::record(const Stage& stage, const Rig& rig, std::optional<Item> item) {
  if (item != item_ || (!samples_.empty() && stage.time() < samples_.back().time)) {
    samples_.clear();
  }
  item_ = item;
  if (!item || (!samples_.empty() && stage.time() == samples_.back().time)) {
    return;
  }
  if (const std::optional<glm::vec3> value = measure(stage, rig, *item)) {
    samples_.push_back({stage.time(), *value});
  }
  while (!samples_.empty() && samples_.front().time < stage.time() - span) {
    samples_.pop_front();
  }
}

}  // namespace flounce::editor
