#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flounce/character.hpp"
#include "flounce/model_file.hpp"

// Measures how hair and clothes cut the body, on the meshes that are drawn, in the library
// flounce::stage. The structs are plain values that own what they hold. The functions keep no
// argument, and may run on any threads at once. One build gives the same figures on any number of
// threads.
namespace flounce {

/// *Loose* triangles are over half moved by physics, and *body* triangles under 1%.
struct ClippingFigures {
  /// The length of the curves along which loose triangles cut body triangles, as a mean over
  /// frames, less what is near a cut in the model itself; m.
  double clipping = 0.0;
  double worst = 0.0;         ///< That of the worst frame; m.
  double worst_time = 0.0;    ///< In its clip; s.
  double fraction = 0.0;      ///< Of the frames, that have any.
  double swing = 0.0;         ///< Of loose vertices from where the animation alone has them; m.
  double drift = 0.0;         ///< The same, once the figure stands in its rest pose; m.
  double stretch = 0.0;       ///< The fraction of their length that loose edges gain or lose.
  std::vector<float> frames;  ///< The clipping of each; m. Empty in a sum of clips.
};

/// A strand, a cloth, or bodies that are joined together.
struct PartClipping {
  Part part;  ///< For bodies, the first.
  std::string name;
  std::size_t vertices = 0;  ///< Its loose ones.
  ClippingFigures figures;
};

struct ClipClipping {
  std::string name;
  double seconds = 0.0;
  ClippingFigures whole;
  std::vector<PartClipping> parts;  ///< In the same order for every clip.
};

struct ClippingReport {
  /// A clip's drift is measured after it, and so shows what stays tangled.
  std::vector<ClipClipping> clips;
  /// The means over all their frames. Its drift is that of a rig which has never moved.
  ClipClipping all;
};

/// Frames a second at which clips are played and measured.
inline constexpr double clipping_fps = 30.0;

struct ClippingOptions {
  Solver solver = Solver::bullet;
  std::optional<double> ground;  ///< The height of a floor; m.
  /// Another rig of the same model, which then decides the parts and which triangles are loose. Two
  /// rigs can be compared only on the same triangles.
  std::optional<Blueprint> reference;
  ParallelFor parallel_for;
};

/// Called on one thread at a time, with the fraction of the work that is done. False cancels the
/// work. It may be empty.
using Progress = std::function<bool(double fraction)>;

using Clips = std::vector<std::shared_ptr<const Clip>>;

/// What a rig is tried on where no clip is chosen: the built-in motions for a humanoid, and else
/// the model's own clips.
[[nodiscard]] Clips trial_clips(const ModelFile& file, const Rig& rig);

/// Plays each clip once, whole, at scale 1 in still air. Work that is cancelled gives no value.
[[nodiscard]] std::optional<ClippingReport> measure_clipping(const Blueprint& blueprint,
                                                             const Clips& clips,
                                                             const ClippingOptions& options = {},
                                                             const Progress& progress = {});

/// The ends of a line along which a loose triangle crosses one of the body's, in model space; m.
using Cut = std::array<glm::vec3, 2>;

/// Finds the clipping of the frame that is shown. For one thread at a time.
class ClippingGauge {
 public:
  /// What this rig swings is loose.
  explicit ClippingGauge(const Blueprint& blueprint);
  ClippingGauge(ClippingGauge&&) noexcept;
  ClippingGauge& operator=(ClippingGauge&&) noexcept;
  ClippingGauge(const ClippingGauge&) = delete;
  ClippingGauge& operator=(const ClippingGauge&) = delete;
  ~ClippingGauge();

  /// For a character of any rig on the same model; any other has none. Their lengths add up to its
  /// clipping. They last until the next call.
  [[nodiscard]] std::span<const Cut> measure(const Character& character);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
