#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "bodies/body_layer.hpp"
#include "character/grabs.hpp"
#include "character/lead_in.hpp"
#include "character/lod_state.hpp"
#include "character/props.hpp"
#include "character/scaled_skeleton.hpp"
#include "cloth/cloth_layer.hpp"
#include "collision/collider_set.hpp"
#include "compile/blueprint_data.hpp"
#include "strands/strand_layer.hpp"
#include "tissue/tissue_layer.hpp"

namespace flounce {

/// A character's four layers, run in order through their one contract, and all that they share: the
/// poser, the collider set and the step size. The Clock decides when to step, and on which sample.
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

  /// Allocates what edited values and grabs need, so that the next update need not.
  void reserve() {
    strands_.reserve(values().strands);
    cloths_.reserve(values().cloths);
    if (!grabs_.list().empty()) {
      strands_.reserve_grabs();
    }
  }
  void set_props(Props props);
  void set_solver(Solver solver);
  void set_kinematic(Index body, bool kinematic) {
    bodies_.set_kinematic(body, kinematic);
    needs_deriving_ = true;
  }
  [[nodiscard]] Props& props() { return props_; }
  [[nodiscard]] Weights& weights() { return weights_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }
  [[nodiscard]] Atmosphere& atmosphere() {
    wake();
    return atmosphere_;
  }
  [[nodiscard]] const Atmosphere& atmosphere() const { return atmosphere_; }

  struct ParameterChange {
    bool has_changed = false;  ///< If so, a teleport must follow.
    bool reveals = false;      ///< Parts are shown again, which met no collider while hidden.
  };

  /// Derives the parameters again if values or scales have changed.
  ParameterChange update_parameters(const InputSample& sample, const Sizing& sizing);

  /// Derives the parameters and starts at rest, so that nothing earlier leaves a trace.
  void start(const InputSample& sample, const Sizing& sizing);

  /// The sample of the last step has been changed: moves everything along with it, unfelt.
  void teleport(const InputSample& sample);

  /// \name Jumps
  /// \{
  /// Call before the pose of the last step is replaced by one that it does not lead to.
  void hold_pose(const InputSample& sample);
  /// Call once parts have been put in their rest shape. `worn` is as for LeadIn::hold_at_rest.
  void hold_rest_pose(const InputSample& sample, std::span<const Place> worn) {
    lead_in_.hold_at_rest(sample, worn);
  }
  /// The layers whose shapes suit the sample's pose with no lead-in.
  [[nodiscard]] LayerSet fitting(const InputSample& sample) const;
  /// Brings each layer that runs from the pose on which it was held to the sample's, so that the
  /// colliders push its parts aside on their way. The sample is changed meanwhile, and restored.
  void lead_in(InputSample& sample, Counters& counters);
  /// Has the animation come from `earlier` in the last step, and keeps each part's velocity
  /// relative to what it hangs from.
  void match_velocities(const InputSample& earlier);
  /// \}

  static constexpr float swing_margin = 0.3F;  ///< m.
  /// Round all that could hit a prop within `seconds` of the last step, if the root stood still.
  /// The box is in simulation space, and needs the margin. The sphere is in the world, and has it.
  [[nodiscard]] BoundingBox bounding_box(double seconds) const;
  [[nodiscard]] Sphere bounding_sphere(const InputSample& stepped, double seconds) const;

  /// Only the world has moved, or its props.
  void move_world(const InputSample& sample);

  /// Takes the motion of parts of the same name, and leads the others in from rest. `twins` has
  /// each bone's index in the other's model, or no_index. Only the layers in `taken` give any.
  /// The others take the speed of what they hang from, which was at `earlier` a step ago.
  void adopt(const Layers& other, LayerSet taken, std::span<const Index> twins,
             const InputSample& earlier, InputSample& sample, Counters& counters);

  /// A teleport takes along the bodies that stay in the world.
  void teleport_home(const Place& from, const Place& to) { home_ = carried(home_, from, to); }

  void shift_origin(const glm::vec3& shift);

  /// One fixed step to `sample`: bodies, then strands, then tissue, then cloth.
  void step(const InputSample& sample, Counters& counters);

  /// Time has reached `sample`, `fraction` of a step after the last one.
  void look_ahead(const InputSample& sample, float fraction);

  /// Puts the parts that bad input has reached back on the animation.
  void recover(const InputFaults& faults, const InputSample& sample, Counters& counters);

  /// Writes the pose and the vertices for `sample`, `fraction` of a step after the last one.
  void show(const InputSample& sample, float fraction, std::span<Transform> pose);

  /// Lists their state for a snapshot. `stepped` is the sample of the last step.
  void transfer(Archive& archive, const InputSample& stepped);

  /// \name Level of detail
  /// \{
  void set_detail(const Detail& detail);
  [[nodiscard]] const LodState& lod() const { return lod_; }
  /// The rig's, as the detail has lowered it; Hz.
  [[nodiscard]] float step_rate() const;
  /// Goes toward the detail. `travel` is the root's velocity in simulation space; m/s.
  void approach_detail(double seconds, const InputSample& stepped, const glm::vec3& travel);
  /// After a step, and whether the input has stood still.
  void watch_rest(bool is_still);
  /// Whether a step on the same input would change nothing that could be seen.
  [[nodiscard]] bool may_sleep() const;
  void wake() { calm_for_ = 0.0F; }
  /// \}

  /// \name Grabs, impulses and kicks, on the sample that was last shown
  /// \{
  bool grab(Part part, const glm::dvec3& point, Index hand, const InputSample& sample);
  void release(Index hand);
  bool leave_posed(Index hand, const InputSample& sample) {
    return grabs_.leave_posed(hand, grab_frame(sample));
  }
  void unpose(Part part);
  /// Takes hold of the parts that were held under the same names. `sample` is the last step's.
  void adopt_grabs(const Layers& other, const InputSample& sample);
  [[nodiscard]] Grabs& grabs() { return grabs_; }
  [[nodiscard]] const Grabs& grabs() const { return grabs_; }
  bool add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point,
                   const InputSample& sample);
  bool add_kick(const Kick& kick, const InputSample& sample);
  /// \}

  void prefetch() const {
    for (const Layer* each : layers_) {
      each->prefetch();
    }
  }

  void clear_timings() { timings_ = {}; }
  [[nodiscard]] const Timings& timings() const { return timings_; }

  [[nodiscard]] Space space(const InputSample& sample) const { return {sample.root, sizing_}; }
  [[nodiscard]] const Sizing& sizing() const { return sizing_; }
  /// Seconds of simulation in one of the host's.
  [[nodiscard]] double pace() const;
  [[nodiscard]] const BodyLayer& bodies() const { return bodies_; }
  [[nodiscard]] const StrandLayer& strands() const { return strands_; }
  [[nodiscard]] const TissueLayer& tissues() const { return tissues_; }
  [[nodiscard]] const ClothLayer& cloths() const { return cloths_; }
  [[nodiscard]] const Props& props() const { return props_; }
  /// Appends a part's contacts in the last step, in simulation space.
  void read_contacts(Part part, std::vector<ContactReport>& contacts) const;
  /// Empty for a part that does not exist.
  [[nodiscard]] std::string_view name_of(Part part) const;
  /// What the collider of this index is to the host.
  [[nodiscard]] Part part_of(Index collider) const;
  [[nodiscard]] LineKind kind_of(Index collider) const;
  [[nodiscard]] std::size_t collider_count() const { return shown_.size(); }
  [[nodiscard]] const Collider& shown_body(Index body) const { return shown_[body]; }
  /// A body or a prop, for the sample that was last shown.
  [[nodiscard]] Collider shown_collider(Index collider, const InputSample& sample) const;

 private:
  /// One visit to each of some layers, in order.
  struct Pass {
    LayerSet layers = LayerSet().set();
    /// What happens to the collider set before the first layer that meets it, if anything.
    void (ColliderSet::*move_colliders)(const PosedColliders&) = nullptr;
    bool is_step = false;  ///< The bodies go first, and leave the kinematic ones posed.
  };

  /// Poses what each layer reads, and calls `visit(layer, input)`.
  template <typename Visit>
  void run(const Pass& pass, const InputSample& sample, const Visit& visit) {
    LayerInput input = input_at(sample);
    const ColliderSet* moved = nullptr;
    for (Layer* layer : layers_) {
      if (!pass.layers[layer_of(layer->kind())]) {
        continue;
      }
      pose_for(layer->kind(), pass.is_step, input);
      if (ColliderSet* set = collider_set_of(layer->kind()); set != nullptr) {
        if (pass.move_colliders != nullptr && std::exchange(moved, set) != set) {
          (set->*pass.move_colliders)(place_colliders(input, posed_colliders_));
        }
        input.shapes = set->shapes();
      }
      visit(*layer, input);
    }
  }

  [[nodiscard]] const Layer& layer(PartKind kind) const;
  [[nodiscard]] Layer& layer(PartKind kind) {
    return const_cast<Layer&>(std::as_const(*this).layer(kind));
  }
  [[nodiscard]] bool runs(PartKind kind) const { return lod_.runs(kind); }
  [[nodiscard]] LayerSet running() const;
  [[nodiscard]] bool has_parts(PartKind kind) const { return weights_.has({kind, 0}); }
  /// Works every layer's parameters out from the live values and the skeleton.
  void derive_parameters();
  void apply_fades();
  void step_quasi_static(LayerSet led, const InputSample& sample, Counters& counters);
  [[nodiscard]] double& seconds_in(PartKind kind);

  /// \name What the layers are shown
  /// \{
  [[nodiscard]] LayerInput input_at(const InputSample& sample);
  void pose_for(PartKind kind, bool is_step, LayerInput& input);
  void pose_as_shown(const PoseOrder& order, const AnimatedPose& pose, float t);
  /// With the strands' last swings, where anything rides them; valid until the next call.
  [[nodiscard]] std::span<const Transform> swung(std::span<const Transform> locals);
  /// Null for a layer that meets the solver's own colliders.
  [[nodiscard]] ColliderSet* collider_set_of(PartKind kind);
  /// Fills `colliders` from the poser and the props.
  PosedColliders place_colliders(const LayerInput& input, std::span<Collider> colliders) const;
  [[nodiscard]] glm::vec3 home_scale() const;
  void take_flow(const InputSample& sample);
  /// \}

  [[nodiscard]] bool is_simulated(Part part) const;
  [[nodiscard]] bool can_move(Part part) const { return is_simulated(part) && runs(part.kind); }
  [[nodiscard]] Grabs::Frame grab_frame(const InputSample& sample) const {
    return {*data_.model, sample, sizing_};
  }
  void correct_grabs(const Layer& stepped);
  void transfer_grabs(Archive& archive);
  /// One part of a layer, or all. False if none can move.
  bool kick(PartKind kind, std::optional<Index> only, const RadialImpulse& impulse);
  [[nodiscard]] glm::vec3 velocity_from_world(const glm::vec3& velocity, const Space& now) const;

  Blueprint blueprint_;
  const BlueprintData& data_;
  std::optional<RigValues> edited_;
  std::uint64_t edits_ = 0;
  bool needs_deriving_ = true;
  bool is_on_pose_ = false;  ///< A reset or a teleport has followed the last derivation.
  float step_ = 0.0F;        ///< As last derived; s.
  Sizing sizing_;
  ScaledSkeleton skeleton_;
  Place home_;  ///< Where, and at what scale, bodies were put in the world.
  Sizing home_sizing_;
  Props props_;
  Weights weights_;
  LodState lod_;
  LeadIn lead_in_;
  std::array<glm::vec3, layer_kinds.size()> travels_when_off_{};
  float calm_for_ = 0.0F;  ///< s.
  Atmosphere atmosphere_;
  Flow flow_;  ///< At the last step, or its trial.
  Poser poser_;
  BodyLayer bodies_;
  StrandLayer strands_;
  TissueLayer tissues_;
  ClothLayer cloths_;
  /// The bodies, which hold the props, and the others that have parts.
  std::vector<Layer*> layers_;
  /// Strands and cloth share the first. Where colliders ride strands, cloth has the second, which
  /// is posed once those have swung.
  std::array<ColliderSet, 2> collider_sets_;
  std::size_t cloth_set_;
  std::vector<Transform> swung_locals_;
  std::vector<Collider> posed_colliders_;  ///< Scratch.
  std::vector<Impulse> impulses_;
  std::vector<Collider> shown_;
  Timings timings_;
  Grabs grabs_;
};

}  // namespace flounce
