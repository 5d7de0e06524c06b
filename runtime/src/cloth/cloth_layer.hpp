#pragma once

#include "cloth/cloth_kernels.hpp"
#include "layer/gust.hpp"
#include "layer/layer_input.hpp"

namespace flounce {

/// One character's cloths. Only the constructor, set_collider_count, prepare and the readings
/// allocate.
class ClothLayer {
 public:
  /// The layouts and the model must outlive it.
  ClothLayer(std::span<const ClothLayout> layouts, const Model& model, std::size_t body_count);

  /// Bodies and props together.
  void set_collider_count(std::size_t count);

  /// Makes the room that these values need. Call it before they are tuned to.
  void prepare(std::span<const Cloth> cloths);

  /// Takes live values and sizes. `rest` is the rest pose under the character's bone scales, with
  /// the bodies on it. Follow it with carry or reset.
  void tune(std::span<const Cloth> cloths, const LayerInput& rest, float step);

  /// Puts every cloth, or one, at rest in its skinned shape.
  void reset(const LayerInput& input);
  void reset(Index cloth, const LayerInput& input);

  /// The pose has jumped or been scaled: moves the cloths along with it, unfelt.
  void carry(const LayerInput& input);

  /// Likewise for the colliders alone.
  void put_colliders(std::span<const Collider> colliders, std::size_t first = 0);

  /// Has each cloth's carrier come from `earlier` in the last step. The cloth gains as it does.
  void match_velocities(const LayerInput& earlier);

  void shift_origin(const glm::vec3& shift);

  /// Copies a cloth's motion from another layer, if it has the same vertices there.
  void adopt(Index cloth, const ClothLayer& other, Index other_cloth);

  /// Moves the colliders to the end of a step. Then step each cloth.
  void begin_step(const LayerInput& input);

  /// False if the cloth has diverged and needs a reset.
  [[nodiscard]] bool step(Index cloth, const LayerInput& input, const Flow& flow);

  /// Likewise, but quasi-static: the cloth goes along with its skin, and yields only to its own
  /// springs and to colliders. Its velocities are set aside meanwhile.
  [[nodiscard]] bool make_way(Index cloth, const LayerInput& input);

  /// Refreshes the vertices for the pose shown, `share` of a step after the last. Changes nothing
  /// that a step reads.
  void write_output(const LayerInput& input, float share, std::span<const float> weights);
  [[nodiscard]] ClothVertices vertices(Index cloth) const;

  void grab(Index cloth, const glm::vec3& point);
  void drag(const glm::vec3& target) { hand_.target = target; }
  void release() { hand_ = {}; }
  void kick(Index cloth, const Gust& gust);

  /// Whether no point moved further in the last step; m.
  [[nodiscard]] bool moved_within(float reach) const;

  void transfer(Archive& archive);

  /// Gives the skinned place of each vertex on a pose.
  void read_targets(Index cloth, const LayerInput& input, std::vector<glm::vec3>& targets) const;

  /// Appends, in simulation space.
  void read_touches(Index cloth, std::vector<Touch>& touches) const;

 private:
  struct Sheet {
    const ClothLayout* layout;
    ClothParameters parameters;
    ClothState state;
    ClothOutput output;
    std::vector<Index> colliders;
    std::vector<BoneMotion> posed;     ///< Room for a pose other than the state's.
    std::vector<simd::Vectors> moves;  ///< Room for make_way.
  };

  struct Hand {
    Index cloth = no_index;
    Index particle = 0;
    glm::vec3 to_particle{0.0F};  ///< From the point that was grabbed.
    glm::vec3 target{0.0F};
  };

  /// Fills one motion for each of the layout's bones.
  static BoundPose pose_cloth(const ClothLayout& layout, const LayerInput& input,
                              std::span<BoneMotion> motions);
  static void keep_pose(Sheet& sheet, const LayerInput& input);
  void pull_held(Sheet& sheet) const;

  std::vector<Sheet> sheets_;
  std::vector<float> rest_morph_weights_;
  std::size_t body_count_;
  std::vector<MovingShape> solids_;
  std::vector<MovingShape> between_;
  std::vector<PosedShape> shown_;
  Hand hand_;
};

}  // namespace flounce
