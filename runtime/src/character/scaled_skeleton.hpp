#pragma once

#include <span>
#include <vector>

#include "base/archive.hpp"
#include "compile/blueprint_data.hpp"
#include "layer/layer_input.hpp"

namespace flounce {

/// The rest pose under the scales and the lengths of limbs that a character has now, whether the
/// host set them or the animation carries them. The layers take their sizes from it.
class ScaledSkeleton {
 public:
  explicit ScaledSkeleton(const BlueprintData& blueprint);

  /// Whether any scale or limb differs from the last one taken, by more than a clip's noise.
  [[nodiscard]] bool differs(std::span<const Transform> locals, const glm::vec3& stretch) const;

  /// Whether a bone that was scaled to nothing, when last taken, is so no longer.
  [[nodiscard]] bool reveals(std::span<const Transform> locals) const;

  void take(std::span<const Transform> locals, const glm::vec3& stretch);
  void transfer(Archive& archive);

  /// It lies in the thread's scratch memory, so it is valid until that is next used.
  [[nodiscard]] ScaledRest rest(const glm::vec3& home_scale) const;

 private:
  const BlueprintData& blueprint_;
  std::vector<glm::vec3> scales_;
  std::vector<glm::vec3> positions_;  ///< As at rest, but for the blueprint's limb bones.
  glm::vec3 stretch_{1.0F};
};

/// Whether a limb that kept its length over two frames has another in the third. That is a slider
/// being set, which a rig should not feel, where a limb that goes on stretching is motion.
[[nodiscard]] bool resizes_a_limb(const BlueprintData& blueprint,
                                  std::span<const Transform> earlier,
                                  std::span<const Transform> previous,
                                  std::span<const Transform> current);

}  // namespace flounce
