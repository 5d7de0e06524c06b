#include "cloth/stretch_limits.hpp"

#include <algorithm>
#include <bit>

namespace flounce {
namespace {

constexpr float calm_speed = 0.2F;  // m/s.
constexpr int calm_passes = 10;

}  // namespace

StretchLimits::StretchLimits(const ClothLayout& layout) : watched_(layout.hinges.size()) {
  edges_.reserve(layout.hinges.size() * simd::block_size);
}

void StretchLimits::clear() { std::ranges::fill(watched_, Watched{}); }

void StretchLimits::transfer(Archive& archive) {
  archive(watched_, calm_);
  for (const auto& [lately, before, listed] : watched_) {
    archive.require((lately | before | listed) >> simd::block_size == 0);
  }
}

void StretchLimits::begin_step(float speed) {
  calm_ = speed < calm_speed;
  for (Watched& block : watched_) {
    block = {.before = block.lately};
  }
  edges_.clear();
}

bool StretchLimits::may_be_outrun(float carrier_speed) const {
  return !calm_ || carrier_speed > calm_speed;
}

void StretchLimits::hold(const ClothLayout& layout, const ClothParameters& cloth,
                         simd::PointTable& points) {
  for (std::size_t block = 0; block < watched_.size(); ++block) {
    auto& [lately, before, listed] = watched_[block];
    for (std::uint32_t lanes = (lately | before) & ~listed; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Index a = layout.hinges[block].a[lane];
      const Index b = layout.hinges[block].b[lane];
      edges_.push_back({a, b, cloth.hinges[block].longest_squared[lane],
                        1.0F / std::max(points[a].w + points[b].w, 1e-9F)});
    }
    listed = lately | before;
  }
  for (int pass = 0; pass < (calm_ ? calm_passes : 1); ++pass) {
    for (const auto& [a, b, longest_squared, gain] : edges_) {
      const glm::vec3 span = glm::vec3(points[b]) - glm::vec3(points[a]);
      if (const float squared = length_squared(span); squared > longest_squared) {
        const glm::vec4 pull(
            span * (gain * (squared - longest_squared) / (squared + longest_squared)), 0.0F);
        points[a] += pull * points[a].w;
        points[b] -= pull * points[b].w;
      }
    }
  }
}

}  // namespace flounce
