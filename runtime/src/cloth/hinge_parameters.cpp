// From a fabric's stiffnesses to the gains of its distance and bending constraints.
#include "cloth/hinge_parameters.hpp"

#include <algorithm>
#include <numeric>

namespace flounce {
namespace {

/// Cloth gives way to a squeeze in wrinkles finer than any mesh, so it resists that far less than a
/// pull; N/m. A coarse mesh would otherwise stand up like card. One that collides with itself must
/// buckle instead, for a triangle that is squeezed inside out tangles it.
float squash_stiffness(const Cloth& cloth, float bend_stiffness) {
  constexpr float wave_speed = 7.0F;           // m/s.
  constexpr float per_bend_stiffness = 50.0F;  // A stiff fabric wrinkles less readily.
  return cloth.self_collision
             ? no_cloth_limit
             : wave_speed * wave_speed * cloth.density + per_bend_stiffness * bend_stiffness;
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

/// A spring of k N/m moves a particle by about k·h²/m of its extension in a
/// substep of h, until it removes all of it: from there on it is as stiff as a substep can follow.
class HingeBuilder {
 public:
  HingeBuilder(const ClothLayout& layout, const Cloth& cloth, ClothParameters& parameters)
      : layout_(layout),
        cloth_(cloth),
        parameters_(parameters),
        gain_per_stiffness_(parameters.substep * parameters.substep / cloth.density) {}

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
        diagonal && layout_.is_grid ? no_cloth_limit : out.rest_squared[lane] * longest;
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

}  // namespace

float derive_hinges(const ClothLayout& layout, const Cloth& cloth, ClothParameters& parameters) {
  return HingeBuilder(layout, cloth, parameters).derive();
}

}  // namespace flounce
