#include "fit/batches.hpp"

#include <algorithm>

namespace flounce::fitting {

std::vector<clipping::Trial> batches_of(const Clips& clips) {
  constexpr double shortest_excerpt = 2.0;  // s; a short cycle, such as a run, loops.
  constexpr double longest_excerpt = 3.0;
  constexpr std::size_t most_excerpts = 15;
  constexpr std::size_t most_batches = 3;
  constexpr int stride = 4;  // Frames for each that is measured.
  std::vector<clipping::Excerpt> excerpts;
  for (const std::shared_ptr<const Clip>& clip : clips) {
    const double count = std::clamp(std::round(clip->duration / longest_excerpt), 1.0, 100.0);
    const double spacing = clip->duration / count;
    for (int excerpt = 0; excerpt < count; ++excerpt) {
      const double from = excerpt * spacing;
      excerpts.push_back(
          {clip.get(), from, from + std::clamp(spacing, shortest_excerpt, longest_excerpt)});
    }
  }
  const std::size_t taken = std::min(excerpts.size(), most_excerpts);
  std::vector batches(std::min(taken, most_batches), clipping::Trial{.stride = stride});
  for (std::size_t turn = 0; turn < taken; ++turn) {
    batches[turn % batches.size()].excerpts.push_back(excerpts[turn * excerpts.size() / taken]);
  }
  return batches;
}

}  // namespace flounce::fitting
