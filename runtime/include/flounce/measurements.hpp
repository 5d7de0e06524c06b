#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flounce/stage.hpp"

// What a run did. All but Meter are plain values, which any threads may read while none writes.
namespace flounce {

/// What a dynamic body, a strand, a tissue or a cloth did.
struct PartMeasurements {
  std::string name;
  PartKind kind = PartKind::body;
  /// The furthest that physics took it from where the animation alone would put it; m.
  double travel = 0.0;
  std::uint64_t contact_frames = 0;  ///< Frames in which it touched something.
  double deepest_contact = 0.0;      ///< m.
};

/// What one of a scene's characters did: the most among its copies, and the sum of their counts.
struct RoleMeasurements {
  std::vector<PartMeasurements> parts;
  /// The solver's error at constraints that lock translation; m.
  double mean_joint_gap = 0.0;
  double worst_joint_gap = 0.0;
  std::string worst_joint;  ///< Empty if no constraint locks translation.
  std::uint64_t steps = 0;
  std::uint64_t capped_updates = 0;
  std::uint64_t teleports = 0;
  std::uint64_t recoveries = 0;
  std::string last_recovered;
};

struct Measurements {
  std::uint64_t frames = 0;        ///< After frame 0.
  double mean_update_cost = 0.0;   ///< Wall time for all characters in one frame; s.
  double worst_update_cost = 0.0;  ///< The same, in the slowest frame; s.
  std::vector<RoleMeasurements> roles;
};

/// Gathers measurements from a stage, which must outlive it. Make a new one after a change of rig.
/// It reads the stage, so use the two from one thread at a time.
class Meter {
 public:
  /// Takes the present frame as the start.
  explicit Meter(const Stage& stage);

  /// Call after each later frame.
  void observe();

  [[nodiscard]] Measurements result() const;

 private:
  /// Totals for one role.
  struct Tally {
    std::vector<PartMeasurements> parts;  ///< Every body, strand, tissue and cloth, in that order.
    std::vector<std::uint64_t> last_contact_frames;
    std::vector<glm::vec3> centers;  ///< Of each body, in its bone's axes or else the model's.
    double gap_sum = 0.0;
    std::uint64_t gap_count = 0;
    double worst_gap = 0.0;
    Index worst_joint = no_index;
  };

  void pose_bones(Index character);
  void observe_travel(Index character, Tally& tally);
  void observe_contacts(const Character& character, Tally& tally);
  static void observe_gaps(const Character& character, Tally& tally);

  const Stage* stage_;
  std::vector<Tally> tallies_;
  std::uint64_t frames_ = 0;
  double cost_sum_ = 0.0;
  double worst_cost_ = 0.0;

  // Scratch memory, kept between frames.
  std::vector<Transform> animated_pose_;
  std::vector<glm::mat4> animated_;
  std::vector<glm::mat4> shown_;
  std::vector<StrandJointState> strand_joints_;
  std::vector<SoftJointState> joints_;
  std::vector<glm::vec3> cloth_targets_;
  std::vector<Contact> contacts_;
};

}  // namespace flounce
