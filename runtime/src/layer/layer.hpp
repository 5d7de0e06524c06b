#pragma once

#include <span>
#include <vector>

#include "base/archive.hpp"
#include "base/bounding_box.hpp"
#include "flounce/readings.hpp"
#include "layer/layer_input.hpp"
#include "layer/radial_impulse.hpp"
#include "layer/rig_values.hpp"

namespace flounce {

/// For each bone and each of a layer's parts, its namesake in another character, or no_index.
struct Namesakes {
  std::span<const Index> bones;
  std::span<const Index> parts;
};

/// Where an input held numbers that no animation has.
struct InputFaults {
  bool any = false;
  bool root = false;
  std::vector<std::uint8_t> bones;  ///< Set for a bad bone and for all below it.

  [[nodiscard]] bool reach(Index bone) const {
    return root || (bone != no_index && bones[bone] != 0);
  }
};

/// The contract of one kind of simulation: bodies, strands, tissue or cloth. A layer holds one
/// character's parts of that kind, and knows no other layer.
///
/// derive_parameters leaves a layer off its pose, and reset or teleport puts it back on one. Only
/// then may it step or be shown, which Layers asserts. Nothing allocates but the constructor,
/// set_collider_count, the first derive_parameters and read_contacts.
class Layer {
 public:
  explicit Layer(PartKind kind) : kind_(kind) {}
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  virtual ~Layer() = default;

  [[nodiscard]] PartKind kind() const { return kind_; }

  /// Bodies and props together.
  virtual void set_collider_count(std::size_t count) = 0;

  /// Takes live values, bone scales and the step rate in Hz, and keeps the motion.
  virtual void derive_parameters(const RigValues& values, const ScaledRest& rest,
                                 float step_rate) = 0;

  /// \name Placing, which no part feels as motion
  /// \{

  /// Puts every part at rest on the animation.
  virtual void reset(const LayerInput& input) = 0;

  /// Resets the parts that bad input has reached, and leaves the others running.
  virtual void recover(const InputFaults& faults, const LayerInput& input, Counters& counters) = 0;

  /// The pose has jumped or been scaled: moves the parts along with it.
  virtual void teleport(const LayerInput& input) = 0;

  /// Has the animation come from `earlier` in the last step. Each part keeps its velocity relative
  /// to what it hangs from.
  virtual void match_velocities(const LayerInput& earlier) = 0;

  /// Simulation space has a new origin: adds `shift` to every position.
  virtual void shift_origin(const glm::vec3& shift) = 0;

  /// Takes the motion of its parts' namesakes in a layer of the same kind. A teleport follows.
  virtual void adopt(const Layer& other, const Namesakes& namesakes, const LayerInput& input) = 0;

  /// \}
  /// \name Stepping. A part that diverges is reset, and counted
  /// \{

  /// Advances one fixed step, to the time of `input`.
  virtual void step(const LayerInput& input, Counters& counters) = 0;

  /// A step of a lead-in: the parts go along with the pose, yield only to their constraints and to
  /// colliders, and keep their velocities.
  virtual void step_quasi_static(const LayerInput& input, Counters& counters) = 0;

  /// Whether no point moved further in the last step; m.
  [[nodiscard]] virtual bool moved_within(float reach) const = 0;

  /// Grows a box to hold all that may hit a prop, and where its own speed takes it in `seconds`.
  virtual void add_bounds(float seconds, BoundingBox& box) const = 0;

  /// \}
  /// \name Output, a fraction `t` of a step after the last, with a weight for each part
  /// It changes nothing that a step reads. A layer writes bones or vertices.
  /// \{

  /// `locals` holds the animation, and takes the physics.
  virtual void write_bones(const LayerInput& /*input*/, float /*t*/,
                           std::span<const float> /*weights*/, std::span<Transform> /*locals*/) {}
  virtual void write_vertices(const LayerInput& /*input*/, float /*t*/,
                              std::span<const float> /*weights*/) {}

  /// Appends a part's contacts in the last step.
  virtual void read_contacts(Index part, std::span<const MovingShape> shapes,
                             std::vector<ContactReport>& contacts) const = 0;

  /// \}

  /// \name Grabs. A step pulls each of the input's toward its target
  /// \{

  /// Where a hand at `point` takes hold. `shown` are the colliders as the host last saw them.
  [[nodiscard]] virtual Hold find_hold(Index part, const glm::vec3& point,
                                       std::span<const Collider> shown) const = 0;
  /// Whether the part has that point, which a snapshot may not be trusted for.
  [[nodiscard]] virtual bool can_hold(Index part, const Hold& hold) const = 0;
  /// After the last step.
  [[nodiscard]] virtual glm::vec3 held_point(const Grab& grab) const = 0;

  /// \}

  virtual void kick(Index part, const RadialImpulse& impulse) = 0;

  /// Starts to load what a step reads, for a character that has left the cache.
  virtual void prefetch() const {}

  /// Lists its state for a snapshot.
  virtual void transfer(Archive& archive) = 0;

 protected:
  void count_recovery(Index part, Counters& counters) const {
    ++counters.recoveries;
    counters.last_recovered = {kind_, part};
  }

 private:
  PartKind kind_;
};

}  // namespace flounce
