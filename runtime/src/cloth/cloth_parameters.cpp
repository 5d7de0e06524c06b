#include "cloth/cloth_parameters.hpp"

#include <algorithm>
#include <numeric>

#include "base/portable_math.hpp"

namespace flounce {
namespace {

// Hz. Self-collision doubles it, so that the springs outrun a crash and do not pile up.
constexpr float least_substep_rate = 480.0F;
// A pull travels about one row in a substep. A cloth gets that rate for each so many rows, or a
// whip would stretch it over a limb, which costs more to draw back than the substeps do.
constexpr float rows_for_a_rate = 36.0F;
constexpr float unlimited = 1e18F;

/// Cloth gives way to a squeeze in wrinkles finer than any mesh, so it resists that far less than a
/// pull; N/m. A coarse mesh would otherwise stand up like card. One that collides with itself must
/// buckle instead, for a triangle that is squeezed inside out tangles it.
float squash_stiffness(const Cloth& cloth, float bend_stiffness) {
  constexpr float wave_speed = 7.0F;  // m/s.
  return cloth.self_collision ? unlimited
                              : wave_speed * wave_speed * cloth.density + 50.0F * bend_stiffness;
}

/// A hinge's triangles, each by its height over the edge and the fraction of the edge at its foot.
struct HingeShape {
  float length = 0.0F;
  std::array<glm::vec3, 2> rises{};
  std::array<float, 2> heights{};
  std::array<float, 2> feet{};

  template <typename PositionOf>
  HingeShape(const std::array<Index, 4>& particles, bool on_border, const PositionOf& position_of) {
    const glm::vec3 a = position_of(particles[0]);
    const glm::vec3 edge = position_of(particles[1]) - a;
    length = std::max(glm::length(edge), 1e-9F);
    for (std::size_t side = 0; side < (on_border ? 1 : 2); ++side) {
      const glm::vec3 far = position_of(particles[2 + side]) - a;
      feet[side] = glm::dot(far, edge) / (length * length);
      rises[side] = far - edge * feet[side];
      heights[side] = std::max(glm::length(rises[side]), 1e-9F);
    }
  }

  [[nodiscard]] float area() const { return length * (heights[0] + heights[1]) / 2.0F; }
};

/// Works out the hinges. A spring of k N/m moves a particle by about k·h²/m of its extension in a
/// substep of h, until it removes all of it: from there on it is as stiff as a substep can follow.
class HingeBuilder {
 public:
  HingeBuilder(const ClothLayout& layout, const Cloth& cloth, ClothParameters& parameters)
      : layout_(layout),
        cloth_(cloth),
        parameters_(parameters),
        gain_per_stiffness_(parameters.substep * parameters.substep / cloth.density) {}

  /// Gives the stretch stiffness that the springs reach; N/m.
  float derive() {
    parameters_.is_curled = false;
    parameters_.longest_edge = 0.0F;
    for (std::size_t block = 0; block < layout_.hinges.size(); ++block) {
      HingeParameters& out = parameters_.hinges[block] = {};
      out.rest_squared.fill(1.0F);
      out.longest_squared.fill(1.0F);
      for (std::size_t lane = 0;
           lane < simd::block_size && layout_.hinges[block].a[lane] != layout_.spare(); ++lane) {
        derive(layout_.hinges[block], lane, out);
      }
    }
    parameters_.mean_edge = static_cast<float>(length_sum_ / std::max(count_, 1.0));
    return area_sum_ > 0.0 ? static_cast<float>(reached_sum_ / area_sum_) : 0.0F;
  }

 private:
  // Springs take turns, so on average each sees its own last move half undone.
  [[nodiscard]] float gain_of(float stiffness, float inverse_mass) const {
    const float free = stiffness * gain_per_stiffness_;
    return inverse_mass > 0.0F
               ? std::min(free / (1.0F + free * inverse_mass / 2.0F), 1.0F / inverse_mass)
               : 0.0F;
  }

  [[nodiscard]] float bend_stiffness(const std::array<Index, 4>& particles) const {
    return cloth_.bend_stiffness * std::midpoint(layout_.paint[particles[0]].stiffening,
                                                 layout_.paint[particles[1]].stiffening);
  }

  void derive(const HingeBlock& block, std::size_t lane, HingeParameters& out) {
    const std::array particles{block.a[lane], block.b[lane], block.c[lane], block.d[lane]};
    const bool on_border = particles[3] == layout_.spare();
    const bool diagonal = (block.diagonal_lanes >> lane & 1U) != 0;
    const HingeShape plain(particles, on_border, [&](Index at) { return layout_.rest[at]; });
    const HingeShape scaled(particles, on_border,
                            [&](Index at) { return parameters_.rest_of(at); });

    // An edge stands for the cloth beside it: k = K·A/l² (Van Gelder, Approximate Simulation of
    // Elastic Membranes by Triangulated Spring Meshes, 1998). A square's diagonal feels half of a
    // shear, so it needs four times that.
    const float breadth = plain.area() / (plain.length * plain.length);
    const float inverse_mass =
        layout_.inverse_mass(particles[0]) + layout_.inverse_mass(particles[1]);
    const float stiffness = diagonal ? 4.0F * cloth_.shear_stiffness : cloth_.stretch_stiffness;
    out.spring_gain[lane] = gain_of(breadth * stiffness, inverse_mass);
    out.squash_gain[lane] =
        gain_of(breadth * std::min(stiffness, squash_stiffness(cloth_, bend_stiffness(particles))),
                inverse_mass);
    if (!diagonal && inverse_mass > 0.0F) {
      reached_sum_ +=
          plain.area() * std::min(stiffness, 2.0F / (inverse_mass * gain_per_stiffness_ * breadth));
      area_sum_ += plain.area();
    }

    const float longest = parameters_.longest * parameters_.longest;
    out.rest_squared[lane] = scaled.length * scaled.length;
    out.longest_squared[lane] =
        diagonal && layout_.is_grid ? unlimited : out.rest_squared[lane] * longest;
    out.limit_gain[lane] = gain_of(1e12F, inverse_mass) * (longest + 1.0F) / (2.0F * longest);
    parameters_.longest_edge = std::max(parameters_.longest_edge, scaled.length);
    length_sum_ += scaled.length;
    count_ += 1.0;
    out.c_weight[lane] = 1.0F;
    if (!on_border) {
      derive_bend(particles, plain, scaled, lane, out);
    }
  }

  // The energy of a bend θ is D·θ²·l/(h_c + h_d), and θ = e·(1/h_c + 1/h_d) for a gap e between the
  // edge and the line from c to d (Bergou and others, A Quadratic Bending Model for Inextensible
  // Surfaces, 2006). A square of side L, held at one edge, has the stiffness 3·D/L².
  void derive_bend(const std::array<Index, 4>& particles, const HingeShape& plain,
                   const HingeShape& scaled, std::size_t lane, HingeParameters& out) {
    const float c = scaled.heights[1] / (scaled.heights[0] + scaled.heights[1]);
    const float d = 1.0F - c;
    const float b = c * scaled.feet[0] + d * scaled.feet[1];
    out.c_weight[lane] = c;
    out.b_weight[lane] = b;

    const glm::vec3 edge = parameters_.rest_of(particles[1]) - parameters_.rest_of(particles[0]);
    const glm::vec3 gap = scaled.rises[0] * c + scaled.rises[1] * d;
    const glm::vec3 upward = glm::cross(edge, scaled.rises[1] * d - scaled.rises[0] * c);
    const float curl = glm::dot(gap, upward) / std::max(length_squared(upward), 1e-36F);
    const float tangent = std::abs(curl) * scaled.length;
    constexpr float sharpest = 5.0F;  // A crease that is all but folded flat just hangs.
    constexpr float flat = 1e-4F;
    if (tangent > sharpest || glm::length(upward) < 0.1F * glm::length(gap) * scaled.length) {
      return;
    }
    out.curl[lane] = curl;
    parameters_.is_curled = parameters_.is_curled || tangent > flat;

    const auto [height_c, height_d] = plain.heights;
    const float rigidity = bend_stiffness(particles) * 0.01F / 3.0F;  // D; N·m.
    const float slope = 1.0F / height_c + 1.0F / height_d;
    const float stiffness = 2.0F * rigidity * slope * slope * plain.length / (height_c + height_d);
    const float inverse_mass = layout_.inverse_mass(particles[0]) * (1.0F - b) * (1.0F - b) +
                               layout_.inverse_mass(particles[1]) * b * b +
                               layout_.inverse_mass(particles[2]) * c * c +
                               layout_.inverse_mass(particles[3]) * d * d;
    out.bend_gain[lane] = gain_of(stiffness, inverse_mass) / (1.0F + tangent * tangent);
  }

  const ClothLayout& layout_;
  const Cloth& cloth_;
  ClothParameters& parameters_;
  float gain_per_stiffness_;
  double reached_sum_ = 0.0;
  double area_sum_ = 0.0;
  double length_sum_ = 0.0;
  double count_ = 0.0;
};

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
  const float fraction_per_hold =
      missing * parameters.substep * parameters.substep / parameters.density;
  auto out = parameters.tethers.begin();
  for (std::size_t block = 0; block < layout.blocks; ++block) {
    for (const TetherBlock& tether : layout.tethers[block]) {
      out->length.fill(unlimited);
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
          out->fraction[lane] = std::min(tether.hold[lane] * fraction_per_hold / compliance, 1.0F);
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
void derive_ties_to_pose(const ClothLayout& layout, const Cloth& cloth, ClothParameters& out) {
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
    out.max_distances[block][lane] = is_limited ? (own * kept + added) * out.size : unlimited;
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
      riders(layout.drawn.size()),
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
  const float reached = HingeBuilder(layout, cloth, *this).derive();
  // Between rival pins a tether also checks the give along the bias, which the springs leave free.
  // There it has all of the weave's stiffness in its own direction, or a fine cloth would sag less
  // than a coarse one.
  derive_tethers(layout, cloth,
                 std::max(cloth.stretch_stiffness - (layout.has_rival_pins ? 0.0F : reached), 0.0F),
                 *this);
  derive_ties_to_pose(layout, cloth, *this);
}

}  // namespace flounce
