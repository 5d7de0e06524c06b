#include <algorithm>
#include <cmath>

#include "assets/clips/retarget.hpp"

namespace flounce {
namespace {

/// A step gets a key just before it too, so that it stays sudden.
template <typename Value>
void add_key_times(const Curve<Value>& curve, std::vector<float>& times) {
  for (const float time : curve.times) {
    times.push_back(time);
    if (curve.interpolation == Interpolation::step && time > curve.times.front()) {
      times.push_back(std::nextafter(time, curve.times.front()));
    }
  }
}

}  // namespace

std::vector<float> sample_times(const Clip& clip) {
  std::vector<float> keys{0.0F};
  for (const BoneTrack& track : clip.bones) {
    add_key_times(track.position, keys);
    add_key_times(track.rotation, keys);
  }
  for (const IkTrack& track : clip.ik) {
    add_key_times(track.on, keys);
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  // Curves bend between sparse keys, and so does the product of two straight ones.
  constexpr float longest_gap = 1.0F / 24.0F + 1e-4F;  // s.
  constexpr float most_pieces = 64.0F;
  std::vector<float> times{keys.front()};
  for (std::size_t key = 1; key < keys.size(); ++key) {
    const float gap = keys[key] - keys[key - 1];
    const auto pieces = static_cast<int>(std::min(std::ceil(gap / longest_gap), most_pieces));
    for (int piece = 1; piece < pieces; ++piece) {
      times.push_back(keys[key - 1] + gap * static_cast<float>(piece) / static_cast<float>(pieces));
    }
    times.push_back(keys[key]);
  }
  return times;
}

}  // namespace flounce
