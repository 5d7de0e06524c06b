#include "flounce/pose_track.hpp"

#include <algorithm>
#include <array>

#include "base/math.hpp"

namespace flounce {
namespace {

/// The weights that a Hermite curve between the middle two of four times gives each. Its slope at
/// either is that of the chord between its neighbours, which may repeat at the ends of a track.
std::array<double, 4> cubic_weights(const std::array<double, 4>& times, double time) {
  const double span = times[2] - times[1];
  if (span <= 0.0) {
    return {0.0, 1.0, 0.0, 0.0};
  }
  const double t = std::clamp((time - times[1]) / span, 0.0, 1.0);
  const double eased = t * t * (3.0 - 2.0 * t);
  const double leaving = t * (1.0 - t) * (1.0 - t) * span / (times[2] - times[0]);
  const double arriving = -t * t * (1.0 - t) * span / (times[3] - times[1]);
  return {-leaving, 1.0 - eased - arriving, eased + leaving, arriving};
}

/// Adds to the second value the others' differences from it, so that what holds still is exact.
template <typename Scalar, typename Get>
auto weighted_sum(const std::array<double, 4>& weights, const Get& get) {
  auto sum = get(1);
  for (const std::size_t other : {0, 2, 3}) {
    sum += (get(other) - get(1)) * static_cast<Scalar>(weights[other]);
  }
  return sum;
}

template <typename Get>
glm::quat weighted_rotation(const std::array<double, 4>& weights, const Get& get) {
  const glm::quat sum = weighted_sum<float>(weights, [&](std::size_t i) {
    return get(i) * std::copysign(1.0F, glm::dot(get(i), get(1)));
  });
  return sum == get(1) ? sum : glm::normalize(sum);
}

}  // namespace

PoseTrack::PoseTrack(double delay) : delay_(delay > 0.0 ? delay : 0.0) {}

void PoseTrack::add(double time, const FrameInput& input) {
  if (!std::isfinite(time) || (count_ > 0 && time <= samples_[count_ - 1].time)) {
    return;
  }
  if (count_ > 0 && (samples_[0].pose.size() != input.pose.size() ||
                     samples_[0].morph_weights.size() != input.morph_weights.size() ||
                     samples_[0].places.size() != input.props.size() + 1)) {
    clear();
  }
  // The curve needs two poses from before the time that is playing, and one more is spare.
  while (count_ > 3 && samples_[3].time < time - delay_) {
    std::rotate(samples_.begin(), samples_.begin() + 1, samples_.end());
    --count_;
  }
  samples_.resize(std::max(samples_.size(), ++count_));
  Sample& sample = samples_[count_ - 1];
  sample.time = time;
  sample.pose.assign(input.pose.begin(), input.pose.end());
  sample.morph_weights.assign(input.morph_weights.begin(), input.morph_weights.end());
  sample.places.assign(1, input.root);
  sample.places.insert(sample.places.end(), input.props.begin(), input.props.end());
  sample.wind = input.wind;
}

FrameInput PoseTrack::at(double time) {
  if (count_ == 0) {
    return {};
  }
  const std::span samples = std::span(samples_).first(count_);
  const auto later = std::ranges::upper_bound(samples, time - delay_, {}, &Sample::time);
  std::array<const Sample*, 4> near{};
  std::array<double, 4> times{};
  for (std::ptrdiff_t i = 0; i < 4; ++i) {
    near[i] = &samples[std::clamp(later - samples.begin() + i - 2, {}, std::ssize(samples) - 1)];
    times[i] = near[i]->time;
  }
  const std::array weights = cubic_weights(times, time - delay_);

  blended_ = *near[1];  // Scales and wind step from one pose to the next.
  for (std::size_t bone = 0; bone < blended_.pose.size(); ++bone) {
    blended_.pose[bone].position =
        weighted_sum<float>(weights, [&](std::size_t i) { return near[i]->pose[bone].position; });
    blended_.pose[bone].rotation =
        weighted_rotation(weights, [&](std::size_t i) { return near[i]->pose[bone].rotation; });
  }
  for (std::size_t morph = 0; morph < blended_.morph_weights.size(); ++morph) {
    // A weight must not overshoot: an eyelid would go through its cheek.
    const auto [low, high] =
        std::minmax(near[1]->morph_weights[morph], near[2]->morph_weights[morph]);
    blended_.morph_weights[morph] = std::clamp(
        weighted_sum<float>(weights, [&](std::size_t i) { return near[i]->morph_weights[morph]; }),
        low, high);
  }
  for (std::size_t place = 0; place < blended_.places.size(); ++place) {
    blended_.places[place] = {
        weighted_sum<double>(weights,
                             [&](std::size_t i) { return near[i]->places[place].position; }),
        weighted_rotation(weights, [&](std::size_t i) { return near[i]->places[place].rotation; })};
  }
  return {blended_.pose, blended_.morph_weights, blended_.places[0],
          std::span(blended_.places).subspan(1), blended_.wind};
}

}  // namespace flounce
