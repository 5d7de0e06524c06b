#pragma once

#include <span>
#include <vector>

#include "flounce/skinning.hpp"
#include "layer/layer.hpp"
#include "tissue/kernels.hpp"

namespace flounce {

/// One character's soft joints: point masses on damped springs to their places on the skin.
class TissueLayer final : public Layer {
 public:
  /// The blueprint must outlive it.
  explicit TissueLayer(const TissueBlueprint& blueprint);

  void set_collider_count(std::size_t count) override;
  void derive_parameters(const RigValues& values, const ScaledRest& rest, float step_rate) override;
  void reset(const LayerInput& input) override;
  void recover(const InputFaults& faults, const LayerInput& input, Counters& counters) override;
  void teleport(const LayerInput& input) override;
  void match_velocities(const LayerInput& earlier) override;
  void shift_origin(const glm::vec3& shift) override;
  void adopt(const Layer& layer, const Namesakes& namesakes, const LayerInput& input) override;
  void step(const LayerInput& input, Counters& counters) override;
  /// Tissue is never on the wrong side of a collider, so the teleport that ends a lead-in is
  /// enough.
  void step_quasi_static(const LayerInput& /*input*/, Counters& /*counters*/) override {}
  [[nodiscard]] bool moved_within(float reach) const override;
  void add_bounds(float seconds, BoundingBox& box) const override;
  void write_vertices(const LayerInput& input, float t, std::span<const float> weights) override;
  void read_contacts(Index part, std::span<const MovingShape> shapes,
                     std::vector<ContactReport>& contacts) const override;
  [[nodiscard]] Hold find_hold(Index part, const glm::vec3& point,
                               std::span<const Collider> shown) const override;
  [[nodiscard]] bool can_hold(Index part, const Hold& hold) const override;
  [[nodiscard]] glm::vec3 held_point(const Grab& grab) const override;
  void kick(Index part, const RadialImpulse& impulse) override;
  void transfer(Archive& archive) override;

  [[nodiscard]] VertexOffsets vertex_offsets(Index mesh) const;
  /// For each mesh; empty where the rig has no tissue.
  [[nodiscard]] std::span<const VertexOffsets> vertex_offsets() const { return mesh_offsets_; }

  /// Appends, in simulation space.
  void read_joints(Index tissue, std::vector<SoftJointState>& joints) const;

 private:
  static void put_at_rest(TissueState& state, const LayerInput& input);
  void recover(Index tissue, const LayerInput& input, Counters& counters);
  void pull_held(const Grab& grab, float step);
  [[nodiscard]] TissueColliders colliders_of(std::size_t tissue, const LayerInput& input);

  const TissueBlueprint& blueprint_;
  std::vector<TissueState> states_;
  std::vector<std::vector<Index>> collider_indices_;  ///< For each tissue.
  std::vector<Collider> rest_colliders_;
  SkinScratch scratch_;
  std::vector<glm::vec3> position_offsets_;
  std::vector<glm::vec3> normal_offsets_;
  std::vector<VertexOffsets> mesh_offsets_;
};

}  // namespace flounce
