#include "clipping/summary.hpp"

namespace flounce::clipping {
namespace {

/// `read` gives one reading from those of all the parts.
template <typename Read>
ClippingFigures figures_of(std::span<const TrialReadings> trials, const Read& read) {
  ClippingFigures figures;
  for (const TrialReadings& trial : trials) {
    for (std::size_t frame = 0; frame < trial.frames.size(); ++frame) {
      const auto [cut, swing, stretch] = read(trial.frames[frame]);
      figures.frames.push_back(cut);
      figures.clipping += cut;
      figures.fraction += cut > 0.0F ? 1.0 : 0.0;
      figures.swing += swing;
      figures.stretch += stretch;
      if (cut > figures.worst) {
        figures.worst = cut;
        figures.worst_time = static_cast<double>(frame) / clipping_fps;
      }
    }
    figures.drift += read(trial.standing).swing / static_cast<double>(trials.size());
  }
  for (double* sum : {&figures.clipping, &figures.fraction, &figures.swing, &figures.stretch}) {
    *sum /= static_cast<double>(std::max<std::size_t>(figures.frames.size(), 1));
  }
  if (trials.size() > 1) {
    figures.frames = {};
  }
  return figures;
}

}  // namespace

ClipClipping summarise(const Gauge& gauge, std::span<const TrialReadings> trials) {
  ClipClipping summary;
  std::size_t vertices = 0;
  for (std::size_t index = 0; index < gauge.parts().size(); ++index) {
    const LoosePart& part = gauge.parts()[index];
    const auto read = [&](std::span<const Reading> all) { return all[index]; };
    summary.parts.push_back({part.part, part.name, part.vertices.size(), figures_of(trials, read)});
    vertices += part.vertices.size();
  }
  summary.whole = figures_of(trials, [&](std::span<const Reading> all) {
    Reading whole;
    for (std::size_t part = 0; part < all.size(); ++part) {
      const float weight =
          static_cast<float>(summary.parts[part].vertices) / static_cast<float>(vertices);
      whole.cut += all[part].cut;
      whole.swing += all[part].swing * weight;
      whole.stretch += all[part].stretch * weight;
    }
    return whole;
  });
  return summary;
}

}  // namespace flounce::clipping
