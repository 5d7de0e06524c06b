#include <algorithm>

#include "flounce/input.hpp"

namespace flounce {

bool has_own_duration(const LoadedScene& scene) {
  // A program may have set one since loading.
  return scene.duration_source == DurationSource::given || scene.scene.duration != Scene().duration;
}

double play_duration(const LoadedScene& scene) {
  double seconds = scene.scene.duration;
  for (const Role& role : scene.roles) {
    if (role.clip && !has_own_duration(scene)) {
      seconds = std::max(seconds, role.clip->duration);
    }
  }
  return seconds;
}

}  // namespace flounce
