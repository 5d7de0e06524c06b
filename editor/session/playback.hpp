#pragma once

#include "flounce/stage.hpp"

namespace flounce::editor {

struct Transport {
  bool playing = true;
  double speed = 1.0;  ///< Below 1 is slow motion.
  bool physics = true;
};

/// A stage under a transport's controls. The first character is the one being edited.
class Playback {
 public:
  /// Adds one prop to the scene: the ball that pokes.
  explicit Playback(LoadedScene scene, const Transport& transport = {});

  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] const Stage& stage() const { return stage_; }
  /// The scene as it now runs, without the ball.
  [[nodiscard]] LoadedScene scene() const;

  /// Makes the next frame, this much real time on. A paused one still shows edits.
  void advance(double seconds);
  void set_playing(bool playing) { transport_.playing = playing; }
  [[nodiscard]] bool playing() const { return transport_.playing; }
  /// Pauses, and goes on by one step of the rig.
  void step();
  void restart();
  [[nodiscard]] const Transport& transport() const { return transport_; }
  void set_speed(double speed) { transport_.speed = speed; }
  void set_physics(bool on);

  /// Null holds the rest pose.
  void set_clip(std::shared_ptr<const Clip> clip);
  /// How long until the motion repeats; s.
  [[nodiscard]] double period() const;
  [[nodiscard]] double time_in_period() const;
  /// Simulates up to a time within the period, so that what shows is what playing would give.
  /// Of a long way, only the last ten seconds are.
  void seek(double time);
  /// Likewise from the start, however long that takes.
  void replay_to(double time);

  [[nodiscard]] double poke_radius() const {
    return stage_.scene().scene.props.back().shape.radius;
  }
  /// Sends the ball gliding toward `target`; it appears at `entry` if it is not out yet.
  void poke(const glm::dvec3& entry, const glm::dvec3& target);
  void stop_poking();

 private:
  void run(double seconds);
  /// Whether a motion runs out, so that the scene must start again to go on moving.
  [[nodiscard]] bool has_an_end() const;
  [[nodiscard]] Index poke_prop() const;

  Stage stage_;
  Transport transport_;
  std::optional<glm::dvec3> ball_;
  glm::dvec3 ball_target_{0.0};
};

}  // namespace flounce::editor
