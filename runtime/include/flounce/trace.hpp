#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "flounce/stage.hpp"

// A trace is JSON Lines: one line for each frame of a stage, in world space, in metres and seconds.
// Results are the caller's. A writer or a comparer reads its stage, so use the two from one thread
// at a time.
namespace flounce {

struct TraceContents {
  bool bones = true;
  bool bodies = false;
  bool joints = false;     ///< Soft joints, with their live values.
  bool vertices = false;   ///< Skinned, for each mesh that tissue or cloth moves.
  bool particles = false;  ///< The position of each, by its system's name.
};

/// Writes the frames of a stage, which must outlive it.
class TraceWriter {
 public:
  explicit TraceWriter(const Stage& stage);

  /// The present frame, with its newline.
  [[nodiscard]] std::string line(const TraceContents& contents) const;

 private:
  const Stage* stage_;
  std::vector<std::vector<std::string>> bone_keys_;  ///< For each role, as JSON strings.
};

/// How a run differed from an expected trace. Every difference is a distance: a rotation counts by
/// how far it moves a point 10 cm away, and a velocity by its travel in 1/60 s.
struct TraceComparison {
  std::uint64_t frames = 0;  ///< Expected frames that the run reached.
  std::uint64_t values = 0;  ///< Positions, rotations and velocities compared.
  double worst = 0.0;        ///< m.
  std::uint64_t worst_frame = 0;
  std::string worst_path;  ///< Such as `characters[0].bones.Hat2.position`.
  /// An error for a difference over the tolerance, a line that cannot be read, a part or a frame
  /// that the run lacks, or a trace that holds nothing to compare.
  Diagnostics diagnostics;
};

/// Compares a stage, which must outlive it, with a trace of some of its frames and parts.
class ExpectedTrace {
 public:
  /// Reads only as far as the first frame; the rest is read as the run reaches it.
  [[nodiscard]] static Result<ExpectedTrace> open(const std::filesystem::path& file,
                                                  const Stage& stage);

  ExpectedTrace(ExpectedTrace&&) noexcept;
  ExpectedTrace& operator=(ExpectedTrace&&) noexcept;
  ExpectedTrace(const ExpectedTrace&) = delete;
  ExpectedTrace& operator=(const ExpectedTrace&) = delete;
  ~ExpectedTrace();

  /// Call after each frame, frame 0 included.
  void compare();

  /// The verdict, once the run is over; `tolerance` is in metres.
  [[nodiscard]] TraceComparison result(double tolerance) const;

 private:
  class Impl;
  explicit ExpectedTrace(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
