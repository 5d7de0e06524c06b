// The convex hull of two spheres on the Y axis: a sphere swept between them, whose radius changes
// evenly. Its flank is the cone that is tangent to both.
#if defined(FLOUNCE_SHAPES_TAPERED_CAPSULE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SHAPES_TAPERED_CAPSULE_INL
#undef FLOUNCE_SHAPES_TAPERED_CAPSULE_INL
#else
#define FLOUNCE_SHAPES_TAPERED_CAPSULE_INL
#endif

#include "collision/shapes/capsule_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE::shapes {

class TaperedCapsule {
 public:
  static constexpr bool is_axial = true;
  const Geometry& geometry;

  HWY_INLINE explicit TaperedCapsule(const Geometry& tapered)
      : geometry(tapered),
        lower_{tapered.radius_at(0.0F), -tapered.half_height},
        upper_{tapered.radius_at(1.0F), tapered.half_height} {
    if (std::abs(geometry.taper) < 2.0F * geometry.half_height) {
      sine_ = geometry.taper / (2.0F * geometry.half_height);
    } else {  // One sphere holds the other.
      lower_ = upper_ = geometry.taper > 0.0F ? upper_ : lower_;
    }
  }

  /// A negative scale along Y turns it over.
  static Geometry sized(const Shape& shape, const Hull* /*hull*/, const glm::vec3& scale) {
    const float across = std::sqrt(std::abs(scale.x * scale.z));
    const float radius = std::max(shape.radius, shape.end_radius) * across;
    const float half_height = shape.height * std::abs(scale.y) / 2.0F;
    return {.radius = radius,
            .half_height = half_height,
            .reach = radius + half_height,
            .taper = (shape.end_radius - shape.radius) * std::copysign(across, scale.y)};
  }

  /// The nearest of the swept spheres is where the flank's normal through the point meets the axis:
  /// for a point at height y and ρ from the axis, at y + ρ·tan α, with α the cone's half angle.
  template <typename Vec>
  [[nodiscard]] HWY_INLINE SurfaceOf<Vec> nearest(const Vec& point, const Vec& axis) const {
    const auto height = dot(point, axis);
    const auto along = clamp(height + length(point - axis * height) * (sine_ / cosine()),
                             lower_.height, upper_.height);
    const SurfaceOf<Vec> core = away_from_origin(point - axis * along);
    const auto radius = lower_.radius + (along - lower_.height) * sine_;
    return Capsule{geometry}.sided<Vec>({core.distance - radius, core.normal});
  }

  /// The segment's line is d(y) = √(d₀² + k²·(y − y₀)²) from the axis at height y, where k is the
  /// sine of the angle between them. So d(y) − y·sin α is least at
  /// y = y₀ + d₀·sin α / (k·√(k² − sin² α)), or at the wider end if the line is steeper than the
  /// flank. The problem is convex, so clamping y and then t solves it for the segments.
  template <typename Vec>
  [[nodiscard]] HWY_INLINE RealOf<Vec> nearest_t(const Vec& start, const Vec& span,
                                                 const Vec& axis) const {
    using Number = RealOf<Vec>;
    constexpr float tiny = 1e-18F;
    const Number per_squared = 1.0F / (dot(span, span) + tiny);
    const Number rise = dot(span, axis) * per_squared;
    const Number lead = dot(span, start) * per_squared;
    // Seen along the line.
    const Vec seen_axis = axis - span * rise;
    const Vec seen_start = start - span * lead;
    const Number k_squared = dot(seen_axis, seen_axis);
    const Number y0 = dot(seen_axis, seen_start) / max(k_squared, tiny);
    const Number d0 = length(seen_start - seen_axis * y0);
    const Number excess = k_squared - sine_ * sine_;
    const Number y = select(excess > 0.0F, y0 + d0 * sine_ / sqrt(max(k_squared * excess, tiny)),
                            Number(sine_ > 0.0F ? upper_.height : lower_.height));
    return clamp(rise * clamp(y, lower_.height, upper_.height) - lead, 0.0F, 1.0F);
  }

  [[nodiscard]] glm::vec3 support(const glm::vec3& direction, const ConvexMargin& margin) const {
    const glm::vec3 unit = flounce::direction_or(direction, glm::vec3(0.0F));
    const End& end = unit.y > -sine_ ? upper_ : lower_;
    return end.centre() + unit * (end.radius - margin.width);
  }

  /// Sums discs of radius ρ(y), over two caps and the cone between. On each, every integrand is a
  /// polynomial of degree 4 at most, for which three-point Gauss-Legendre quadrature is exact.
  [[nodiscard]] MassProperties mass_properties() const {
    glm::dvec4 sums(0.0);  // ∫ dV, ∫ y dV, ∫ x² dV and ∫ y² dV.
    const auto integrate = [&](double from, double to, const auto& rho_squared_at) {
      const double node = std::sqrt(0.6);
      for (const auto& [place, weight] : {std::pair(-node, 5.0), {0.0, 8.0}, {node, 5.0}}) {
        const double y = glm::mix(from, to, (1.0 + place) / 2.0);
        const double rho_squared = rho_squared_at(y);
        sums += glm::dvec4(1.0, y, rho_squared / 4.0, y * y) *
                (std::numbers::pi * rho_squared * (to - from) * weight / 18.0);
      }
    };
    const auto cap_of = [](const End& end) {
      return [&end](double y) {
        return (end.radius - y + end.height) * (end.radius + y - end.height);
      };
    };
    const double lower_rim = lower_.height - lower_.radius * sine_;
    const double upper_rim = upper_.height - upper_.radius * sine_;
    integrate(lower_.height - lower_.radius, lower_rim, cap_of(lower_));
    integrate(lower_rim, upper_rim, [&](double y) {
      const double rho = (lower_.radius + (y - lower_.height) * sine_) / cosine();
      return rho * rho;
    });
    integrate(upper_rim, upper_.height + upper_.radius, cap_of(upper_));
    const glm::vec4 means = sums / sums.x;
    return {static_cast<float>(sums.x), {0.0F, means.y, 0.0F}, {means.z, means.w, means.z}};
  }

  /// The hull of two discs: a sector of each, and the trapezia under their two tangents.
  [[nodiscard]] float shadow_area(const glm::vec3& direction) const {
    const float apart =
        (upper_.height - lower_.height) * glm::length(glm::vec2(direction.x, direction.z));
    const float gain = upper_.radius - lower_.radius;
    const float tangent = std::sqrt(std::max(apart * apart - gain * gain, 0.0F));
    const float half_sector = portable::atan2(tangent, gain);
    return lower_.radius * lower_.radius * half_sector +
           upper_.radius * upper_.radius * (pi - half_sector) +
           (lower_.radius + upper_.radius) * tangent;
  }

  template <typename Visit>
  void visit_contact_points(const glm::vec3& down, const Visit& visit) const {
    visit(lower_.centre() + down * lower_.radius, 1);
    if (upper_.height > lower_.height) {
      visit(upper_.centre() + down * upper_.radius, 2);
    }
  }

  template <typename Visit>
  void visit_tips(const Visit& visit) const {
    visit(Tip{upper_.centre(), upper_.radius});
    if (upper_.height > lower_.height) {
      visit(Tip{lower_.centre(), lower_.radius});
    }
  }

  [[nodiscard]] Generatrix generatrix(int sides) const {
    return Generatrix::round({lower_.radius, lower_.height}, {upper_.radius, upper_.height}, sine_,
                             sides);
  }
  void visit_facets(int sides, const FacetVisitor& visit) const {
    generatrix(sides).visit_facets(sides, visit);
  }
  void visit_edges(int sides, const EdgeVisitor& visit) const {
    generatrix(sides).visit_edges(sides, visit);
  }

 private:
  /// A sphere; m.
  struct End {
    float radius = 0.0F;
    float height = 0.0F;

    [[nodiscard]] glm::vec3 centre() const { return {0.0F, height, 0.0F}; }
  };

  /// Above 0, as the sine is under 1 in size.
  [[nodiscard]] HWY_INLINE float cosine() const {
    return std::sqrt((1.0F - sine_) * (1.0F + sine_));
  }

  End lower_;
  End upper_;
  float sine_ = 0.0F;  ///< sin α: the radius gained for each metre up the axis.
};

}  // namespace flounce::HWY_NAMESPACE::shapes
HWY_AFTER_NAMESPACE();

#endif
