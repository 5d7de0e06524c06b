#pragma once

#include <cstddef>
#include <functional>
#include <glm/vec3.hpp>
#include <vector>

namespace flounce {

/// What is added to one vertex, in bind space.
struct Shift {
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F};
};

/// An entry for each of some vertices.
using Shifts = std::vector<Shift>;

/// A few shapes whose weighted sums come close to many.
struct MorphBasis {
  std::vector<Shifts> targets;
  /// For each target, its weight in each frame. They run from 0 to 1, as some tools clamp them.
  std::vector<std::vector<float>> weights;
  float error = 0.0F;  ///< The greatest distance of any position from its frame's, once stretched.
};

/// Finds a basis for frames as they come. It holds one batch of them, and the basis so far.
class MorphBasisFit {
 public:
  /// Hears the fraction of a batch that is done, and may throw.
  using Report = std::function<void(double)>;

  explicit MorphBasisFit(float tolerance, std::size_t batch_bytes = std::size_t{128} << 20U)
      : tolerance_(tolerance), batch_bytes_(batch_bytes) {}

  /// A frame may be longer than the last; vertices that a frame lacks are still. `stretch` is the
  /// most that its errors will be lengthened by.
  void add(Shifts frame, float stretch, const Report& report);

  /// Of the basis so far; bytes.
  [[nodiscard]] std::size_t size() const;

  /// The error is within the tolerance, or is only rounding. Normals follow as well as they can.
  [[nodiscard]] MorphBasis finish(const Report& report) &&;

 private:
  void fit_batch(const Report& report);

  float tolerance_;
  std::size_t batch_bytes_;
  std::vector<Shifts> batch_;
  float stretch_ = 0.0F;  ///< Of the batch.
  std::size_t frames_fitted_ = 0;
  MorphBasis basis_;
};

}  // namespace flounce
