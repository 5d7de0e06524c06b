#include "dancer.hpp"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

namespace flounce::bench {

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

Blueprint hair::blueprint(int chain_count) {
  const auto model = std::make_shared<Model>();
  model->bones.push_back({"root"});
  Rig rig;
  for (const Limb& limb : limbs) {
    rig.bodies.push_back(
        {.name = "limb" + std::to_string(rig.bodies.size()),
         .bone = "root",
         .offset = {limb.centre},
         .shape = {.type = ShapeType::capsule, .radius = limb.radius, .height = limb.height},
         .mass = 0.0F,
         .group = "limbs"});
  }
  for (int chain = 0; chain < chain_count; ++chain) {
    const auto name_of = [chain](int ball) {
      return std::to_string(chain) + '.' + std::to_string(ball);
    };
    model->bones.push_back({name_of(0), 0, {rest_position(chain, chain_count, 0)}});
    rig.bodies.push_back({.name = name_of(0), .bone = name_of(0), .mass = 0.0F});
    for (int ball = 1; ball <= links; ++ball) {
      const auto above = static_cast<Index>(model->bones.size() - 1);
      model->bones.push_back({name_of(ball), above, {{0.0F, -link_length, 0.0F}}});
      rig.bodies.push_back({.name = name_of(ball),
                            .bone = name_of(ball),
                            .shape = {.type = ShapeType::sphere, .radius = ball_radius},
                            .mass = ball_mass,
                            .collides_with = std::vector<std::string>{"limbs"}});
      rig.constraints.push_back(
          {.a = name_of(ball - 1),
           .b = name_of(ball),
           .angular = {.lower = -limits, .upper = limits, .stiffness = glm::vec3(stiffness)}});
    }
  }
  return *compile(rig, model);
}

}  // namespace flounce::bench
