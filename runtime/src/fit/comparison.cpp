#include "fit/comparison.hpp"

#include <algorithm>

#include "fit/progress.hpp"

namespace flounce::fitting {

Result<FitComparison> compare_fit(const Blueprint& original, const Rig& fitted,
                                  const std::optional<Rig>& plain_vrm, const Clips& clips,
                                  ClippingOptions options, const Progress& progress) {
  options.reference = original;
  std::vector rigs{original.rig(), fitted};
  if (plain_vrm) {
    rigs.push_back(*plain_vrm);
  }
  std::vector<ClipClipping> measured(rigs.size());
  const double each = 1.0 / static_cast<double>(rigs.size());
  for (std::size_t rig = 0; rig < rigs.size(); ++rig) {
    if (const auto same = std::ranges::find(rigs, rigs[rig]); &*same != &rigs[rig]) {
      measured[rig] = measured[same - rigs.begin()];
      continue;
    }
    const Result<Blueprint> blueprint = compile(rigs[rig], original.shared_model());
    if (!blueprint) {
      return {std::nullopt, blueprint.diagnostics};
    }
    const double done = each * static_cast<double>(rig);
    std::optional<ClippingReport> report =
        measure_clipping(*blueprint, clips, options, progress_between(progress, done, done + each));
    if (!report) {
      return {};
    }
    measured[rig] = std::move(report->all);
  }

  const ClipClipping& before = measured[0];
  const ClipClipping& after = measured[1];
  FitComparison comparison{{.name = "all", .before = before.whole, .after = after.whole}};
  for (std::size_t part = 0; part < before.parts.size(); ++part) {
    const PartClipping& own = before.parts[part];
    comparison.parts.push_back({own.part, own.name, own.figures, after.parts[part].figures});
  }
  std::ranges::stable_sort(comparison.parts, std::greater(),
                           [](const BeforeAndAfter& part) { return part.before.clipping; });
  if (plain_vrm) {
    comparison.plain_vrm_clipping = measured.back().whole.clipping;
  }
  return {std::move(comparison)};
}

}  // namespace flounce::fitting
