#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "base/index_range.hpp"
#include "bodies/lane_layout.hpp"
#include "collision/collider.hpp"
#include "layer/pose_order.hpp"

// How a rig's bodies hang together. It is fixed at compile time and shared by every character.
namespace flounce {

struct BodyPlan {
  Index bone = no_index;  ///< The one that it names.
  /// The bone whose scale it takes: its own, or else that of the body it hangs from.
  Index carrier = no_index;
  Index reaches_to = no_index;  ///< The bone at the far end of its capsule or cylinder.
  /// For a collider that reaches to no bone, the one at the far end of the limb that it lies along.
  Index limb_end = no_index;
  Follows follows = Follows::bone;
  Index parent = no_index;  ///< The body that a dynamic one hangs from; it has a lower index.
  Index joint = no_index;   ///< The constraint to that parent.
  Index tree = no_index;
  Index filter = 0;  ///< Its row in BodyTopology::filters_agree.
  bool collides_props = true;
  Index rider_set = no_index;  ///< Its island's entry in BodyTopology::rider_sets, if it has one.
  std::shared_ptr<const Hull> hull;
};

struct JointPlan {
  Index a = 0;
  Index b = 0;
};

/// A body chain's joint, whose springs and limits are measured from the animated pose.
struct AnimatedJoint {
  Index joint = 0;
  std::vector<Index> bones;  ///< From below body A's bone down to body B's.
};

/// Dynamic bodies that are joined to one another. They diverge, and recover, together.
struct Island {
  IndexRange bodies;
  IndexRange loops;  ///< Its constraints that close a loop, and so are in no tree.
};

/// Kinematic bodies come first; then dynamic ones island by island, tree by tree, parents first.
struct BodyTopology {
  std::vector<BodyPlan> bodies;
  std::vector<JointPlan> joints;
  std::vector<AnimatedJoint> animated_joints;
  Index first_dynamic = 0;
  /// Each hangs from a kinematic body by one constraint, or from nothing.
  std::vector<IndexRange> trees;
  std::vector<Island> islands;
  std::vector<Index> driver_of_bone;  ///< The dynamic body that moves each bone, or no_index.

  Index filter_count = 0;
  std::vector<bool> filters_agree;  ///< Square; bodies of the same groups share a filter.
  std::vector<std::pair<Index, Index>> joined_pairs;  ///< Sorted, lower first; they never collide.
  /// For an island, whether it carries each body: a kinematic one that rides its bones, or whatever
  /// hangs from that.
  std::vector<std::vector<bool>> rider_sets;
  std::vector<Index> dynamic_colliders;  ///< Dynamic bodies that may hit other dynamic ones.
  std::vector<Index> shaped_kinematic;
  /// Contacts past this many in a step are dropped, so that a step never allocates.
  std::size_t contact_capacity = 0;
  LaneLayout lanes;

  PoseOrder whole_order;      ///< Every body, and every bone that the rig reads.
  PoseOrder kinematic_order;  ///< Just what the kinematic bodies need.

  [[nodiscard]] Index body_count() const { return static_cast<Index>(bodies.size()); }
  [[nodiscard]] IndexRange dynamic_bodies() const { return {first_dynamic, body_count()}; }
  [[nodiscard]] bool is_dynamic(Index body) const {
    return body >= first_dynamic && body < bodies.size();
  }

  /// The first body of a dynamic one's tree.
  [[nodiscard]] Index root_of(Index body) const { return trees[bodies[body].tree].begin; }

  /// The kinematic body that a body's tree hangs from, or no_index. A kinematic one is its own.
  [[nodiscard]] Index anchor_of(Index body) const {
    return is_dynamic(body) ? bodies[root_of(body)].parent : body;
  }

  [[nodiscard]] bool carries(Index carrier, Index body) const {
    return bodies[carrier].rider_set != no_index && rider_sets[bodies[carrier].rider_set][body];
  }

  /// Whether `other` gives way when `body` hits it. Nothing pushes what carries it.
  [[nodiscard]] bool gives_way(Index other, Index body) const {
    return is_dynamic(other) && !carries(other, body);
  }

  /// Whether groups and constraints let two bodies collide, and one of them can give way. Indices
  /// past the bodies are props.
  [[nodiscard]] bool may_collide(Index first, Index second) const;
};

}  // namespace flounce
