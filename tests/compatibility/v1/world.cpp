// Wind, water, particles and paths.
#include "program.hpp"

namespace v1 {
namespace {

void sample_wind_and_water() {
  const Wind wind{.layers = full_scene().environment.wind.layers};
  const Medium oil{.density = 900.0F, .viscosity = 0.1F, .surface = 0.25};
  const FlowSample above = sample_flow(wind, oil, {0.0, 2.0, 0.0}, 0.0);
  CHECK(near(above.velocity, {2.0, 0.0, 1.0}) && near(above.density, 1.2) &&
        near(above.depth, -1.75));
  const FlowSample below = sample_flow(wind, oil, {0.0, -1.0, 0.0}, 0.0);
  CHECK(near(below.density, 900.0) && near(below.viscosity, 0.1) && near(below.depth, 1.25));
}

void let_it_rain() {
  const Particles rain{.preset = ParticlePreset::rain, .count = 8, .radius_variation = 0.0F};
  const Wind wind{.layers = {{.velocity = 5.0F * x_axis}}};
  ParticleSystem made(rain, wind, Medium::air, 1.0);
  ParticleSystem system(std::move(made));
  std::vector<Particle> first;
  system.read(first);
  CHECK(first.size() == 8);

  system.advance_to(1.25);
  std::vector<Particle> drops;
  std::vector<glm::vec4> points;
  system.read(drops);
  system.read_points(x_axis, points);
  const Particle& drop = drops.at(0);
  CHECK(drop.velocity.x > 0.0F && drop.velocity.y < 0.0F &&
        near(drop.speed, glm::length(drop.velocity)));
  CHECK(near(drop.radius, 0.001) && near(drop.density, 1000.0) && drop.force > 0.0F);
  CHECK(drop.age >= 0.0F && near(glm::length(drop.rotation * x_axis), 1.0));
  CHECK(near(points.at(0), drop.position - glm::dvec3(x_axis)) && points.at(0).w == drop.radius);

  system = ParticleSystem(rain, wind, Medium::air, 1.0);
  system.read(drops);
  CHECK(drops == first);
}

void follow_a_path() {
  const Path line{
      .points = {{.position = zero}, {.position = 2.0F * z_axis}, {.position = 4.0F * z_axis}},
      .speed = 2.0,
      .roll = 90.0F};
  const Route route(line);
  CHECK(near(route.length(), 4.0) && near(route.duration(), 2.0));
  CHECK(near(route.at_distance(3.0).position, 3.0F * z_axis) &&
        near(route.at_time(0.5).position, z_axis));
  CHECK(near(route.at_time(0.5).rotation * x_axis, y_axis));
}

}  // namespace

void use_world() {
  sample_wind_and_water();
  let_it_rain();
  follow_a_path();
}

}  // namespace v1
