// Authors steady a chain with masses that rise to 10¹² and more. Dividing every mass and spring of
// a jointed set by one number leaves its motion as it is.
#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

#include "assets/mmd/pmx_parts.hpp"
#include "base/text.hpp"

namespace flounce::pmx {
namespace {

/// For each body, the heaviest of the dynamic ones that it is jointed to, itself included.
std::vector<Index> heaviest_jointed(const Rig& rig, std::span<const std::pair<Index, Index>> ends) {
  std::vector<Index> leaders(rig.bodies.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](Index body) {
    while (leaders[body] != body) {
      body = leaders[body] = leaders[leaders[body]];
    }
    return body;
  };
  const auto mass_of = [&](Index body) { return rig.bodies[body].mass; };
  for (const auto& [a, b] : ends) {
    if (mass_of(a) > 0.0F && mass_of(b) > 0.0F) {
      const auto [light, heavy] = std::ranges::minmax({leader_of(a), leader_of(b)}, {}, mass_of);
      leaders[light] = heavy;
    }
  }
  for (Index body = 0; body < leaders.size(); ++body) {
    leaders[body] = leader_of(body);
  }
  return leaders;
}

}  // namespace

Constraint with_strength(Constraint joint, float factor) {
  constexpr float strongest = 1e9F;
  constexpr float softest = 1e12F;
  for (AxisSettings* axes : {&joint.linear, &joint.angular}) {
    for (glm::vec3* strength : {&axes->stiffness, &axes->motor_max_force}) {
      *strength = tidy(glm::min(*strength * factor, strongest));
    }
    axes->compliance = tidy(glm::min(axes->compliance / factor, softest));
  }
  return joint;
}

std::vector<MassChange> fit_masses(Rig& rig, std::span<const std::pair<Index, Index>> ends) {
  constexpr float lightest = 1e-6F;  // kg.
  constexpr float heaviest = 1e4F;
  const std::vector<Index> leaders = heaviest_jointed(rig, ends);
  std::vector<float> factors(leaders.size());
  std::ranges::transform(leaders, factors.begin(), [&](Index leader) {
    return heaviest / std::max(rig.bodies[leader].mass, heaviest);
  });
  for (std::size_t joint = 0; joint < ends.size(); ++joint) {
    const auto [a, b] = ends[joint];
    rig.constraints[joint] =
        with_strength(rig.constraints[joint], std::min(factors[a], factors[b]));
  }
  std::vector<MassChange> changes;
  for (Index body = 0; body < leaders.size(); ++body) {
    float& mass = rig.bodies[body].mass;
    if (mass == 0.0F) {
      continue;
    }
    if (factors[body] < 1.0F && leaders[body] == body) {
      changes.push_back(
          {body, "is too heavy for a rig, so the masses and springs joined to it are divided by " +
                     to_text(1.0F / factors[body])});
    }
    if (mass * factors[body] < lightest) {
      changes.push_back({body, "is too light to simulate, and is given a milligram"});
    }
    mass = tidy(std::clamp(mass * factors[body], lightest, heaviest));
  }
  return changes;
}

}  // namespace flounce::pmx
