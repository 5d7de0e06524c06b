#include "bodies/compile/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "collision/geometry.hpp"
#include "collision/manifold.hpp"

namespace flounce {
namespace {

void check_held(const Draft& draft, const BodyTopology& topology, Diagnostics& diagnostics) {
  for (const IndexRange tree : topology.trees) {
    if (const DraftBody& root = draft.bodies[tree.begin]; root.plan.parent == no_index) {
      diagnostics.warning(
          root.path,
          fmt::format(
              "dynamic body {} has no path of constraints to a kinematic one, so it will fall away",
              in_quotes(root.value.name)));
    }
  }
}

void check_mass_ratios(const Draft& draft, Diagnostics& diagnostics) {
  constexpr float greatest_ratio = 100.0F;
  for (const DraftConstraint& constraint : draft.constraints) {
    const Body& a = draft.bodies[constraint.plan.a].value;
    const Body& b = draft.bodies[constraint.plan.b].value;
    const auto [light, heavy] = std::minmax(a.mass, b.mass);
    if (light > 0.0F && heavy > light * greatest_ratio * 1.0001F) {
      diagnostics.warning(
          constraint.path,
          fmt::format("the mass ratio of {} and {} is {}; over 100, the light one cannot hold the "
                      "heavy one off a collider",
                      in_quotes(a.name), in_quotes(b.name), to_text(std::round(heavy / light))));
    }
  }
}

/// How deep two bodies overlap, if they can collide; m.
float overlap_of(const BodyTopology& topology, std::span<const Collider> colliders, Index body,
                 Index other) {
  const Collider& first = colliders[body];
  const Collider& second = colliders[other];
  const float reach = first.geometry.reach + second.geometry.reach;
  if (length_squared(first.pose.position - second.pose.position) > reach * reach ||
      !is_solid(first.geometry) || !is_solid(second.geometry) ||
      !topology.may_collide(body, other)) {
    return 0.0F;
  }
  Manifold manifold;
  find_manifold(first, second, 0.0F, manifold);
  return -manifold.distance();
}

void check_overlaps(const Draft& draft, const BodyTopology& topology,
                    std::span<const Collider> colliders, Diagnostics& diagnostics) {
  constexpr float least_overlap = 0.001F;  // m.
  for (const Index body : topology.dynamic_bodies().indices()) {
    for (Index other = 0; other < body; ++other) {
      if (const float depth = overlap_of(topology, colliders, body, other);
          depth > least_overlap &&
          (topology.is_dynamic(other) || !draft.bodies[other].value.allow_overlap)) {
        diagnostics.warning(draft.bodies[body].path_of("shape"),
                            fmt::format("{} and {} overlap by {} mm at rest, and will push apart",
                                        in_quotes(draft.bodies[body].value.name),
                                        in_quotes(draft.bodies[other].value.name),
                                        to_text(std::round(depth * 1000.0F))));
        break;  // One is enough to send the author to this body.
      }
    }
  }
}

}  // namespace

void check_bodies(const Draft& draft, const BodyTopology& topology,
                  std::span<const Collider> colliders, Diagnostics& diagnostics) {
  check_held(draft, topology, diagnostics);
  check_mass_ratios(draft, diagnostics);
  check_overlaps(draft, topology, colliders, diagnostics);
}

}  // namespace flounce
