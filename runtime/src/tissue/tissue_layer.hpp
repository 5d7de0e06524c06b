#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "flounce/readings.hpp"
#include "flounce/skinning.hpp"
#include "layer/gust.hpp"
#include "layer/layer_input.hpp"
#include "tissue/compile_tissues.hpp"

namespace flounce {

/// One character's soft joints. Only the constructor, set_collider_count and the readings allocate.
class TissueLayer {
 public:
  explicit TissueLayer(std::shared_ptr<const TissueBlueprint> blueprint);
  TissueLayer(TissueLayer&&) noexcept;
  TissueLayer& operator=(TissueLayer&&) noexcept;
  TissueLayer(const TissueLayer&) = delete;
  TissueLayer& operator=(const TissueLayer&) = delete;
  ~TissueLayer();

  /// Bodies and props together.
  void set_collider_count(std::size_t count);

  /// Takes live values and sizes, and keeps the motion. `scaled_rest` is the rest pose under the
  /// character's bone scales, and `colliders` the bodies on it. Called before the first reset.
  void tune(std::span<const Tissue> tissues, std::span<const BoneFrame> scaled_rest,
            std::span<const Collider> colliders);

  /// Puts one tissue at rest on its targets.
  void reset(Index tissue, const LayerInput& input);

  /// The pose has jumped or been scaled: moves every joint along with its target, unfelt.
  void carry(const LayerInput& input);

  /// Has the targets come from `earlier` in the last step, of `seconds`, with their joints.
  void match_velocities(const LayerInput& earlier, float seconds);

  /// Simulation space has a new origin: adds `shift` to every position.
  void shift_origin(const glm::vec3& shift);

  /// Copies a tissue's motion from another layer, if it has as many joints there.
  void adopt(Index tissue, const TissueLayer& other, Index other_tissue);

  /// Advances one tissue by `seconds` to the moment of `input`, and adds its pushes to `impulses`,
  /// one for each collider. False if it has diverged: reset it, and discard the impulses.
  [[nodiscard]] bool step(Index tissue, const LayerInput& input, float seconds,
                          std::span<Impulse> impulses);

  /// Refreshes the vertex offsets for the pose shown, `share` of the way from the step before last
  /// to the last, and scaled by each tissue's weight. Changes nothing that a step reads.
  void write_output(const LayerInput& input, float share, std::span<const float> weights);
  [[nodiscard]] VertexOffsets vertex_offsets(Index mesh) const;

  void grab(Index tissue, const glm::vec3& point);
  void drag(const glm::vec3& target);
  void release();
  void kick(Index tissue, const Gust& gust);

  /// Whether no point moved further in the last step; m.
  [[nodiscard]] bool moved_within(float reach) const;

  void transfer(Archive& archive);

  /// These append, in simulation space.
  void read_joints(Index tissue, std::vector<SoftJointState>& joints) const;
  void read_touches(Index tissue, std::vector<Touch>& touches) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
