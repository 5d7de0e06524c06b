#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flounce/character.hpp"
#include "flounce/input.hpp"

namespace flounce {

/// Takes a role's animation for a frame, with the root at the origin, and gives the pose, morphs
/// and root to play in its place. That root is measured from the role's own, at the role's scale.
using Puppeteer = std::function<FrameInput(const FrameInput& animation)>;

/// Plays a scene: it animates each character, moves the props and updates the physics.
/// A *role* is an entry of the scene's `characters`; each of its copies is a *character*.
/// Lengths are in metres and times in seconds. An index must be in range. Use a stage from one
/// thread at a time. It owns its scene and characters; references and spans that it gives last
/// until it is next changed.
class Stage {
 public:
  /// Takes what load_input gave, and makes frame 0: an update of 0 seconds at time 0, which places
  /// each rig and runs its warm-up. Characters update through `parallel_for`, if there is one.
  explicit Stage(LoadedScene scene, ParallelFor parallel_for = {});

  /// \name The clock
  /// \{
  /// Makes the next frame, at `time` in seconds. Give frame / fps, which does not drift as a sum
  /// does. While paused, or for a time that has passed, the clock and the motion hold.
  void advance_to(double time);
  /// Goes back to frame 0. Live parameters, and the changes below, stay.
  void reset();
  void set_paused(bool paused) { paused_ = paused; }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  /// The wall time that the last frame's physics took, without sampling clips; s.
  [[nodiscard]] double update_cost() const { return update_cost_; }
  /// \}

  /// \name Changes, which show in the next frame
  /// \{
  /// Plays a clip of the role's model from its start; null holds the rest pose. The rig does not
  /// feel the cut, nor the jump when a clip loops.
  void set_clip(Index role, std::shared_ptr<const Clip> clip);
  /// Has a role posed from outside, as by a tracker; an empty one gives it back to its clip. It is
  /// called once in each frame, on the caller's thread. The rig does not feel the cut.
  void set_puppeteer(Index role, Puppeteer puppeteer);
  /// Compiles another rig for the role's model; parts that keep their names keep their motion.
  /// Its hulls must hold their points, and for a role in outfits it holds their parts too, as
  /// Blueprint::rig does. On an error nothing changes.
  Diagnostics set_rig(Index role, const Rig& rig);
  /// Holds a role's root or a prop at a place; nothing gives it back to its motion.
  void set_root(Index role, const std::optional<WorldTransform>& root);
  void set_prop(Index prop, const std::optional<WorldTransform>& place);
  /// Particles whose entry is unchanged carry on. On an error nothing changes.
  Diagnostics set_environment(const Environment& environment);
  /// A role on a path keeps its place along it. If that place has moved, the role is carried there
  /// at once, and its rig does not feel the jump. On an error nothing changes.
  Diagnostics set_motion(Index role, const Motion& motion);
  /// \}

  /// \name The present frame
  /// \{
  [[nodiscard]] const LoadedScene& scene() const { return scene_; }
  [[nodiscard]] std::span<Character> characters() { return characters_; }
  [[nodiscard]] std::span<const Character> characters() const { return characters_; }
  [[nodiscard]] Index role_of(Index character) const { return instances_[character].role; }
  /// The animation, root and props that a character was given. The ground is the last prop. An
  /// accessory's root is in the world here.
  [[nodiscard]] const FrameInput& input(Index character) const { return inputs_[character]; }
  /// One for each entry of the environment's `particles`.
  [[nodiscard]] std::span<const ParticleSystem> particles() const { return particles_; }
  /// The path that a role follows, or null; valid until its motion is set.
  [[nodiscard]] const Route* route(Index role) const;
  /// \}

 private:
  /// How far a role or a prop has come along its path, if it has one.
  struct PathProgress {
    std::optional<Route> route;
    double since = 0.0;     ///< s.
    double progress = 0.0;  ///< At that time.

    explicit PathProgress(const Motion& motion);
    [[nodiscard]] MotionSample sample(const Motion& motion, double time) const;
    void take_over(const PathProgress& old, double time);
  };

  /// A role's animation, which its copies share.
  struct Playback {
    PathProgress path_progress;
    std::vector<Transform> rest_pose;
    std::vector<Transform> pose;
    std::vector<float> morph_weights;
    double clip_start = 0.0;  ///< s.
    Puppeteer puppeteer;
    std::optional<WorldTransform> puppeteer_root;  ///< As last given.
    std::optional<WorldTransform> held_root;
    MotionSample root;
    std::optional<Teleport> teleport;  ///< In this frame.
    bool cuts = false;                 ///< Its pose jumps in the coming frame.
    bool root_jumps = false;  ///< Its root has a new driver, and jumps in the coming frame.
    bool rescaled = false;    ///< The motion's scale changed in this frame.
  };

  struct Instance {
    Index role = 0;
    glm::dvec3 offset{0.0};  ///< From the role's root to this copy's, in world axes; m.
  };

  void add_copies(Index role, const SharedProps& props);
  void place_ground();
  void start();
  void animate(Index role, double from);
  void apply_puppeteer(Index role);
  void update(double from);
  void make_input(Index character);
  void read_accessory_root(Index character);

  LoadedScene scene_;
  ParallelFor parallel_for_;
  std::vector<Playback> playbacks_;
  std::vector<Instance> instances_;
  std::vector<Character> characters_;
  std::vector<FrameInput> inputs_;
  std::vector<WorldTransform> prop_places_;
  std::vector<std::optional<WorldTransform>> held_props_;
  std::vector<PathProgress> prop_progress_;
  std::vector<ParticleSystem> particles_;
  double time_ = 0.0;
  std::uint64_t frame_ = 0;
  double update_cost_ = 0.0;
  bool paused_ = false;
};

}  // namespace flounce
