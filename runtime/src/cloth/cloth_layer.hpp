#pragma once

#include "cloth/cloth_kernels.hpp"
#include "layer/layer.hpp"

namespace flounce {

/// One character's cloths: particles under position-based dynamics, in substeps.
class ClothLayer final : public Layer {
 public:
  /// The layouts and the model must outlive it.
  ClothLayer(std::span<const ClothLayout> layouts, const Model& model, std::size_t body_count);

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
  void write_vertices(const LayerInput& input, float t, std::span<const float> weights) override;
  void read_contacts(Index part, std::span<const MovingShape> shapes,
                     std::vector<ContactReport>& contacts) const override;
  [[nodiscard]] Hold find_hold(Index part, const glm::vec3& point,
                               std::span<const Collider> shown) const override;
  [[nodiscard]] bool can_hold(Index part, const Hold& hold) const override;
  [[nodiscard]] glm::vec3 held_point(const Grab& grab) const override;
  void kick(Index part, const RadialImpulse& impulse) override;
  void transfer(Archive& archive) override;

  /// Allocates what these values need, so that deriving from them need not.
  void reserve(std::span<const Cloth> cloths);

  [[nodiscard]] ClothVertices vertices(Index cloth) const;

  /// Gives the skinned place of each vertex on a pose.
  void read_targets(Index cloth, const LayerInput& input, std::vector<glm::vec3>& targets) const;

 private:
  struct Sheet {
    const ClothLayout* layout;
    ClothParameters parameters;
    ClothState state;
    ClothOutput output;
    std::vector<Index> colliders;
    const Cloth* values = nullptr;       ///< As last derived from.
    std::vector<BoneMotion> rest_bones;  ///< Under the bone scales.
    std::vector<BoneMotion> posed;       ///< Scratch for a pose other than the state's.
    std::vector<simd::Vectors> moves;    ///< Scratch for a quasi-static step.
  };

  /// Fills one motion for each of the layout's bones.
  static BoundPose pose_cloth(const ClothLayout& layout, const LayerInput& input,
                              std::span<BoneMotion> motions);
  static void size_backstops(Sheet& sheet, const BoundPose& rest);
  /// Takes the rest shape from the state's morph weights.
  void derive_shape(Sheet& sheet) const;
  void keep_pose(Sheet& sheet, const LayerInput& input) const;
  void put_at_rest(Sheet& sheet, const LayerInput& input) const;
  void back_with_underlays(Sheet& sheet);
  void add_vertex_offsets(Sheet& sheet, const LayerInput& input) const;
  static void copy_motion(const Sheet& source, Sheet& sheet);
  void recover(Index cloth, const LayerInput& input, Counters& counters);
  /// False if the cloth has diverged.
  [[nodiscard]] bool advance(Index cloth, const LayerInput& input);

  const Model& model_;
  std::vector<Sheet> sheets_;
  std::vector<Index> order_;  ///< Of stepping: inner layers first.
  float step_ = 0.0F;         ///< s.
  std::vector<float> rest_morph_weights_;
  std::size_t body_count_;
  std::vector<MovingShape> between_;  ///< Scratch: the colliders at the end of a substep.
  std::vector<PosedShape> shown_;
};

}  // namespace flounce
