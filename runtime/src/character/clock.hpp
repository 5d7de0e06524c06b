#pragma once

#include <functional>

#include "character/jump_detector.hpp"
#include "character/layers.hpp"

namespace flounce {

/// Turns a host's frames, of any length and with any jumps, into fixed steps of smooth motion.
///
/// The last step was at `stepped_`, a little before the last frame, `previous_`. An update steps
/// through blends of `previous_` and `current_`, and shows `current_` with bodies and tissue as
/// they were one step earlier, so that they trail by the same time at any frame rate.
class Clock {
 public:
  /// The blueprint must outlive it, or its next hand_over.
  explicit Clock(const BlueprintData& blueprint);

  /// How often it has started afresh and jumped, for its accessories to follow.
  struct Jumps {
    std::uint32_t starts = 0;
    std::uint32_t teleports = 0;
  };

  /// What the host has asked of the coming updates.
  struct Controls {
    bool reset = true;
    bool teleport = false;
    bool cut = false;
    bool paused = false;
    /// After a pause or a suspension, in which updates may have been skipped.
    bool resumes = false;
    bool props_replaced = false;
    double warm_up = 0.0;  ///< s.
    glm::vec3 scale{1.0F};
    std::vector<glm::vec3> bone_scales;
    glm::vec3 worn_scale{1.0F};  ///< Of the bone that an accessory rides.
    Jumps wearer_jumps;          ///< As last seen.

    [[nodiscard]] glm::vec3 whole_scale() const { return scale * worn_scale; }
  };

  /// What an accessory's update knows of its wearer.
  struct Wearer {
    std::span<const Place> bodies;       ///< The last props.
    std::span<const Place> rest_bodies;  ///< The same at rest; see leads_in_from_rest.
    float size = 0.0F;                   ///< In the world; m.
  };

  void update(Layers& layers, const FrameInput& input, const Wearer& wearer, double seconds);

  /// Refreshes the output.
  void show(Layers& layers);

  void transfer(Archive& archive);

  /// As for a layer, and the layers too, unless it is asleep.
  void prefetch(const Layers& layers) const;

  /// Gives new layers the motion of the old. Bones and morphs are matched by name.
  void hand_over(const Layers& from, Layers& to);

  /// The first `kept` stay where they are. Of those, the ones that are the same as before go on
  /// sweeping from there; any other appears at its next place.
  void set_prop_count(std::size_t kept, std::size_t count,
                      const std::function<bool(Index)>& is_same);
  /// Says what now has this index. If that is another than before, it appears at its next place.
  void identify_prop(Index prop, std::uint64_t id);
  /// The props' shapes or groups have changed.
  void forget_far_props() { free_of_far_props_ = {}; }

  [[nodiscard]] Controls& controls() { return controls_; }
  [[nodiscard]] const Controls& controls() const { return controls_; }
  [[nodiscard]] Counters& counters() { return counters_; }
  [[nodiscard]] const Counters& counters() const { return counters_; }
  /// Whether the coming update may, and so reads a wearer's bodies at rest.
  [[nodiscard]] bool leads_in_from_rest() const { return controls_.reset || needs_lead_in_; }
  [[nodiscard]] bool asleep() const { return asleep_; }
  [[nodiscard]] const Jumps& jumps() const { return jumps_; }
  [[nodiscard]] const InputSample& stepped() const { return stepped_; }
  [[nodiscard]] const InputSample& shown() const { return current_; }
  [[nodiscard]] std::span<const Transform> pose() const { return pose_; }

 private:
  /// A prop's last frame.
  struct PropCourse {
    glm::vec3 velocity{0.0F};  ///< In the world; m/s.
    std::uint32_t is_new = 1;
  };

  void start(Layers& layers, const Wearer& wearer);
  void find_moving_bones(const Layers& layers);
  void update_parameters(Layers& layers);
  [[nodiscard]] bool may_sleep(const Layers& layers) const;
  void sleep(const Layers& layers, double seconds);
  void run(Layers& layers, const Wearer& wearer, double seconds);
  void skip(Layers& layers, double fraction);
  void warm_up(Layers& layers);
  /// Goes toward the detail, and says whether any layer is then to be stepped.
  [[nodiscard]] bool follow_detail(Layers& layers, double seconds);
  void advance(Layers& layers, double seconds);
  void recentre(Layers& layers);
  /// Makes the current frame the previous one.
  void finish_frame(double seconds);

  /// \name Jumps
  /// \{
  [[nodiscard]] InputHistory history(const Layers& layers, const Wearer& wearer,
                                     double seconds) const;
  /// As announced, or else as detected.
  [[nodiscard]] Continuity find_continuity(const InputHistory& input, const Settings& settings);
  /// Moves the last frames to end on the current one, and the rig with them.
  void jump(Layers& layers, Continuity continuity);
  /// Then has the current frame reached in `seconds`, at the velocity from before the jump.
  void keep_velocity(Layers& layers, Continuity continuity, double seconds);
  /// Has the rig's anchors arrive at the velocity of this frame, which is `length` steps long.
  void match_velocities(Layers& layers, double length);
  /// \}

  /// \name Props
  /// \{
  /// The broad phase, for a frame of so many seconds. Infinity takes all.
  void find_near_props(Layers& layers, double seconds);
  void land_new_props(Layers& layers);
  void land_jumping_props(Layers& layers, double seconds);
  /// \}

  Controls controls_;
  Counters counters_;
  Jumps jumps_;
  InputSample stepped_;
  InputSample earlier_;
  InputSample previous_;
  InputSample current_;
  double interval_ = 0.0;  ///< From `earlier_` to `previous_`, or 0 if there was no such frame; s.
  JumpDetector detector_;
  double jumping_for_ = 0.0;       ///< In frames on end; s.
  bool has_new_velocity_ = false;  ///< Which the rig is to take on, unfelt.
  bool needs_lead_in_ = false;  ///< From rest: some parts have not met the colliders on this pose.
  std::vector<PropCourse> prop_courses_;
  std::vector<std::uint64_t> prop_ids_;
  /// No far prop reached into it when they last moved, so a rig that stays inside needs no search.
  Sphere free_of_far_props_;
  InputFaults faults_;
  /// Of those that a step reads, from `previous_` to `current_`.
  std::vector<Index> moving_bones_;
  double phase_ = 0.0;         ///< The fraction of a step from `stepped_` to `previous_`.
  float step_rate_ = 0.0F;     ///< That the phase is counted at; Hz.
  glm::vec3 travel_{0.0F};     ///< The root's last velocity in simulation space; m/s.
  bool is_returning_ = false;  ///< From suspension, in the next update.
  std::vector<Transform> pose_;
  glm::vec3 shown_scale_{1.0F};
  bool shows_previous_ = false;  ///< The output is for the input of `previous_`.
  bool asleep_ = false;
};

}  // namespace flounce
