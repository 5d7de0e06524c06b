// Fits capsules by quantile regression on their signed distance, minimised by compass search.
#include "autorig/capsule_fit.hpp"

#include <algorithm>

namespace flounce::rigging {
namespace {

constexpr std::size_t sample_count = 256;
constexpr std::size_t most_capsules = 3;
constexpr float held_fraction = 0.95F;

/// The cost of standing out past the skin's convex hull, beside that of leaving skin outside.
constexpr float bulge_cost = 0.08F;

/// Points spread evenly over the skin's area.
std::vector<glm::vec3> sample(std::span<const SkinPatch> skin) {
  double area = 0.0;
  for (const SkinPatch& patch : skin) {
    area += patch.area;
  }
  // Jittered, since an even stride could fall into step with a mesh's rows.
  std::vector<double> draws;
  draws.reserve(sample_count);
  for (std::size_t index = 0; index < sample_count; ++index) {
    const auto whole = static_cast<double>(index);
    draws.push_back((whole + std::fmod(whole * std::numbers::phi, 1.0)) * area / sample_count);
  }
  std::vector<glm::vec3> points;
  double passed = 0.0;
  for (const SkinPatch& patch : skin) {
    passed += patch.area;
    while (points.size() < sample_count && draws[points.size()] < passed) {
      points.push_back(patch.point);
    }
  }
  return points;
}

/// The direction in which the points spread most, by power iteration on their covariance. Their
/// spread along `ignored`, a unit or a zero vector, is left out.
glm::vec3 longest_axis(std::span<const glm::vec3> points, const glm::vec3& middle,
                       const glm::vec3& ignored) {
  glm::mat3 spread(0.0F);
  for (const glm::vec3& point : points) {
    const glm::vec3 arm = point - middle - ignored * glm::dot(point - middle, ignored);
    spread += glm::outerProduct(arm, arm);
  }
  glm::vec3 axis = std::ranges::max({spread[0], spread[1], spread[2]}, {},
                                    [](const glm::vec3& column) { return length_squared(column); });
  for (int pass = 0; pass < 32; ++pass) {
    axis = direction_or(spread * direction_or(axis, {}), {0.0F, 1.0F, 0.0F});
  }
  return axis;
}

glm::vec3 axis_of(const TaperedCapsule& capsule) {
  return direction_or(glm::vec3(capsule[1] - capsule[0]), {0.0F, 1.0F, 0.0F});
}

/// Never less than the true distance, so what it counts as held is held.
float signed_distance(const TaperedCapsule& capsule, const glm::vec3& point) {
  const glm::vec3 line(capsule[1] - capsule[0]);
  const float along =
      glm::dot(point - glm::vec3(capsule[0]), line) / (length_squared(line) + 1e-20F);
  const glm::vec4 ball = glm::mix(capsule[0], capsule[1], std::clamp(along, 0.0F, 1.0F));
  return glm::distance(point, glm::vec3(ball)) - ball.w;
}

struct Fit {
  std::vector<TaperedCapsule> capsules;
  float loss = std::numeric_limits<float>::infinity();  ///< m.
};

class CapsuleFitter {
 public:
  CapsuleFitter(std::span<const SkinPatch> skin, const Core& core)
      : points_(sample(skin)), core_(core) {
    for (const glm::vec3& point : points_) {
      middle_ += point / static_cast<float>(points_.size());
    }
    for (int cell = 0; cell < 27; ++cell) {
      const glm::ivec3 way(cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1);
      if (way != glm::ivec3(0)) {
        const glm::vec3 normal = glm::normalize(glm::vec3(way));
        supports_.emplace_back(normal, span_along(normal).y + glm::dot(middle_, normal));
      }
    }
  }

  [[nodiscard]] Fit first() const {
    if (core_.is_limb) {
      const glm::vec3 axis = glm::normalize(core_.end - core_.start);
      const glm::vec3 shift = middle_ - core_.start - axis * glm::dot(middle_ - core_.start, axis);
      return refined({sized(core_.start + shift, core_.end + shift)});
    }
    Fit best;
    for (const glm::vec3& axis : {direction_or(core_.end - core_.start, {0.0F, 1.0F, 0.0F}),
                                  longest_axis(points_, middle_, glm::vec3(0.0F))}) {
      const glm::vec2 span = span_along(axis) * 0.7F;
      best = std::ranges::min(
          best, refined({sized(middle_ + axis * span.x, middle_ + axis * span.y)}), {}, &Fit::loss);
    }
    return best;
  }

  /// Tries parting the first capsule lengthwise, and a new one on the skin that is furthest out.
  [[nodiscard]] Fit with_another(const Fit& fit) const {
    const TaperedCapsule& main = fit.capsules.front();
    const glm::vec4 apart(longest_axis(points_, middle_, axis_of(main)), 0.0F);
    std::vector<TaperedCapsule> parted = fit.capsules;
    parted.push_back(main);
    for (std::size_t end = 0; end < 2; ++end) {
      const glm::vec4 thinning(0.0F, 0.0F, 0.0F, 0.3F * main[end].w);
      parted.front()[end] += apart * thinning.w - thinning;
      parted.back()[end] -= apart * thinning.w + thinning;
    }
    const glm::vec3 outlier = std::ranges::max(
        points_, {}, [&](const glm::vec3& point) { return distance_to(fit.capsules, point); });
    const float radius = std::min(main[0].w, main[1].w) / 2.0F;
    std::vector<TaperedCapsule> added = fit.capsules;
    added.push_back({glm::vec4(glm::mix(outlier, middle_, 0.25F), radius),
                     glm::vec4(glm::mix(outlier, middle_, 0.6F), radius)});
    return std::ranges::min(refined(parted), refined(added), {}, &Fit::loss);
  }

 private:
  /// The least and the greatest of the points' heights above their middle.
  [[nodiscard]] glm::vec2 span_along(const glm::vec3& axis) const {
    glm::vec2 span(0.0F);
    for (const glm::vec3& point : points_) {
      const float height = glm::dot(point - middle_, axis);
      span = {std::min(span.x, height), std::max(span.y, height)};
    }
    return span;
  }

  [[nodiscard]] TaperedCapsule sized(const glm::vec3& from, const glm::vec3& to) const {
    std::vector<Measured> distances;
    distances.reserve(points_.size());
    for (const glm::vec3& point : points_) {
      distances.push_back({distance_to_segment(point, from, to), 1.0F});
    }
    const float radius = quantile(std::move(distances), 0.8F);
    return {glm::vec4(from, radius), glm::vec4(to, radius)};
  }

  [[nodiscard]] static float distance_to(std::span<const TaperedCapsule> capsules,
                                         const glm::vec3& point) {
    float least = std::numeric_limits<float>::max();
    for (const TaperedCapsule& capsule : capsules) {
      least = std::min(least, signed_distance(capsule, point));
    }
    return least;
  }

  [[nodiscard]] float bulge_of(const TaperedCapsule& capsule) const {
    float sum = 0.0F;
    for (const glm::vec4& support : supports_) {
      const glm::vec4 normal(glm::vec3(support), 1.0F);
      sum += std::max(
          std::max(glm::dot(capsule[0], normal), glm::dot(capsule[1], normal)) - support.w, 0.0F);
    }
    return bulge_cost * sum / static_cast<float>(supports_.size());
  }

  /// The pinball loss, whose least leaves just the wanted fraction inside. `others` are the points'
  /// distances from the other capsules.
  [[nodiscard]] float loss_of(const TaperedCapsule& capsule, std::span<const float> others) const {
    float sum = 0.0F;
    for (std::size_t index = 0; index < points_.size(); ++index) {
      const float distance = std::min(others[index], signed_distance(capsule, points_[index]));
      sum += std::max(distance * held_fraction, distance * (held_fraction - 1.0F));
    }
    return sum / static_cast<float>(points_.size()) + bulge_of(capsule);
  }

  /// Tries each move of one capsule once, and gives the loss with the others' bulges left out.
  float improve(std::vector<TaperedCapsule>& capsules, std::size_t index, float step) const {
    std::vector<TaperedCapsule> rest = capsules;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
    std::vector<float> others(points_.size());
    std::ranges::transform(points_, others.begin(),
                           [&](const glm::vec3& point) { return distance_to(rest, point); });
    TaperedCapsule& capsule = capsules[index];
    const bool is_tied = core_.is_limb && index == 0;
    const glm::vec3 axis = is_tied ? glm::normalize(core_.end - core_.start) : axis_of(capsule);
    const glm::vec3 across = any_perpendicular(axis);
    // A ball may also grow or shrink away from one side, which no one coordinate can do.
    std::vector<glm::vec4> moves{{0.0F, 0.0F, 0.0F, 1.0F}};
    for (const glm::vec3& way : {across, glm::cross(axis, across), axis}) {
      if (way != axis || !is_tied) {
        moves.insert(moves.end(), {{way, 0.0F}, {way, 1.0F}, {way, -1.0F}});
      }
    }
    float least = loss_of(capsule, others);
    for (std::size_t trial = 0; trial < 4 * moves.size(); ++trial) {
      TaperedCapsule moved = capsule;
      glm::vec4& ball = moved[trial / 2 % 2];
      ball += moves[trial / 4] * (trial % 2 == 0 ? step : -step);
      if (const float loss = loss_of(moved, others); loss < least && ball.w > step / 2.0F) {
        least = loss;
        capsule = moved;
      }
    }
    return least - bulge_of(capsule);
  }

  [[nodiscard]] Fit refined(std::vector<TaperedCapsule> capsules) const {
    constexpr int rounds = 14;
    constexpr float shrinking = 0.75F;
    float step = 0.25F * std::max(capsules[0][0].w, capsules[0][1].w);
    float loss = 0.0F;
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t index = 0; index < capsules.size(); ++index) {
        loss = improve(capsules, index, step);
      }
      step *= shrinking;
    }
    for (const TaperedCapsule& capsule : capsules) {
      loss += bulge_of(capsule);
    }
    return {std::move(capsules), loss};
  }

  std::vector<glm::vec3> points_;
  Core core_;
  glm::vec3 middle_{0.0F};
  std::vector<glm::vec4> supports_;  ///< The points' 26-DOP: each normal, and the height along it.
};

}  // namespace

std::vector<TaperedCapsule> fit_capsules(std::span<const SkinPatch> skin, const Core& core,
                                         float tolerance) {
  const CapsuleFitter fitter(skin, core);
  Fit fit = fitter.first();
  const float least_gain = tolerance * (1.0F - held_fraction);
  while (fit.capsules.size() < most_capsules && fit.loss > 3.0F * least_gain) {
    Fit next = fitter.with_another(fit);
    if (!(next.loss < fit.loss - least_gain)) {
      break;
    }
    fit = std::move(next);
  }
  return fit.capsules;
}

}  // namespace flounce::rigging
