#pragma once

#include <vector>

#include "bake/loop_closer.hpp"
#include "bake/morph_basis.hpp"
#include "bake/schedule.hpp"
#include "bake/soft_meshes.hpp"
#include "flounce/character.hpp"

namespace flounce {

/// A character in one frame, without its soft meshes.
struct RecordedFrame {
  WorldTransform root;
  glm::vec3 scale{1.0F};
  std::vector<Transform> pose;
  std::vector<float> morph_weights;
};

/// How one group of soft meshes moved. Its vertices are counted on through its meshes.
struct SoftRecording {
  SoftGroup meshes;
  MorphBasisFit fit;           ///< Of shifts in the order of `moved`.
  std::vector<Index> moved{};  ///< The vertices that were ever shifted.
  float unreached = 0.0F;      ///< The most that a flattened bone kept cloth from its place; m.
};

/// Frames of one character, with tissue and cloth as shifts in bind space.
struct Recording {
  std::vector<RecordedFrame> frames;
  std::vector<SoftRecording> soft;
};

/// Takes a schedule's lead-in and frames. It closes a loop, but leaves the root to travel.
class Recorder {
 public:
  /// The character must outlive it. `tolerance` is for soft vertices; m.
  Recorder(const Character& character, std::vector<SoftGroup> groups, const Schedule& schedule,
           float tolerance);

  void record(const FrameInput& input, const MorphBasisFit::Report& report);

  /// The memory that each frame takes, and that all the morph targets take so far; bytes.
  [[nodiscard]] std::size_t frame_size() const;
  [[nodiscard]] std::size_t targets_size() const;

  [[nodiscard]] Recording finish() && { return std::move(recording_); }

 private:
  struct SoftFrame {
    Shifts shifts;
    float stretch = 0.0F;  ///< The most that skinning lengthens a shift, on its way to the world.
  };

  [[nodiscard]] SoftFrame soft_frame(std::size_t group, const RecordedFrame& frame,
                                     std::span<const glm::mat4> bones);

  const Character& character_;
  Recording recording_;
  std::vector<std::vector<Index>> slots_;  ///< For each group and vertex, its place in `moved`.
  LoopCloser<RecordedFrame> loop_;
  std::vector<LoopCloser<SoftFrame>> soft_loops_;
};

}  // namespace flounce
