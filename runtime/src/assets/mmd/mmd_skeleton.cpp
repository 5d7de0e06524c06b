// A VMD holds no skeleton: its keys are turns and offsets for a body of MMD's customary build, 20
// units tall with its arms 35° below level. This is such a body, with the semi-standard bones.
#include <algorithm>

#include "assets/clips/clip_binding.hpp"
#include "assets/clips/retarget.hpp"
#include "assets/mmd/mmd.hpp"
#include "base/portable_math.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce {
namespace {

/// Positions are in MMD's units, with X to the left and Z to the front.
class SkeletonBuilder {
 public:
  SourceModel build() {
    const Index root = add("全ての親", no_index, {0.0F, 0.0F, 0.0F});
    const Index center = add("センター", root, {0.0F, 8.0F, 0.0F});
    const Index groove = add("グルーブ", center, {0.0F, 8.2F, 0.0F});
    const Index waist = add("腰", groove, {0.0F, 12.0F, -0.2F});
    const Index hips = add("下半身", waist, {0.0F, 13.0F, 0.3F}, "hips");
    const Index spine = add("上半身", waist, {0.0F, 13.0F, 0.3F}, "spine");
    const Index chest = add("上半身2", spine, {0.0F, 14.2F, 0.3F}, "chest");
    const Index upper_chest = add("上半身3", chest, {0.0F, 15.0F, 0.2F}, "upperChest");
    add("頭", add("首", upper_chest, {0.0F, 16.3F, 0.0F}, "neck"), {0.0F, 17.0F, 0.0F}, "head");
    for (const Side& side : {Side{"左", "left", 1.0F}, Side{"右", "right", -1.0F}}) {
      add_arm(side, upper_chest);
      add_leg(side, root, waist, hips);
    }
    Model& model = source_.model;
    std::ranges::transform(model.bones, std::back_inserter(rules_.parents), &Bone::parent);
    model.bone_rules = std::make_shared<const BoneRules>(std::move(rules_));
    return std::move(source_);
  }

 private:
  struct Side {
    std::string mark;  ///< In a bone's name.
    std::string role;
    float x = 1.0F;
  };

  Index add(const std::string& name, Index parent, const glm::vec3& position,
            const std::string& role = "") {
    const auto bone = static_cast<Index>(positions_.size());
    const glm::vec3 origin = parent == no_index ? glm::vec3(0.0F) : positions_[parent];
    source_.model.bones.push_back({name, parent, {(position - origin) * mmd_metres_per_unit}});
    positions_.push_back(position);
    if (!role.empty()) {
      source_.humanoid[role] = bone;
    }
    return bone;
  }

  /// Makes `bone` undo the turn of `source`.
  void cancel(Index bone, Index source) {
    rules_.before_physics.emplace_back(
        Inheritance{.bone = bone, .source = source, .rotation_share = -1.0F});
  }

  void add_arm(const Side& side, Index chest) {
    constexpr float droop = glm::radians(35.0F);
    const glm::vec3 along(side.x * portable::cos(droop), -portable::sin(droop), 0.0F);
    const glm::vec3 collar(0.3F * side.x, 16.0F, -0.2F);
    const glm::vec3 top(1.2F * side.x, 15.6F, -0.2F);
    const Index lift = add(side.mark + "肩P", chest, collar);
    Index bone = add(side.mark + "肩", lift, collar, side.role + "Shoulder");
    bone = add(side.mark + "肩C", bone, top);
    cancel(bone, lift);
    bone = add(side.mark + "腕", bone, top);
    // The twist bone has the role, so that the other figure's elbow still bends as a hinge.
    bone = add(side.mark + "腕捩", bone, top, side.role + "UpperArm");
    bone = add(side.mark + "ひじ", bone, top + 2.8F * along, side.role + "LowerArm");
    bone = add(side.mark + "手捩", bone, top + 4.0F * along);
    add_fingers(side, add(side.mark + "手首", bone, top + 5.2F * along, side.role + "Hand"), along);
  }

  void add_fingers(const Side& side, Index hand, const glm::vec3& along) {
    const auto add_finger = [&](const std::string& name, const std::string& role, float front) {
      const bool is_thumb = role == "Thumb";
      constexpr std::array numbers{"０", "１", "２", "３"};
      const auto parts = is_thumb ? std::array{"Metacarpal", "Proximal", "Distal"}
                                  : std::array{"Proximal", "Intermediate", "Distal"};
      glm::vec3 position = positions_[hand] + (is_thumb ? 0.2F : 1.0F) * along;
      position.z += front;
      Index bone = hand;
      for (std::size_t joint = 0; joint < parts.size(); ++joint, position += 0.35F * along) {
        bone = add(side.mark + name + numbers[is_thumb ? joint : joint + 1], bone, position,
                   side.role + role + parts[joint]);
      }
    };
    add_finger("親指", "Thumb", 0.4F);
    add_finger("人指", "Index", 0.3F);
    add_finger("中指", "Middle", 0.1F);
    add_finger("薬指", "Ring", -0.1F);
    add_finger("小指", "Little", -0.3F);
  }

  void add_leg(const Side& side, Index root, Index waist, Index hips) {
    const float x = 0.9F * side.x;
    const glm::vec3 heel(x, 1.3F, 0.0F);
    const glm::vec3 tip(x, 0.0F, 2.2F);
    const Index socket = add("腰キャンセル" + side.mark, hips, {x, 10.7F, 0.0F});
    cancel(socket, waist);
    const Index thigh = add(side.mark + "足", socket, {x, 10.7F, 0.0F}, side.role + "UpperLeg");
    const Index knee = add(side.mark + "ひざ", thigh, {x, 6.0F, 0.0F}, side.role + "LowerLeg");
    const Index ankle = add(side.mark + "足首", knee, heel, side.role + "Foot");
    const Index toe = add(side.mark + "つま先", ankle, tip);
    add(side.mark + "足先EX", ankle, {x, 0.4F, 1.4F}, side.role + "Toes");

    const Index goal =
        add(side.mark + "足ＩＫ", add(side.mark + "足IK親", root, {x, 0.0F, 0.0F}), heel);
    rules_.before_physics.emplace_back(IkChain{goal, ankle, 1, pi, {{thigh}}});
    rules_.before_physics.emplace_back(
        IkChain{add(side.mark + "つま先ＩＫ", goal, tip), toe, 3, 4.0F, {{ankle}}});
  }

  SourceModel source_;
  BoneRules rules_;
  std::vector<glm::vec3> positions_;  ///< Of each bone, in the model.
};

}  // namespace

SourceModel mmd_skeleton() { return SkeletonBuilder().build(); }

// MMD's own IK comes to this in the end, but stops centimetres short on a leg that is nearly
// straight.
void bend_mmd_knees(const SourceModel& skeleton, Clip& clip) {
  const Model& model = skeleton.model;
  const std::vector<float> times = sample_times(clip);
  for (const BoneRule& rule : model.bone_rules->before_physics) {
    const auto* chain = std::get_if<IkChain>(&rule);
    const Index knee = chain != nullptr ? model.bones[chain->end].parent : no_index;
    if (chain == nullptr || knee == chain->links.front().bone) {
      continue;  // It is no leg's.
    }
    const float thigh = glm::length(model.bones[knee].rest.position);
    const float shin = glm::length(model.bones[chain->end].rest.position);
    BoneTrack bent{.bone = knee, .rotation = {.times = times}};
    for (const float time : times) {
      std::vector<Transform> pose = rest_pose(model);
      sample_clip(clip, time, pose);
      if (is_ik_on(clip, chain->goal, time)) {
        const std::vector<BoneFrame> frames = frames_of(model, pose, {});
        const glm::vec3 leg =
            frames[chain->goal].position - frames[chain->links.front().bone].position;
        // |leg|² = thigh² + shin² + 2 thigh shin cos(bend).
        const float cosine =
            (length_squared(leg) - thigh * thigh - shin * shin) / (2.0F * thigh * shin);
        pose[knee].rotation = portable::angle_axis(portable::acos(std::clamp(cosine, -1.0F, 1.0F)),
                                                   glm::vec3(1.0F, 0.0F, 0.0F));
      }
      bent.rotation.values.push_back(pose[knee].rotation);
    }
    std::erase_if(clip.bones, [&](const BoneTrack& track) { return track.bone == knee; });
    clip.bones.push_back(std::move(bent));
  }
}

}  // namespace flounce
