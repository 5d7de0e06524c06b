#include "flounce/clipping.hpp"

#include "clipping/summary.hpp"

namespace flounce {

Clips trial_clips(const ModelFile& file, const Rig& rig) {
  Clips clips;
  for (const std::string& name : builtin_clip_names()) {
    Result<std::vector<Clip>> made = load_clips(name, file, {.humanoid = rig.humanoid});
    if (!made) {
      break;
    }
    clips.push_back(std::make_shared<const Clip>(std::move(made->front())));
  }
  if (clips.empty()) {
    for (const Clip& own : file.clips) {
      clips.push_back(std::make_shared<const Clip>(own));
    }
  }
  return clips;
}

std::optional<ClippingReport> measure_clipping(const Blueprint& blueprint, const Clips& clips,
                                               const ClippingOptions& options,
                                               const Progress& progress) {
  using namespace clipping;
  const Gauge gauge(options.reference.value_or(blueprint),
                    options.reference ? Gauge::Rigs::any : Gauge::Rigs::this_one);
  std::vector<Trial> trials(clips.size() + 1);  // The last only stands.
  std::size_t frames = trials.back().frame_count();
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    trials[clip].excerpts = {{clips[clip].get(), 0.0, clips[clip]->duration}};
    frames += trials[clip].frame_count();
  }
  FrameCounter counter(frames, progress);
  const std::vector<TrialReadings> readings =
      std::move(run_trials(gauge, {&blueprint, 1}, trials, options, counter).front());
  if (counter.is_cancelled()) {
    return std::nullopt;
  }

  ClippingReport report{.all = summarise(gauge, readings)};
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    ClipClipping& own = report.clips.emplace_back(summarise(gauge, {&readings[clip], 1}));
    own.name = clips[clip]->name;
    own.seconds = clips[clip]->duration;
    report.all.seconds += own.seconds;
  }
  const ClipClipping standing = summarise(gauge, {&readings.back(), 1});
  report.all.whole.drift = standing.whole.drift;
  for (std::size_t part = 0; part < standing.parts.size(); ++part) {
    report.all.parts[part].figures.drift = standing.parts[part].figures.drift;
  }
  return report;
}

}  // namespace flounce
