#include "session/clipping_scan.hpp"

#include "session/playback.hpp"

namespace flounce::editor {

ClippingScan::ClippingScan(LoadedScene scene)
    : work_(std::async(std::launch::async, &ClippingScan::run, this, std::move(scene))) {}

std::vector<float> ClippingScan::samples() const {
  const std::scoped_lock lock(mutex_);
  return samples_;
}

bool ClippingScan::is_done() const {
  return work_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void ClippingScan::run(LoadedScene scene) {
  scene.scene.environment.particles.clear();
  Playback playback(std::move(scene));
  const Character& character = playback.stage().characters().front();
  ClippingGauge gauge(character.blueprint());
  for (int sample = 0; is_wanted_ && sample / clipping_fps < playback.period(); ++sample) {
    playback.seek(sample / clipping_fps);
    const float clipping = length_of(gauge.measure(character));
    const std::scoped_lock lock(mutex_);
    samples_.push_back(clipping);
  }
}

float length_of(std::span<const Cut> cuts) {
  float length = 0.0F;
  for (const auto& [from, to] : cuts) {
    length += glm::distance(from, to);
  }
  return length;
}

}  // namespace flounce::editor
