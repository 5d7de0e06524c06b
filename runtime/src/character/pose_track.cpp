#include "flounce/pose_track.hpp"

#include <algorithm>

#include "base/signal_track.hpp"

namespace flounce {

struct PoseTrack::Impl {
  SignalTrack track;

  // One input as signals: the root, the wind, and then the bones, the morphs and the props.
  std::vector<Signal> signals{};
  std::vector<glm::dvec4> values{};
  std::size_t bone_count = 0;
  std::size_t morph_count = 0;
  std::size_t prop_count = 0;

  std::vector<Transform> pose{};
  std::vector<float> morph_weights{};
  std::vector<WorldTransform> props{};

  void write(Signal signal, const glm::dvec4& value) {
    signals.push_back(signal);
    values.push_back(value);
  }

  void write(const FrameInput& input) {
    signals.clear();
    values.clear();
    write(Signal::root_position, to_signal(input.root.position));
    write(Signal::root_rotation, to_signal(input.root.rotation));
    write(Signal::held, to_signal(input.wind));
    for (const Transform& bone : input.pose) {
      write(Signal::position, to_signal(bone.position));
      write(Signal::rotation, to_signal(bone.rotation));
      write(Signal::held, to_signal(bone.scale));
    }
    for (const float weight : input.morph_weights) {
      write(Signal::weight, {weight, 0.0, 0.0, 0.0});
    }
    for (const WorldTransform& prop : input.props) {
      write(Signal::position, to_signal(prop.position));
      write(Signal::rotation, to_signal(prop.rotation));
    }
  }

  FrameInput read(std::span<const glm::dvec4> shown) {
    pose.resize(bone_count);
    morph_weights.resize(morph_count);
    props.resize(prop_count);
    auto next = shown.begin();
    const WorldTransform root{*next++, rotation_of(*next++)};
    const glm::vec3 wind = *next++;
    for (Transform& bone : pose) {
      bone = {*next++, rotation_of(*next++), *next++};
    }
    for (float& weight : morph_weights) {
      weight = static_cast<float>((next++)->x);
    }
    for (WorldTransform& prop : props) {
      prop = {*next++, rotation_of(*next++)};
    }
    return {pose, morph_weights, root, props, wind};
  }
};

PoseTrack::PoseTrack(double delay) : impl_(std::make_unique<Impl>(Impl{SignalTrack(delay, 16)})) {}
PoseTrack::PoseTrack(const PoseTrack& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
PoseTrack& PoseTrack::operator=(const PoseTrack& other) { return *this = PoseTrack(other); }
PoseTrack::PoseTrack(PoseTrack&&) noexcept = default;
PoseTrack& PoseTrack::operator=(PoseTrack&&) noexcept = default;
PoseTrack::~PoseTrack() = default;

void PoseTrack::add(double time, const FrameInput& input) {
  Impl& self = *impl_;
  if (self.track.drops_as_late(time)) {
    return;
  }
  self.write(input);
  if (!std::ranges::equal(self.signals, self.track.signals())) {
    self.track.set_signals(self.signals);
    self.bone_count = input.pose.size();
    self.morph_count = input.morph_weights.size();
    self.prop_count = input.props.size();
  }
  self.track.add(time, self.values);
}

void PoseTrack::clear() { impl_->track.clear(); }

FrameInput PoseTrack::at(double time) {
  const std::span shown = impl_->track.at(time);
  return shown.empty() ? FrameInput() : impl_->read(shown);
}

void PoseTrack::set_smoothing(float smoothing) { impl_->track.set_smoothing(smoothing); }

TrackingCounters PoseTrack::counters() const { return impl_->track.counters(); }

}  // namespace flounce
