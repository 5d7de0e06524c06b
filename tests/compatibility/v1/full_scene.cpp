// What the text of full.scene.json says.
#include "program.hpp"

namespace v1 {
namespace {

std::vector<SceneCharacter> full_characters() {
  return {
      {.model = "doll.gltf", .rig = "plain.rig.json"},
      {.model = "doll.gltf",
       .rig = "full.rig.json",
       .clip = "Nod",
       .morphs = {{"Puff", 0.25F}},
       .scale = {1.25F, 1.5F, 1.75F},
       .bone_scales = {{"Hat1", {1.1F, 1.2F, 1.3F}}, {"Head", {1.5F, 1.5F, 1.5F}}},
       .warm_up = 0.125,
       .weight = 0.75F,
       .copies = 2,
       .motion =
           {.keys = {{.time = 0.0,
                      .position = {1.0, 0.0, 2.0},
                      .rotation = glm::vec3{0.0F, 30.0F, 0.0F},
                      .scale = {1.1F, 1.2F, 1.3F}},
                     {.time = 0.25,
                      .position = {1.5, 0.0, 2.0},
                      .rotation = glm::quat{0.8F, 0.0F, 0.6F, 0.0F},
                      .scale = {1.5F, 1.5F, 1.5F}},
                     {.time = 0.375, .position = {5.0, 0.0, 2.0}, .teleport = Teleport::keep},
                     {.time = 0.4375, .position = {9.0, 0.0, 2.0}, .teleport = Teleport::reset}}}},
      {.model = "doll.gltf",
       .rig = "plain.rig.json",
       .clip = "doll.gltf",
       .scale = {-2.0F, -2.0F, -2.0F},
       .motion = {.path = Path{.points = {{.position = {-4.0, 0.0, 0.0},
                                           .velocity = glm::dvec3{0.0, 0.0, 2.0}},
                                          {.position = {-4.0, 0.0, 3.0}},
                                          {.position = {-7.0, 0.0, 3.0}}},
                               .loop = true,
                               .speed = 1.5,
                               .roll = 10.0F}}},
      {.model = "doll.gltf",
       .rig = "plain.rig.json",
       .attach = Attachment{.character = 1, .bone = "Hips"}},
  };
}

std::vector<SceneProp> full_props() {
  return {
      {.name = "ball",
       .shape = {.type = ShapeType::sphere, .radius = 0.2F},
       .motion =
           {.keys = {{.time = 0.0,
                      .position = {1.0, 1.0, -3.0},
                      .rotation = glm::vec3{0.0F, 30.0F, 0.0F}},
                     {.time = 0.25,
                      .position = {1.5, 1.0, -3.0},
                      .rotation = glm::quat{0.8F, 0.0F, 0.6F, 0.0F}},
                     {.time = 0.375, .position = {5.0, 1.0, -3.0}, .teleport = Teleport::keep},
                     {.time = 0.4375, .position = {9.0, 1.0, -3.0}, .teleport = Teleport::reset}}}},
      {.name = "cart",
       .shape = {.type = ShapeType::box, .size = {0.2F, 0.3F, 0.4F}},
       .motion = {.path = Path{.points = {{.position = {4.0, 0.0, -8.0},
                                           .velocity = glm::dvec3{1.0, 0.0, 0.0}},
                                          {.position = {6.0, 0.0, -8.0}},
                                          {.position = {6.0, 0.0, -9.0}}},
                               .loop = true,
                               .speed = 1.5,
                               .roll = 10.0F}}},
      {.name = "tent",
       .shape = {.type = ShapeType::capsule, .radius = 50.0F, .height = 0.3F, .inside = true}},
      {.name = "drum",
       .shape = {.type = ShapeType::cylinder},
       .motion = {.keys = {{.time = 0.0, .position = {1.0, 1.0, -5.0}}}}},
      {.name = "gem",
       .shape = {.type = ShapeType::mesh, .file = "hull.obj"},
       .motion = {.keys = {{.time = 0.0, .position = {2.0, 1.0, -5.0}}}}},
      {.name = "stone",
       .shape = {.type = ShapeType::mesh,
                 .points = {{0.05F, 0.0F, 0.0F},
                            {0.0F, 0.06F, 0.0F},
                            {0.0F, 0.0F, 0.07F},
                            {-0.04F, -0.03F, -0.02F}}},
       .motion = {.keys = {{.time = 0.0, .position = {3.0, 1.0, -5.0}}}}},
      {.name = "cellar",
       .shape = {.type = ShapeType::plane},
       .motion = {.keys = {{.time = 0.0, .position = {0.0, -3.0, 0.0}}}}},
      {.name = "nothing", .shape = {.type = ShapeType::empty}},
  };
}

Environment full_environment() {
  return {.ground = -0.5,
          .wind = {.layers = {{.height = 1.0, .velocity = {1.0F, 0.0F, 0.5F}},
                              {.height = 3.0, .velocity = {3.0F, 0.0F, 1.5F}}},
                   .turbulence = {.strength = 0.4F, .size = 1.5F, .seed = 7}},
          .medium = {.density = 900.0F,
                     .viscosity = 0.1F,
                     .surface = 0.25,
                     .waves = {.amplitude = 0.05F, .frequency = 0.75F}},
          .particles = {{.name = "drizzle",
                         .preset = ParticlePreset::rain,
                         .count = 20,
                         .box = {.min = {-1.0, 1.0, -3.0}, .max = {1.5, 5.0, 2.5}},
                         .radius = 0.002F,
                         .radius_variation = 0.1F,
                         .density = 950.0F,
                         .density_variation = 0.05F,
                         .cohesion = 0.5F,
                         .seed = 3},
                        {.preset = ParticlePreset::snow, .count = 10},
                        {.preset = ParticlePreset::marine_snow, .count = 5}}};
}

}  // namespace

Scene full_scene() {
  return {.schema = "scene.schema.json",
          .version = 1,
          .name = "Every field",
          .duration = 0.5,
          .characters = full_characters(),
          .props = full_props(),
          .environment = full_environment(),
          .extras = R"(["mine", {"too": true}])"};
}

}  // namespace v1
