#pragma once

#include <optional>
#include <vector>

#include "bodies/body_layer.hpp"
#include "character/budget.hpp"
#include "character/lead_in.hpp"
#include "character/moment.hpp"
#include "character/props.hpp"
#include "character/scaled_skeleton.hpp"
#include "cloth/cloth_layer.hpp"
#include "compile/blueprint_data.hpp"
#include "strands/strand_layer.hpp"
#include "tissue/tissue_layer.hpp"

namespace flounce {

/// Everything of a character that is simulated, and the order in which it runs. It knows moments,
/// but not time: the character's clock says when to step.
class Layers {
 public:
  Layers(Blueprint blueprint, Solver solver);
  Layers(const Layers&) = delete;
  Layers& operator=(const Layers&) = delete;
  ~Layers() = default;

  [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }

  /// The blueprint's values until the first live edit, then a copy of the character's own.
  [[nodiscard]] const RigValues& values() const { return edited_ ? *edited_ : data_.values; }
  [[nodiscard]] RigValues& edit_values();

  /// Makes the room that edited values need, so that the next update need not allocate.
  void prepare() { cloths_.prepare(values().cloths); }

  void set_props(Props props);
  void set_solver(Solver solver);
  [[nodiscard]] Props& props() { return props_; }
  [[nodiscard]] Weights& weights() { return weights_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }
  [[nodiscard]] Atmosphere& atmosphere() {
    wake();
    return atmosphere_;
  }
  [[nodiscard]] const Atmosphere& atmosphere() const { return atmosphere_; }

  struct Tuning {
    bool has_changed = false;  ///< If so, follow it with carry.
    bool reveals = false;      ///< Parts are shown again, which met no collider while hidden.
  };

  /// Derives the parameters again if values or scales have changed.
  Tuning tune(const Moment& moment, const Sizing& sizing);

  /// Tunes and starts at rest, so that nothing earlier leaves a trace.
  void start(const Moment& moment, const Sizing& sizing);

  /// The moment of the last step has been changed: moves everything along with it, unfelt.
  void carry(const Moment& moment);

  /// \name Jumps
  /// \{
  /// Call before the pose of the last step is replaced by one that it does not lead to.
  void hold_pose(const Moment& moment);
  /// Call once parts have been put in their rest shape. `worn` is as for LeadIn::hold_at_rest.
  void hold_rest_pose(const Moment& moment, std::span<const Place> worn) {
    lead_in_.hold_at_rest(moment, worn);
  }
  /// The layers whose shapes suit the moment's pose with no lead-in.
  [[nodiscard]] LayerSet fitting(const Moment& moment) const;
  /// Brings each layer that runs from the pose on which it was held to the moment's, so that the
  /// colliders push its parts aside on their way. The moment is changed meanwhile, and restored.
  void lead_in(Moment& moment, Counters& counters);
  /// Has the animation come from `earlier` in the last step, and keeps each part's velocity
  /// relative to what it hangs from.
  void match_velocities(const Moment& earlier);
  /// \}

  /// Only the world has moved, or its props.
  void move_world(const Moment& moment);

  /// Takes the motion of parts of the same name, and leads the others in from rest. `twins` has
  /// each bone's index in the other's model, or no_index. Only the layers in `taken` give any.
  void adopt(const Layers& other, LayerSet taken, std::span<const Index> twins, Moment& moment,
             Counters& counters);

  /// A teleport takes along the bodies that stay in the world.
  void teleport_home(const Place& from, const Place& to) { home_ = carried(home_, from, to); }

  void shift_origin(const glm::vec3& shift);

  /// One fixed step to `moment`: bodies, then strands, then tissue, then cloth.
  void step(const Moment& moment, Counters& counters);

  /// Time has reached `moment`, `share` of a step after the last one.
  void look_ahead(const Moment& moment, float share);

  /// Puts the parts that bad input has reached back on the animation.
  void recover(const InputFaults& faults, const Moment& moment, Counters& counters);

  /// Writes the pose and the vertices for `moment`, `share` of a step after the last one.
  void show(const Moment& moment, float share, std::span<Transform> pose);

  /// Lists their state for a snapshot. `stepped` is the moment of the last step.
  void transfer(Archive& archive, const Moment& stepped);

  /// \name Doing less
  /// \{
  void set_detail(const Detail& detail);
  [[nodiscard]] const Budget& budget() const { return budget_; }
  /// The rig's, as the detail has lowered it; Hz.
  [[nodiscard]] float step_rate() const;
  /// Goes toward the detail. `travel` is the root's velocity in simulation space; m/s.
  void approach_detail(double seconds, const Moment& stepped, const glm::vec3& travel);
  /// After a step, and whether the input has stood still.
  void watch_rest(bool is_still);
  /// Whether a step on the same input would change nothing that could be seen.
  [[nodiscard]] bool may_sleep() const;
  void wake() { calm_for_ = 0.0F; }
  /// \}

  bool grab(Part part, const glm::dvec3& point, const Moment& moment);
  void drag(const glm::dvec3& target);
  void release();
  bool add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point,
                   const Moment& moment);
  bool add_kick(const Kick& kick, const Moment& moment);

  void clear_timings() { timings_ = {}; }
  [[nodiscard]] const Timings& timings() const { return timings_; }

  [[nodiscard]] Space space(const Moment& moment) const { return {moment.root, sizing_}; }
  [[nodiscard]] const Sizing& sizing() const { return sizing_; }
  /// Seconds of simulation in one of the host's.
  [[nodiscard]] double pace() const;
  [[nodiscard]] const BodyLayer& bodies() const { return bodies_; }
  [[nodiscard]] const StrandLayer& strands() const { return strands_; }
  [[nodiscard]] const TissueLayer& tissues() const { return tissues_; }
  [[nodiscard]] const ClothLayer& cloths() const { return cloths_; }
  [[nodiscard]] const Props& props() const { return props_; }
  /// What the collider of this index is to the host.
  [[nodiscard]] Part part_of(Index collider) const;
  [[nodiscard]] LineKind kind_of(Index collider) const;
  /// Bodies and props as last shown.
  [[nodiscard]] std::span<const Collider> shown_colliders() const { return shown_; }

 private:
  [[nodiscard]] Index tissue_count() const { return static_cast<Index>(values().tissues.size()); }
  [[nodiscard]] Index cloth_count() const { return static_cast<Index>(data_.cloths.size()); }
  [[nodiscard]] bool runs(PartKind kind) const { return budget_.runs(kind); }
  [[nodiscard]] LayerSet running() const;
  void show_presence();
  [[nodiscard]] bool can_move(Part part) const;
  /// One part of a layer, or all. False if none can move.
  bool kick(PartKind kind, std::optional<Index> only, const Gust& gust);
  void step_bodies(const Moment& moment, const AnimatedPose& pose, const Space& now,
                   Counters& counters);
  [[nodiscard]] glm::vec3 velocity_from_world(const glm::vec3& velocity, const Space& now) const;
  /// Works every layer's parameters out from the live values and the skeleton.
  void derive();
  [[nodiscard]] glm::vec3 home_scale() const;
  [[nodiscard]] bool has_strands() const { return !data_.strands.joints.empty(); }
  [[nodiscard]] AnimatedPose pose_of(const Moment& moment, std::span<const Transform> locals) const;
  /// With the strands' last swings, where anything rides them; valid until the next call.
  [[nodiscard]] AnimatedPose animated(const Moment& moment);
  /// Poses what the strands hang from and hit, as it is shown `share` of a step after the last.
  [[nodiscard]] StrandInput strand_input(const Moment& moment, float share = 0.0F);
  /// From what has been posed already.
  [[nodiscard]] StrandInput strand_input(const Moment& moment, const AnimatedPose& pose,
                                         const glm::mat3& world_axes);
  void place_colliders(const Moment& moment, std::span<Collider> colliders);
  void take_flow(const Moment& moment, const Space& now);
  void pull_held(const Space& now);
  void make_way(LayerSet led, const Moment& moment, Counters& counters);
  void adopt_bodies(const Layers& other);
  void recover_islands(const Moment& moment, Counters& counters);
  void recover_strands(const StrandInput& input, Counters& counters);
  void recover(Index strand, const StrandInput& input, Counters& counters);
  [[nodiscard]] LayerInput layer_input(const Moment& moment,
                                       std::span<const Collider> colliders) const;
  /// Poses the tissues' bones as the last step left them.
  [[nodiscard]] LayerInput tissue_input(const Moment& moment);
  /// Poses what the cloths hang from and hit, as it is shown at the last step.
  [[nodiscard]] LayerInput cloth_input(const Moment& moment);
  void step_cloths(const LayerInput& input, Counters& counters);
  void recover(const Island& island, const Moment& moment, Counters& counters);
  void recover(Part part, const LayerInput& input, Counters& counters);

  Blueprint blueprint_;
  const BlueprintData& data_;
  std::optional<RigValues> edited_;
  std::uint64_t edits_ = 0;
  bool needs_tuning_ = true;
  Sizing sizing_;
  ScaledSkeleton skeleton_;
  Place home_;  ///< Where, and at what scale, bodies were put in the world.
  Sizing home_sizing_;
  Props props_;
  Weights weights_;
  Budget budget_;
  LeadIn lead_in_;
  std::array<glm::vec3, layer_kinds.size()> travels_when_off_{};
  float calm_for_ = 0.0F;  ///< s.
  Atmosphere atmosphere_;
  Flow flow_;  ///< At the last step, or its trial.
  BodyLayer bodies_;
  StrandLayer strands_;
  TissueLayer tissues_;
  ClothLayer cloths_;
  std::vector<Transform> swung_locals_;
  std::vector<Collider> posed_colliders_;  ///< For the strands or the cloths.
  std::vector<Impulse> impulses_;
  std::vector<Collider> shown_;
  Timings timings_;
  std::optional<glm::dvec3> drag_target_;  ///< In the world, while a part is held.
};

}  // namespace flounce
