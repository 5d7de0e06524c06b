#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "flounce/index.hpp"
#include "flounce/transform.hpp"

namespace flounce {

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// One value over time. With no keys it leaves the value alone.
template <typename Value>
struct Curve {
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Rising; s.
  /// One for each time; for a cubic curve three: in-tangent, value, out-tangent.
  std::vector<Value> values;
};

struct BoneTrack {
  Index bone = 0;
  Curve<glm::vec3> position;
  Curve<glm::quat> rotation;
  Curve<glm::vec3> scale;
};

struct MorphTrack {
  Index morph = 0;
  Curve<float> weight;
};

/// An animation of one model.
struct Clip {
  std::string name;
  double duration = 0.0;  ///< s.
  std::vector<BoneTrack> bones;
  std::vector<MorphTrack> morphs;
};

/// Writes what the clip animates at `seconds`, holding the ends, and leaves the rest alone.
void sample_clip(const Clip& clip, double seconds, std::span<Transform> pose,
                 std::span<float> morph_weights = {});

}  // namespace flounce
