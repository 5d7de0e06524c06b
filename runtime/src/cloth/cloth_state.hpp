#pragma once

#include "cloth/cloth_parameters.hpp"
#include "cloth/self_contacts.hpp"
#include "cloth/stretch_limits.hpp"
#include "collision/point_grid.hpp"

// What a cloth carries from one step to the next, and what a step works in. All is in simulation
// space, and a move is the distance gone in one substep.
namespace flounce {

/// A collider that some of a block's lanes may touch in this step.
struct NearCollider {
  Index block = 0;
  Index collider = 0;
  std::uint32_t lanes = 0;
  bool allows_overlap = false;  ///< Some overlap it at rest, and are allowed that much.
};

/// Of fixed capacity, so that it never allocates.
class NearColliders {
 public:
  void reserve(std::size_t blocks, std::size_t colliders) {
    constexpr std::size_t most_for_a_block = 32;
    list_.clear();
    list_.reserve(blocks * std::min(colliders, most_for_a_block));
  }
  void clear() { list_.clear(); }
  void add(const NearCollider& near) {
    if (near.lanes != 0 && list_.size() < list_.capacity()) {
      list_.push_back(near);
    }
  }
  /// Takes away `lanes_of(block)` from one collider's entries.
  template <typename LanesOf>
  void drop(Index collider, const LanesOf& lanes_of) {
    for (NearCollider& near : list_) {
      near.lanes &= near.collider == collider ? ~lanes_of(near.block) : ~0U;
    }
  }
  [[nodiscard]] std::span<const NearCollider> all() const { return list_; }

  void transfer(Archive& archive) {
    archive.list(list_, [&](NearCollider& near) {
      archive(near.block, near.collider, near.lanes, near.allows_overlap);
    });
  }

 private:
  std::vector<NearCollider> list_;
};

/// The entries for one block. Those for earlier blocks are dropped from `later`.
[[nodiscard]] inline std::span<const NearCollider> near_block(std::span<const NearCollider>& later,
                                                              std::size_t block) {
  while (!later.empty() && later.front().block < block) {
    later = later.subspan(1);
  }
  std::size_t count = 0;
  while (count < later.size() && later[count].block == block) {
    ++count;
  }
  return later.first(count);
}

/// What air or water does to a move in one substep: move' = keep·move + push.
struct DragBlock {
  simd::Matrices keep;
  simd::Vectors push;
};

/// An edge's ends, between its two springs.
struct EdgeEnds {
  simd::Vectors a;
  simd::Vectors b;
  simd::Floats a_inverse_mass;
  simd::Floats b_inverse_mass;
};

/// A ball for each particle to stay out of, at the end of a step.
struct BackstopBlock {
  simd::Vectors centre;
  simd::Vectors travel;   ///< In the step.
  simd::Floats radius{};  ///< 0 for none.
};

struct ClothState {
  simd::PointTable points;  ///< Position and inverse mass, with the spare particle last.
  std::vector<simd::Vectors> moves;
  std::vector<simd::Vectors> targets;  ///< Where the animation has the pins, or all that need it.
  std::vector<BoneMotion> bones;
  std::vector<float> morph_weights;
  BoneMotion carrier_move{glm::mat3(0.0F)};  ///< In the last step.
  float speed = 0.0F;                        ///< The particles' mean; m/s at size 1.
  bool is_pierced = false;                   ///< By a limb, in the last step.
  StretchLimits limits;

  std::vector<simd::Vectors> last_targets;
  std::vector<simd::Vectors> origins;  ///< The points as the substep began.
  /// The same, where a contact must pick them by index. Before a step's first substep, how far each
  /// is expected to go in the step.
  simd::PointTable starts;
  Grips grips;
  std::vector<EdgeEnds> edge_ends;  ///< For a batch of hinges.
  std::vector<DragBlock> drags;
  std::vector<BackstopBlock> skin_stops;   ///< Under the body's skin; or empty.
  std::vector<BackstopBlock> layer_stops;  ///< Under the cloths that it lies over; or empty.
  std::vector<Index> near_cloth;           ///< The colliders that any of it may touch.
  /// For each of those, bits of some blocks that it nears.
  std::vector<std::uint32_t> near_blocks;
  NearColliders near_particles;  ///< In order of block.
  NearColliders near_hinges;
  std::vector<std::uint32_t> trapped;  ///< For each block, the lanes that one collider lets go.
  std::vector<glm::vec4> block_balls;  ///< Centre and radius, at the end of the step.
  PointGrid block_grid;
  SelfContacts self_contacts;

  explicit ClothState(const ClothLayout& layout)
      : points(layout.spare() + 1, glm::vec4(0.0F)),
        moves(layout.blocks),
        targets(layout.blocks),
        bones(layout.bones.size()),
        limits(layout),
        last_targets(layout.blocks),
        origins(layout.blocks),
        starts(points),
        grips{points, points, points},
        edge_ends(std::min<std::size_t>(hinge_batch_size, layout.hinges.size())),
        drags(layout.blocks),
        skin_stops(layout.backstop_radii.size()),
        layer_stops(layout.underlays.empty() ? 0 : layout.blocks),
        trapped(layout.blocks),
        block_balls(layout.blocks) {
    block_grid.reserve(layout.blocks);
  }

  [[nodiscard]] glm::vec3 move_of(Index particle) const {
    const auto [block, lane] = simd::slot_of(particle);
    return moves[block].get(lane);
  }

  /// Keeps the velocities that were measured over another stride.
  void convert_moves(const Stride& from, const Stride& to) {
    if (from.substep == to.substep && from.step == to.step) {
      return;
    }
    const float substep = to.substep / from.substep;
    const float step = to.step / from.step;
    for (simd::Vectors& block : moves) {
      for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
        block.set(lane, block.get(lane) * substep);
      }
    }
    carrier_move = {carrier_move.linear * step, carrier_move.position * step};
  }
};

}  // namespace flounce
