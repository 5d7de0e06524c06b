#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "flounce/limits.hpp"
#include "flounce/scene.hpp"
#include "rig/rig_fields.hpp"
#include "stage/scene_fields.hpp"

namespace flounce {
namespace {

constexpr std::size_t max_particle_systems = 256;
constexpr double min_box_side = 1e-4;  ///< m.
constexpr double max_variation = 0.95;

void check_box(const ParticleBox& box, Diagnostics& diagnostics) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::string along = std::string(" along ") + "XYZ"[axis];
    const double side = box.max[axis] - box.min[axis];
    if (side <= 0.0) {
      diagnostics.error("", fmt::format(R"("max" must be above "min"{}, but {} is not above {})",
                                        along, to_text(box.max[axis]), to_text(box.min[axis])));
    } else if (side < min_box_side || side > max_length) {
      diagnostics.error("", fmt::format("is {} m{}, which is out of range: {}", to_text(side),
                                        along, describe_range({min_box_side, max_length})));
    }
  }
}

void check_environment(const Environment& environment, Diagnostics& diagnostics) {
  std::map<std::string, std::size_t> named;
  std::size_t count = 0;
  for (std::size_t i = 0; i < environment.particles.size(); ++i) {
    const Particles entry = with_preset(environment.particles[i]);
    // A count that is too many by itself has an error of its own.
    count += static_cast<std::size_t>(entry.count) <= limits::particles ? entry.count : 0;
    if (const auto [first, is_new] = named.emplace(entry.name, i); !is_new) {
      diagnostics.error(indexed("particles", i) + ".name",
                        fmt::format("{} is already the name of {}; give each its own",
                                    in_quotes(entry.name), indexed("particles", first->second)));
    }
  }
  if (count > limits::particles) {
    diagnostics.error("particles", fmt::format("{} particles are too many; the limit is {}", count,
                                               limits::particles));
  }
}

FieldTable box_table() {
  return table_of<ParticleBox>(
      "Box",
      {
          field("min", &ParticleBox::min, "Its lowest corner, in the world.")
              .unit("m")
              .within(max_distance),
          field("max", &ParticleBox::max, "Its highest corner.").unit("m").within(max_distance),
      },
      check_box);
}

}  // namespace

const FieldTable& particles_table() {
  static const FieldTable table = table_of<Particles>(
      "Particles",
      {
          field("name", &Particles::name, "A trace knows them by it.").when_unset("the preset's"),
          choice(field("preset", &Particles::preset,
                       "What they are. It gives their size, density and tumble."),
                 {"rain", "snow", "marineSnow"}),
          field("count", &Particles::count, "How many the box holds.").range(0, limits::particles),
          object("box", &Particles::box, box_table(),
                 "One that leaves it comes back in at the other side."),
          field("radius", &Particles::radius, "Their mean radius.")
              .unit("m")
              .range(1e-6, 1)
              .when_unset("the preset's"),
          field("radiusVariation", &Particles::radius_variation,
                "The fraction by which a radius may differ, either way.")
              .range(0, max_variation)
              .when_unset("the preset's"),
          field("density", &Particles::density,
                "Their mean density. Those lighter than the medium rise.")
              .unit("kg/m³")
              .range(0.01, 1e5)
              .when_unset("the preset's"),
          field("densityVariation", &Particles::density_variation,
                "The fraction by which a density may differ, either way.")
              .range(0, max_variation)
              .when_unset("the preset's"),
          field("cohesion", &Particles::cohesion,
                "How strongly neighbours clump. At 1 it takes about a second.")
              .range(0, 1000)
              .when_unset("0"),
          field("seed", &Particles::seed, "The same seed gives the same particles.").within(2e9),
      });
  return table;
}

const FieldTable& environment_table() {
  static const FieldTable table = table_of<Environment>(
      "Environment",
      {
          field("ground", &Environment::ground, "The height of a level floor.")
              .unit("m")
              .within(max_distance)
              .when_unset("no floor"),
          object("wind", &Environment::wind, wind_table(), "How the medium moves.")
              .when_unset("still"),
          object("medium", &Environment::medium, medium_table(), "What fills the space.")
              .when_unset("air"),
          list("particles", &Environment::particles, particles_table(), max_particle_systems,
               "Rain, snow and marine snow, which show the wind and the medium."),
      },
      check_environment);
  return table;
}

Diagnostics validate(const Particles& particles) {
  return check_fields(particles_table(), &particles);
}

}  // namespace flounce
