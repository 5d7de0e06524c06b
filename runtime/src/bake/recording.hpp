#pragma once

#include <vector>

#include "bake/morph_basis.hpp"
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
  std::vector<Index> moved;    ///< The vertices that were ever shifted.
  std::vector<Shifts> frames;  ///< In the order of `moved`.
  float stretch = 0.0F;    ///< The most that skinning lengthened a shift, on its way to the world.
  float unreached = 0.0F;  ///< The most that a flattened bone kept cloth from its place; m.
};

/// Frames of one character, with tissue and cloth as shifts in bind space.
struct Recording {
  std::vector<RecordedFrame> frames;
  std::vector<SoftRecording> soft;
};

class Recorder {
 public:
  /// The character must outlive it.
  Recorder(const Character& character, std::vector<SoftGroup> groups);

  void record(const FrameInput& input);

  /// The memory that the last frame took; bytes.
  [[nodiscard]] std::size_t frame_size() const;

  /// Gives up the frames, all of one length.
  [[nodiscard]] Recording finish();

 private:
  void record_soft(std::size_t group, std::span<const glm::mat4> bones);

  const Character& character_;
  Recording recording_;
  std::vector<std::vector<Index>> slots_;  ///< For each group and vertex, its place in `moved`.
};

/// Fades the last `lead_in` frames into the first so many, which led up to the cycle and are then
/// dropped. The cycle so ends as it began, and as fast. The root is left to travel.
void close_loop(Recording& recording, std::size_t lead_in);

}  // namespace flounce
