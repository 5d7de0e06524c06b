#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "character/input_sample.hpp"
#include "compile/kinematic_skeleton.hpp"

namespace flounce {

/// The host's last three frames.
struct InputHistory {
  const InputSample& earlier;
  const InputSample& previous;
  const InputSample& current;
  double interval = 0.0;  ///< From `earlier` to `previous`, or 0 if there was no such frame; s.
  double seconds = 0.0;   ///< From `previous` to `current`.
  std::span<const Index> moving_bones;  ///< Those that differ between the last two.
  double scale = 1.0;                   ///< The character's.
  float wearer_size = 0.0F;             ///< Of what an accessory rides; m at that scale.
};

/// How far off its course a thing may land in one frame.
struct JumpLimits {
  float distance = 0.0F;  ///< m.
  float angle = 0.0F;     ///< rad.
};

/// No avatar departs from its course by a jump's distance in this time; s.
inline constexpr double jump_time = 0.05;

/// For a bone, in the model.
[[nodiscard]] JumpLimits pose_jump_limits(const Settings& settings, float model_size);

enum class Continuity : std::uint8_t {
  smooth,
  new_velocity,  ///< The motion after a jump does not join the motion before it.
  pose_jumps,
  root_jumps,
};

/// Tells a discontinuity in the input from motion, by dead reckoning. Any speed is motion if it is
/// kept, and so is a stop or a bounce. A jump lands far from where the last velocity led.
class JumpDetector {
 public:
  explicit JumpDetector(const KinematicSkeleton& skeleton);

  /// Call once for each frame in which time passes and the host has announced no jump.
  [[nodiscard]] Continuity judge(const InputHistory& input, const Settings& settings);

  /// Likewise, but it goes by this frame alone, and remembers nothing.
  [[nodiscard]] bool sees_jump(const InputHistory& input, const Settings& settings) const;

  /// Whether the jump just judged began in that frame. One may be blended over several.
  [[nodiscard]] bool has_just_begun() const { return since_jump_ == 0.0F; }

  void announce_jump();
  void forget();
  void transfer(Archive& archive);

 private:
  /// The velocities that a jump would have had, were it motion.
  struct Jump {
    Index bone = no_index;     ///< The first that jumped, or no_index for the root.
    glm::vec3 velocity{0.0F};  ///< m/s at scale 1.
    glm::vec3 spin{0.0F};      ///< rad/s.

    [[nodiscard]] bool repeats(const Jump& last) const;
  };

  [[nodiscard]] std::optional<Jump> find_jump(const InputHistory& input, const Settings& settings,
                                              float leeway) const;
  [[nodiscard]] JumpLimits root_limits(const InputHistory& input, const Settings& settings) const;
  [[nodiscard]] bool has_new_velocity(const InputHistory& input, const Settings& settings) const;

  const KinematicSkeleton* skeleton_;
  float since_jump_;           ///< From the end of its first frame; s.
  bool is_unsettled_ = false;  ///< The last frame was not smooth.
  Jump last_jump_;             ///< Of the last frame; with no velocity if it had none.
};

}  // namespace flounce
