#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "cli_support/console.hpp"
#include "flounce/stress.hpp"
#include "json_output.hpp"
#include "progress_bar.hpp"
#include "trials.hpp"

namespace flounce::cli {
namespace {

Diagnostics stress_with_progress(std::span<const LoadedScene> scenes, int threads) {
  LoadedScene all = scenes.front();
  for (const LoadedScene& scene : scenes.subspan(1)) {
    all.roles.insert(all.roles.end(), scene.roles.begin(), scene.roles.end());
  }
  // Each load made its own copy of the avatars, whose faults would be told once for each.
  for (std::size_t role = 0; role < all.roles.size(); ++role) {
    all.roles[role].avatar = scenes.front().roles[role % scenes.front().roles.size()].avatar;
  }
  ProgressBar bar(true);
  return stress_scene(all, bar.callback(), clipping_options(all, threads).parallel_for)
      .value_or(Diagnostics());
}

/// The avatar under another rig. It keeps its units and its outfits, so that the meshes are the
/// same.
Result<Avatar> load_reference(const Avatar& avatar, const std::filesystem::path& rig) {
  const Result<LoadedScene> loaded = load_input(
      avatar.model_path, {.rig = rig, .model_scale = avatar.model_file->metres_per_unit});
  if (!loaded) {
    return {std::nullopt, loaded.diagnostics};
  }
  const Avatar& bare = *loaded->roles.front().avatar;
  return avatar.undressed ? dress(bare, avatar.outfits) : Result<Avatar>{bare};
}

/// Measures each rig and clip of the input once.
std::vector<RigClipping> measure_rigs(std::span<const LoadedScene> scenes,
                                      const CheckOptions& options, Diagnostics& diagnostics) {
  std::vector<RigClipping> measured;
  std::set<std::pair<const Avatar*, const Clip*>> seen;
  for (Index index = 0; index < scenes.front().roles.size(); ++index) {
    const Role& role = scenes.front().roles[index];
    if (!seen.emplace(role.avatar.get(), role.clip.get()).second) {
      continue;
    }
    const Clips clips = clips_of(scenes, index);
    if (clips.empty()) {
      diagnostics.add({.file = role.avatar->model_path.string(),
                       .message = "there is nothing to measure clipping in: the model is no "
                                  "humanoid and has no clips, so give one with --clip"});
      continue;
    }
    ClippingOptions clipping = clipping_options(scenes.front(), options.threads);
    if (!options.reference.empty()) {
      const Result<Avatar> reference = load_reference(*role.avatar, options.reference);
      if (!reference) {
        diagnostics.append(reference.diagnostics);
        continue;
      }
      clipping.reference = reference->blueprint;
    }
    ProgressBar bar(true);
    if (auto report = measure_clipping(role.avatar->blueprint, clips, clipping, bar.callback())) {
      measured.push_back({role.avatar.get(), std::move(*report)});
    }
  }
  return measured;
}

}  // namespace

ExitStatus check(const CheckOptions& options) {
  Result<std::vector<LoadedScene>> loaded = load_trials(options);
  Diagnostics& diagnostics = loaded.diagnostics;
  if (options.stress && loaded) {
    diagnostics.append(stress_with_progress(*loaded, options.threads));
  }
  std::vector<RigClipping> clipping;
  if (options.clipping && loaded) {
    clipping = measure_rigs(*loaded, options, diagnostics);
  }
  const bool passed = print_diagnostics(diagnostics);
  if (options.json) {
    std::cout << check_json(diagnostics, clipping);
  } else {
    for (const RigClipping& rig : clipping) {
      print_clipping(rig, std::cout);
      std::cout << '\n';
    }
    const auto errors = static_cast<std::size_t>(
        std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity));
    std::cout << printable(options.input.string()) << ": "
              << (diagnostics.empty()
                      ? "ok"
                      : fmt::format("{}, {}", counted(errors, "error"),
                                    counted(diagnostics.size() - errors, "warning")))
              << '\n';
  }
  return passed ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace flounce::cli
