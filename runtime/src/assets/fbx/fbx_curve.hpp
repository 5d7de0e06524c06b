#pragma once

#include "assets/fbx/fbx_document.hpp"

namespace flounce {

/// One number over time.
class FbxCurve {
 public:
  /// Its times are in seconds from `start`, which is in ticks.
  FbxCurve(const FbxDocument& document, const FbxRecord& record, double start);

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  [[nodiscard]] double at(float time) const;

  /// Those of its keys, and for a step the instant on its other side too.
  void add_times(std::vector<float>& times) const;

 private:
  /// A Bézier handle. Its weight is its reach, as a fraction of the time between two keys.
  struct Tangent {
    double slope = 0.0;  ///< 1/s.
    double weight = 1.0 / 3.0;
  };

  struct Key {
    float time = 0.0F;
    double value = 0.0;
    std::uint32_t flags = 0;  ///< Of the way to the next key.
    Tangent in{};
    Tangent out{};
  };

  void set_automatic_slope(std::size_t index);
  [[nodiscard]] double within(float time) const;
  [[nodiscard]] double beyond(float time) const;

  std::vector<Key> keys_;
  char before_;  ///< How it goes on outside its keys, by FBX's letter.
  char after_;
};

}  // namespace flounce
