#include "fit/evolution.hpp"

#include <algorithm>
#include <numeric>

namespace flounce::fitting {

const std::array<Genome, Evolution::population>& Evolution::ask(float step) {
  for (std::size_t pair = 0; pair < population; pair += 2) {
    for (std::size_t gene = 0; gene < mean_.size(); ++gene) {
      const float offset = random_() % 2 == 0 ? step : -step;
      offspring_[pair][gene] = mean_[gene] + offset;
      offspring_[pair + 1][gene] = mean_[gene] - offset;
    }
  }
  return offspring_;
}

void Evolution::tell(std::span<const double, population> losses) {
  constexpr std::array weights{0.53F, 0.29F, 0.14F, 0.04F};  // ln 4.5 − ln rank, over their sum.
  std::array<std::size_t, population> ranked{};
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, {}, [&](std::size_t child) { return losses[child]; });
  mean_ = {};
  for (std::size_t rank = 0; rank < weights.size(); ++rank) {
    for (std::size_t gene = 0; gene < mean_.size(); ++gene) {
      mean_[gene] += weights[rank] * offspring_[ranked[rank]][gene];
    }
  }
}

}  // namespace flounce::fitting
