#pragma once

#include <array>
#include <deque>

#include "assets/fbx/fbx_curve.hpp"
#include "assets/fbx/fbx_nodes.hpp"

namespace flounce {

/// An animation stack: layers of curves, each over those before it.
class FbxTake {
 public:
  /// What a curve node keys: up to three numbers.
  struct Channel {
    std::array<const FbxCurve*, 3> curves{};
    glm::dvec3 unkeyed{0.0};

    [[nodiscard]] glm::dvec3 at(float time) const;
  };

  enum class Blend : std::uint8_t { add, replace, mix };

  struct Layer {
    Blend blend = Blend::replace;
    Channel weight;                   ///< %.
    bool composes_rotations = false;  ///< Else each angle is blended as a number.
    bool multiplies_scales = false;
  };

  /// One property of an object, through all the layers.
  struct Property {
    glm::dvec3 rest{0.0};
    std::vector<std::pair<const Layer*, Channel>> layers;

    [[nodiscard]] bool is_keyed() const { return !layers.empty(); }
    [[nodiscard]] glm::dvec3 at(float time) const;
    [[nodiscard]] glm::dvec3 scaling_at(float time) const;
    [[nodiscard]] glm::dquat rotation_at(float time, const FbxNode& node) const;
  };

  FbxTake(FbxDocument& document, const FbxObject& stack);

  [[nodiscard]] float duration() const { return duration_; }
  [[nodiscard]] Property property(const FbxObject& object, std::string_view name,
                                  const glm::dvec3& rest);

  /// When to sample, so that straight lines between the samples follow all of these.
  [[nodiscard]] std::vector<float> sample_times(std::initializer_list<const Property*> properties);

 private:
  void find_span(const FbxObject& stack);
  Channel channel(const FbxObject& curve_node, const glm::dvec3& rest);

  FbxDocument& document_;
  double start_ = 0.0;  ///< In ticks.
  float duration_ = 0.0F;
  std::deque<Layer> layers_;
  std::map<const FbxObject*, std::size_t> layer_of_;  ///< By curve node.
  std::map<const FbxObject*, FbxCurve> curves_;
};

}  // namespace flounce
