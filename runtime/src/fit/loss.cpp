#include "fit/loss.hpp"

#include <algorithm>

namespace flounce::fitting {

ClippingFigures figures_of_parts(const ClipClipping& all, std::span<const Index> parts) {
  double vertices = 0.0;
  for (const Index part : parts) {
    vertices += static_cast<double>(all.parts[part].vertices);
  }
  ClippingFigures sum;
  for (const Index part : parts) {
    const ClippingFigures& own = all.parts[part].figures;
    const double fraction = static_cast<double>(all.parts[part].vertices) / vertices;
    sum.clipping += own.clipping;
    sum.swing += fraction * own.swing;
    sum.drift += fraction * own.drift;
    sum.stretch += fraction * own.stretch;
  }
  return sum;
}

double Loss::operator()(const ClippingFigures& before, const ClippingFigures& after) const {
  const auto log_ratio = [&](double ClippingFigures::* figure, double negligible) {
    return std::log((after.*figure + negligible) / (before.*figure + negligible));
  };
  // A penalty is its weight times the logarithm of how far a figure is past its allowed ratio.
  const auto excess = [](double log_of_ratio, double allowed_ratio) {
    return std::max(log_of_ratio - std::log(allowed_ratio), 0.0);
  };
  constexpr double swing_weight = 3.0;
  constexpr double shape_weight = 2.0;
  const double clipping = log_ratio(&ClippingFigures::clipping, negligible_length * size);
  const double swing = log_ratio(&ClippingFigures::swing, negligible_length * size);
  const double drift = log_ratio(&ClippingFigures::drift, 0.01 * size);
  const double stretch = log_ratio(&ClippingFigures::stretch, 0.1);
  // A starter's skirt that flies over the head swings far, and must not be held to that.
  const double swing_lost = excess(-swing, 1.15);
  const double stillness = is_starter ? std::min(swing_weight * swing_lost, 0.8 + 0.5 * swing_lost)
                                      : swing_weight * swing_lost;
  const double loss = clipping + swing_weight * excess(swing, is_starter ? 1.05 : 1.2) + stillness +
                      shape_weight * excess(drift, 1.2) + shape_weight * excess(stretch, 1.3);
  return std::isnan(loss) ? std::numeric_limits<double>::infinity() : loss;
}

}  // namespace flounce::fitting
