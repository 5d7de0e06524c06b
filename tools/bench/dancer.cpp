#include "dancer.hpp"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

namespace flounce::bench {
namespace {

std::string name_of(int chain, int ball) {
  return std::to_string(chain) + '.' + std::to_string(ball);
}

std::shared_ptr<Model> hair_model(int chain_count) {
  auto model = std::make_shared<Model>();
  model->bones.push_back({"root"});
  for (int chain = 0; chain < chain_count; ++chain) {
    model->bones.push_back({name_of(chain, 0), 0, {hair::rest_position(chain, chain_count, 0)}});
    for (int ball = 1; ball <= hair::links; ++ball) {
      const auto above = static_cast<Index>(model->bones.size() - 1);
      model->bones.push_back({name_of(chain, ball), above, {{0.0F, -hair::link_length, 0.0F}}});
    }
  }
  return model;
}

}  // namespace

Scenery::Scenery(std::size_t count) {
  for (std::size_t prop = 0; prop < count; ++prop) {
    const auto index = static_cast<double>(prop);
    const double distance = 4.0 + std::sin(index);
    props.push_back({"prop" + std::to_string(prop),
                     {.type = prop % 2 == 0 ? ShapeType::sphere : ShapeType::box, .radius = 0.1F}});
    places.push_back({{distance * std::cos(2.4 * index), 1.0, distance * std::sin(2.4 * index)}});
  }
}

WorldTransform dancer_root(double seconds) {
  const double ease = std::min(seconds, 1.0);
  const glm::dvec3 sway(0.4 * std::sin(5.0 * seconds), 0.1 * std::sin(11.0 * seconds),
                        0.3 * std::sin(3.7 * seconds));
  const auto turn = static_cast<float>(ease * 1.2 * std::sin(4.0 * seconds));
  return {sway * ease, glm::angleAxis(turn, glm::vec3(0.0F, 1.0F, 0.0F))};
}

glm::vec3 hair::rest_position(int chain, int chain_count, int ball) {
  const float around =
      glm::two_pi<float>() * static_cast<float>(chain) / static_cast<float>(chain_count);
  return {0.16F * std::cos(around), 1.7F - link_length * static_cast<float>(ball),
          0.16F * std::sin(around)};
}

std::vector<Body> limb_bodies() {
  std::vector<Body> bodies;
  bodies.reserve(limbs.size());
  for (const Limb& limb : limbs) {
    bodies.push_back(
        {.name = "limb" + std::to_string(bodies.size()),
         .bone = "root",
         .offset = {limb.centre},
         .shape = {.type = ShapeType::capsule, .radius = limb.radius, .height = limb.height},
         .mass = 0.0F,
         .group = "limbs"});
  }
  return bodies;
}

Rig hair::rig(int chain_count) {
  Rig rig{.bodies = limb_bodies()};
  for (int chain = 0; chain < chain_count; ++chain) {
    rig.bodies.push_back({.name = name_of(chain, 0), .bone = name_of(chain, 0), .mass = 0.0F});
    for (int ball = 1; ball <= links; ++ball) {
      rig.bodies.push_back({.name = name_of(chain, ball),
                            .bone = name_of(chain, ball),
                            .shape = {.type = ShapeType::sphere, .radius = ball_radius},
                            .mass = ball_mass,
                            .collides_with = std::vector<std::string>{"limbs"}});
      rig.constraints.push_back(
          {.a = name_of(chain, ball - 1),
           .b = name_of(chain, ball),
           .angular = {.lower = -limits, .upper = limits, .stiffness = glm::vec3(stiffness)}});
    }
  }
  return rig;
}

Blueprint hair::blueprint(int chain_count) {
  return *compile(rig(chain_count), hair_model(chain_count));
}

Blueprint hair::as_strand(Strand values, const Settings& settings, int chain_count) {
  for (int chain = 0; chain < chain_count; ++chain) {
    values.roots.push_back(name_of(chain, 0));
  }
  return *compile({.settings = settings, .bodies = limb_bodies(), .strands = {values}},
                  hair_model(chain_count));
}

}  // namespace flounce::bench
