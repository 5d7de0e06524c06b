#include "cloth/cloth_parameters.hpp"

#include <algorithm>

#include "base/portable_math.hpp"
#include "cloth/hinge_parameters.hpp"

namespace flounce {
namespace {

// Hz. Self-collision doubles it, so that the springs outrun a crash and do not pile up.
constexpr float least_substep_rate = 480.0F;
// A pull travels about one row in a substep. A cloth gets that rate for each so many rows, or a
// whip would stretch it over a limb, which costs more to draw back than the substeps do.
constexpr float rows_for_a_rate = 36.0F;

/// The compliance of a weave along a unit `direction`, over that along its threads. At an angle θ
/// to them it is cos⁴θ + sin⁴θ + sin²θ·cos²θ·K/G, as for any orthotropic sheet.
float compliance_on_bias(const Cloth& cloth, const glm::vec3& thread, const glm::vec3& direction) {
  const float cosine = glm::dot(thread, direction);
  const float mixed = cosine * cosine * (1.0F - cosine * cosine);
  const float ratio = cloth.stretch_stiffness / std::max(cloth.shear_stiffness, 1e-3F);
  return 1.0F + std::max(mixed * (ratio - 2.0F), 0.0F);
}

/// The springs of a fine cloth cannot carry its stiffness from the pins in a substep. Tethers carry
/// what is `missing`, so that it hangs the same at any resolution.
void derive_tethers(const ClothLayout& layout, const Cloth& cloth, float missing,
                    ClothParameters& parameters) {
  const bool has_bias = layout.is_grid && layout.has_rival_pins;
  const glm::vec3 thread =
      has_bias
          ? glm::normalize(layout.rest[layout.particle_of(1)] - layout.rest[layout.particle_of(0)])
          : glm::vec3(0.0F);
  const float fraction_per_stiffness =
      missing * parameters.substep * parameters.substep / parameters.density;
  auto out = parameters.tethers.begin();
  for (std::size_t block = 0; block < layout.blocks; ++block) {
    for (const TetherBlock& tether : layout.tethers[block]) {
      out->length.fill(no_cloth_limit);
      for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
        const auto particle = static_cast<Index>(simd::Slot{block, lane}.index());
        if (const Index pin = tether.pin[lane]; pin != layout.spare()) {
          // It scales with the straight line between its ends, but those of a closed band may meet.
          const float direct =
              std::max(glm::distance(layout.rest[particle], layout.rest[pin]), weld_distance);
          out->length[lane] =
              direct > weld_distance
                  ? std::max(tether.length[lane] / direct, 1.0F) *
                        glm::distance(parameters.rest_of(particle), parameters.rest_of(pin))
                  : tether.length[lane] * parameters.size;
          const float compliance = compliance_on_bias(
              cloth, thread, (layout.rest[particle] - layout.rest[pin]) / direct);
          out->fraction[lane] =
              std::min(tether.stiffness[lane] * fraction_per_stiffness / compliance, 1.0F);
        }
      }
      ++out;
    }
  }
}

/// The side of a square of the cloth's area, with its particles at these points; m.
template <typename Points>
float breadth_of(const ClothLayout& layout, const Points& points) {
  double area = 0.0;
  for (const glm::uvec3& triangle : layout.triangles) {
    area += glm::length(doubled_area(points, triangle)) / 2.0;
  }
  return static_cast<float>(std::sqrt(area));
}

/// In a cloth with no `max_distance`, strokes start from its breadth, and the rest has no limit.
void derive_pose_constraints(const ClothLayout& layout, const Cloth& cloth, ClothParameters& out) {
  constexpr float faintest_paint = 1e-3F;
  out.has_max_distance = false;
  out.has_pose_gain = cloth.pose_stiffness > 0.0F;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    const auto [block, lane] = simd::slot_of(particle);
    const auto [kept, added, stiffening] = layout.paint[particle];
    const bool is_limited = cloth.max_distance || kept < 1.0F - faintest_paint;
    const float own = cloth.max_distance
                          ? sample_profile(*cloth.max_distance, layout.from_pins[block][lane])
                          : out.breadth;
    out.has_max_distance = out.has_max_distance || is_limited;
    out.max_distances[block][lane] = is_limited ? (own * kept + added) * out.size : no_cloth_limit;
    out.pose_gains[block][lane] =
        std::min(stiffening * cloth.pose_stiffness * out.substep * out.substep, 1.0F);
  }
}

void fill_table(std::span<const simd::Vectors> blocks, simd::PointTable& table) {
  for (std::size_t particle = 0; particle < blocks.size() * simd::block_size; ++particle) {
    const auto [block, lane] = simd::slot_of(particle);
    table[particle] = {blocks[block].get(lane), 0.0F};
  }
}

}  // namespace

ClothParameters::ClothParameters(const ClothLayout& layout, std::size_t body_count)
    : rest(layout.blocks),
      rest_table(layout.spare() + 1, glm::vec4(0.0F)),
      hinges(layout.hinges.size()),
      tethers(layout.tethers.start_of(layout.blocks)),
      max_distances(layout.blocks),
      pose_gains(layout.blocks),
      thicknesses(layout.blocks),
      backstop_radii(layout.backstop_radii.size()),
      attachments(layout.drawn.size()),
      rest_bodies(body_count),
      outer_limbs(body_count),
      breadth(breadth_of(layout, layout.rest)) {}

void ClothParameters::derive_size(const ClothLayout& layout, const Cloth& cloth) {
  fill_table(rest, rest_table);
  size = std::max(breadth_of(layout, rest_table) / breadth, 1e-6F);
  thickness = cloth.thickness * size;
  thickest = thickness;
  for (std::size_t block = 0; block < layout.blocks; ++block) {
    std::ranges::transform(layout.shells[block], thicknesses[block].begin(),
                           [&](float shell) { return thickness + shell * size; });
    thickest = std::max(thickest, std::ranges::max(thicknesses[block]));
  }
}

// A body is within the cloth if it is on the centroid's side of the nearest particle.
void ClothParameters::derive_bodies(const ClothLayout& layout, std::span<const Collider> bodies) {
  std::ranges::transform(bodies, rest_bodies.begin(),
                         [](const Collider& body) { return PosedShape(body); });
  glm::vec4 sums(0.0F);
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    sums += glm::vec4(rest_of(particle), 1.0F) * layout.areas[particle];
  }
  const glm::vec3 centroid = glm::vec3(sums) / sums.w;
  for (const Index body : layout.bodies) {
    const auto& [geometry, centre, axes] = rest_bodies[body];
    glm::vec3 apart(std::numeric_limits<float>::infinity());
    for (Index particle = 0; particle < layout.spare() && is_round(geometry); ++particle) {
      if (layout.areas[particle] > 0.0F &&
          length_squared(centre - rest_of(particle)) < length_squared(apart)) {
        apart = centre - rest_of(particle);
      }
    }
    outer_limbs[body] =
        is_round(geometry) && !geometry.inside && glm::dot(apart, centre - apart - centroid) > 0.0F;
  }
}

// Masses and stiffnesses ignore the bone scales, and lengths and gravity follow them, so that a
// scaled cloth makes the same folds.
void ClothParameters::derive(const ClothLayout& layout, const Cloth& cloth, float step) {
  fill_table(rest, rest_table);
  const float least_rate =
      least_substep_rate * std::clamp(std::floor(layout.rows_from_pins / rows_for_a_rate),
                                      cloth.self_collision ? 2.0F : 1.0F, 4.0F);
  substeps = std::max(static_cast<int>(std::ceil(step * least_rate - 1e-3F)), 1);
  substep = step / static_cast<float>(substeps);
  keep = portable::pow(1.0F - cloth.damping, substep);
  longest = 1.0F + cloth.max_stretch;
  friction = cloth.friction;
  gravity_scale = cloth.gravity_scale;
  density = cloth.density;
  air_drag = cloth.air_drag;
  air_lift = cloth.air_lift;
  self_collision = cloth.self_collision;
  const float reached = derive_hinges(layout, cloth, *this);
  // Between rival pins a tether also checks the give along the bias, which the springs leave free.
  // There it has all of the weave's stiffness in its own direction, or a fine cloth would sag less
  // than a coarse one.
  derive_tethers(layout, cloth,
                 std::max(cloth.stretch_stiffness - (layout.has_rival_pins ? 0.0F : reached), 0.0F),
                 *this);
  derive_pose_constraints(layout, cloth, *this);
}

}  // namespace flounce
