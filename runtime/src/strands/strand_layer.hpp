#pragma once

#include <span>
#include <vector>

#include "layer/gust.hpp"
#include "strands/strand_state.hpp"

namespace flounce {

/// What the character shows its strands at one moment, in simulation space.
struct StrandInput {
  std::span<const Transform> locals;
  std::span<const BoneFrame> bones;  ///< Up to date for the layout's bases.
  BoneFrame root;
  std::span<const Collider> colliders;  ///< Every body by its index, then the props.
  StrandWeather weather;

  /// no_index stands for the root.
  [[nodiscard]] const BoneFrame& frame_of(Index bone) const {
    return bone == no_index ? root : bones[bone];
  }
};

/// One character's strands. Only the constructor, the first tune and set_collider_count allocate.
class StrandLayer {
 public:
  /// The layout must outlive it.
  explicit StrandLayer(const StrandLayout& layout);

  void set_collider_count(std::size_t count);

  /// Takes live values and bone scales. Follow it with carry or reset.
  void tune(std::span<const Strand> strands, const Settings& settings, const StrandRest& rest);

  /// Comes first in a fresh start, since the pose of a reset may ride the strands.
  void forget_swings();

  /// Puts every strand, or one, at rest on the animation.
  void reset(const StrandInput& input);
  void reset(Index strand, const StrandInput& input);

  /// The pose has jumped or been scaled: moves the strands along with it, unfelt.
  void carry(const StrandInput& input);

  /// Likewise for the colliders alone.
  void put_colliders(std::span<const Collider> colliders, std::size_t first = 0);

  /// Has the bases come from `earlier` in the last step. What hangs from them gains as they do.
  void match_velocities(const StrandInput& earlier);

  /// A quasi-static step: the strands go along with the pose, and yield only to links, limits and
  /// colliders. They keep their velocities. False if one has diverged.
  [[nodiscard]] bool make_way(const StrandInput& input);

  void shift_origin(const glm::vec3& shift);

  /// Takes the motion of the bones that swing in both layers. `twins` has each bone's index in the
  /// other's model, or no_index. Follow it with carry.
  void adopt(const StrandLayer& other, std::span<const Index> twins);

  /// Advances one step. False if a strand has diverged.
  [[nodiscard]] bool step(const StrandInput& input);
  [[nodiscard]] bool has_diverged(Index strand) const;

  /// Tries the coming step, from the pose `share` of the way into it, carried on at its last speed.
  /// The output lies between the last step and that trial, so it does not trail.
  void look_ahead(const StrandInput& input, float share);

  /// Takes the share of each strand's swings that is shown.
  void set_weights(std::span<const float> weights);

  /// Works those shares of the swings into the animation.
  void show(std::span<Transform> locals) const;

  /// Works the last step's swings into just the bones that other layers depend on.
  void swing_ridden(std::span<Transform> locals) const;

  void grab(Index strand, const glm::vec3& point);
  void drag(const glm::vec3& target) { drag_target_ = target; }
  void release() { held_ = no_index; }
  void kick(Index strand, const Gust& gust);

  /// Whether no point moved further in the last step; m.
  [[nodiscard]] bool moved_within(float reach) const;

  void transfer(Archive& archive);

  /// A joint's tip, on its bone's frame as shown.
  [[nodiscard]] glm::vec3 tip_on(const StrandJoint& joint, const BoneFrame& bone) const;
  [[nodiscard]] float radius_of(const StrandJoint& joint) const;
  /// Appends a strand's touches in the last step.
  void read_touches(Index strand, std::vector<Touch>& touches) const;

 private:
  void put_bases(const StrandInput& input);
  void aim(const StrandInput& input, float remainder);
  void pull_held();
  /// Keeps the velocities that were measured over a step of another length.
  void convert_moves(float old_step);
  [[nodiscard]] bool run(const StrandInput& input);
  [[nodiscard]] float shown_gain(const StrandJoint& joint) const;

  const StrandLayout& layout_;
  StrandParameters parameters_;
  StrandInstant last_;
  StrandInstant next_;
  float lead_ = 0.0F;                  ///< Share of the way from `last_` to `next_` that is shown.
  std::vector<simd::Floats> weights_;  ///< For each row.
  bool is_shown_ = true;
  StrandScratch scratch_;
  Index held_ = no_index;  ///< A joint.
  glm::vec3 drag_target_{0.0F};
  glm::vec3 drag_offset_{0.0F};  ///< From the held point to its tip.
};

}  // namespace flounce
