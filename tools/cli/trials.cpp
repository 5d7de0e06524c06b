#include "trials.hpp"

#include <algorithm>

#include "cli_support/threads.hpp"

namespace flounce::cli {

Result<std::vector<LoadedScene>> load_trials(const TrialOptions& options) {
  Result<std::vector<LoadedScene>> result{std::vector<LoadedScene>()};
  InputOptions input = options.input_options;
  for (std::size_t index = 0; index < std::max<std::size_t>(options.clips.size(), 1); ++index) {
    input.clip = options.clips.empty() ? "" : options.clips[index];
    Result<LoadedScene> loaded = load_input(options.input, input);
    for (const Diagnostic& found : loaded.diagnostics) {
      if (std::ranges::count(result.diagnostics, found) == 0) {
        result.diagnostics.add(found);
      }
    }
    if (loaded) {
      result->push_back(std::move(*loaded));
    }
  }
  if (result.diagnostics.has_errors()) {
    result.value.reset();
  }
  return result;
}

Clips clips_of(std::span<const LoadedScene> scenes, Index role) {
  Clips clips;
  for (const LoadedScene& scene : scenes) {
    if (scene.roles[role].clip) {
      clips.push_back(scene.roles[role].clip);
    }
  }
  const Avatar& avatar = *scenes.front().roles[role].avatar;
  return clips.empty() ? trial_clips(*avatar.model_file, avatar.rig_file.rig) : clips;
}

ClippingOptions clipping_options(const LoadedScene& scene, int threads) {
  return {.solver = scene.solver,
          .ground = scene.scene.environment.ground,
          .parallel_for = make_parallel_for(thread_count(threads))};
}

}  // namespace flounce::cli
