#pragma once

#include <span>
#include <vector>

#include "layer/layer.hpp"
#include "strands/strand_kernels.hpp"

namespace flounce {

/// One character's strands: spring bones, stepped by Verlet integration from root to tip.
class StrandLayer final : public Layer {
 public:
  /// The layout must outlive it.
  explicit StrandLayer(const StrandLayout& layout);

  void set_collider_count(std::size_t count) override;
  void derive_parameters(const RigValues& values, const ScaledRest& rest, float step_rate) override;
  void reset(const LayerInput& input) override;
  void recover(const InputFaults& faults, const LayerInput& input, Counters& counters) override;
  void teleport(const LayerInput& input) override;
  void match_velocities(const LayerInput& earlier) override;
  void shift_origin(const glm::vec3& shift) override;
  void adopt(const Layer& layer, const Namesakes& namesakes, const LayerInput& input) override;
  void step(const LayerInput& input, Counters& counters) override;
  void step_quasi_static(const LayerInput& input, Counters& counters) override;
  [[nodiscard]] bool moved_within(float reach) const override;
  void add_bounds(float seconds, BoundingBox& box) const override;
  void prefetch() const override;
  void write_bones(const LayerInput& input, float t, std::span<const float> weights,
                   std::span<Transform> locals) override;
  void read_contacts(Index part, std::span<const MovingShape> shapes,
                     std::vector<ContactReport>& contacts) const override;
  [[nodiscard]] Hold find_hold(Index part, const glm::vec3& point,
                               std::span<const Collider> shown) const override;
  [[nodiscard]] bool can_hold(Index part, const Hold& hold) const override;
  [[nodiscard]] glm::vec3 held_point(const Grab& grab) const override;
  void kick(Index part, const RadialImpulse& impulse) override;
  void transfer(Archive& archive) override;

  /// Comes first in a fresh start, since the pose of a reset may ride the strands.
  void forget_swings();

  /// Tries the coming step, from the pose a fraction `t` of the way into it, carried on at its last
  /// speed. The output lies between the last step and that trial, so it does not trail.
  void look_ahead(const LayerInput& input, float t);

  /// Works the last step's swings into just the bones that other layers depend on.
  void swing_ridden(std::span<Transform> locals) const;

  /// A joint's tip, on its bone's frame as shown.
  [[nodiscard]] glm::vec3 tip_on(const StrandJoint& joint, const BoneFrame& bone) const;
  [[nodiscard]] float radius_of(const StrandJoint& joint) const;
  /// The fraction of its length that it is shown stretched by.
  [[nodiscard]] float shown_gain(const StrandJoint& joint) const;

  /// Allocates what edited strands need.
  void reserve(std::span<const Strand> strands) { parameters_.reserve(strands); }
  /// And what grabs need.
  void reserve_grabs() { held_.reserve(layout_.joints.size()); }

 private:
  void put_bases(const LayerInput& input);
  void recover(Index strand, const LayerInput& input, Counters& counters);
  void recover_diverged(const LayerInput& input, Counters& counters);
  void aim(const LayerInput& input, float remainder);
  /// Keeps the velocities that were measured over a step of another length.
  void convert_moves(float old_step);
  /// A step of the strands' own state toward `next_bases_`.
  [[nodiscard]] StrandStep step_for(const LayerInput& input, const StrandArena& arena);

  const StrandLayout& layout_;
  StrandParameters parameters_;
  StrandInstant last_;
  std::vector<Base> next_bases_;
  std::vector<RowAhead> ahead_;
  float lead_ = 0.0F;  ///< The fraction of the way from `last_` to `ahead_` that is shown.
  std::vector<float> strand_weights_;  ///< As last shown.
  std::vector<simd::Floats> weights_;  ///< The same, for each row.
  StrandScratch scratch_;
  std::vector<HeldBone> held_;  ///< Scratch.
};

}  // namespace flounce
