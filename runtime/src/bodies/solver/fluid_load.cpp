#include "bodies/solver/fluid_load.hpp"

#include <algorithm>

#include "bodies/displacement.hpp"

namespace flounce {
namespace {

/// A floating body makes waves, which take this damping ratio from its bobbing and its rocking.
constexpr float wave_making = 0.2F;

/// A bone's scale leaves a body's mass alone, so the fluid is thinned to match: a scaled body
/// floats as high, and moves through the same angles.
class FluidLoader {
 public:
  FluidLoader(const Collider& collider, const BodyParameters& body, const Loads& loads, float step)
      : collider_(collider),
        body_(body),
        step_(step),
        to_body_(glm::conjugate(collider.pose.rotation)),
        thinning_(1.0F / (body.scale * body.scale * body.scale)),
        gravity_(loads.gravity * body.scale),
        steady_force_(gravity_ * body.mass + loads.world_axes * body.force) {}

  /// Archimedes' force, ρ·V·(a − g) where the water itself accelerates at a, at the centre of V.
  void buoy(float density, const Displacement& wet, const glm::vec3& water_acceleration) {
    const glm::vec3 force = (water_acceleration - gravity_) * (density * thinning_ * wet.volume);
    steady_force_ += force;
    load_.impulse.linear += force * step_;
    load_.impulse.angular += glm::cross(collider_.pose.rotation * wet.centre, force) * step_;
  }

  /// The surface is a spring of k = ρ·g·A, too stiff for a step under a light body unless it is
  /// implicit, which is the damper h·k. Sideways the body keeps its own velocity.
  void steady(float density, const Displacement& wet, const glm::vec3& up, const glm::vec3& water) {
    const float spring = density * thinning_ * glm::length(gravity_) * wet.waterplane;
    const float damper = step_ * spring + 2.0F * wave_making * std::sqrt(spring * body_.mass);
    const glm::vec3& velocity = collider_.linear_velocity;
    add_damper(damper, velocity + up * glm::dot(water - velocity, up));
    load_.inertia += body_.bulk.unit_inertia * (step_ * damper);
  }

  /// With C_d = 24/Re + 0.44, the drag at a slip w is (6π·η·r + 0.22·ρ·A·|w|)·w.
  void drag(float density, float viscosity, const glm::vec3& fluid, float weight) {
    if (weight <= 0.0F) {
      return;
    }
    const Bulk& bulk = body_.bulk;
    const glm::vec3 slip = collider_.linear_velocity - fluid;
    const float speed = glm::length(slip);
    const float mean_area = pi * bulk.radius * bulk.radius;
    const float area =
        speed > 1e-6F ? shadow_area(body_.geometry, to_body_ * slip / speed) : mean_area;
    const float viscous = weight * 6.0F * pi * viscosity * bulk.radius / body_.scale;
    const float per_area = weight * 0.22F * density * thinning_;
    const float inertial = per_area * area;
    add_damper(viscous + inertial * speed, fluid);

    // Drag grows with the speed that the step will reach, which is at most the terminal one. That
    // part resists only a change, so a light body does not overshoot and a steady force is exact.
    const float force = glm::length(steady_force_);
    add_damper(
        std::min(inertial * (speed + step_ * force / body_.mass), std::sqrt(inertial * force)),
        collider_.linear_velocity);

    // A ball meets the torque 8π·η·r³·ω. The rest is the drag on its parts as they sweep round.
    const glm::vec3 sweep =
        glm::abs(to_body_ * collider_.angular_velocity) * glm::sqrt(bulk.unit_inertia);
    load_.inertia += bulk.unit_inertia *
                     (step_ * (viscous * 10.0F / 3.0F + per_area * mean_area * glm::length(sweep)));
  }

  [[nodiscard]] const FluidLoad& load() const { return load_; }

 private:
  void add_damper(float damper, const glm::vec3& toward) {
    load_.mass += step_ * damper;
    load_.impulse.linear += toward * (step_ * damper);
  }

  const Collider& collider_;
  const BodyParameters& body_;
  float step_;
  glm::quat to_body_;
  float thinning_;
  glm::vec3 gravity_;
  glm::vec3 steady_force_;  ///< All but drag; N.
  FluidLoad load_;
};

/// A body's damping stands for still air, so air adds only the drag that its own motion explains.
float wind_weight(const glm::vec3& wind, const glm::vec3& velocity) {
  return std::min(glm::length(wind) / std::max(glm::distance(wind, velocity), 1e-9F), 1.0F);
}

}  // namespace

FluidLoad fluid_load_on(const Collider& collider, const BodyParameters& body, const Loads& loads,
                        float step) {
  const float volume = body.bulk.volume;
  if (body.geometry.type == ShapeType::empty || !(volume > 0.0F)) {
    return {};
  }
  const Flow& flow = *loads.flow;
  const FlowParts parts = sample_parts(flow, collider.pose.position);
  const glm::vec3 medium = flow.has_surface ? parts.orbit : parts.wind + parts.orbit;
  const Displacement immersed{volume, body.bulk.centroid};
  const Displacement wet =
      flow.has_surface
          ? displacement_of(body.geometry, immersed,
                            glm::conjugate(collider.pose.rotation) * flow.up, parts.depth)
          : immersed;
  const float wet_fraction = std::min(wet.volume / volume, 1.0F);
  const glm::vec3& velocity = collider.linear_velocity;

  FluidLoader loader(collider, body, loads, step);
  if (flow.is_thick()) {
    loader.buoy(flow.density, wet, flow.acceleration_in(parts.orbit));
    loader.steady(flow.density, wet, flow.up, medium);
  }
  loader.drag(flow.density, flow.viscosity, medium,
              wet_fraction * (flow.is_thick() ? 1.0F : wind_weight(medium, velocity)));
  loader.drag(Medium::air.density, Medium::air.viscosity, parts.wind,
              (1.0F - wet_fraction) * wind_weight(parts.wind, velocity));
  return loader.load();
}

}  // namespace flounce
