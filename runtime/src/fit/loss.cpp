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
    const double share = static_cast<double>(all.parts[part].vertices) / vertices;
    sum.clipping += own.clipping;
    sum.swing += share * own.swing;
    sum.drift += share * own.drift;
    sum.stretch += share * own.stretch;
  }
  return sum;
}

double Loss::operator()(const ClippingFigures& before, const ClippingFigures& after) const {
  const auto log_ratio = [&](double ClippingFigures::* figure, double negligible) {
    return std::log((after.*figure + negligible) / (before.*figure + negligible));
  };
  const auto over = [](double value, double ratio) {
    return std::max(value - std::log(ratio), 0.0);
  };
  const double swing = log_ratio(&ClippingFigures::swing, 0.005 * size);
  // A starter's skirt that flies over the head swings far, and must not be held to that.
  const double stilled = over(-swing, 1.15);
  const double stillness =
      is_starter ? std::min(3.0 * stilled, 0.8 + 0.5 * stilled) : 3.0 * stilled;
  const double loss = log_ratio(&ClippingFigures::clipping, 0.005 * size) +
                      3.0 * over(swing, is_starter ? 1.05 : 1.2) + stillness +
                      2.0 * over(log_ratio(&ClippingFigures::drift, 0.01 * size), 1.2) +
                      2.0 * over(log_ratio(&ClippingFigures::stretch, 0.1), 1.3);
  return std::isnan(loss) ? std::numeric_limits<double>::infinity() : loss;
}

}  // namespace flounce::fitting
